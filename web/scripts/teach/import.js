// Importing a class list: choosing its columns, settling its conflicts, and showing what changes.

import { button, field } from "../shared/controls.js";
import { count, make, playerName, set } from "../shared/dom.js";
import { Refused, postForJson } from "./api.js";
import { asOptions, filePicker, leftOut, listing, optional } from "./files.js";

/** @import { Conflict, ImportReport, Listed } from "../../types/routes.js" */
/** @import { Child } from "../shared/dom.js" */
/** @import { Teacher } from "./client.js" */

/**
 * @typedef {Record<string, string>} Choices The columns, `drop_missing`, `all_sections`, and
 *   the ids that are `same` or `new`, one on each line.
 */
/** @typedef {(changed: Choices) => unknown} Choose */

const DROP_MISSING = "Drop the students who are missing from the file. Their results are kept.";
const ALL_SECTIONS = "This file is the whole class, so those of other sections are missing too.";

/**
 * @param {Teacher} teacher
 * @returns {HTMLElement}
 */
export function importCard(teacher) {
  const report = make("div", "stack");
  let previews = 0;

  /**
   * @param {File} file
   * @param {Choices} chosen
   * @param {string} [notice] Why it is shown again.
   */
  async function preview(file, chosen, notice) {
    previews += 1;
    const own = previews;
    report.replaceChildren(make("p", "aside", "Reading the file…"));
    /** @type {Choose} */
    const choose = (changed) => teacher.attempt(() => preview(file, { ...chosen, ...changed }));
    const hasSettled = Boolean(chosen.same || chosen.new);
    const undo = hasSettled && button("Undo my answers", () => choose({ same: "", new: "" }));
    /** @type {Child[]} */
    let shown;
    try {
      const plan = await postForJson("class-list", chosen, file);
      const go = button(
        `Import ${count(plan.students.length, "student")}`,
        () => teacher.attempt(() => importFile(file, chosen, plan)),
        "primary",
      );
      const cancel = button("Cancel", () => report.replaceChildren());
      shown = [
        ...howItWasRead(plan),
        columnChooser(plan.columns, chosen, choose),
        ...whatChanges(plan),
        (plan.missing.some((student) => !student.dropped) || Boolean(chosen.drop_missing)) &&
          (plan.why_incomplete
            ? make("p", "aside", `The missing cannot be dropped, because ${plan.why_incomplete}.`)
            : tickBox(DROP_MISSING, "drop_missing", chosen, choose)),
        (plan.in_other_sections > 0 || Boolean(chosen.all_sections)) &&
          tickBox(ALL_SECTIONS, "all_sections", chosen, choose),
        make("div", "actions", go, undo, cancel),
      ];
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      shown = [
        set(make("p", "problem", error.message), { role: "alert" }),
        ...error.conflicts.map((conflict) => question(conflict, chosen, choose)),
        columnChooser(error.columns, chosen, choose),
        Boolean(chosen.drop_missing) && tickBox(DROP_MISSING, "drop_missing", chosen, choose),
        undo && make("div", "actions", undo),
      ];
    }
    // A slow answer must not replace that of a later file.
    if (own !== previews) return;
    report.replaceChildren(make("div", "stack", notice && make("p", "problem", notice), ...shown));
    if (notice) report.scrollIntoView();
  }

  /**
   * The file is imported only if that still does what the preview says.
   * @param {File} file
   * @param {Choices} chosen
   * @param {ImportReport} shown
   */
  async function importFile(file, chosen, shown) {
    const latest = await postForJson("class-list", chosen, file);
    if (JSON.stringify(latest) !== JSON.stringify(shown)) {
      await preview(file, chosen, "Nothing was imported, because the class has changed meanwhile.");
      return;
    }
    const plan = await postForJson("class-list", { ...chosen, import: true }, file);
    const { added, changed, unchanged } = sorted(plan.students);
    const dropped = plan.missing.filter((student) => student.dropped);
    const renamed = plan.renamings.map((renaming) => `${renaming.old} is now ${renaming.new}. `);
    const done =
      `Imported: ${added.length} new, ${changed.length} changed, ${dropped.length} dropped, ` +
      `${unchanged} unchanged. ${renamed.join("")}` +
      "The server is now locked, so other people cannot join.";
    const next = added.length > 0 && " Next, make the slips that new students sign in with.";
    report.replaceChildren(set(make("p", "", done, next), { role: "status" }));
  }

  const about =
    "A file from your school's system, a workbook, or a plain list of names. " +
    "Nothing changes until you import it.";
  return make(
    "section",
    "card stack",
    make("h2", "", "Import a class list"),
    make("p", "aside", about),
    filePicker(teacher, "Class list", "list", (file) => preview(file, {})),
    report,
  );
}

/**
 * @param {Listed[]} students
 * @returns {{added: Listed[], changed: Listed[], unchanged: number}}
 */
function sorted(students) {
  const added = students.filter((entry) => entry.outcome !== "listed");
  const changed = students.filter((entry) => entry.changes.length > 0);
  return { added, changed, unchanged: students.length - added.length - changed.length };
}

