// What a page shows of a match: how it stands, its host's controls, and the form that starts one.

import { button, choice, confirm, field, form } from "./controls.js";
import { count, joinPresent, lasting, make, playerName, set } from "./dom.js";

/** @import { Announcement, GameChoices, MatchView, Page } from "../../types/messages.js" */
/** @import { Rivalry, Scoreboard } from "../../types/messages.js" */
/** @import { Followed, Sender } from "./messages.js" */
/** @import { Child } from "./dom.js" */

/** @type {Record<string, string>} */
export const MODES = { race: "Race", turns: "Take turns", swap: "Hide and swap" };

/**
 * @param {Page} page
 * @param {string} id
 * @returns {string}
 */
export function titleOf(page, id) {
  return page.games.find((game) => game.id === id)?.title ?? id;
}

/**
 * @param {Sender} client
 * @param {Page} page
 * @returns {Child[]}
 */
export function hostControls(client, { room, match, teacher }) {
  if (!room.hosting || !match?.running) return [];
  const canResume = match.paused && (teacher || match.pause !== "rejoining");
  const resume = canResume && button("Resume", () => client.send("resume"), "primary");
  if (!teacher && (match.by_teacher || match.is_challenge)) return [resume];
  async function end() {
    const detail = "Unfinished boards keep the points that they have so far.";
    if (await confirm("End the match?", detail, "End it")) client.send("end");
  }
  return [
    resume || button("Pause", () => client.send("pause")),
    match.seconds_left !== null && button("Add 2 minutes", () => client.send("extend 2m")),
    button("End the match", end),
  ];
}

/**
 * @param {Page} page
 * @param {Announcement} plan
 * @returns {string} Such as "Match 3: Hurkle race, 5 boards".
 */
export function describePlan(page, { id, game, mode, boards, practice }) {
  const description = `Match ${id}: ${titleOf(page, game)} ${mode}, ${count(boards, "board")}`;
  return practice ? `${description}, for practice` : description;
}

/**
 * @param {Scoreboard} scoreboard Of a match that is over.
 * @returns {boolean} It takes a point to win, unless the rival gave up.
 */
export function hasWinner({ rows, walkover }) {
  return Boolean(rows[0]?.points || walkover);
}

/**
 * @param {Rivalry} rivalry
 * @returns {string} Such as "You lead Ben 3 to 1."
 */
export function describeRivalry({ name, wins, losses, draws }) {
  let score = `You and ${name} are level at ${wins} to ${losses}`;
  if (wins > losses) score = `You lead ${name} ${wins} to ${losses}`;
  if (wins < losses) score = `${name} leads you ${losses} to ${wins}`;
  return draws > 0 ? `${score}, with ${count(draws, "draw")}.` : `${score}.`;
}

/**
 * @param {Followed} match
 * @param {string} reader
 * @returns {HTMLElement} Who won a match that is over.
 */
export function outcome({ scoreboard }, reader) {
  const { rows, players } = scoreboard;
  const [first] = rows;
  if (!first || !hasWinner(scoreboard)) return make("b", "", "The match is over");
  const winners = rows.filter(({ rank }) => rank === 1).map(({ name }) => name);
  if (winners.includes(reader)) {
    if (players === 1) return make("b", "", "You finished");
    return make("b", "", first.sharing === 1 ? "You won!" : "You share the win!");
  }
  const [, second] = winners;
  if (!second) return make("b", "", playerName(first.name), " won");
  if (first.sharing > 2) return make("b", "", `${first.sharing} players share first place`);
  return make("b", "", playerName(first.name), " and ", playerName(second), " share first place");
}

/**
 * @param {Page} page
 * @returns {string} Why the match is paused, or "" if it is not or the reader paused it.
 */
export function pauseReason({ match, room, teacher }) {
  if (!match?.pause) return "";
  if (match.pause === "teacher") return teacher ? "" : "The teacher has paused the match.";
  if (match.pause === "rejoining") {
    return "The server was restarted. The match goes on once its players are back.";
  }
  const host = room.host ?? "the teacher";
  if (match.pause === "host") return room.hosting ? "" : `${host} has paused the match.`;
  const next = room.hosting
    ? "Press Resume when the players are back."
    : `The match goes on when ${host} resumes it.`;
  return `The server was restarted. ${next}`;
}

/**
 * @param {string} usual
 * @returns {HTMLElement} The fields for a grid of any size.
 */
export function sizeFields(usual) {
  const [rows = "", columns = ""] = usual.split("x");
  const number = { type: "number", inputmode: "numeric", min: 1, required: "" };
  return make(
    "div",
    "form size",
    field("Rows", "rows", { ...number, value: rows }),
    field("Columns", "columns", { ...number, value: columns }),
  );
}

/**
 * @param {Record<string, string>} values
 * @param {string | null} usual
 * @returns {string} The word for the size in a form's `sizeFields`, unless it is the usual one.
 */
export function sizeWord({ rows, columns }, usual) {
  return rows && `${rows}x${columns}` !== usual ? `${rows}x${columns}` : "";
}

/**
 * @param {Sender} client
 * @param {GameChoices[]} games
 * @returns {Child[]}
 */
export function startForm(client, games) {
  const playable = games.filter((game) => game.modes.length > 0);
  let game = playable[0];
  if (!game) return [];
  const options = make("div", "form size");
  function showOptions() {
    /** @type {[string, string][]} */
    const modes = (game?.modes ?? []).map((mode) => [mode, MODES[mode] ?? mode]);
    options.replaceChildren(choice("Mode", "mode", modes));
    if (game?.size) options.append(sizeFields(game.size));
  }
  const which = choice(
    "Game",
    "game",
    playable.map(({ id, title }) => [id, title]),
  );
  which.addEventListener("change", ({ target }) => {
    if (!(target instanceof HTMLSelectElement)) return;
    game = playable.find(({ id }) => id === target.value);
    showOptions();
  });
  showOptions();
  const number = { type: "number", inputmode: "numeric", min: 1 };
  /** @type {(values: Record<string, string>) => void} */
  const start = (values) => {
    const { mode, boards, minutes, practice } = values;
    const size = sizeWord(values, game?.size ?? null);
    const limit = minutes && `${minutes}m`;
    const words = ["start", game?.id, mode, size, boards, limit, practice && "practice"];
    client.send(joinPresent(words, " "));
  };
  const limits = make(
    "div",
    "form size",
    field("Boards", "boards", { ...number, placeholder: "Usual" }),
    field("Minutes", "minutes", { ...number, max: 24 * 60, placeholder: "No limit" }),
  );
  const practice = field("Practice", "practice", { type: "checkbox" });
  const element = form("Start the match", start, which, options, limits, practice);
  return [make("h2", "", "Start a match"), lasting(set(element, { class: "form spread" }))];
}
