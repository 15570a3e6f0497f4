// The projector: how to join, then the match's progress, then the podium and the debrief.

import { count, find, make, sized } from "./dom.js";
import { Connection } from "./connection.js";

/** @typedef {{url: string, telnet: string, qr: string | null}} Join */
/** @typedef {{rank: number, name: string, points: number, boards: number, bot: boolean}} Row */
/** @typedef {{label: string, percent: number, ideal_percent: number | null}} Bar */
/** @typedef {{measure: string, boards: number, histogram: Bar[], ideal_mean: number | null, findings: string[]}} Debrief */
/**
 * @typedef {object} Match
 * @property {number} id
 * @property {string} title
 * @property {string} mode
 * @property {boolean} practice
 * @property {boolean} running
 * @property {boolean} paused
 * @property {number | null} seconds_left
 * @property {number} seats
 * @property {number} seats_finished
 * @property {number} boards_each
 * @property {number} boards_done
 * @property {Row[]} top
 * @property {Debrief | null} debrief
 */
/** @typedef {{room: string, players: number, locked: boolean, match: Match | null}} State */

const NAMES_ON_A_STEP = 3;

const offline = find("offline", HTMLElement);
const room = new URLSearchParams(location.search).get("room") ?? "lobby";
const connection = new Connection(`ws?board=${encodeURIComponent(room)}`, receive, () => (offline.hidden = false));

/** @type {Join} */
let join = { url: "", telnet: "", qr: null };
/** @type {State | null} */
let state = null;
let showsNames = true;
let showsJoin = false;

/** @param {string} frame */
function receive(frame) {
  /** @type {{join: Join | null, state: State | null}} */
  const news = JSON.parse(frame);
  if (news.state?.match?.id !== state?.match?.id) showsJoin = false;
  join = news.join ?? join;
  state = news.state;
  offline.hidden = true;
  connection.settled();
  render();
}

function render() {
  const match = showsJoin ? null : state?.match;
  const place = state && state.room !== "lobby" ? `Room ${state.room}` : "";
  const title = match ? `Match ${match.id}: ${match.title} ${match.mode}${match.practice ? " (practice)" : ""}` : "";
  find("title", HTMLElement).textContent = [place, title].filter(Boolean).join(" · ");
  find("way-in", HTMLElement).textContent = match ? `${join.url}  ·  ${join.telnet}` : "";
  find("toggle-names", HTMLElement).lastChild?.replaceWith(showsNames ? " hide names" : " show names");
  find("keys", HTMLElement).hidden = !state?.match;
  find("view", HTMLElement).replaceChildren(...cards(match));
}

/**
 * @param {Match | null | undefined} match
 * @returns {HTMLElement[]}
 */
function cards(match) {
  if (!state) return [make("section", "card centred large", "There is no room with that code.")];
  if (!match) return howToJoin(state);
  const marked = match.top.map((row) => (row.bot ? { ...row, name: `${row.name} (bot)` } : row));
  const scorers = marked.filter((row) => row.points > 0);
  if (match.running) return [progress(match), ...(showsNames ? [topTen(scorers)] : [])];
  return [...(showsNames && scorers.length > 0 ? [podium(scorers, match.seats)] : []), ...(match.debrief ? [chart(match.debrief)] : [])];
}

/**
 * @param {State} state
 * @returns {HTMLElement[]}
 */
function howToJoin({ room, players, locked }) {
  /** @type {(heading: string, line: string) => HTMLElement[]} */
  const way = (heading, line) => [make("h2", "", heading), sized(make("code", "", line), { letters: line.length })];
  const ways = make("section", "card ways", ...way("Open in a browser", join.url), ...way("or type in a terminal", join.telnet));
  if (room !== "lobby") ways.append(...way("Give your name, and then type", `join ${room}`));
  const joined = `${players === 1 ? "player has" : "players have"} joined${locked ? " (locked)" : ""}`;
  ways.append(make("p", "tally", make("span", "huge", `${players}`), " ", make("span", "large", joined)));
  if (!join.qr) return [ways];
  const src = `data:image/svg+xml,${encodeURIComponent(join.qr)}`;
  const qr = Object.assign(make("img", "qr"), { src, alt: `QR code for ${join.url}` });
  return [ways, make("section", "card centred", qr, make("h2", "", "Scan to play"))];
}

