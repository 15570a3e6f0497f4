// The marks' tab: the table of students and their marks, past matches, and the backup.

import { button, choice, dialog, field, valuesOf } from "../shared/controls.js";
import { Region, last, make, playerName, set } from "../shared/dom.js";
import { titleOf } from "../shared/match.js";
import { table } from "../shared/tables.js";
import { Refused, post, postForJson } from "./api.js";
import { pick } from "./client.js";
import { MAX_ROWS, optional, save } from "./files.js";
import { gradebookForm } from "./gradebook.js";
import { isInLesson } from "./sections.js";

/** @import { MatchListEntry, Page } from "../../types/messages.js" */
/** @import { Heading, Overview, Row } from "../../types/routes.js" */
/** @import { Child } from "../shared/dom.js" */
/** @import { Column } from "../shared/tables.js" */
/** @import { Options } from "./api.js" */
/** @import { Teacher, View } from "./client.js" */

/**
 * @typedef {object} Subject What a download or a fill is about.
 * @property {string} title
 * @property {string} about
 * @property {Options} filter
 * @property {boolean} hasDefaultMark
 * @property {boolean} [isEmpty] Nobody has a result in it.
 * @property {Child[]} [fields] Further filters to choose.
 */

/** A download that takes longer than this is announced. */
const SLOW_MS = 500;
/** After making the table, the server is left alone for this many times as long as that took. */
const REST_FACTOR = 20;

/** @type {Set<string>} The downloads that the server is working on. */
const underWay = new Set();

/**
 * @param {Teacher} teacher
 * @returns {View}
 */
export function marksView(teacher) {
  const marksCard = make("section", "card stack marks");
  const pastCard = make("section", "card stack");
  const marksRegion = new Region(marksCard);
  const pastRegion = new Region(pastCard);
  /** @type {MatchListEntry[]} Newest first. */
  let matches = [];
  /** @type {{section: string, found: Overview | string} | undefined} Or why there is no table. */
  let latest;
  let isFetching = false;
  let restUntil = 0;

  /** @param {string} line */
  async function fetchMatches(line) {
    /** @type {MatchListEntry[]} */
    const found = pick(await teacher.ask(line), "matches")?.matches ?? [];
    const byId = new Map([...matches, ...found].map((match) => [match.id, match]));
    const newestFirst = [...byId.values()].sort((a, b) => b.id - a.id);
    matches = newestFirst.slice(0, MAX_ROWS);
  }

  /** Nothing waits for it, since the server may be busy with a large file. */
  async function fetchMarks() {
    const section = sectionOf(teacher);
    const started = performance.now();
    if (isFetching || (latest?.section === section && started < restUntil)) return;
    isFetching = true;
    const found = await postForJson("overview", { section }).catch((error) =>
      error instanceof Refused ? error.message : "Only part of the marks arrived.",
    );
    latest = { section, found };
    restUntil = performance.now() + REST_FACTOR * (performance.now() - started);
    isFetching = false;
    if (teacher.page) drawMarks(teacher.page);
  }

  /** @param {Page} page */
  function drawMarks(page) {
    const section = sectionOf(teacher);
    const found = latest?.section === section ? latest.found : undefined;
    marksRegion.show([section, found], () => [
      make(
        "div",
        "heading",
        make("h2", "", section ? `Marks for ${section}` : "Marks"),
        // What keeps the table from being made would stop the totals too.
        typeof found !== "string" &&
          button("Totals of all games", () => openSubject(teacher, allGames(page))),
      ),
      ...marksTable(teacher, found),
    ]);
  }

  /** @param {Page} page */
  function drawPast(page) {
    const oldest = last(matches)?.id ?? 0;
    const showOlder = () => teacher.attempt(() => fetchMatches(`matches ${oldest}`));
    const shown = matches.filter(({ section }) => isInLesson(teacher, section));
    pastRegion.show([shown, oldest], () => [
      make("h2", "", "Past matches"),
      shown.length > 0
        ? pastTable(teacher, page, shown)
        : make("p", "aside", "There has been none yet."),
      oldest > 1 &&
        matches.length < MAX_ROWS &&
        make("div", "actions", button("Show older matches", showOlder)),
    ]);
  }

  return {
    element: make("div", "stack", marksCard, pastCard, backupCard(teacher)),
    refresh() {
      fetchMarks();
      return fetchMatches("matches");
    },
    draw(page) {
      drawMarks(page);
      drawPast(page);
    },
  };
}

