// The lines on their way to the server.
//
// A click waits here until the one before it is answered, since that answer may end the game. It is
// then sent only if the player is still looking at what they clicked on.

/** @import { Prompt } from "../../types/messages.js" */

/**
 * @typedef {object} Click
 * @property {string[]} lines
 * @property {string} scene What was on screen.
 * @property {boolean} [isMove] It answers the board's question.
 * @property {(refusal: string) => void} [onAnswer] It is given "" if the line was accepted.
 */
/**
 * @typedef {{line: string, prompt: Prompt, isTyped: boolean} & Pick<Click, "isMove" | "onAnswer">}
 *   Sent
 */

const MAX_SENT = 100;
const MAX_WAITING = 8;

export class Lines {
  /** @type {Sent[]} Those that have no answer yet. None is ever sent twice. */
  sent = [];
  /** @type {Click[]} */
  #waiting = [];

  /** @returns {string[]} */
  get unanswered() {
    return [...this.sent.map(({ line }) => line), ...this.#waiting.flatMap(({ lines }) => lines)];
  }

  /** @returns {boolean} Whether a click is waiting that nobody would be told the fate of. */
  get hasUnsentClick() {
    return this.#waiting.some(({ onAnswer }) => !onAnswer);
  }

  get isFull() {
    return this.sent.length >= MAX_SENT;
  }

  /**
   * @param {Click} click
   * @returns {boolean} Whether it was taken. A second click on one control is not.
   */
  add(click) {
    const { unanswered } = this;
    const isRepeat = click.lines.some((line) => unanswered.includes(line));
    if (isRepeat || this.#waiting.length >= MAX_WAITING) return false;
    this.#waiting.push(click);
    return true;
  }

  /**
   * @param {string} scene What is on screen now.
   * @param {boolean} canMove
   * @returns {Click | undefined} The click to send, if it is time for one.
   */
  next(scene, canMove) {
    while (this.sent.length === 0 && this.#waiting.length > 0) {
      const click = this.#waiting.shift();
      if (click?.scene === scene && (canMove || !click.isMove)) return click;
      click?.onAnswer?.("That was not sent. Try it again.");
    }
    return undefined;
  }

  /** Gives up on every line, because the connection has gone. */
  clear() {
    for (const { onAnswer } of [...this.sent, ...this.#waiting]) {
      onAnswer?.("The connection dropped before the answer came.");
    }
    this.sent = [];
    this.#waiting = [];
  }
}
