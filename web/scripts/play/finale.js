// The end of a match: who won, why it ended, and the final places.

import { count, joinPresent, keyed, make, playerName, range, set, sized } from "../shared/dom.js";
import { outcome } from "../shared/match.js";
import { avatar } from "./meet.js";

/** @import { Child } from "../shared/dom.js" */
/** @import { Match, Page, Scoreboard } from "../shared/messages.js" */
/** @import { Client } from "./client.js" */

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
 * @returns {number | undefined} The player's place, if the match had rivals and a winner. In a
 *   group, no points earn no place, however many others have none.
 */
function ownRank({ name, match }) {
  if (!match || match.running) return undefined;
  const { rows, players } = match.scoreboard;
  if (players < 2 || !rows[0]?.points) return undefined;
  const own = rows.find((row) => row.name === name);
  return own?.points || players === 2 ? own?.rank : undefined;
}

/**
 * @param {Scoreboard} scoreboard
 * @returns {string} What decided it.
 */
function margin({ rows: [first, second], tie }) {
  if (!first || first.points === 0) return "Nobody scored, so nobody wins.";
  if (tie) return tie;
  const points = count(first.points, "point");
  if (first.sharing > 1) return `${points} each.`;
  return second ? `${points} to ${second.points}.` : `${points}.`;
}

/**
 * @param {Match} match
 * @returns {string | undefined}
 */
function whyItEnded({ end, seat }) {
  if (end === "played" && seat?.state === "out") return "You were out before the end.";
  return ENDS[end ?? ""];
}

/**
 * @param {Page} page
 * @param {Match} match It is over.
 * @returns {HTMLElement}
 */
export function verdict(page, match) {
  const { rows, players } = match.scoreboard;
  const rank = ownRank(page) ?? 0;
  const joint = rows.some((row) => row.rank === rank && row.sharing > 1) ? "joint " : "";
  const place = rank > 1 && `You came ${joint}${ordinal(rank)} of ${players}.`;
  const why = [margin(match.scoreboard), whyItEnded(match), place];
  const picture = rank === 1 ? make("span", "trophy") : make("span", "medal", ordinal(rank));
  const element = make(
    "div",
    rank === 1 ? "finale won" : "finale",
    rank > 0 && set(picture, { "aria-hidden": true }),
    make("h2", "", outcome(match, page.name)),
    make("p", "", joinPresent(why, " ")),
  );
  return keyed(element, `finale ${match.id}`);
}

/**
 * @param {Page} page
 * @param {Match} match It is over.
 * @returns {Child}
 */
export function finalTable(page, { scoreboard }) {
  if (scoreboard.rows.length === 0) return undefined;
  const rows = scoreboard.rows.map(({ rank, name, points, bot, computer }) => {
    const row = make(
      "li",
      name === page.name ? "runner own" : "runner",
      make("b", "rank", ordinal(rank)),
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
export function celebrate({ page, notes }) {
  if (!page?.match || ownRank(page) !== 1 || notes.kept.celebrated === page.match.id) return;
  notes.update({ celebrated: page.match.id });
  const pieces = range(CONFETTI).map((index) =>
    sized(make("i", ""), { across: index / CONFETTI, lag: Math.random() }),
  );
  const confetti = make("div", "confetti", ...pieces);
  document.body.append(confetti);
  setTimeout(() => confetti.remove(), CONFETTI_MS);
}