/**
 * @param {Teacher} teacher
 * @returns {string} Whose lesson it is. It is empty for the whole class.
 */
function sectionOf(teacher) {
  return teacher.switches?.section ?? "";
}

/**
 * @param {Teacher} teacher
 * @param {Overview | string | undefined} overview
 * @returns {Child[]}
 */
function marksTable(teacher, overview) {
  if (overview === undefined) return [make("p", "aside", "Working out the marks…")];
  if (typeof overview === "string") return [make("p", "problem", overview)];
  const { columns, rows, more } = overview;
  /** @type {[string, (row: Row) => string | null][]} */
  const details = [
    ["ID", (row) => row.student_id],
    ["E-mail", (row) => row.email],
    ["Section", (row) => row.section],
  ];
  /** @type {Column<Row>[]} */
  const all = [
    ["Name", (row) => make("span", "", playerName(row.name), row.is_guest && " (guest)")],
    ...details.filter(([, detail]) => rows.some(detail)),
  ];
  columns.forEach((heading, at) => {
    all.push([headingButton(teacher, heading), (row) => markCell(row.marks[at] ?? "")]);
  });
  const about =
    columns.length === 0
      ? "Each homework that you set, and each race that you start, will have a column here."
      : "A mark is the number of boards played with care. " +
        "Press a heading to download its marks, or to put them into your gradebook.";
  const isEmpty = rows.length === 0 && columns.length === 0;
  return [
    make("p", "aside", about),
    !isEmpty && table("Marks", all, rows, { rowKey: (row) => row.number }),
    more > 0 && make("p", "aside", `And ${more} more. A download has everyone.`),
  ];
}

/**
 * @param {Teacher} teacher
 * @param {Heading} heading
 * @returns {HTMLElement}
 */
function headingButton(teacher, { kind, id, about, date, boards, has_results }) {
  const isHomework = kind === "homework";
  const title = `${isHomework ? "Homework" : "Race"} ${id}`;
  const whole = `${about}, ${isHomework ? "due" : "started"} ${date}.`;
  const filter = { [kind]: `${id}` };
  const subject = { title, about: whole, filter, hasDefaultMark: true, isEmpty: !has_results };
  const open = button(title, () => openSubject(teacher, subject), "quiet");
  return make("div", "", set(open, { title: whole }), make("small", "", `out of ${boards}`));
}

/**
 * @param {number | string} mark
 * @returns {Child | number}
 */
function markCell(mark) {
  if (typeof mark === "number") return mark;
  return set(make("span", "aside", "–"), { title: mark, role: "img", "aria-label": mark });
}

/**
 * @param {Page} page
 * @returns {Subject}
 */
function allGames(page) {
  /** @type {[string, string][]} */
  const games = page.games.map(({ id, title }) => [id, title]);
  return {
    title: "Totals of all games",
    about: "Every board played, alone or in a match. A total grows with more play.",
    filter: {},
    hasDefaultMark: false,
    fields: [
      optional("Game", "game", "Any", games),
      field("From", "since", { type: "date" }),
      field("Up to", "until", { type: "date" }),
    ],
  };
}

/**
 * Offers the downloads and the fill of one homework, one match, or everything.
 * @param {Teacher} teacher
 * @param {Subject} subject
 */
