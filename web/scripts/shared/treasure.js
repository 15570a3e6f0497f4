// Pictures of Treasure Hunt: a path in play, and its replay.

import {
  banner,
  cell,
  credited,
  earlyEnding,
  fact,
  facts,
  frame,
  icon,
  navigable,
  supply,
} from "./cells.js";
import { count, keyed, make, playerName, range, set, sized } from "./dom.js";
import { table } from "./tables.js";

/** @import * as Server from "../../types/treasure.js" */
/** @import { Found, Odds, Step, Survey } from "../../types/treasure.js" */
/** @import { Cast, Icon, Play, Verdict } from "./cells.js" */
/** @import { Child } from "./dom.js" */
/** @import { Column } from "./tables.js" */

/** @typedef {Server.Board | Server.Result} TreasureData */

/** @type {Record<string, Found>} */
const MARKS = { ".": "nothing", "!": "bomb", $: "treasure", "&": "both" };
/** @type {Record<Found, {words: string, icons: Icon[]}>} */
const FINDS = {
  nothing: { words: "nothing", icons: [] },
  bomb: { words: "a bomb", icons: ["bomb"] },
  treasure: { words: "a treasure", icons: ["gem"] },
  both: { words: "a bomb and a treasure", icons: ["bomb", "gem"] },
  visited: { words: "an old hole", icons: [] },
};
/** @type {Record<string, string>} */
const CAUSES = { out_of_moves: "No moves are left.", all_dug: "The whole path is dug up." };
const MAX_CELL_PIXELS = 76;
// These are in cells, and follow pictures.css.
const SIGN_WIDTH = 1.5;
/** An island's shore, the sea beside it, and its shift to one side. */
const MARGIN_WIDTH = 0.9;
const ROW_HEIGHT = 1.2;

/**
 * Lays a path out as an island for each group, in as many columns as give the largest cells.
 * @param {HTMLElement[]} cells
 * @param {number} size How many make a group.
 * @param {HTMLElement[]} signs What stands beside each group, if anything does.
 * @returns {HTMLElement}
 */
export function pathFrame(cells, size, signs) {
  const groups = inGroups(cells, size);
  const path = make(
    "div",
    "path",
    ...groups.map((group, index) => make("div", "group", ...group, signs[index])),
  );
  const groupWidth = size + (signs.length > 0 ? SIGN_WIDTH : 0) + MARGIN_WIDTH;
  return frame("sea", navigable(path, size), (width, height) => {
    let best = { down: groups.length, side: -1 };
    for (const across of [1, 2, 3, 4]) {
      const down = Math.ceil(groups.length / across);
      const room = Math.min(width / (across * groupWidth), height / (down * ROW_HEIGHT + 0.2));
      const side = Math.floor(Math.min(room, MAX_CELL_PIXELS));
      if (side > best.side) best = { down, side };
    }
    return best;
  });
}

/**
 * @template Item
 * @param {Item[]} items
 * @param {number} size
 * @returns {Item[][]}
 */
export function inGroups(items, size) {
  return range(items.length / size).map((index) => items.slice(index * size, (index + 1) * size));
}

/**
 * Shows what a cell holds, or else its number.
 * @param {HTMLElement} element
 * @param {number} position
 * @param {Found | undefined} found
 * @returns {HTMLElement}
 */
export function fill(element, position, found) {
  element.classList.add(found ?? "buried");
  if (!found) {
    element.append(`${position}`);
    return element;
  }
  element.append(...FINDS[found].icons.map((name) => icon(name)));
  return set(element, { "aria-label": `Position ${position}: ${FINDS[found].words}` });
}

/**
 * @param {string} symbol
 * @param {boolean} isOwn
 * @returns {HTMLElement} A player's piece.
 */
function token(symbol, isOwn) {
  return make("b", `token ${isOwn ? "own" : "rival"}`, symbol);
}

/**
 * @param {TreasureData | Server.Replay} data
 * @param {Play} [play]
 * @returns {HTMLElement[]}
 */
function cellsOf(data, play) {
  const { path, dug } = data;
  const cells = [...path].map((mark, index) => {
    const position = index + 1;
    const element = cell(`${position}`, `Position ${position}`, play, mark in MARKS);
    fill(element, position, MARKS[mark]);
    const isOwn = dug.includes(position);
    const isMissed = data.type !== "board" && !isOwn && !data.rivals_dug?.includes(position);
    element.classList.toggle("own", isOwn);
    element.classList.toggle("missed", isMissed);
    return isOwn && play ? set(element, { title: "Your dig" }) : element;
  });
  if (data.type === "board") placeTokens(data, cells);
  return cells;
}

/**
 * @param {Server.Board} board
 * @param {HTMLElement[]} cells
 */
function placeTokens({ path, dug, symbol, players }, cells) {
  for (const player of players) {
    cells[player.position - 1]?.append(token(player.symbol, player.symbol === symbol));
  }
  // Until their first dig, a player stands at the start, unless a rival has dug there.
  if (dug.length === 0 && !MARKS[path.charAt(0)]) {
    // The style sheet draws its symbol, which as text would run into the cell's number.
    cells[0]?.append(set(make("b", "token own waiting"), { "data-symbol": symbol }));
  }
}

/**
 * @param {Survey} survey
 * @returns {HTMLElement}
 */
function sign({ treasures, bombs }) {
  /** @type {(name: Icon, number: number) => HTMLElement} */
  const hidden = (name, number) => make("span", number ? "" : "none", icon(name), `${number}`);
  return set(make("p", "survey", hidden("gem", treasures), hidden("bomb", bombs)), {
    role: "img",
    "aria-label": `Still hidden here: ${count(treasures, "treasure")}, ${count(bombs, "bomb")}`,
  });
}

