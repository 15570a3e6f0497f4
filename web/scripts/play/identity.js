// Who this tab plays as, and the lines that get it back in.
//
// A tab rejoins by itself only as its own player, which it keeps in sessionStorage. A player who
// asks to be remembered is also offered to new tabs. So no two tabs fight over one. A tab that the
// server has sent away keeps only the name, since it looks signed out and its player may have gone.

import { stored } from "../shared/dom.js";

/** @typedef {{name: string, code: string}} Player */

const inTab = stored("sessionStorage", "player");
const onDevice = stored("localStorage", "player");
/**
 * It changes with each sign-out, which voids what any tab has kept, even one that is closed or
 * asleep.
 */
const signOuts = stored("localStorage", "sign-outs");

export class Identity {
  /** @type {Player | undefined} */
  #player;
  #isTeacher = false;
  #signOut = signOuts.read();
  /** @type {string | undefined} Kept in memory alone: a reload asks for the key again. */
  key;
  /** Whether the player has asked this device to remember them. */
  remembers = false;
  /** What the field for a name starts with. */
  offeredName = "";
  /** The player has just been made, and has not yet said that they have noted their code. */
  isNew = false;
  /** @type {Set<string>} What has been tried on this connection, so that nothing is tried twice. */
  #tried = new Set();

  constructor() {
    const kept = inTab.read();
    if (kept?.signOut === this.#signOut) {
      this.#player = kept.player;
      this.#isTeacher = kept.isTeacher;
      this.offeredName = kept.offeredName ?? "";
      this.isNew = kept.isNew === true;
    } else {
      inTab.save(null);
    }
    this.remembers = this.#player !== undefined && this.remembered?.code === this.#player.code;
    for (const event of ["storage", "pageshow", "visibilitychange"]) {
      addEventListener(event, () => {
        if (signOuts.read() !== this.#signOut) location.reload();
      });
    }
  }

  /** @returns {Player | undefined} */
  get remembered() {
    return onDevice.read() ?? undefined;
  }

  /**
   * Takes the name from a slip's link, and clears the address. A link never signs anyone in, since
   * it stays in the browser's history.
   * @returns {boolean} Whether it is somebody else's turn at this tab.
   */
  readLink() {
    const name = new URLSearchParams(location.hash.slice(1)).get("name");
    if (location.hash) history.replaceState(null, "", location.pathname + location.search);
    if (!name || name === this.#player?.name) return false;
    this.remembers = false;
    this.offeredName = name;
    this.isNew = false;
    this.#write(undefined, false);
    return true;
  }

  /** @param {Player} player */
  keep(player) {
    if (player.name === this.#player?.name && player.code === this.#player.code) return;
    this.offeredName = "";
    this.#write(player, false);
    if (this.remembers) onDevice.save(player);
  }

  /** @param {boolean} isNew A reload is a rejoin too, so `false` leaves a new player new. */
  setNew(isNew) {
    this.isNew ||= isNew;
    this.#write(this.#player, this.#isTeacher);
  }

  /** A new player has said that they have their code. */
  noteCodeTaken() {
    this.isNew = false;
    this.#write(this.#player, this.#isTeacher);
  }

  /** @param {boolean} remembers */
  setRemembered(remembers) {
    this.remembers = remembers;
    onDevice.save(remembers ? (this.#player ?? null) : null);
  }

  /** A teacher only ever comes back by the key, and never as the student whose name she had. */
  becomeTeacher() {
    this.forget();
    this.#write(undefined, true);
  }

  forget() {
    if (this.remembered?.code === this.#player?.code) onDevice.save(null);
    this.remembers = false;
    this.isNew = false;
    this.#write(undefined, false);
  }

  /** The server has closed the connection. Only a remembered player gets back in unasked. */
  lapse() {
    this.key = undefined;
    const player = this.#player;
    if (!player || player.code === this.remembered?.code) return;
    this.offeredName = player.name;
    this.forget();
  }

  /** Clears this device, and starts each of its tabs afresh. */
  signOut() {
    inTab.save(null);
    onDevice.save(null);
    signOuts.save(Math.random());
    location.reload();
  }

  /** Starts again, for a new connection. */
  reset() {
    this.#tried.clear();
  }

  /** The person is answering for themselves, so nothing more is sent for them. */
  standBack() {
    this.#tried = new Set(["name", "rejoin_code", "teacher_key", "retreat"]);
  }

  /**
   * @param {string} ask
   * @returns {string | undefined} The line that answers this prompt on the way back in, if any.
   */
  answer(ask) {
    /** @type {Record<string, string | undefined>} */
    const answers = this.#isTeacher
      ? { name: "teacher", teacher_key: this.key }
      : { name: this.#player?.name, rejoin_code: this.#player?.code };
    const answer = answers[ask];
    if (answer === undefined) return undefined;
    if (this.#tryOnce(ask)) return answer;
    if (ask !== "rejoin_code" || !this.#tryOnce("retreat")) return undefined;
    // The code is mistyped or has been reset, or the name was let go and is somebody else's now.
    this.offeredName = this.#player?.name ?? "";
    this.forget();
    return "";
  }

  /**
   * @param {Player | undefined} player
   * @param {boolean} isTeacher
   */
  #write(player, isTeacher) {
    this.#player = player;
    this.#isTeacher = isTeacher;
    const { offeredName, isNew } = this;
    inTab.save({ player, isTeacher, offeredName, isNew, signOut: this.#signOut });
  }

  /**
   * Marks a step as tried.
   * @param {string} step
   * @returns {boolean} Whether this is the first try.
   */
  #tryOnce(step) {
    const isFirst = !this.#tried.has(step);
    this.#tried.add(step);
    return isFirst;
  }
}
