// The projector reveals a teacher's match from the lowest step up. A page that saw the match
// running keeps the result back for as long, so that no phone gives the winner away.

/** @import { MatchView } from "../../types/messages.js" */
/** @import { Notes } from "./notes.js" */

/** A little longer than the tallest podium takes in board.css. */
const REVEAL_MS = 6000;

export class Reveal {
  #notes;
  #onReveal;
  /** @type {number | undefined} */
  #timer;

  /**
   * @param {Notes} notes They carry the wait over a reload.
   * @param {() => void} onReveal
   */
  constructor(notes, onReveal) {
    this.#notes = notes;
    this.#onReveal = onReveal;
  }

  /** @returns {boolean} Whether the result of the page's match must not be shown yet. */
  get isAwaited() {
    return this.#timer !== undefined;
  }

  /** @param {MatchView | null} match As a frame has just described it. */
  follow(match) {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (!match?.by_teacher) return;
    if (match.running) return this.#notes.update({ reveal: { match: match.id, at: null } });
    const { reveal } = this.#notes.kept;
    if (reveal?.match !== match.id || !match.scoreboard.rows[0]?.points) return;
    const at = reveal.at ?? Date.now() + REVEAL_MS;
    this.#notes.update({ reveal: { match: match.id, at } });
    const left = Math.min(at - Date.now(), REVEAL_MS);
    if (left <= 0) return;
    this.#timer = setTimeout(() => {
      this.#timer = undefined;
      this.#onReveal();
    }, left);
  }
}
