// The end of a match: who won, why it ended, and the final places.

import { count, joinPresent, keyed, make, playerName, range, set, sized } from "../shared/dom.js";
import { describeRivalry, hasWinner, outcome } from "../shared/match.js";
import { avatar } from "./meet.js";

/** @import { Page, Scoreboard, Standing } from "../../types/messages.js" */
/** @import { Child } from "../shared/dom.js" */
/** @import { Followed } from "../shared/messages.js" */
/** @import { Client } from "./client.js" */

const PODIUM_STEPS = 3;
const CONFETTI = 36;
const CONFETTI_MS = 3500;
/** @type {Record<string, string>} */
const ENDS = {
  played: "No boards are left to play.",
  time_up: "Time ran out.",
  stopped: "The match was ended early.",
};
/** @type {Record<string, string>} */
const ORDINALS = { one: "st", two: "nd", few: "rd", other: "th" };
const ordinalRules = new Intl.PluralRules("en", { type: "ordinal" });

/** @type {(rank: number) => string} */
export const ordinal = (rank) => `${rank}${ORDINALS[ordinalRules.select(rank)]}`;

/**
 * @param {Page} page
 * @param {Followed | null} match
 * @returns {number | undefined} The player's place, if the match had rivals and a winner. In a
 *   group, no points earn no place, however many others have none.
 */
function ownRank({ name }, match) {
  if (!match || match.running) return undefined;
  const { rows, players } = match.scoreboard;
  if (players < 2 || !hasWinner(match.scoreboard)) return undefined;
  const own = rows.find((row) => row.name === name);
  return own?.points || players === 2 ? own?.rank : undefined;
}

/**
 * @param {Scoreboard} scoreboard
 * @returns {string} What decided it.
 */
function margin({ rows: [first, second], tie, walkover }) {
  if (walkover) return walkover;
  if (!first || first.points === 0) return "Nobody scored, so nobody wins.";
  if (tie) return tie;
  const points = count(first.points, "point");
  if (first.sharing > 1) return `${points} each.`;
  return second ? `${points} to ${second.points}.` : `${points}.`;
}

/**
 * @param {Followed} match
 * @returns {string | undefined}
 */
function whyItEnded(match) {
  if (!("end" in match)) return undefined;
  const { end, seat, scoreboard } = match;
  if (end === "stopped" && scoreboard.rivalry) return "It was ended early, so it does not count.";
  if (end === "played" && seat?.state === "out") return "You were out before the end.";
  return ENDS[end ?? ""];
}

/**
 * @param {Standing} own
 * @returns {string} What a player has done, with no word of who did more.
 */
function achievement({ points, boards }) {
  if (points > 0) return `You scored ${count(points, "point")} on ${count(boards, "board")}.`;
  return boards > 0 ? `You played ${count(boards, "board")}.` : "";
}

/**
 * @param {Page} page
 * @param {Followed} match It is over.
 * @returns {{picture?: HTMLElement, words?: string}} A place on the podium, or else a score.
 */
function award(page, match) {
  const { rows, players } = match.scoreboard;
  const own = rows.find((row) => row.number === page.number);
  if (!own || players < 2) return {};
  const rank = ownRank(page, match) ?? Infinity;
  if (rank === 1) return { picture: make("span", "trophy") };
  if (rank <= PODIUM_STEPS) {
    const words = `You came ${own.sharing > 1 ? "joint " : ""}${ordinal(rank)} of ${players}.`;
    return { picture: make("span", "medal", ordinal(rank)), words };
  }
  const star = make("span", "star", `${own.points}`, make("small", "", "pts"));
  return { picture: own.points > 0 ? star : undefined, words: achievement(own) };
}

/**
 * @param {Client} client
 * @param {Page} page
 * @param {Followed} match It is over.
 * @returns {HTMLElement}
 */
export function verdict(client, page, match) {
  if (client.reveal.isAwaited && match === page.match) {
    const heading = make("h2", "", "And the winner is…");
    return make("div", "finale", heading, make("p", "", "The match is over. Eyes to the front!"));
  }
  const { rivalry } = match.scoreboard;
  const { picture, words: place } = award(page, match);
  const words = rivalry ? describeRivalry(rivalry) : place;
  const why = [margin(match.scoreboard), whyItEnded(match)];
  const element = make(
    "div",
    ownRank(page, match) === 1 ? "finale won" : "finale",
    picture && set(picture, { "aria-hidden": true }),
    make("h2", "", outcome(match, page.name)),
    make("p", "", joinPresent(why, " "), words && " ", words && make("b", "", words)),
  );
  return keyed(element, `finale ${match.id}`);
}

/**
 * @param {Client} client
 * @param {Page} page
 * @param {Followed} match It is over.
 * @returns {Child}
 */
export function finalTable(client, page, { scoreboard }) {
  if (scoreboard.rows.length === 0 || client.reveal.isAwaited) return undefined;
  const isSettledDuel = scoreboard.players === 2 && hasWinner(scoreboard);
  const rows = scoreboard.rows.map(({ rank, name, points, bot, computer }, index) => {
    // The player's own row follows the leaders, and need not say how far behind it is.
    const isLeader = rank <= index + 1 && (points > 0 || isSettledDuel);
    const row = make(
      "li",
      name === page.name ? "runner own" : "runner",
      make("b", "rank", isLeader && ordinal(rank)),
      avatar(name, computer),
      make("b", "name", playerName(name), bot && " (bot)"),
      make("b", "score", `${points}`, make("span", "unseen", " points")),
    );
    return keyed(row, name);
  });
  return set(make("ol", "places", ...rows), { tabindex: 0, "aria-label": "Final standings" });
}

/**
 * Throws confetti, the first time that the player sees a match that they have won.
 * @param {Client} client
 */
export function celebrate({ page, notes, reveal }) {
  if (reveal.isAwaited) return;
  if (!page?.match || ownRank(page, page.match) !== 1 || notes.kept.celebrated === page.match.id) {
    return;
  }
  notes.update({ celebrated: page.match.id });
  const pieces = range(CONFETTI).map((index) =>
    sized(make("i", ""), { across: index / CONFETTI, lag: Math.random() }),
  );
  const confetti = make("div", "confetti", ...pieces);
  document.body.append(confetti);
  setTimeout(() => confetti.remove(), CONFETTI_MS);
}
