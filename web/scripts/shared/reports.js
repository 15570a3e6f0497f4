// The answers that open in a dialog: tables, replays and the debrief.

import { button, dialog } from "./controls.js";
import { debriefChart } from "./debrief.js";
import { count, joinPresent, make, playerName, set } from "./dom.js";
import { describeRivalry, titleOf } from "./match.js";
import { draw } from "./pictures.js";
import { formatDate, rankTable, table } from "./tables.js";

/** @import { Daily, MatchListEntry, Page, PastGame } from "../../types/messages.js" */
/** @import { Data, Sender } from "./messages.js" */
/** @import { Child } from "./dom.js" */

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
        data.walkover && make("p", "", make("b", "", data.walkover)),
        rankTable("Standings", rows, reader, [data.moves, (row) => row.moves ?? ""]),
        data.tie && make("p", "aside", data.tie),
        data.rivalry && make("p", "", describeRivalry(data.rivalry)),
        waiting,
      ];
    }
    case "rivals": {
      const rivals = table(
        "Your record in challenges",
        [
          ["Rival", (row) => playerName(row.name)],
          ["Won", (row) => row.wins],
          ["Lost", (row) => row.losses],
          ["Drawn", (row) => row.draws],
        ],
        data.rows,
      );
      return ["Your rivals", unlessEmpty(data.rows, "You have not finished a challenge.", rivals)];
    }
    case "daily":
      return [`The daily path of ${data.date}`, ...dailyTable(data, reader)];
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
          ["Match", (past) => describeMatch(page, past)],
          ["Result", (past) => past.result || count(past.players, "player")],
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
  { game, size, mode, match_id, homework_id, ending, summary, finished_at, result },
) {
  let occasion = match_id ? `${mode} in match ${match_id}` : mode;
  if (result) occasion += ` (${result})`;
  if (homework_id) occasion = `homework ${homework_id}`;
  const title = joinPresent([titleOf(page, game), size?.replace("x", " × ")], " ");
  const outcome = joinPresent([EARLY_ENDINGS[ending], summary], ": ");
  const when = make("small", "aside", formatDate(finished_at));
  return make("span", "", make("b", "", title), `, ${occasion}, ${outcome}`, make("br", ""), when);
}

/**
 * @param {Page} page
 * @param {MatchListEntry} past
 * @returns {HTMLElement} Such as "3. Hurkle turns", and when.
 */
function describeMatch(page, { id, game, mode, started_at }) {
  const title = make("b", "", `${id}. ${titleOf(page, game)} ${mode}`);
  return make("span", "", title, make("br", ""), make("small", "aside", formatDate(started_at)));
}

/**
 * @param {Daily} daily
 * @param {string} reader
 * @returns {Child[]}
 */
function dailyTable({ points, streak, share, rows, players }, reader) {
  const line = set(make("p", "share", share), { translate: "no" });
  const copied = set(make("span", "aside"), { role: "status" });
  function copy() {
    getSelection()?.selectAllChildren(line);
    // The clipboard's newer interface is missing over plain HTTP, which most classes use.
    copied.textContent = document.execCommand("copy") ? "Copied." : "Copy the marked line.";
  }
  const own = `You scored ${count(points, "point")}. Your streak is ${count(streak, "day")}.`;
  const ranks = table(
    "Today's table",
    [
      ["Rank", (row) => row.rank],
      ["Player", (row) => playerName(row.name)],
      ["Points", (row) => row.points],
    ],
    rows,
    { rowClass: (row) => (row.name === reader ? "own" : ""), rowKey: (row) => row.name },
  );
  return [
    make("p", "", make("b", "", own), " There is a new path tomorrow."),
    line,
    make("div", "actions", copied, button("Copy", copy, "primary")),
    ranks,
    make("p", "aside", `${count(players, "player")} so far today.`),
  ];
}
