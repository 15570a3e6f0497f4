// The lesson's tab: the match, the class, and the teacher's switches.

import { Clock } from "../shared/clock.js";
import { button, choice, field, form } from "../shared/controls.js";
import { Region, code, count, joinPresent, lasting, make, set, sized } from "../shared/dom.js";
import { describePlan, hostControls, outcome, pauseReason, startForm } from "../shared/match.js";
import { post, postForJson } from "./api.js";
import { ClassView } from "./class.js";
import { asOptions, optional } from "./files.js";

/** @import { Page, Switches } from "../../types/messages.js" */
/** @import { Child } from "../shared/dom.js" */
/** @import { Student, Teacher, View } from "./client.js" */

/**
 * @param {Teacher} teacher
 * @returns {View}
 */
export function lessonView(teacher) {
  const classView = new ClassView(teacher);
  const clock = new Clock();
  const part = (className = "stack") => make("div", className);
  const parts = {
    match: make("section", "card stack"),
    start: make("section", "card stack"),
    progress: part(),
    projector: part(),
    policy: part("actions"),
    log: part(),
  };
  const match = new Region(parts.match);
  const start = new Region(parts.start);
  const progress = new Region(parts.progress);
  const projector = new Region(parts.projector);
  const policy = new Region(parts.policy);
  const log = new Region(parts.log);
  const announce = form(
    "Announce",
    async ({ text }, element) => {
      const wasSaid = await teacher.act(`say ${text}`);
      if (wasSaid) element.reset();
    },
    field("Tell everyone", "text", { required: "", maxlength: 400 }),
  );
  const element = make(
    "div",
    "columns lesson",
    make("div", "stack", parts.match, parts.start),
    classView.element,
    make(
      "div",
      "stack",
      make("section", "card stack", make("h2", "", "The room"), announce, parts.policy, parts.log),
      make("section", "card stack", addresses(teacher), parts.projector),
    ),
  );
  /** @type {Page | undefined} */
  let lastPage;
  const whyNoStart = make("p", "aside");
  /** The button is shown only while the chosen mode has the players that it needs. */
  function offerStart() {
    const chosen = parts.start.querySelector("select[name=mode]");
    const mode = chosen instanceof HTMLSelectElement && chosen.value;
    const [, needed] = teacher.switches?.unplayable.find(([it]) => it === mode) ?? [];
    parts.start.classList.toggle("unplayable", Boolean(needed));
    whyNoStart.hidden = !needed;
    whyNoStart.textContent = `You can start it with ${needed} in the lobby.`;
  }
  parts.start.addEventListener("change", offerStart);

  return {
    element,
    refresh: () => classView.refresh(),
    draw(page, switches) {
      const latest = page.match;
      // The server's seconds are true only when a page arrives.
      const seconds = latest?.running ? latest.seconds_left : null;
      if (page !== lastPage) clock.set(seconds, !latest?.paused);
      lastPage = page;
      // A match that another section has finished is no part of this lesson.
      const isThisLessons = latest && (latest.running || latest.id === switches.last_match);
      parts.match.hidden = !isThisLessons && switches.last_match === null;
      parts.start.hidden = Boolean(latest?.running);
      match.show([latest, page.room, switches.last_match], () =>
        isThisLessons
          ? matchCard(teacher, page, clock, parts.progress)
          : earlierMatchCard(teacher, switches.last_match),
      );
      start.show(page.games, () => [...startForm(teacher, page.games), lasting(whyNoStart)]);
      offerStart();
      const here = classView.students.filter((student) => student.room === page.room.code);
      const scoreboard = latest?.running ? latest.scoreboard : undefined;
      progress.show([scoreboard, here], () => (scoreboard ? progressOf(scoreboard, here) : []));
      projector.show([switches.show_names, switches.show_join, Boolean(latest)], () =>
        projectorControls(teacher, switches, Boolean(latest)),
      );
      policy.show([switches.locked, switches.chat], () => policyControls(teacher, switches));
      log.show(teacher.log, () => [
        teacher.log.length > 0 &&
          make(
            "ul",
            "log",
            ...teacher.log.map(({ time, text }) => make("li", "", make("time", "", time), text)),
          ),
      ]);
    },
  };
}

/**
 * @param {Teacher} teacher
 * @param {Page} page
 * @param {Clock} clock
 * @param {HTMLElement} progress
 * @returns {Child[]}
 */
function matchCard(teacher, page, clock, progress) {
  const { match } = page;
  if (!match) return [];
  const state = match.paused ? "The match is paused" : "A match is on";
  const heading = match.running ? state : outcome(match, "");
  return [
    make("div", "heading", make("h2", "", heading), clock.element),
    make("p", "aside", describePlan(page, match)),
    pauseReason(page) && make("p", "problem", pauseReason(page)),
    progress,
    make(
      "div",
      "actions",
      ...hostControls(teacher, page),
      button("Standings", () => teacher.send("standings all")),
      !match.running && button("Show how it went", () => teacher.send("debrief")),
    ),
  ];
}

