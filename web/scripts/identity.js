// Who this tab plays as, and the lines that get it back in.
//
// A tab rejoins by itself only as its own player, which it keeps in sessionStorage. The browser's
// latest player, in localStorage, is merely offered to a new tab. So no two tabs fight over one.

/** @typedef {{name: string, code: string}} Player */

const ITEM = "hurklehall.player";

/**
 * A school's policy can forbid storage, and then the page works without it.
 * @template Result
 * @param {() => Result} use
 * @returns {Result | undefined}
 */
function tryStorage(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

export class Identity {
  /** @type {Player | undefined} */
  #player = tryStorage(() => JSON.parse(sessionStorage.getItem(ITEM) ?? ""));
  /** @type {string | undefined} Kept in memory alone: a reload asks for the key again. */
  teacherLine;
  /** @type {Set<string>} What has been tried on this connection, so that nothing is tried twice. */
  #tried = new Set();

  /** @returns {Player | undefined} */
  get latest() {
    return tryStorage(() => JSON.parse(localStorage.getItem(ITEM) ?? ""));
  }

  /** @param {Player} player */
  keep(player) {
    this.#player = player;
    tryStorage(() => [sessionStorage, localStorage].forEach((storage) => storage.setItem(ITEM, JSON.stringify(player))));
  }

  forget() {
    if (this.latest?.code === this.#player?.code) tryStorage(() => localStorage.removeItem(ITEM));
    tryStorage(() => sessionStorage.removeItem(ITEM));
    this.#player = this.teacherLine = undefined;
  }

  /** Starts again, for a new connection. */
  reset() {
    this.#tried.clear();
  }

  /** The person is answering for themselves, so nothing more is typed for them. */
  standBack() {
    this.#tried = new Set(["name", "rejoin_code", "retreat", "teacher"]);
  }

  /**
   * @param {string} ask
   * @returns {string | undefined} The line that answers this prompt on the way back in, if any.
   */
  answer(ask) {
    if (this.#player && ask === "name" && this.#isFirst("name")) return this.#player.name;
    if (this.#player && ask === "rejoin_code") {
      if (this.#isFirst("rejoin_code")) return this.#player.code;
      // The code was wrong: the name was let go, and is somebody else's now.
      if (this.#isFirst("retreat")) {
        this.forget();
        return "";
      }
    }
    return this.#isFirst("teacher") ? this.teacherLine : undefined;
  }

  /**
   * @param {string} step
   * @returns {boolean}
   */
  #isFirst(step) {
    return !this.#tried.has(step) && Boolean(this.#tried.add(step));
  }
}
