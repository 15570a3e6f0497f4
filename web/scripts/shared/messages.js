// What the server sends a page: a frame, with one message on each line.

/** @import { Placement, Questions } from "../play/layout.js" */
/** @import { Drawable } from "./pictures.js" */
/** @import { Report } from "./reports.js" */

/**
 * @typedef {object} Message
 * @property {string} text As a terminal would print it.
 * @property {string | null} words The same in sentences, if `text` is laid out for the eye.
 * @property {string | null} statement What a refusal, notice or goodbye says, without `advice`.
 * @property {string | null} advice What to type next. A page has controls in its place.
 * @property {Data} data
 */
/**
 * @typedef {Page | Prompt | Said | Report | Result
 *   | {type: "goodbye", reason: string, message: string, rejoin_code: string | null}
 *   | {type: "welcome", rejoined: boolean}
 *   | {type: "notice", event: string, message: string}
 *   | {type: "error", code: string, message: string}
 *   | {type: "watched_result", player: string}
 *   | {type: "greeting" | "help" | "hint" | "rival_guess" | "dig"}} Data
 */
/**
 * @typedef {Drawable & {type: "result", ending: string, saved: boolean, points: number,
 *   player?: string}} Result It names its player if the reader only watched.
 */
/**
 * @typedef {{line: string, game: string, size: string | null, homework_id: number | null}} SetAside
 */
/**
 * @typedef {{key: string, match_id: number | null, homework_id: number | null, number: number}}
 *   LastResult
 */
/**
 * @typedef {object} Page The player's present state. `src/hall/views/page/` explains each field.
 * @property {"page"} type
 * @property {number} number
 * @property {string} name
 * @property {string | null} rejoin_code
 * @property {boolean} teacher
 * @property {{code: string, host: string | null, hosting: boolean, players: number}} room
 * @property {boolean} can_chat
 * @property {Game[]} games
 * @property {SetAside[]} set_aside
 * @property {string | null} again
 * @property {Assignment[]} homework
 * @property {boolean} is_homework
 * @property {string | null} playing
 * @property {Drawable | Questions | Placement | null} board
 * @property {LastResult | null} last_result
 * @property {{name: string, board: Drawable | null} | null} watching
 * @property {People | null} people
 * @property {Plan | null} invitation
 * @property {Plan | null} other_match
 * @property {Match | null} match
 */
/**
 * @typedef {{type: "prompt", reply: boolean, ask: string, text: string,
 *   seconds_left?: number | null}} Prompt
 */
/** @typedef {{type: "say", player: string, text: string, teacher: boolean}} Said */
/**
 * @typedef {{id: string, title: string,
 *   solo: [line: string, help: string][], modes: string[], size: string | null}} Game
 */
/**
 * @typedef {{id: number, room: string, game: string, mode: string, boards: number,
 *   practice: boolean, seconds_left: number | null}} Plan
 */
/**
 * @typedef {Plan & {title: string, by_teacher: boolean, is_challenge: boolean, running: boolean,
 *   paused: boolean, pause: "host" | "teacher" | "restart" | null, entered: boolean,
 *   closed: string | null, seat: Seat | null, wait: Wait | null, is_hiding: boolean,
 *   scoreboard: Scoreboard, end: string | null, can_rematch: boolean,
 *   seats: (string | null)[] | null}} Match
 */
/**
 * @typedef {{state: string, boards_done: number, board_number: number, hid_too_late: boolean,
 *   hider: string | null}} Seat
 */
/**
 * @typedef {{kind: string, waiting_for: string[], waiting_for_count: number,
 *   seconds_left: number | null}} Wait
 */
/** @typedef {{rows: Standing[], players: number, done: number, tie: string | null}} Scoreboard */
/**
 * @typedef {{rank: number, sharing: number, number: number, name: string, bot: boolean,
 *   computer: boolean, points: number, boards: number, moves: number | null, tiebreak: number,
 *   board_number: number, board_moves: number, state: string}} Standing
 */
/**
 * @typedef {{here: Person[], elsewhere: Person[], connected: number, closed: string | null,
 *   can_play_computer: boolean, received: Invitation[], sent: Invitation | null}} People
 */
/**
 * @typedef {{number: number, name: string, teacher: boolean, doing: string, is_free: boolean}}
 *   Person
 */
/**
 * @typedef {{number: number | null, name: string | null, is_busy: boolean, kind: string,
 *   plan: string | null}} Invitation
 */
/**
 * @typedef {{id: number, game: string, boards: number, done: number, due: string,
 *   size: string | null, open: boolean}} Assignment
 */
/**
 * @typedef {object} Sender What a control needs of a page's client.
 * @property {Page | undefined} page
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