/**
 * @param {Server.Result} data
 * @param {Cast} cast
 * @returns {Verdict}
 */
export function treasureVerdict({ cause, ending, home_safe, treasures, lives }, { player }) {
  const haul = count(treasures, "treasure");
  const found = `${player ?? "You"} found ${haul}.`;
  if (!cause) return { headline: earlyEnding(ending, player), reason: found, isWin: false };
  if (cause === "out_of_lives") {
    const headline = credited("Out of lives", player);
    return { headline, reason: `A bomb took the last one. ${found}`, isWin: false };
  }
  if (!home_safe) {
    return { headline: credited("No treasure", player), reason: `${CAUSES[cause]}`, isWin: false };
  }
  const reason = `${CAUSES[cause]} ${count(lives, "life", "lives")} to spare.`;
  return { headline: credited(`Home safe with ${haul}!`, player), reason, isWin: true };
}

/**
 * @param {TreasureData} data
 * @param {Cast} cast
 * @returns {HTMLElement}
 */
function factsOf(data, cast) {
  const { lives, treasures } = data;
  if (data.type === "result") {
    const verdict = treasureVerdict(data, cast);
    const emblem = verdict.isWin ? "gem" : "spade";
    return banner(verdict, data.cause === "out_of_lives" ? "bomb" : emblem, data.points);
  }
  return facts(
    // A new key makes a new icon, which pops.
    fact([keyed(icon("gem"), treasures)], count(treasures, "treasure")),
    fact(supply("heart", lives, data.starting_lives), count(lives, "life", "lives")),
    fact([icon("spade")], `${count(data.moves_left, "move")} left`),
  );
}

/**
 * @param {Server.Board} data
 * @param {Cast} cast
 * @returns {HTMLElement | undefined} Whose piece is whose, on a shared path.
 */
function legend({ symbol }, { seats }) {
  if (!seats?.length) return undefined;
  const entries = seats.map((name, seat) => {
    const number = `${seat + 1}`;
    return name && make("span", "", token(number, number === symbol), playerName(name));
  });
  return make("p", "beside tokens", ...entries);
}

/**
 * @param {TreasureData} data
 * @param {Play | undefined} play
 * @param {Cast} cast
 * @returns {Child[]}
 */
export function treasure(data, play, cast) {
  const board = data.type === "board" ? data : undefined;
  const path = pathFrame(cellsOf(data, play), data.group, board?.survey?.map(sign) ?? []);
  return [factsOf(data, cast), path, board && legend(board, cast)];
}

/** @type {(step: Step) => boolean} */
const isPoor = (step) => step.own && step.better !== null;

/**
 * @param {Odds} odds
 * @returns {string} Such as "40% treasure, 20% bomb".
 */
function chances({ treasure, bomb }) {
  return `${Math.round(100 * treasure)}% treasure, ${Math.round(100 * bomb)}% bomb`;
}

/**
 * @param {Step} step
 * @returns {Child} Its chances, and a group that had better ones if there was any.
 */
function advice({ own, odds, better }) {
  if (!odds) return undefined;
  if (!own) return `${chances(odds)}. A rival dug here.`;
  if (!better) return `${chances(odds)}. A good choice.`;
  const other = ` A better group was ${better.group.join(" to ")}: ${chances(better)}.`;
  return make("span", "", `${chances(odds)}. `, make("b", "", "A poor choice."), other);
}

/**
 * The whole path, with each position's number, the order of the digs, and the better groups.
 * @param {Server.Replay} data
 * @returns {HTMLElement}
 */
function replayedPath(data) {
  const cells = cellsOf(data);
  /** @type {Map<number, number[]>} The digs that a group was better for, by its first position. */
  const betterFor = new Map();
  for (const [index, step] of data.steps.entries()) {
    cells[step.position - 1]?.append(make("sup", isPoor(step) ? "poor" : "", `${index + 1}`));
    const first = step.own && step.better?.group[0];
    if (first) betterFor.set(first, [...(betterFor.get(first) ?? []), index + 1]);
  }
  const spots = cells.map((each, index) =>
    make("div", "spot", each, set(make("small", "", `${index + 1}`), { "aria-hidden": true })),
  );
  const islands = inGroups(spots, data.group).map((group, index) => {
    const digs = betterFor.get(index * data.group + 1);
    const label = digs && `Better for ${digs.length === 1 ? "dig" : "digs"} ${digs.join(", ")}`;
    const island = make("div", digs ? "group better" : "group", ...group);
    return make("div", "island", island, label && make("b", "", label));
  });
  return set(sized(make("div", "path sea flowing", ...islands), { side: 30 }), { translate: "no" });
}

/**
 * @param {Server.Replay} data
 * @returns {Child[]}
 */
export function treasureReplay(data) {
  const { steps } = data;
  /** @type {Column<Step>[]} */
  const columns = [
    ["Dig", (_, index) => index + 1],
    ["Found", (step) => `${FINDS[step.found].words} at ${step.position}`],
  ];
  let summary = "The badges give the order of the digs.";
  if (steps.some((step) => step.odds)) {
    columns.push(["Chances in that group", advice]);
    const poor = steps.filter(isPoor).length;
    summary +=
      poor > 0
        ? ` For ${count(poor, "dig")}, marked in red, a ringed group had better chances.`
        : " Well chosen: no other group ever had better chances.";
    summary += " What each dig found was luck.";
  }
  return [
    replayedPath(data),
    make("p", "aside", summary),
    steps.length > 0 &&
      table("Each dig", columns, steps, { rowClass: (step) => (isPoor(step) ? "poor" : "") }),
  ];
}
