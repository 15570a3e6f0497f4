// Pictures of Hurkle: a grid of cells, a diagram for a grid too large for that, and the replay.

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
import { field, form } from "./controls.js";
import { count, last, make, range, set, sized, svg } from "./dom.js";
import { table } from "./tables.js";

/** @import * as Server from "../../types/hurkle.js" */
/** @import { Cell, Step } from "../../types/hurkle.js" */
/** @import { Cast, Play, Verdict } from "./cells.js" */
/** @import { Column } from "./tables.js" */

/** @typedef {Server.Board | Server.Hiding | Server.Result} HurkleData */

/** A grid with a longer side is not drawn cell by cell. */
const MAX_DRAWN_SIDE = 20;
const MAX_CELL_PIXELS = 72;
/** The room for the numbers of the rows and columns and for the far edge, in cells. */
const MARGIN_CELLS = 0.7;
const HURKLE_PICTURE = new URL("../../styles/hurkle.svg", import.meta.url).href;
/** @type {[string, (guess: Cell) => number][]} For each way, how far along it a guess is. */
const PROGRESS = [
  ["north", ({ row }) => -row],
  ["south", ({ row }) => row],
  ["west", ({ column }) => -column],
  ["east", ({ column }) => column],
];
const CLOCKWISE = [
  "north",
  "northeast",
  "east",
  "southeast",
  "south",
  "southwest",
  "west",
  "northwest",
];

/** @type {(direction: string) => SVGElement} */
const arrow = (direction) =>
  svg("path", {
    class: "arrow",
    d: "M0 8V-8M-7-1 0-8 7-1",
    transform: `rotate(${45 * CLOCKWISE.indexOf(direction)})`,
  });

/** @type {(data: HurkleData | Server.Replay) => boolean} */
const isHuge = ({ rows, columns }) => Math.max(rows, columns) > MAX_DRAWN_SIDE;

/**
 * A hiding place says that it is one, so that it is no guess if it arrives late.
 * @param {HurkleData} data
 * @param {number} row
 * @param {number} column
 * @returns {string} What choosing a cell sends.
 */
function lineFor({ type }, row, column) {
  return type === "hiding" ? `hide ${row} ${column}` : `${row} ${column}`;
}

/**
 * @param {Server.SealedMiss} guess
 * @param {Cast} cast
 * @returns {string} Who made a guess whose hint is not shown.
 */
function guesser({ seat }, { seats }) {
  return seats?.[seat] ?? "A rival";
}

/**
 * A cell that only a rival has tried can still be chosen, for a hint of one's own.
 * @param {HurkleData} data
 * @param {Play | undefined} play
 * @param {Cast} cast
 * @returns {HTMLElement}
 */
function grid(data, play, cast) {
  const { rows, columns, guesses, rival_guesses: sealed = [] } = data;
  const map = make(
    "div",
    "map",
    make("small", "", "N↑"),
    ...range(columns).map((column) => make("small", "", `${column}`)),
  );
  const misses = new Map(guesses.map((guess) => [`${guess.row} ${guess.column}`, guess]));
  const tries = new Map(sealed.map((guess) => [`${guess.row} ${guess.column}`, guess]));
  for (const row of range(rows)) {
    map.append(make("small", "", `${row}`));
    for (const column of range(columns)) {
      const miss = misses.get(`${row} ${column}`);
      const tried = tries.get(`${row} ${column}`);
      const isHurkle = data.type === "result" && data.row === row && data.column === column;
      let label = `Row ${row}, column ${column}`;
      if (isHurkle) label += ": the Hurkle";
      else if (miss) label += `: go ${miss.direction}`;
      else if (tried) label += `: ${guesser(tried, cast)} missed here`;
      const element = cell(lineFor(data, row, column), label, play, Boolean(miss));
      map.append(element);
      if (isHurkle) {
        element.classList.add("hurkle", data.found ? "caught" : "free");
        element.append(icon("hurkle"));
      }
      if (tried) element.append(make("i", tried.own ? "tried own" : "tried"));
      if (!miss) continue;
      element.classList.add(miss === last(guesses) && data.type === "board" ? "latest" : "hint");
      element.classList.toggle("rival", !miss.own);
      element.append(
        svg("svg", { viewBox: "-12 -12 24 24", "aria-hidden": "true" }, arrow(miss.direction)),
      );
    }
  }
  sized(map, { rows, columns });
  return frame("meadow", navigable(map, columns), (width, height) => {
    const room = Math.min(width / (columns + MARGIN_CELLS), height / (rows + MARGIN_CELLS));
    return { side: Math.floor(Math.min(room, MAX_CELL_PIXELS)) };
  });
}

