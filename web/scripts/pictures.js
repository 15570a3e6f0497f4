// Pictures of boards. They draw what the server said, and a click only types a line.

import { count, make, range, sized } from "./dom.js";

/** @typedef {{row: number, column: number}} Cell */
/** @typedef {{first: number, last: number}} Span */
/**
 * @typedef {object} HurkleData The fields of a board, a hiding grid, a result or a replay.
 * @property {string} type
 * @property {"hurkle"} game
 * @property {number} rows
 * @property {number} columns
 * @property {(Cell & {direction: string})[]} [guesses]
 * @property {number} [guesses_left]
 * @property {number} [par]
 * @property {number} [row]
 * @property {number} [column]
 * @property {boolean} [found]
 * @property {number} [points]
 * @property {(Cell & {possible: number, region: {rows: Span, columns: Span}, halving: Cell, halved: boolean, ruled_out: boolean})[]} [steps]
 */
/**
 * @typedef {object} TreasureData The fields of a board, a result or a replay.
 * @property {string} type
 * @property {"treasure"} game
 * @property {string} path
 * @property {number} group
 * @property {number} lives
 * @property {number} treasures
 * @property {number} moves_left
 * @property {{bombs: number, treasures: number}[]} [survey]
 * @property {{position: number}[]} [players]
 * @property {number[]} [dug]
 */

const CLOCKWISE = ["north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"];
/** @type {Record<string, string>} */
const MARKS = { ".": "nothing", "!": "bomb", $: "treasure", "&": "both" };

/**
 * @param {string} line What a click types.
 * @param {string} label
 * @returns {HTMLButtonElement}
 */
function cell(line, label) {
  const button = make("button", "cell");
  button.dataset.line = line;
  button.ariaLabel = button.title = label;
  return button;
}

/**
 * @param {string} direction
 * @returns {SVGElement}
 */
function arrow(direction) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  const path = svg.appendChild(document.createElementNS("http://www.w3.org/2000/svg", "path"));
  svg.setAttribute("viewBox", "0 0 24 24");
  path.setAttribute("d", "M12 20V4M5 11l7-7 7 7");
  path.setAttribute("transform", `rotate(${45 * CLOCKWISE.indexOf(direction)} 12 12)`);
  return svg;
}

/**
 * @param {string[]} facts
 * @param {boolean} [good] Whether the first is good news.
 * @returns {HTMLElement}
 */
function chips(facts, good = false) {
  return make("p", "facts", ...facts.map((fact, index) => make("span", good && index === 0 ? "good" : "", fact)));
}

/**
 * @param {HurkleData} data
 * @returns {HTMLElement[]}
 */
function hurkle(data) {
  const { rows, columns, guesses = [] } = data;
  const map = make("div", "map", make("span", ""), ...range(columns).map((column) => make("span", "", `${column}`)));
  for (const row of range(rows)) {
    map.append(make("span", "", `${row}`));
    for (const column of range(columns)) {
      const miss = guesses.findLast((guess) => guess.row === row && guess.column === column);
      const isHurkle = data.row === row && data.column === column;
      const note = isHurkle ? ": the Hurkle" : miss ? `: go ${miss.direction}` : "";
      const button = map.appendChild(cell(`${row} ${column}`, `Row ${row}, column ${column}${note}`));
      button.classList.toggle("hurkle", isHurkle);
      if (!miss) continue;
      button.classList.add(miss === guesses.at(-1) && data.type === "board" ? "latest" : "hint");
      button.append(arrow(miss.direction));
    }
  }
  map.dataset.across = `${columns}`;
  const points = ["north", "west", "east", "south"].map((point) => make("span", point, point.toUpperCase()));
  const facts = {
    board: [`${count(data.guesses_left ?? 0, "guess", "guesses")} left`, `Par ${data.par}`],
    result: [data.found ? "You found it!" : "There it was", count(data.points ?? 0, "point")],
  }[data.type] ?? ["Choose a hiding place"];
  return [chips(facts, data.found), sized(make("div", "compass", ...points, map), { rows, columns })];
}

/**
 * @param {HurkleData} data
 * @returns {HTMLElement[]}
 */
function hurkleReplay({ rows, columns, steps = [] }) {
  /** @type {(span: Span, at: number) => boolean} */
  const within = (span, at) => span.first <= at && at <= span.last;
  const figures = steps.map((step) => {
    const cells = range(rows * columns).map((at) => {
      const [row, column] = [Math.floor(at / columns), at % columns];
      const square = make("i", "");
      square.classList.toggle("possible", within(step.region.rows, row) && within(step.region.columns, column));
      square.classList.toggle("halving", !step.halved && step.halving.row === row && step.halving.column === column);
      return square;
    });
    cells[step.row * columns + step.column]?.classList.add("guess", ...(step.ruled_out ? ["ruled-out"] : []));
    return make("figure", "", make("div", "", ...cells), make("figcaption", "", `${step.possible} possible`));
  });
  const legend = "Green cells were still possible, and a hollow one halves them. The dot is the guess: red if hints had ruled it out.";
  return [sized(make("div", "steps", ...figures), { columns }), make("p", "aside", legend)];
}

/**
 * @param {TreasureData} data
 * @returns {HTMLElement[]}
 */
function treasure(data) {
  const own = data.dug ?? data.players?.slice(0, 1).map((player) => player.position) ?? [];
  const groups = range(data.path.length / data.group).map((index) => {
    const cells = range(data.group).map((offset) => {
      const position = index * data.group + offset + 1;
      const mark = data.path.charAt(position - 1);
      const found = MARKS[mark];
      const button = cell(`${position}`, `Position ${position}${found ? `: ${found}` : ""}`);
      button.append(found ? mark.replace(".", "·") : `${position}`);
      button.classList.add(found ?? "buried");
      button.classList.toggle("own", own.includes(position));
      return button;
    });
    const group = make("div", "group", make("div", "", ...cells));
    const survey = data.survey?.[index];
    if (survey) {
      const treasures = make("span", survey.treasures ? "has-treasure" : "", count(survey.treasures, "treasure"));
      const bombs = make("span", survey.bombs ? "has-bombs" : "", count(survey.bombs, "bomb"));
      group.append(make("p", "", treasures, " · ", bombs));
    }
    return group;
  });
  const path = make("div", "path", ...groups);
  path.dataset.across = `${data.group}`;
  const facts = [count(data.treasures, "treasure"), count(data.lives, "life", "lives"), `${count(data.moves_left, "move")} left`];
  return [chips(facts, true), path];
}

/**
 * @param {string} heading
 * @param {string} aside
 * @returns {HTMLElement[]}
 */
export function placard(heading, aside) {
  const mascot = Object.assign(make("img", "mascot"), { src: "hurkle.svg", alt: "" });
  return [mascot, make("h2", "", heading), make("p", "aside", aside)];
}

/**
 * @param {HurkleData | TreasureData} data
 * @returns {HTMLElement[]}
 */
export function draw(data) {
  if (data.game === "hurkle") return data.type === "replay" ? hurkleReplay(data) : hurkle(data);
  if (data.game === "treasure") return treasure(data);
  return placard("Playing", "This game has no picture. Follow it in the transcript.");
}
