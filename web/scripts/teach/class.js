// The live view of the class. Tiles are kept and stay in order of name, so none moves under the
// pointer.

import { button, field } from "../shared/controls.js";
import { Region, count, joinPresent, keyed, make, playerName, set } from "../shared/dom.js";
import { pick } from "./client.js";
import { findPlayers, hasLetters } from "./players.js";
import { isInLesson } from "./sections.js";
import { openStudent } from "./student.js";

/** @import { Named, Student, Teacher } from "./client.js" */

/** The rest are reached by searching, or by choosing a group. */
const MAX_TILES = 600;
/** @type {Record<string, string>} The groups that can be chosen, those who need help first. */
const GROUPS = {
  everyone: "Everyone",
  stuck: "Stuck",
  ignoring_hints: "Ignoring hints",
  disconnected: "Disconnected",
  not_started: "Not started",
  away: "Away",
  playing: "Playing",
  solo: "Playing alone",
  finished: "Done",
  idle: "At the menu",
  out: "Out",
  absent: "Absent",
  removed: "Removed",
};
const { compare } = new Intl.Collator(undefined, { numeric: true });

/**
 * @param {Student} student
 * @returns {string[]} Each group that they are in, the most pressing first.
 */
function groupsOf({ stuck, ignoring_hints, state }) {
  const groups = [];
  if (stuck) groups.push("stuck");
  if (ignoring_hints) groups.push("ignoring_hints");
  return [...groups, state, "everyone"];
}

export class ClassView {
  /** @type {Student[]} */
  students = [];
  #group = "everyone";
  #search = "";
  #heading = make("h2", "", "The class");
  #grid = make("div", "tiles");
  #tiles = new Region(this.#grid);
  #chips = new Map(
    Object.keys(GROUPS).map((group) => [group, button(group, () => this.#choose(group), group)]),
  );
  #note;
  /** How many students of other sections are connected. */
  #others = 0;
  /** @type {{players: Named[], more: boolean}} What the server found for the search. */
  #past = { players: [], more: false };
  /** @type {(() => Promise<void>) | undefined} Refreshes the student whose dialog is open. */
  #refreshStudent;
  #teacher;

  /** @param {Teacher} teacher */
  constructor(teacher) {
    this.#teacher = teacher;
    const search = field("Find", "find", { type: "search", placeholder: "A name" });
    const note = make("div", "stack");
    search.addEventListener("input", ({ target }) => {
      if (target instanceof HTMLInputElement) this.#search = target.value.trim();
      this.#draw();
      this.#searchPast();
    });
    this.#note = new Region(note);
    this.element = make(
      "section",
      "card stack class",
      make("div", "heading", this.#heading, search),
      make("div", "actions chips", ...this.#chips.values()),
      this.#grid,
      note,
    );
    this.#draw();
  }

  async refresh() {
    const replies = await Promise.all([this.#teacher.ask("who all"), this.#teacher.ask("kicked")]);
    const who = pick(replies[0], "who");
    const kicked = pick(replies[1], "kicked");
    if (!who || !kicked) return;
    /** @type {(state: string, players?: Named[]) => Student[]} */
    const all = (state, players = []) => players.map((player) => ({ ...player, state }));
    /** @type {Named[]} */
    const absent = (who.absent ?? []).map((it) => ({ ...it, kind: "listed" }));
    /** @type {Named[]} */
    const removed = kicked.players;
    const removedFromLesson = removed.filter(
      ({ kind, section }) => kind !== "dropped" && isInLesson(this.#teacher, section),
    );
    /** @type {Student[]} */
    const everyone = [
      ...who.players,
      ...all("absent", absent),
      ...all("removed", removedFromLesson),
    ];
    /** @type {Map<number, Student>} One who is both absent and removed is shown as removed. */
    const byNumber = new Map();
    for (const student of everyone) {
      if (student.state !== "teacher") byNumber.set(student.number, student);
    }
    this.students = [...byNumber.values()].sort((a, b) => compare(a.name, b.name));
    this.#others = who.other_sections ?? 0;
    this.#draw();
    await this.#refreshStudent?.();
  }

  /** @returns {Student[]} */
  #connected() {
    return this.students.filter(
      ({ state }) => !["absent", "removed", "disconnected"].includes(state),
    );
  }

  async #searchPast() {
    const search = this.#search;
    const found = search ? await findPlayers(this.#teacher, search) : { players: [], more: false };
    if (search !== this.#search) return;
    this.#past = found;
    this.#draw();
  }

  /** @param {string} group */
  #choose(group) {
    this.#group = group;
    this.#draw();
  }

  /**
   * @param {string} target How commands name them.
   * @param {string} name
   */
  #open(target, name) {
    this.#refreshStudent = openStudent(
      this.#teacher,
      target,
      name,
      () => this.students,
      () => {
        this.#refreshStudent = undefined;
        // They may have been renamed, merged or forgotten.
        this.#searchPast();
      },
    );
  }

  #draw() {
    /** @type {(group: string) => Student[]} */
    const members = (group) => this.students.filter((student) => groupsOf(student).includes(group));
    for (const [group, chip] of this.#chips) {
      const size = members(group).length;
      chip.hidden = size === 0 && group !== this.#group;
      if (chip.firstChild) chip.firstChild.nodeValue = `${GROUPS[group]} ${size}`;
      set(chip, { "aria-pressed": group === this.#group });
    }
    this.#heading.textContent = `${count(this.#connected().length, "student")} here`;

    const found = members(this.#group).filter(({ name }) => hasLetters(name, this.#search));
    const shown = found.slice(0, MAX_TILES);
    const numbers = new Set(shown.map(({ number }) => number));
    this.#tiles.show(shown, () => shown.map((student) => this.#tile(student)));

    const search = this.#search;
    const more = found.length - shown.length;
    const isEmpty = found.length === 0;
    const past = this.#past.players.filter(({ number }) => !numbers.has(number));
    const pastButtons = () =>
      past.map(({ number, name }) => button(name, () => this.#open(`#${number}`, name)));
    const others = this.#others;
    const noted = [search, more, isEmpty, this.students.length, others, past, this.#past.more];
    this.#note.show(noted, () => [
      others > 0 && make("p", "aside", `${others} from other sections, not shown`),
      more > 0 && make("p", "aside", `And ${more} more. Search for a name, or choose a group.`),
      isEmpty &&
        make(
          "p",
          "aside",
          this.students.length === 0 && !search
            ? "Nobody has joined yet. Open the projector to show the class how."
            : "Nobody here fits that.",
        ),
      past.length > 0 && make("h3", "", "Other players"),
      past.length > 0 && make("div", "actions", ...pastButtons()),
      this.#past.more && make("p", "aside", "There are more. Type more of the name."),
    ]);
  }

  /**
   * @param {Student} student
   * @returns {HTMLElement}
   */
  #tile(student) {
    const { number, name, room = "lobby", boards, boards_done, points } = student;
    const [group = ""] = groupsOf(student);
    let progress = boards ? `${boards_done}/${boards}` : "";
    if (boards && ["playing", "finished"].includes(group)) progress += `, ${points} pt`;
    // Progress says by itself that they are playing.
    const doing = group === "playing" && progress ? "" : GROUPS[group];
    const facts = joinPresent([doing, progress, room !== "lobby" && `room ${room}`], " · ");
    const tile = button("", () => this.#open(`#${number}`, name), `tile ${group}`);
    tile.append(playerName(name), make("small", "", facts));
    return keyed(set(tile, { title: `${name}: ${facts}` }), number);
  }
}
