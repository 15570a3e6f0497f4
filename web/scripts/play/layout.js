// Setting up a Treasure Hunt: a form, and then a path to fill by tapping. The server checks both.

import { cell, fact, facts, icon } from "../shared/cells.js";
import { button, confirm, field, form } from "../shared/controls.js";
import { Region, last, make, range, set } from "../shared/dom.js";
import { fill, inGroups, pathFrame } from "../shared/treasure.js";
import { boardKey } from "./client.js";

/** @import { Page } from "../../types/messages.js" */
/** @import { Field, Found, Heading, Range } from "../../types/treasure.js" */
/** @import { Child } from "../shared/dom.js" */
/** @import { Client } from "./client.js" */

/** @typedef {Extract<Heading, {form: Field[]}>} Questions */
/** @typedef {Extract<Heading, {type: "placement"}>} Placement */
/**
 * @typedef {object} Draft What the player has entered and not yet sent.
 * @property {string} step The step of a set-up that it belongs to.
 * @property {Record<string, string>} answers
 * @property {number[]} chosen Positions.
 * @property {number[]} taps The latest, for Undo.
 */
/**
 * @typedef {object} Editor
 * @property {Draft} draft
 * @property {(changes: Partial<Draft>) => void} change
 * @property {(...lines: string[]) => void} send
 */

const MAX_UNDO = 200;

const element = make("div", "picture");
const region = new Region(element);

/**
 * @param {{type: string}} board
 * @returns {board is Questions | Placement}
 */
export function isSetUp(board) {
  return "form" in board || "layer" in board;
}

/**
 * @param {Client} client
 * @param {Page} page
 * @param {Questions | Placement} board
 * @returns {HTMLElement}
 */
export function setUp(client, page, board) {
  // A solo game begins with the form, which drops the taps of the game before.
  const step = boardKey(page);
  const kept = client.notes.kept.draft;
  show(kept?.step === step ? kept : { step, answers: {}, chosen: [], taps: [] });
  return element;

  /** @param {Draft} draft */
  function show(draft) {
    client.notes.update({ draft });
    /** @type {Editor} */
    const editor = {
      draft,
      change: (changes) => show({ ...draft, ...changes }),
      send: (...lines) => client.move(...lines),
    };
    region.show([board, draft], () =>
      "layer" in board ? placement(board, editor) : [questions(board.form, editor)],
    );
  }
}

/**
 * @param {Field[]} fields
 * @param {Editor} editor
 * @returns {HTMLElement}
 */
function questions(fields, { draft, change, send }) {
  /** @param {Record<string, string>} values */
  function submit(values) {
    const answers = fields.map(({ name }) => `${name}=${values[name]}`);
    send(answers.join(" "));
  }
  const inputs = fields.map((each, index) => question(each, draft, index === 0));
  const answers = form("Next", submit, ...inputs);
  answers.oninput = (event) => {
    const { target } = event;
    if (!(target instanceof HTMLInputElement)) return;
    // The one field that is no number holds one character, so a new one replaces the old.
    const typed = event instanceof InputEvent && target.type === "text" && event.data;
    if (typed) target.value = last([...typed]) ?? "";
    change({ answers: { ...draft.answers, [target.name]: target.value } });
  };
  return make(
    "div",
    "frame sea",
    make(
      "div",
      "set-up card",
      make("h2", "", icon("gem"), "Set up your hunt"),
      // The server's refusals are shown in place of the browser's own.
      set(answers, { novalidate: "" }),
    ),
  );
}

/**
 * @param {Field & Partial<Range>} question
 * @param {Draft} draft
 * @param {boolean} isFirst
 * @returns {HTMLElement}
 */
function question({ name, label, hint, value, min, max = 0, step = 1, refusal }, draft, isFirst) {
  /** @type {Record<string, string | number>} */
  const kind = min === undefined ? {} : { type: "number", inputmode: "numeric", min, max, step };
  if (isFirst) kind["data-focus"] = "";
  const input = field(label, name, {
    ...kind,
    value: draft.answers[name] ?? value,
    "aria-invalid": refusal !== null,
    "aria-describedby": `${name}-note`,
  });
  const note = make("small", refusal ? "note problem" : "note aside", refusal ?? hint);
  return make("div", "question", input, set(note, { id: `${name}-note`, "aria-live": "polite" }));
}

/**
 * @param {boolean} hasBomb
 * @param {boolean} hasTreasure
 * @returns {Found | undefined}
 */
function contents(hasBomb, hasTreasure) {
  if (hasBomb) return hasTreasure ? "both" : "bomb";
  return hasTreasure ? "treasure" : undefined;
}

/**
 * @param {Placement} board
 * @param {Editor} editor
 * @returns {Child[]}
 */
function placement({ layer, path_length: length, group, total, placed, bombs }, editor) {
  const { draft, change, send } = editor;
  // Groups that were typed have been taken already, and cannot be changed.
  const chosen = range(length).map((index) =>
    index < placed.length ? placed[index] === "1" : draft.chosen.includes(index + 1),
  );
  /**
   * @param {number} position
   * @param {number[]} taps
   */
  function toggle(position, taps) {
    const others = draft.chosen.filter((each) => each !== position);
    change({ chosen: draft.chosen.includes(position) ? others : [...others, position], taps });
  }
  /** @param {string} line */
  function tap(line) {
    toggle(Number(line), [...draft.taps, Number(line)].slice(-MAX_UNDO));
  }
  function takeBack() {
    const position = last(draft.taps);
    if (position) toggle(position, draft.taps.slice(0, -1));
  }
  async function place() {
    // The second tap of a slow double tap lands on the next step's button.
    const isSlip = total === null && !chosen.includes(true);
    const detail = `You have not tapped any place to hide ${layer} in.`;
    if (isSlip && !(await confirm(`Go on with no ${layer}?`, detail, "Go on"))) return;
    const digits = chosen.slice(placed.length).map((isChosen) => (isChosen ? "1" : "0"));
    send(...inGroups(digits, group).map((values) => values.join(" ")));
  }

  const isBombs = layer === "bombs";
  const cells = chosen.map((isChosen, index) => {
    const position = index + 1;
    const spot = cell(`${position}`, `Position ${position}`, { send: tap }, index < placed.length);
    spot.classList.add("repeatable");
    const found = isBombs ? contents(isChosen, false) : contents(bombs?.[index] === "1", isChosen);
    return set(fill(spot, position, found), { "aria-pressed": isChosen });
  });
  const count = chosen.filter(Boolean).length;
  const progress = total === null ? `${count}` : `${count} of ${total}`;
  const surplus = count - (total ?? count);
  const advice =
    surplus > 0 ? `Too many ${layer}: take ${surplus} back` : `Tap to hide ${layer}: ${progress}`;
  const tally = fact([icon(isBombs ? "bomb" : "gem")], advice);
  const undo = button("Undo", takeBack, "repeatable");
  undo.disabled = draft.taps.length === 0;
  const done = button(`Place the ${layer}`, place, "primary");
  done.disabled = total !== null && count !== total;
  return [
    facts(set(tally, { role: "status" })),
    pathFrame(cells, group, []),
    make("div", "actions beside", undo, done),
  ];
}