/**
 * @param {HurkleData} data
 * @returns {HurkleData["guesses"]} The latest guess, and those that bound where the Hurkle can be.
 */
function telling({ guesses }) {
  const bounds = PROGRESS.map(([way, progress]) => {
    const pointing = guesses.filter(({ direction }) => direction.includes(way));
    return last(pointing.sort((one, other) => progress(one) - progress(other)));
  });
  return guesses.filter((guess) => guess === last(guesses) || bounds.includes(guess));
}

/**
 * The edges and the telling guesses, evenly spaced. Drawn to scale, close guesses would be one dot.
 * @param {HurkleData} data
 * @returns {HTMLElement}
 */
function diagram(data) {
  const { rows, columns, guesses } = data;
  const shown = telling(data);
  const hurkle = data.type === "result" ? [data] : [];
  /** @type {(values: number[], size: number, from: number, to: number) => Map<number, number>} */
  const axis = (values, size, from, to) => {
    const stops = [...new Set([0, size - 1, ...values])].sort((a, b) => a - b);
    const gap = (to - from) / Math.max(1, stops.length - 1);
    return new Map(stops.map((stop, index) => [stop, from + gap * index]));
  };
  const marks = [...shown, ...hurkle];
  const markedRows = marks.map((mark) => mark.row);
  const markedColumns = marks.map((mark) => mark.column);
  const ys = axis(markedRows, rows, 36, 244);
  const xs = axis(markedColumns, columns, 66, 336);
  /** @type {(at: Cell) => string} */
  const place = (at) => `translate(${xs.get(at.column)} ${ys.get(at.row)})`;
  const picture = svg(
    "svg",
    {
      viewBox: "0 0 360 278",
      role: "img",
      "aria-label": `A grid of ${rows} by ${columns}, not to scale, with the closest guesses.`,
    },
    svg("rect", { class: "ground", x: 66, y: 36, width: 270, height: 208 }),
    svg("text", { x: 4, y: 16 }, "N↑"),
    svg("text", { x: 201, y: 272, "text-anchor": "middle" }, "Not to scale"),
    ...[...ys].flatMap(([stop, y]) => [
      svg("path", { class: "rule", d: `M66 ${y}H336` }),
      svg("text", { x: 49, y: y + 4, "text-anchor": "end" }, `${stop}`),
    ]),
    ...[...xs].flatMap(([stop, x]) => [
      svg("path", { class: "rule", d: `M${x} 36V244` }),
      svg("text", { x, y: 16, "text-anchor": "middle" }, `${stop}`),
    ]),
    ...shown.map((guess) =>
      svg(
        "g",
        {
          class: guess === last(shown) ? "latest" : "hint",
          transform: place(guess),
          "data-key": guesses.indexOf(guess),
        },
        svg("circle", { r: 14 }),
        arrow(guess.direction),
      ),
    ),
    ...hurkle.map((at) =>
      svg("image", {
        href: HURKLE_PICTURE,
        x: -16,
        y: -16,
        width: 32,
        height: 32,
        transform: place(at),
      }),
    ),
  );
  return set(make("div", "frame meadow diagram", picture), { translate: "no" });
}

/**
 * @param {HurkleData} data
 * @param {Play} play
 * @returns {HTMLElement}
 */
function coordinates(data, play) {
  const { type, rows, columns } = data;
  const number = { type: "number", inputmode: "numeric", min: 0, required: "" };
  /** @type {(values: Record<string, string>, element: HTMLFormElement) => void} */
  const submit = ({ row, column }, element) => {
    element.reset();
    element.querySelector("input")?.focus();
    play.send(lineFor(data, Number(row), Number(column)));
  };
  const rowField = field("Row", "row", { ...number, max: rows - 1, "data-focus": "" });
  const columnField = field("Column", "column", { ...number, max: columns - 1 });
  // The field would drop the space of "50 50", and read that as one number.
  rowField.addEventListener("keydown", (event) => {
    if (event.key !== " " && event.key !== ",") return;
    event.preventDefault();
    columnField.querySelector("input")?.focus();
  });
  return form(type === "hiding" ? "Hide" : "Guess", submit, rowField, columnField);
}

/**
 * @param {Server.Result} data
 * @param {Cast} cast
 * @returns {Verdict}
 */
export function hurkleVerdict(data, { seats, player }) {
  const guesses = count(data.guesses_made, "guess", "guesses");
  const place = `It was at row ${data.row}, column ${data.column}.`;
  if (data.found) {
    const reason = seats?.length
      ? `It took ${guesses}.`
      : `It took ${guesses}. Par is ${data.par}.`;
    return { headline: `${player ?? "You"} found it!`, reason, isWin: true };
  }
  if (typeof data.finder === "number") {
    const finder = seats?.[data.finder] ?? "A rival";
    return { headline: `${finder} found it first`, reason: place, isWin: false };
  }
  if (data.ending === "finished") {
    const headline = credited("Out of guesses", player);
    return { headline, reason: `The Hurkle got away. ${place}`, isWin: false };
  }
  return { headline: earlyEnding(data.ending, player), reason: place, isWin: false };
}