function openSubject(teacher, { title, about, filter, hasDefaultMark, isEmpty, fields = [] }) {
  const section = sectionOf(teacher);
  const bots = field("Use their bots’ results", "bots", { type: "checkbox", value: "true" });
  const filters = make("form", "form wide", ...fields, !filter.homework && bots);
  const chosen = () => ({ ...filter, section, ...valuesOf(filters) });
  const by = choice("A row for each", "by", [
    ["player", "Student"],
    ["game", "Board played"],
  ]);
  /** @param {string} format */
  function downloadAs(format) {
    const name = `${title} ${section} ${today()}`.replace(/[\s/\\]+/g, "-").toLowerCase();
    const options = { ...chosen(), by: by.querySelector("select")?.value, format };
    return download(teacher, `${name}.${format}`, "marks", options);
  }
  const downloads = make(
    "div",
    "form wide",
    by,
    button("Download .xlsx", () => downloadAs("xlsx")),
    button("Download CSV", () => downloadAs("csv")),
  );
  dialog(section ? `${title}, for ${section}` : title, [
    make("p", "aside subject", about),
    filters,
    downloads,
    isEmpty
      ? make("p", "", "Nobody has a result yet, so there are no marks for your gradebook.")
      : gradebookForm(teacher, filters, chosen, hasDefaultMark),
  ]);
}

/**
 * @param {Teacher} teacher
 * @param {Page} page
 * @param {MatchListEntry[]} matches
 * @returns {HTMLElement}
 */
function pastTable(teacher, page, matches) {
  /** @param {MatchListEntry} past */
  function links({ id, game, mode, local_started_at }) {
    const subject = {
      title: `Match ${id}`,
      about: `${titleOf(page, game)} ${mode}, started ${local_started_at}.`,
      filter: { match: `${id}` },
      hasDefaultMark: mode === "race",
    };
    return make(
      "span",
      "",
      button("Standings", () => teacher.send(`standings ${id} all`), "quiet"),
      button("How it went", () => teacher.send(`debrief ${id}`), "quiet"),
      button("Download", () => openSubject(teacher, subject), "quiet"),
    );
  }
  /** @type {Column<MatchListEntry>[]} */
  const columns = [
    ["Match", ({ id, game, mode }) => `${id}: ${titleOf(page, game)} ${mode}`],
    ["Whose", whose],
    ["Started", (past) => past.local_started_at],
    ["Players", (past) => past.players],
    ["Show", links],
  ];
  return table("Past matches", columns, matches);
}

/**
 * @param {MatchListEntry} past
 * @returns {string}
 */
function whose({ by_teacher, section, room }) {
  if (by_teacher) return section ? `Yours, for ${section}` : "Yours";
  return room ? `Students’ own, in room ${room}` : "Not recorded";
}

/**
 * @param {Teacher} teacher
 * @returns {HTMLElement}
 */
function backupCard(teacher) {
  const about =
    "A complete copy of the database. " +
    "It holds every rejoin code and the generated key, so keep it private.";
  const backUp = () => download(teacher, `hurklehall-${today()}.db`, "backup");
  return make(
    "section",
    "card stack",
    make("h2", "", "Backup"),
    make("p", "aside", about),
    make("div", "actions", button("Download a backup", backUp)),
  );
}

/**
 * A large file takes a while, and a second click must not ask for it again.
 * @param {Teacher} teacher
 * @param {string} name
 * @param {string} route
 * @param {Options} [options]
 */
async function download(teacher, name, route, options) {
  const request = JSON.stringify([route, options]);
  if (underWay.has(request)) return;
  underWay.add(request);
  await teacher.attempt(async () => {
    const slow = setTimeout(() => teacher.tell(`Making ${name}…`), SLOW_MS);
    const reply = await post(route, options).finally(() => clearTimeout(slow));
    save(await reply.blob(), name);
    teacher.tell("");
  });
  underWay.delete(request);
}

/** @returns {string} Such as 2026-09-25, for a file's name. */
function today() {
  return new Date().toLocaleDateString("sv");
}
