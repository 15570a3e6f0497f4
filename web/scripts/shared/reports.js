// The answers that open in a dialog: tables, replays and the debrief.

import { button, dialog } from "./controls.js";
import { debriefChart } from "./debrief.js";
import { count, joinPresent, make } from "./dom.js";
import { titleOf } from "./match.js";
import { draw } from "./pictures.js";
import { formatDate, rankTable, table } from "./tables.js";

/** @import { Debrief } from "./debrief.js" */
/** @import { Child } from "./dom.js" */
/** @import { Assignment, Data, Page, Sender } from "./messages.js" */
/** @import { Drawable } from "./pictures.js" */
/** @import { Ranked } from "./tables.js" */

/**
 * @typedef {{type: "standings", final: boolean, match_id: number, rows: Ranked[],
 *   moves: string, tie: string | null, waiting_for: string[], waiting_for_count: number}
 *   | {type: "scores", game: string, bots: boolean, rows: Ranked[]}
 *   | {type: "history", games: PastGame[]}
 *   | {type: "sizes", rows: {size: string, boards: number, mean_guesses: number, halving: number,
 *     one_by_one: number}[]}
 *   | {type: "matches", matches: {id: number, game: string, mode: string, players: number,
 *     started_at: string}[]}
 *   | {type: "homework", assignments: Assignment[]}
 *   | (Debrief & {type: "debrief"})
 *   | (Drawable & {type: "replay"})} Report
 */

/**
 * @typedef {{game: string, mode: string, size?: string, match_id: number | null,
 *   homework_id?: number, points: number, ending: string, summary: string,
 *   finished_at: string}} PastGame
 */

/** A longer table is cut, since a phone would be slow to draw it. */
const MAX_ROWS = 500;
/** @type {Record<string, string>} How a game ended, unless it was finished. */
export const EARLY_ENDINGS = { abandoned: "left", cut_short: "stopped early" };

/** @type {(() => void) | undefined} */
let closeDialog;

/**
 * Opens the reports among a frame's messages, in place of any that are open.
 * @param {Sender} client
 * @param {Data[]} messages
 */
export function showReports(client, messages) {
  if (!client.page) return;
  let heading = "";
  /** @type {Child[]} */
  const content = [];
  for (const data of messages) {
    const found = report(client, client.page, data);
    if (!found) continue;
    const [title, ...parts] = found;
    if (heading) content.push(make("h3", "", title));
    else heading = title;
    content.push(...parts);
  }
  if (!heading) return;
  closeDialog?.();
  closeDialog = dialog(heading, content);
}

/**
 * @param {Sender} client
 * @param {Page} page
 * @param {Data} data
 * @returns {[title: string, ...content: Child[]] | undefined}
 */
function report(client, page, data) {
  /** @type {(label: string, line: string) => HTMLElement} */
  const link = (label, line) => button(label, () => client.send(line), "quiet");
  /** @type {(rows: unknown[], sentence: string, content: Child) => Child} */
  const unlessEmpty = (rows, sentence, content) =>
    rows.length > 0 ? content : make("p", "aside", sentence);
  const reader = page.name;
  switch (data.type) {
    case "standings": {
      const waiting =
        data.waiting_for_count > 0 &&
        make(
          "p",
          "aside",
          `Waiting for ${count(data.waiting_for_count, "player")}: ${data.waiting_for.join(", ")}`,
        );
      const rows = data.rows.filter((row, index) => index < MAX_ROWS || row.name === reader);
      return [
        `${data.final ? "Final standings" : "Standings so far"} in match ${data.match_id}`,
        rankTable("Standings", rows, reader, [data.moves, (row) => row.moves ?? ""]),
        data.tie && make("p", "aside", data.tie),
        waiting,
      ];
    }
    case "scores": {
      const title = `All-time scores: ${titleOf(page, data.game)}`;
      const other = data.bots
        ? link("Show the people", "scores")
        : link("Show the bots", `scores ${data.game} bots`);
      return [
        title,
        unlessEmpty(
          data.rows,
          "Nobody has a game that counts for these scores yet.",
          rankTable(title, data.rows, reader, ["Tiebreak", (row) => row.tiebreak]),
        ),
        other,
      ];
    }
    case "history": {
      const games = table(
        "Your latest games",
        [
          ["Game", (past) => describePast(page, past)],
          ["Points", (past) => past.points],
          ["Explained", (_, index) => link("Replay", `replay ${index + 1}`)],
        ],
        data.games,
      );
      return ["Your latest games", unlessEmpty(data.games, "You have no saved games yet.", games)];
    }
    case "sizes": {
      /** @type {(mean: number) => number} */
      const rounded = (mean) => Math.round(10 * mean) / 10;
      const sizes = table(
        "Guesses by size",
        [
          ["Size", (row) => row.size],
          ["Boards", (row) => row.boards],
          ["You", (row) => rounded(row.mean_guesses)],
          ["Guessing the middle", (row) => rounded(row.halving)],
          ["One by one", (row) => rounded(row.one_by_one)],
        ],
        data.rows,
      );
      return ["Average guesses, by size of grid", sizes];
    }
    case "matches": {
      const matches = table(
        "Past matches",
        [
          ["Match", (past) => past.id],
          ["Started", (past) => formatDate(past.started_at)],
          ["Game", (past) => `${titleOf(page, past.game)} ${past.mode}`],
          ["Players", (past) => past.players],
          [
            "Show",
            (past) =>
              make(
                "span",
                "",
                link("Standings", `standings ${past.id}`),
                link("How it went", `debrief ${past.id}`),
              ),
          ],
        ],
        data.matches.slice(0, MAX_ROWS),
      );
      return [
        "Past matches",
        unlessEmpty(data.matches, "You have not been in a match yet.", matches),
      ];
    }
    case "homework": {
      const assignments = table(
        "Homework",
        [
          ["Game", (entry) => `${titleOf(page, entry.game)} ${entry.size ?? ""}`],
          ["Done", (entry) => `${entry.done} of ${entry.boards}`],
          ["Due", (entry) => `${formatDate(entry.due)}${entry.open ? "" : " (past)"}`],
        ],
        data.assignments,
      );
      return ["Homework", unlessEmpty(data.assignments, "You have no homework.", assignments)];
    }
    case "debrief":
      return ["How the match went", debriefChart(data)];
    case "replay":
      return ["Replay", draw(data)];
    default:
      return undefined;
  }
}

/**
 * @param {Page} page
 * @param {PastGame} past
 * @returns {HTMLElement} Such as "Hurkle 9 × 9, homework 2, found in 3 guesses", and when.
 */
function describePast(
  page,
  { game, size, mode, match_id, homework_id, ending, summary, finished_at },
) {
  let occasion = match_id ? `${mode} in match ${match_id}` : mode;
  if (homework_id) occasion = `homework ${homework_id}`;
  const title = joinPresent([titleOf(page, game), size?.replace("x", " × ")], " ");
  const outcome = joinPresent([EARLY_ENDINGS[ending], summary], ": ");
  const when = make("small", "aside", formatDate(finished_at));
  return make("span", "", make("b", "", title), `, ${occasion}, ${outcome}`, make("br", ""), when);
}
