// The homework's tab: setting it, moving its deadlines, and following it.

import { button, choice, confirm, field, form, prompt } from "../shared/controls.js";
import { Region, count, joinPresent, lasting, make, playerName, set } from "../shared/dom.js";
import { sizeFields, sizeWord, titleOf } from "../shared/match.js";
import { table } from "../shared/tables.js";
import { pick } from "./client.js";
import { MAX_ROWS, asOptions, optional } from "./files.js";
import { isInLesson } from "./sections.js";

/** @import { Child } from "../shared/dom.js" */
/** @import { Due, HomeworkEntry, HomeworkProgress, Page } from "../../types/messages.js" */
/** @import { StudentProgress, Switches } from "../../types/messages.js" */
/** @import { Teacher, View } from "./client.js" */

const WEEK_MS = 7 * 24 * 60 * 60 * 1000;

/** On a small grid, many a board is careful by luck. */
const SIZE_FOR_MARKS = "100x100";

/**
 * @param {Teacher} teacher
 * @returns {View}
 */
export function homeworkView(teacher) {
  const settingCard = make("section", "card stack");
  const listCard = make("section", "card stack");
  const progressCard = make("section", "card stack tall");
  const setting = new Region(settingCard);
  const whom = make("div", "form size");
  const sectionChooser = new Region(whom);
  const list = new Region(listCard);
  const following = new Region(progressCard);
  /** @type {HomeworkEntry[]} */
  let assignments = [];
  /** @type {number | undefined} Without a choice, the latest is followed. */
  let chosen;
  /** @type {HomeworkProgress | undefined} */
  let progress;

  async function refresh() {
    const listed = pick(await teacher.ask("homework"), "homework");
    /** @type {HomeworkEntry[] | undefined} */
    const all = listed?.assignments;
    if (all) assignments = all.filter(({ section }) => isInLesson(teacher, section));
    const ids = assignments.map((each) => each.id);
    if (ids.length === 0) {
      progress = undefined;
      return;
    }
    const id = chosen !== undefined && ids.includes(chosen) ? chosen : Math.max(...ids);
    const found = pick(await teacher.ask(`homework ${id}`), "homework_progress");
    if (found) progress = found;
  }

  /** @type {(id: number) => Promise<void>} */
  const follow = (id) =>
    teacher.attempt(async () => {
      chosen = id;
    });

  return {
    element: make("div", "columns", make("div", "stack", settingCard, listCard), progressCard),
    refresh,
    draw(page, switches) {
      const formState = [page.games, switches.time_zone, switches.time_zone_warning];
      setting.show([formState, switches.can_assign], () =>
        switches.can_assign
          ? assignForm(teacher, page, switches, whom)
          : [make("p", "", "No more homework can be set until some is withdrawn.")],
      );
      const sections = teacher.sections ?? [];
      // The sections arrive later than the form, and must not erase what has been typed.
      sectionChooser.show([sections, switches.section], () => [
        sections.length > 1 &&
          optional("For", "section", "Everyone", asOptions(sections), switches.section ?? ""),
      ]);
      list.show([assignments, progress?.id], () =>
        assignmentList(teacher, page, assignments, progress?.id, follow),
      );
      following.show([progress, sections, switches.section], () =>
        progressOf(teacher, progress, sections),
      );
    },
  };
}

/**
 * @param {Teacher} teacher
 * @param {string} value What the server's clock will read.
 * @returns {HTMLElement}
 */
function dueField(teacher, value) {
  const attributes = { type: "datetime-local", required: "", value, max: "9999-01-01T00:00" };
  const label = `Due, in ${teacher.switches?.time_zone}`;
  return set(field(label, "due", attributes), { class: "field long" });
}

/**
 * @param {Due} due
 * @returns {string}
 */
function describeDue({ local_due, open }) {
  return open ? local_due : `${local_due} (past)`;
}

/**
 * @param {Teacher} teacher
 * @param {string} title
 * @param {Due} current
 * @param {(when: string) => string} command
 */
