// What the server sends a page: a frame, with one message on each line.

/** @import { Hint, RivalGuess, Sizes } from "../../types/hurkle.js" */
/** @import * as Server from "../../types/messages.js" */
/** @import { Dig, Heading } from "../../types/treasure.js" */
/** @import { Drawable } from "./pictures.js" */

/** @typedef {Omit<Server.Line, "data"> & {data: Data}} Message */
/** @typedef {Server.Data | Drawable | Dig | Hint | RivalGuess | Sizes} Data */
/** @typedef {Server.MatchView | Server.ChallengeView} Followed A match that a page shows. */
/** @typedef {Drawable | Extract<Heading, {form: unknown} | {type: "placement"}>} Board */
/**
 * @typedef {Extract<Drawable, {type: "result"}> & {player?: string}} Result It names its player if
 *   the reader only watched.
 */
/**
 * @typedef {object} Sender What a control needs of a page's client.
 * @property {Server.Page | undefined} page
 * @property {(line: string) => unknown} send
 */

/**
 * @param {string} frame
 * @returns {Message[]}
 */
export function readFrame(frame) {
  const lines = frame.split("\n").filter((line) => line !== "");
  return lines.map((line) => JSON.parse(line));
}