/**
 * @param {HurkleData} data
 * @param {Cast} cast
 * @returns {HTMLElement}
 */
function factsOf(data, cast) {
  if (data.type === "result") return banner(hurkleVerdict(data, cast), "hurkle", data.points);
  if (data.type === "hiding") return facts(fact([icon("hurkle")], "Choose a hiding place"));
  const { guesses, guesses_left: left } = data;
  const made = [...guesses, ...(data.rival_guesses ?? [])].filter((guess) => guess.own).length;
  return facts(
    fact(supply("guess", left, left + made), `${count(left, "guess", "guesses")} left`),
    fact([icon("flag")], `Par ${data.par}`),
  );
}

/**
 * @param {Step} step
 * @returns {string} Whether the guess was the middle cell, and if not, which was.
 */
function advice({ halved, ruled_out, halving }) {
  if (halved) return "The best guess";
  const middle = `The middle was ${halving.row}, ${halving.column}`;
  return ruled_out ? `A hint had ruled it out. ${middle}` : middle;
}

/**
 * @param {HurkleData} data
 * @param {Play | undefined} play
 * @param {Cast} cast
 * @returns {HTMLElement[]}
 */
export function hurkle(data, play, cast) {
  if (!isHuge(data)) return [factsOf(data, cast), grid(data, play, cast)];
  const hints = data.guesses.map((guess) =>
    make("li", "", `From ${guess.row}, ${guess.column} go `, make("b", "", guess.direction)),
  );
  const list = set(make("ol", "hints", ...hints.reverse()), {
    reversed: "",
    tabindex: 0,
    "aria-label": "Hints, the latest first",
  });
  const tried = last(data.rival_guesses ?? []);
  const rival = tried && `${guesser(tried, cast)} last missed at ${tried.row}, ${tried.column}.`;
  const beside = [
    play && coordinates(data, play),
    (play || hints.length > 0) && list,
    rival && make("p", "aside", rival),
  ];
  return [factsOf(data, cast), diagram(data), make("div", "beside", ...beside)];
}

/**
 * @param {Server.Replay} data
 * @returns {HTMLElement[]}
 */
export function hurkleReplay(data) {
  const { rows, columns, steps } = data;
  /** @type {Column<Step>[]} */
  const headings = [
    ["Guess", (step) => `${step.row},\u00a0${step.column}${step.own ? "" : " (not yours)"}`],
    ["Cells left", (step) => step.possible],
    ["Hint", (step) => step.direction ?? "found it"],
    ["Choice", advice],
  ];
  const verdict = data.careful
    ? "A careful board: as good as halving."
    : `Not a careful board: find it by guess ${data.par}, and ignore no hint.`;
  const summary = [
    make("p", "", `The Hurkle was at row ${data.row}, column ${data.column}. ${verdict}`),
    table("Each guess", headings, steps, { rowClass: (step) => (step.ruled_out ? "poor" : "") }),
  ];
  if (isHuge(data)) return summary;
  const figures = steps.map((step, index) => {
    const { rows: down, columns: across } = step.region;
    const picture = svg(
      "svg",
      { viewBox: `0 0 ${columns} ${rows}`, "aria-hidden": "true" },
      svg("rect", { class: "ground", width: columns, height: rows }),
      svg("rect", {
        class: "possible",
        x: across.first,
        y: down.first,
        width: across.last - across.first + 1,
        height: down.last - down.first + 1,
      }),
      svg("path", {
        class: "gaps",
        d: [
          ...range(rows).map((row) => `M0 ${row}H${columns}`),
          ...range(columns).map((column) => `M${column} 0V${rows}`),
        ].join(""),
      }),
      !step.halved &&
        svg("rect", {
          class: "halving",
          x: step.halving.column + 0.22,
          y: step.halving.row + 0.22,
          width: 0.56,
          height: 0.56,
        }),
      svg("circle", {
        class: step.ruled_out ? "ruled-out" : "guess",
        cx: step.column + 0.5,
        cy: step.row + 0.5,
        r: 0.5,
      }),
    );
    return make("figure", "", picture, make("figcaption", "", `Guess ${index + 1}`));
  });
  const legend =
    "Green cells were still possible. The best guess is the middle one, shown hollow if you " +
    "chose another. The dot is the guess: red if hints had ruled it out.";
  return [make("div", "steps", ...figures), make("p", "aside", legend), ...summary];
}