function moveDeadline(teacher, title, current, command) {
  /** @type {(values: Record<string, string>) => Promise<unknown>} */
  const move = ({ due = "" }) => teacher.act(command(due));
  prompt(title, "Move the deadline", move, dueField(teacher, current.clock_due));
}

/**
 * @param {Teacher} teacher
 * @param {Page} page
 * @param {Switches} switches
 * @param {HTMLElement} sectionChooser
 * @returns {Child[]}
 */
function assignForm(teacher, { games }, switches, sectionChooser) {
  const which = choice(
    "Game",
    "game",
    games.map(({ id, title }) => [id, title]),
  );
  const size = make("div", "size");
  const usualSize = () =>
    games.find(({ id }) => id === which.querySelector("select")?.value)?.size ?? null;
  function showSize() {
    size.replaceChildren(usualSize() ? sizeFields(SIZE_FOR_MARKS) : "");
  }
  which.addEventListener("change", showSize);
  showSize();

  /** @param {Record<string, string>} values */
  async function assign(values) {
    // The same homework is not set again by a second Enter or click, but only after a change.
    submit.disabled = true;
    const task = `${values.game} ${values.boards} ${sizeWord(values, usualSize())}`;
    const whom = values.section ? ` for section ${values.section}` : "";
    const wasSet = await teacher.act(`assign ${task} by ${values.due}${whom}`);
    if (wasSet) done.textContent = "It is set. To set more, change something above.";
    else submit.disabled = false;
  }
  const boards = field("Boards", "boards", { type: "number", min: 1, required: "", value: 10 });
  const [day] = teacher.serverClock(WEEK_MS).split("T");
  const due = dueField(teacher, `${day}T23:59`);
  const element = form("Set the homework", assign, which, boards, size, sectionChooser, due);
  const submit = /** @type {HTMLButtonElement} */ (element.querySelector("button"));
  const done = set(make("p", "aside"), { role: "status" });
  function allowAnother() {
    submit.disabled = false;
    done.textContent = "";
  }
  element.addEventListener("input", allowAnother);
  // Not every browser reports a choice from a list as input.
  sectionChooser.addEventListener("change", allowAnother);
  which.addEventListener("change", allowAnother);
  return [
    make("h2", "", "Set homework"),
    switches.time_zone_warning && make("p", "problem", switches.time_zone_warning),
    lasting(set(element, { class: "form wide" })),
    lasting(done),
  ];
}

/**
 * @param {Teacher} teacher
 * @param {Page} page
 * @param {HomeworkEntry[]} assignments
 * @param {number | undefined} followed
 * @param {(id: number) => unknown} follow
 * @returns {Child[]}
 */
function assignmentList(teacher, page, assignments, followed, follow) {
  /** @param {number} id */
  async function withdraw(id) {
    const detail = "Nobody can play it any more. Its results are kept.";
    const isSure = await confirm(`Withdraw homework ${id}?`, detail, "Withdraw it");
    if (isSure) await teacher.act(`unassign ${id}`);
  }
  /** @type {(assignment: HomeworkEntry) => HTMLElement} */
  function controls(assignment) {
    const { id } = assignment;
    const title = `A new deadline for homework ${id}`;
    const move = () => moveDeadline(teacher, title, assignment, (when) => `due ${id} ${when}`);
    return make(
      "span",
      "",
      id !== followed && button("Follow", () => follow(id), "quiet"),
      button("Move", move, "quiet"),
      button("Withdraw", () => withdraw(id), "quiet"),
    );
  }
  /** @type {(assignment: HomeworkEntry) => string} */
  function task({ game, size, boards, section }) {
    const title = joinPresent([titleOf(page, game), size], " ");
    return joinPresent([title, count(boards, "board"), section && `for ${section}`], ", ");
  }
  const rows = table(
    "Homework",
    [
      ["No.", ({ id }) => `${id}`],
      ["Task", task],
      ["Due", describeDue],
      ["Change", controls],
    ],
    assignments,
  );
  return [
    make("h2", "", "All homework"),
    assignments.length > 0 ? rows : make("p", "aside", "None has been set."),
  ];
}

