// Pictures of boards, for any page that loads pictures.css. They draw what the server said, and a
// click only sends a line.

import { make } from "./dom.js";
import { hurkle, hurkleReplay, hurkleVerdict } from "./hurkle.js";
import { treasure, treasureReplay, treasureVerdict } from "./treasure.js";

/** @import * as Hurkle from "../../types/hurkle.js" */
/** @import * as Treasure from "../../types/treasure.js" */
/** @import { Cast, Play, Verdict } from "./cells.js" */

/**
 * @typedef {({game: "hurkle"} & (Hurkle.Board | Hurkle.Hiding | Hurkle.Result | Hurkle.Replay))
 *   | ({game: "treasure"} & (Treasure.Board | Treasure.Result | Treasure.Replay))} Drawable
 */

/**
 * Draws a `board`, `hiding`, `result` or `replay` message. All but a replay fill the height that
 * they are given.
 * @param {Drawable} data
 * @param {Play} [play]
 * @param {Cast} [cast]
 * @returns {HTMLElement}
 */
export function draw(data, play, cast = {}) {
  if (data.game === "hurkle") {
    if (data.type === "replay") return make("div", "replay", ...hurkleReplay(data));
    return make("div", "picture", ...hurkle(data, play, cast));
  }
  if (data.game === "treasure") {
    if (data.type === "replay") return make("div", "replay", ...treasureReplay(data));
    return make("div", "picture", ...treasure(data, play, cast));
  }
  return make("p", "aside", "This game has no picture. Follow it in the transcript.");
}

/**
 * @param {Extract<Drawable, {type: "result"}>} result
 * @param {Cast} [cast]
 * @returns {Verdict} How a board ended, and why.
 */
export function verdictOf(result, cast = {}) {
  if (result.game === "hurkle") return hurkleVerdict(result, cast);
  if (result.game === "treasure") return treasureVerdict(result, cast);
  return { headline: "Game over", reason: "", isWin: false };
}