/**
 * @param {Teacher} teacher
 * @param {number | null} id
 * @returns {Child[]}
 */
function earlierMatchCard(teacher, id) {
  if (id === null) return [];
  return [
    make("h2", "", "This class's last match"),
    make(
      "div",
      "actions",
      button("Standings", () => teacher.send(`standings ${id} all`)),
      button("Show how it went", () => teacher.send("debrief")),
    ),
  ];
}

/**
 * @param {{players: number, done: number}} scoreboard It counts everyone with a seat.
 * @param {Student[]} students
 * @returns {Child[]}
 */
function progressOf({ players, done }, students) {
  if (players === 0) return [];
  let shares = 0;
  for (const { boards_done = 0, boards = 1 } of students) shares += boards_done / boards;
  const waiting = students.filter(({ state }) => state === "not_started").length;
  const finished = `${done} of ${count(players, "player")} finished`;
  return [
    make("div", "meter", sized(make("div", ""), { share: Math.min(1, shares / players) })),
    make("p", "", joinPresent([finished, waiting > 0 && `${waiting} not started`], ", ")),
  ];
}

/**
 * The projector's link, and a choice of the students' address if the server has several.
 * @param {Teacher} teacher
 * @returns {HTMLElement}
 */
function addresses(teacher) {
  const element = make("div", "stack");
  const region = new Region(element);
  /** @param {string} [url] The address to show from now on. */
  async function load(url) {
    const page = new URL(".", location.href).href;
    const reply = await postForJson("address", { url, page });
    const { choices, chosen, projector } = reply;
    region.show(reply, () => {
      const picker = chosen
        ? choice("Address for students", "address", asOptions(choices))
        : optional("Address for students", "address", "Chosen by the server", asOptions(choices));
      const select = /** @type {HTMLSelectElement} */ (picker.querySelector("select"));
      select.value = chosen ?? "";
      select.onchange = ({ target }) => {
        if (target instanceof HTMLSelectElement) teacher.attempt(() => load(target.value));
      };
      const links = projector ? projectorLinks(projector) : [];
      return [...links, terminalCommands(reply), choices.length > 1 && picker];
    });
  }
  teacher.attempt(load);
  return element;
}

/**
 * @param {{telnet: string, ssh: string | null, host_key: string | null}} ways
 * @returns {HTMLElement}
 */
function terminalCommands({ telnet, ssh, host_key }) {
  return make(
    "div",
    "",
    make("p", "link", "In a terminal: ", code(telnet), ssh && " or ", ssh && code(ssh)),
    host_key && make("p", "link aside", "The server's SSH key is ", code(host_key)),
  );
}

/**
 * @param {string} link The projector's link for another computer.
 * @returns {HTMLElement[]}
 */
function projectorLinks(link) {
  const open = make("a", "", "Open the projector");
  set(open, { href: `board${new URL(link).hash}`, target: "_blank" });
  const elsewhere = make(
    "details",
    "",
    make("summary", "", "Its link for another computer"),
    make("p", "link", code(link)),
    make("p", "aside", "Whoever has this link can see students' names, but can change nothing."),
  );
  return [make("div", "heading", make("h2", "", "Projector"), open), elsewhere];
}

/**
 * @param {Teacher} teacher
 * @param {Switches} switches
 * @param {boolean} hasMatch
 * @returns {Child[]}
 */
function projectorControls(teacher, { show_names, show_join }, hasMatch) {
  /** @type {(label: string, options: Record<string, boolean>, isChosen: boolean) => HTMLElement} */
  const option = (label, options, isChosen) =>
    set(
      button(label, () => teacher.attempt(() => post("projector", options))),
      { "aria-pressed": isChosen },
    );
  return [
    make(
      "div",
      "actions",
      option("Show names", { names: true }, show_names === true),
      option("Hide names", { names: false }, show_names === false),
    ),
    hasMatch &&
      make(
        "div",
        "actions",
        option("Show the match", { join: false }, !show_join),
        option("Show how to join", { join: true }, show_join),
      ),
  ];
}

/**
 * @param {Teacher} teacher
 * @param {Switches} switches
 * @returns {Child[]}
 */
function policyControls(teacher, { locked, chat }) {
  const lock = locked
    ? button("Unlock", () => teacher.act("unlock"))
    : button("Lock", () => teacher.act("lock"));
  const chatSwitch = chat
    ? button("Turn chat off", () => teacher.act("chat off"))
    : button("Turn chat on", () => teacher.act("chat on"));
  const joining = locked ? "No new players can join." : "Anyone can join.";
  return [
    set(lock, { "data-key": "lock" }),
    set(chatSwitch, { "data-key": "chat" }),
    make("p", "aside", `${joining} Students ${chat ? "can" : "cannot"} chat in their own rooms.`),
  ];
}
