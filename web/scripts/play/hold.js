// A match's finished board, held for a moment over the next so that the player sees how it ended.
//
// The next board is live underneath. A tap or a key goes straight to it, and nothing is held while
// a clock is running out.

import { make, set, sized } from "../shared/dom.js";
import { draw } from "../shared/pictures.js";

/** @import { Followed, Result } from "../shared/messages.js" */

const HOLD_MS = 1800;
const URGENT_SECONDS = 15;

export class Hold {
  /** @type {Result | undefined} The board that is held now. */
  result;
  /** @type {Result | undefined} The latest that was offered, which is never held twice. */
  #latest;
  /** @type {number | undefined} */
  #timer;
  #onRelease;

  /** @param {() => void} onRelease */
  constructor(onRelease) {
    this.#onRelease = onRelease;
    addEventListener("keydown", () => this.#release(), { capture: true });
  }

  /**
   * @param {Result | undefined} result That of the board before the one in play.
   * @param {Followed | undefined} match
   */
  follow(result, match) {
    if (result === this.#latest) return;
    this.#latest = result;
    const clocks = [match?.seconds_left, match?.wait?.seconds_left];
    const isUrgent = clocks.some((seconds) => (seconds ?? Infinity) <= URGENT_SECONDS);
    this.result = isUrgent ? undefined : result;
    clearTimeout(this.#timer);
    if (this.result) this.#timer = setTimeout(() => this.#release(), HOLD_MS);
  }

  /**
   * @param {HTMLElement} picture Of the board in play.
   * @returns {HTMLElement} The same, under any board that is held.
   */
  cover(picture) {
    const finished = this.result && draw(this.result).querySelector(".frame");
    if (!finished) return picture;
    const cover = set(make("div", "held", finished), { "aria-hidden": true });
    cover.onclick = () => this.#release();
    picture.querySelector(".frame")?.append(sized(cover, { ms: HOLD_MS }));
    return picture;
  }

  #release() {
    if (!this.result) return;
    this.result = undefined;
    this.#onRelease();
  }
}
