// Filling in the teacher's own gradebook. What would change is shown before the download.

import { button, choice, field, valuesOf } from "../shared/controls.js";
import { count, make, playerName, set } from "../shared/dom.js";
import { Refused, post } from "./api.js";
import { asOptions, filePicker, leftOut, listing, optional, placeOf, save } from "./files.js";

/** @import { Change, FillReport } from "../../types/routes.js" */
/** @import { Child } from "../shared/dom.js" */
/** @import { Options } from "./api.js" */
/** @import { Teacher } from "./client.js" */

/** @type {[value: string, text: string]} */
const DEFAULT_MARK = ["", "Careful share"];
/** @type {[value: string, text: string][]} */
const MARKS = [
  ["careful_boards", "Careful boards"],
  ["points", "Points"],
  ["boards", "Boards played"],
  ["boards_finished", "Boards finished"],
  ["mean_guesses", "Average guesses"],
  ["ignored_hints", "Hints ignored"],
];
/** @type {[value: string, text: string]} */
const RANK = ["rank", "Rank in the match"];
const AMOUNT = { type: "number", min: 0, step: "any" };
const NEWLINE = 10;

/**
 * @param {Teacher} teacher
 * @param {HTMLFormElement} filters The preview follows any change in it.
 * @param {() => Options} filter Which results are chosen.
 * @param {boolean} hasDefaultMark
 * @returns {HTMLElement}
 */
export function gradebookForm(teacher, filters, filter, hasDefaultMark) {
  const choices = make("form", "form wide");
  const report = set(make("div", "stack"), { role: "status" });
  /** @type {File | undefined} */
  let file;
  let previews = 0;
  /** The choices that the latest preview was for. */
  let previewed = "";
  /** @returns {Options} */
  const chosenOptions = () => ({ ...filter(), ...valuesOf(choices) });

  /** Takes away the plan on show, and any answer that is still on its way. */
  function clear() {
    previews += 1;
    report.replaceChildren();
  }

  /** @param {File} chosen */
  async function offerColumns(chosen) {
    file = undefined;
    clear();
    choices.replaceChildren();
    // With no column chosen, the server's refusal lists those that could be filled.
    const refusal = await post("gradebook", {}, chosen).catch((error) => error);
    if (!(refusal instanceof Refused) || refusal.columns.length === 0) throw refusal;
    file = chosen;
    previewed = "";
    const marks = hasDefaultMark ? [DEFAULT_MARK, ...MARKS] : [...MARKS];
    if (filter().match) marks.push(RANK);
    const lists = [
      optional("Column to fill", "column", "Choose one", asOptions(refusal.columns)),
      choice("Fill it with", "mark", marks),
    ];
    for (const list of lists) list.classList.add("long");
    choices.replaceChildren(
      ...lists,
      field("Full marks for", "full_marks", { ...AMOUNT, placeholder: "Optional" }),
      field("Column is out of", "out_of", { ...AMOUNT, placeholder: "From file" }),
      field("Change no cell that is filled", "keep", { type: "checkbox", value: "true" }),
    );
  }

  /** @param {string} [notice] Why it is shown again. */
  async function preview(notice) {
    clear();
    const own = previews;
    const options = chosenOptions();
    previewed = JSON.stringify(options);
    const gradebook = file;
    if (!gradebook || !options.column) return;
    report.replaceChildren(make("p", "aside", "Working out the marks…"));
    /** @type {Child[]} */
    let shown;
    try {
      const { plan } = await fetchPlan(gradebook, options);
      shown = describe(plan, () => teacher.attempt(() => download(gradebook, options, plan)));
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      const again = button("Try again", () => teacher.attempt(() => preview()));
      shown = [make("p", "problem", error.message), make("div", "actions", again)];
    }
    if (own !== previews) return;
    report.replaceChildren(make("div", "stack", notice && make("p", "problem", notice), ...shown));
    if (notice) report.scrollIntoView();
  }

  /**
   * The file is made now, and is saved only if it still does what the preview says.
   * @param {File} gradebook
   * @param {Options} options
   * @param {FillReport} shown
   */
  async function download(gradebook, options, shown) {
    const { plan, filled } = await fetchPlan(gradebook, options);
    if (JSON.stringify(plan) === JSON.stringify(shown)) {
      save(filled, gradebook.name.replace(/(\.[^.]*)?$/, "-filled$&"));
    } else {
      await preview("Nothing was downloaded, because the marks have changed. Here they are now.");
    }
  }

  /** A plan is shown only for as long as it is that of the choices on screen. */
  function followChoices() {
    if (JSON.stringify(chosenOptions()) !== previewed) teacher.attempt(() => preview());
  }

  for (const form of [filters, choices]) {
    form.addEventListener("input", followChoices);
    form.addEventListener("change", followChoices);
    form.addEventListener("submit", (event) => event.preventDefault());
  }

  return make(
    "div",
    "stack",
    make("h3", "", "Fill in a gradebook"),
    make("p", "aside", "Upload your own gradebook, and get a copy with one column filled in."),
    filePicker(teacher, "Gradebook", "gradebook", offerColumns),
    choices,
    report,
  );
}

/**
 * @param {File} file
 * @param {Options} options
 * @returns {Promise<{plan: FillReport, filled: Blob}>}
 */
async function fetchPlan(file, options) {
  const reply = await post("gradebook", options, file);
  // The answer is one line of JSON, and then the file.
  const bytes = new Uint8Array(await reply.arrayBuffer());
  const end = bytes.indexOf(NEWLINE);
  const plan = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  const filled = new Blob([bytes.subarray(end + 1)], { type: "application/octet-stream" });
  return { plan, filled };
}

/**
 * @param {FillReport} plan
 * @param {() => void} download
 * @returns {Child[]}
 */
function describe(plan, download) {
  const already = plan.unchanged > 0 ? ` Right already: ${count(plan.unchanged, "cell")}.` : "";
  const outcome = `${count(plan.changes.length, "mark")} will go into “${plan.column}”.`;
  /** @type {(caption: string, changes: Change[]) => Child[]} */
  const changeTable = (caption, changes) =>
    listing(
      caption,
      [
        ["Line", placeOf],
        ["Name", (change) => playerName(change.name)],
        ["Old", (change) => change.old ?? "Empty"],
        ["New", (change) => change.new],
      ],
      changes,
    );
  /** @type {(names: string[], remark: string) => Child} */
  const note = (names, remark) =>
    names.length > 0 && make("p", "", make("strong", "", remark), ` ${names.join(", ")}.`);
  const replaced = plan.changes.filter((change) => change.old !== null);
  const added = plan.changes.filter((change) => change.old === null);
  return [
    make("p", "", make("strong", "", plan.summary)),
    make("p", "", outcome, already),
    note(plan.guests, "These guests’ results go nowhere. If one is a student, merge the two:"),
    note(plan.without_row, "These students have results, and no row that is surely theirs:"),
    note(plan.only_bots, "These have only their bot’s results, which you can choose above:"),
    ...changeTable("Marks that are replaced", replaced),
    ...changeTable("New marks", added),
    ...leftOut("Cells left as they are", plan.unmatched),
    make("div", "actions", button("Download the filled gradebook", download, "primary")),
  ];
}