/**
 * @param {Match} match
 * @returns {HTMLElement}
 */
function progress(match) {
  const [left, boards] = [match.seconds_left, match.seats * match.boards_each];
  const share = boards > 0 ? match.boards_done / boards : 0;
  const figure = left === null ? `${Math.floor(100 * share)}%` : `${Math.floor(left / 60)}:${`${left % 60}`.padStart(2, "0")}`;
  return make(
    "section",
    "card centred",
    match.paused ? make("p", "large urgent", "Paused") : make("h2", "large", left === null ? "Played so far" : "Time left"),
    make("p", left !== null && left <= 60 ? "huge urgent" : "huge", figure),
    make("div", "meter", sized(make("div", ""), { share })),
    make("p", "large", `${match.boards_done} of ${count(boards, "board")}`),
    make("h2", "", `${match.seats_finished} of ${count(match.seats, "player")} finished`),
  );
}

/**
 * @param {Row[]} rows
 * @returns {HTMLElement}
 */
function topTen(rows) {
  if (rows.length === 0) return make("section", "card centred large", "Type play to begin");
  const items = rows.map(({ rank, name, points }) =>
    make("li", "", make("span", "rank", `${rank}`), make("span", "name", name), make("span", "points", `${points}`)),
  );
  return make("section", "card ranks", make("h2", "", "Top ten"), make("ol", "", ...items));
}

/**
 * @param {Row[]} rows
 * @param {number} seats
 * @returns {HTMLElement}
 */
function podium(rows, seats) {
  const places = [1, 2, 3].flatMap((rank) => {
    const tied = rows.filter((row) => row.rank === rank);
    if (!tied[0]) return [];
    // A tie that reaches the end of the top ten may go on past it.
    const more = tied.at(-1) === rows[9] && seats > rows.length ? "others" : `${tied.length - NAMES_ON_A_STEP} more`;
    const names = tied.slice(0, NAMES_ON_A_STEP).map((row) => row.name);
    if (tied.length > NAMES_ON_A_STEP) names.push(`and ${more}`);
    const step = make("div", "", make("b", "", `${rank}`), count(tied[0].points, "point"));
    return [sized(make("div", `place place-${rank}`, ...names.map((name) => make("p", "", name)), step), { rank })];
  });
  return make("section", "card", make("h2", "", "The podium"), make("div", "podium", ...places));
}

/**
 * @param {Debrief} debrief
 * @returns {HTMLElement}
 */
function chart({ measure, boards, histogram, ideal_mean, findings }) {
  const said = findings.map((finding) => make("p", "finding", finding));
  if (boards === 0) return make("section", "card centred", ...said);
  const tallest = Math.max(...histogram.flatMap((bar) => [bar.percent, bar.ideal_percent ?? 0]));
  /** @type {(kind: string, percent: number) => HTMLElement} */
  const bar = (kind, percent) =>
    sized(make("div", kind, make("span", "", percent > 0 ? `${Math.round(percent)}%` : "")), { share: percent / tallest });
  const figures = histogram.map(({ label, percent, ideal_percent }) => {
    const bars = make("div", "bars", bar("actual", percent), ideal_percent === null ? "" : bar("ideal", ideal_percent));
    return make("figure", "", bars, make("figcaption", "", label));
  });
  const legend = make("p", "legend", make("span", "", make("i", "actual"), "this room"));
  if (ideal_mean !== null) legend.append(make("span", "", make("i", "ideal"), "perfect halving"));
  return make("section", "card debrief", make("h2", "", `Boards, by number of ${measure}`), legend, make("div", "chart", ...figures), ...said);
}

/** @param {string} key */
function press(key) {
  if (key === "h") showsNames = !showsNames;
  else if (key === "j") showsJoin = !showsJoin;
  else return;
  render();
}

addEventListener("keydown", ({ key, ctrlKey, metaKey }) => ctrlKey || metaKey || press(key.toLowerCase()));
find("toggle-names", HTMLElement).addEventListener("click", () => press("h"));
find("toggle-join", HTMLElement).addEventListener("click", () => press("j"));