/**
 * @param {Teacher} teacher
 * @param {HomeworkProgress | undefined} progress
 * @param {string[]} sections
 * @returns {Child[]}
 */
function progressOf(teacher, progress, sections) {
  if (!progress) {
    return [
      make("h2", "", "Progress"),
      make("p", "aside", "Once homework is set, this shows how far each student has got."),
    ];
  }
  const { id, boards, students } = progress;
  const inLesson = sections.filter((section) => isInLesson(teacher, section));
  const finished = students.filter(({ done }) => done >= boards).length;
  const begun = students.filter(({ done, has_open_board }) => done > 0 || has_open_board).length;
  return [
    make("h2", "", `Progress with homework ${id}`),
    make(
      "p",
      "",
      `${finished} finished, ${begun - finished} begun, ${students.length - begun} not begun.`,
    ),
    !progress.section && sections.length > 1 && sectionTable(teacher, progress, inLesson),
    students.length > 0 && studentTable(teacher, { ...progress, students }),
    students.length > MAX_ROWS &&
      make(
        "p",
        "aside",
        `And ${students.length - MAX_ROWS} more. Download the marks to see them all.`,
      ),
  ];
}

/**
 * @param {Teacher} teacher
 * @param {HomeworkProgress} progress
 * @param {string[]} sections
 * @returns {HTMLElement}
 */
function sectionTable(teacher, progress, sections) {
  /** @param {string} section */
  function deadline(section) {
    const own = progress.sections.find(({ name }) => name.toLowerCase() === section.toLowerCase());
    const due = own?.in_force ?? progress;
    /** @type {(when: string) => string} */
    const command = (when) => `due ${progress.id} ${when} for section ${section}`;
    const move = () => moveDeadline(teacher, `A deadline for ${section}`, due, command);
    return set(button(describeDue(due), move, "quiet"), { "data-key": `section ${section}` });
  }
  return table(
    "Each section's deadline",
    [
      ["Section", (section) => section],
      ["Due", deadline],
    ],
    sections,
  );
}

/**
 * @param {Teacher} teacher
 * @param {HomeworkProgress} progress
 * @returns {HTMLElement}
 */
function studentTable(teacher, { id, boards, students }) {
  /** @param {StudentProgress} student */
  function deadline({ number, name, due, in_force, is_theirs }) {
    /** @type {(when: string) => string} */
    const command = (when) => `due ${id} ${when} for #${number}`;
    const move = () => moveDeadline(teacher, `A deadline for ${name}`, in_force, command);
    const label = due ? describeDue(in_force) : "Set";
    return is_theirs && set(button(label, move, "quiet"), { "data-key": `student ${number}` });
  }
  /** @param {StudentProgress} student */
  function redo({ number, name, done, has_open_board, is_theirs }) {
    async function startAgain() {
      const detail =
        "Their boards so far stop counting for it, and stay as ordinary games. " +
        "If their deadline has passed, they get a week. " +
        "If someone else has their code, reset that too.";
      const isSure = await confirm(`Let ${name} redo homework ${id}?`, detail, "Let them redo it");
      if (isSure) await teacher.act(`redo ${id} for #${number}`);
    }
    const control = set(button("Redo", startAgain, "quiet"), { "data-key": `redo ${number}` });
    return is_theirs && (done > 0 || has_open_board) && control;
  }
  return table(
    "Each student's progress",
    [
      ["Student", ({ name }) => playerName(name)],
      ["Boards", ({ done }) => `${done} of ${boards}`],
      ["Careful", ({ careful }) => careful],
      ["Points", ({ points }) => points],
      ["Own deadline", deadline],
      ["Start again", redo],
    ],
    students.slice(0, MAX_ROWS),
    { rowKey: ({ number }) => number },
  );
}
