// The projector's screens before and during a match.

import { formatTime } from "../shared/clock.js";
import { code, count, hueOf, keyed, make, playerName, qrCode, sized } from "../shared/dom.js";

/** @import { Join, Progress, Projection, Standing } from "../../types/projector.js" */
/** @import { Child } from "../shared/dom.js" */

/** Where a game has no full score, the track is this many points long until someone has more. */
const SHORTEST_TRACK = 10;
const URGENT_SECONDS = 30;

/**
 * @param {Standing} row
 * @returns {string}
 */
export function labelOf({ name, bot }) {
  return bot ? `${name} (bot)` : name;
}

/**
 * @param {string[]} names
 * @param {number} total How many there are, named or not.
 * @returns {HTMLElement} Each name pops up as it comes.
 */
export function nameTags(names, total) {
  const tags = names.map((name) => keyed(make("li", hueOf(name), playerName(name)), name));
  const more = total - names.length;
  return make("ul", "tags", ...tags, more > 0 && make("li", "more", `and ${more} more`));
}

/**
 * @param {Projection} state
 * @param {Join} join
 * @param {boolean} hasNames
 * @returns {Child[]}
 */
export function howToJoin({ room, players, arrivals, locked }, join, hasNames) {
  const { url, telnet, ssh, qr } = join;
  /** @type {(heading: string, line: string) => HTMLElement[]} */
  const way = (heading, line) => [
    make("h2", "", heading),
    sized(code(line), { letters: line.length }),
  ];
  const ways = make(
    "section",
    "ways card",
    ...way("Open in a browser", url),
    ...way("or type in a terminal", telnet),
  );
  if (ssh) ways.append(sized(code(ssh), { letters: ssh.length }));
  if (room !== "lobby") ways.append(...way("Give your name, and then", `join ${room}`));
  let joined = players === 1 ? " player has joined" : " players have joined";
  if (locked) joined += " (locked)";
  const crowd = make(
    "section",
    "crowd card fitted",
    make("h2", "tally", make("b", "", `${players}`), joined),
    hasNames && players > 0 && nameTags(arrivals, players),
  );
  return [
    make("div", "column", ways, crowd),
    qr && make("section", "scan card centred", qrCode(qr, url), make("h2", "", "Scan to play")),
  ];
}

/**
 * @param {Progress} match
 * @param {boolean} hasNames
 * @returns {Child[]}
 */
export function race(match, hasNames) {
  if (!hasNames) return [progress(match, false)];
  if (!match.hiding) return [progress(match, true), track(match)];
  const hiders = nameTags(match.hiders, match.hiding.count);
  return [
    progress(match, true),
    make("section", "hiders card fitted", make("h2", "large", "Still hiding"), hiders),
  ];
}

/**
 * The clock, and how far the whole room has got.
 * @param {Progress} match
 * @param {boolean} hasNames
 * @returns {HTMLElement}
 */
function progress(match, hasNames) {
  const { hiding, seats, mover } = match;
  const left = (hiding ?? match).seconds_left;
  const total = hiding ? seats : seats * match.boards_each;
  const done = hiding ? seats - hiding.count : match.boards_done;
  const share = total > 0 ? done / total : 0;
  const headings = hiding ? ["Hidden so far", "Time to hide"] : ["Played so far", "Time left"];
  return make(
    "section",
    "progress card centred",
    match.paused
      ? make("h2", "large urgent", "Paused")
      : make("h2", "large", headings[left === null ? 0 : 1]),
    make(
      "p",
      left !== null && left <= URGENT_SECONDS ? "huge urgent" : "huge",
      left === null ? `${Math.floor(100 * share)}%` : formatTime(left),
    ),
    make("div", "meter", sized(make("div", ""), { share })),
    make("p", "large", `${done} of ${count(total, "board")}`),
    !hiding && make("p", "note", `${match.seats_finished} of ${count(seats, "player")} finished`),
    hasNames && mover && make("p", `mover ${hueOf(mover)}`, playerName(mover), "'s turn"),
  );
}

/**
 * @param {Progress} match
 * @returns {HTMLElement} A lane for each leader, in which they run as far as their points.
 */
function track({ top, full_points, boards_each }) {
  const [leader] = top;
  if (!leader) {
    return make(
      "section",
      "waiting card centred",
      make("div", "hurkle"),
      make("h2", "large", "Who will score first?"),
      make("p", "note", "Choose Enter the match, or type play"),
    );
  }
  const length = full_points ?? Math.max(SHORTEST_TRACK, leader.points);
  // The lanes keep their order in the page, so that they can slide past each other on the screen.
  const byName = [...top].sort((one, other) => one.name.localeCompare(other.name));
  const lanes = byName.map((row) => {
    const lane = make(
      "li",
      `lane ${hueOf(row.name)}`,
      make("span", "rank", `${row.rank}`),
      make("span", "name", playerName(labelOf(row))),
      make("span", "run", make("span", "trail", keyed(make("span", "hurkle"), row.points))),
      make("span", "points", `${row.points}`),
      make("span", "boards", `${row.boards}/${boards_each}`),
    );
    return keyed(sized(lane, { place: top.indexOf(row), share: row.points / length }), row.name);
  });
  return make(
    "section",
    "track card",
    make("div", "legend", make("h2", "", "In the lead"), make("span", "", "Points · Boards")),
    sized(make("ul", "lanes", ...lanes), { lanes: top.length }),
  );
}