/**
 * @param {string[]} columns
 * @param {Choices} chosen
 * @param {Choose} choose
 * @returns {Child}
 */
function columnChooser(columns, chosen, choose) {
  if (columns.length === 0) return false;
  /** @type {(label: string, name: string, none: string) => HTMLElement} */
  const column = (label, name, none) =>
    optional(label, name, none, asOptions(columns), chosen[name]);
  const lists = make(
    "div",
    "form wide",
    column("Name, or first name", "name", "Automatic"),
    column("Last name, if separate", "last_name", chosen.name ? "None" : "Automatic"),
    column("Student id", "id", "Automatic"),
  );
  lists.addEventListener("change", () => {
    const selects = [...lists.querySelectorAll("select")];
    const columnChoices = Object.fromEntries(selects.map(({ name, value }) => [name, value]));
    // Other columns give other rows, so the earlier answers no longer hold.
    choose({ ...columnChoices, same: "", new: "" });
  });
  return lists;
}

/**
 * @param {string} label
 * @param {string} name
 * @param {Choices} chosen
 * @param {Choose} choose
 * @returns {HTMLElement}
 */
function tickBox(label, name, chosen, choose) {
  const box = field(label, name, { type: "checkbox" });
  const input = box.querySelector("input");
  if (input) input.checked = Boolean(chosen[name]);
  box.addEventListener("change", () => choose({ [name]: input?.checked ? "true" : "" }));
  return box;
}

/**
 * @param {Conflict} conflict
 * @param {Choices} chosen
 * @param {Choose} choose
 * @returns {HTMLElement}
 */
function question({ name, id, why, same_as, replaces }, chosen, choose) {
  const statement = make("p", "", make("b", "", playerName(name)), `: ${why}.`);
  if (id === null || same_as === null) {
    const remedy = "Give its earlier id in the file, or write the name as it is shown here.";
    return make("div", "stack", statement, make("p", "aside", remedy));
  }
  /** @type {(answer: string) => string[]} */
  const others = (answer) => (chosen[answer] ?? "").split("\n").filter((it) => it && it !== id);
  /** @type {(answer: string, opposite: string) => () => unknown} A row has only one answer. */
  const settle = (answer, opposite) => () =>
    choose({
      [answer]: [...others(answer), id].join("\n"),
      [opposite]: others(opposite).join("\n"),
    });
  const answers = make(
    "div",
    "actions",
    button(`This is ${same_as}`, settle("same", "new")),
    button(replaces ? `A newcomer: drop ${same_as}` : "A newcomer", settle("new", "same")),
  );
  return make("div", "stack", statement, answers);
}

/**
 * @param {ImportReport} plan
 * @returns {Child[]}
 */
function howItWasRead({ source, used, unread_sheets }) {
  const headers = used.map(([role, header]) => `“${header}” (${role})`);
  const columns = used.length > 0 ? ` Columns used: ${headers.join(", ")}.` : "";
  const unread = unread_sheets.map((sheet) =>
    make("p", "problem", `The sheet “${sheet}” was not read. Save it as a file of its own.`),
  );
  return [make("p", "", `Read as ${source}.${columns}`), ...unread];
}

/**
 * @param {ImportReport} plan
 * @returns {Child[]}
 */
function whatChanges(plan) {
  const { students, renamings, movers, missing, in_other_sections, disconnected, skipped } = plan;
  const { added, changed, unchanged } = sorted(students);
  const changes = changed.flatMap(({ name, changes }) => changes.map((it) => ({ name, ...it })));
  const takesOver = "Gets the results of the player with this name, and a new code";
  /** @type {[string, (row: {name: string}) => Child]} */
  const name = ["Name", (row) => playerName(row.name)];
  return [
    ...listing(
      "Sections renamed, with their homework, deadlines and matches",
      [
        ["Old", (renaming) => renaming.old],
        ["New", (renaming) => renaming.new],
      ],
      renamings,
    ),
    ...listing(
      "To be added",
      [
        name,
        ["Id", (entry) => entry.id],
        ["Section", (entry) => entry.section],
        ["Outcome", (entry) => (entry.outcome === "takes_over" ? takesOver : "New")],
      ],
      added,
    ),
    ...listing(
      "Changes",
      [
        name,
        ["What", (change) => change.what],
        ["Old", (change) => change.old],
        ["New", (change) => change.new],
      ],
      changes,
    ),
    ...listing(
      "Moving section, and keeping their open homework with no less time",
      [name, ["Homework", ({ keeps }) => keeps.join(", ")]],
      movers,
    ),
    ...leftOut("Rows skipped", skipped),
    unchanged > 0 && make("p", "", `Unchanged: ${count(unchanged, "student")}.`),
    ...listing(
      "Missing from the file",
      [name, ["Outcome", (student) => (student.dropped ? "Dropped" : "Stays on the list")]],
      missing,
    ),
    in_other_sections > 0 &&
      make("p", "", `In other sections, and staying: ${count(in_other_sections, "student")}.`),
    disconnected.length > 0 &&
      make("p", "", make("strong", "", "About to be disconnected: "), disconnected.join(", ")),
  ];
}
