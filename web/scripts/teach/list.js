// The class list's tab: importing a file, printing slips, and those who have been dropped.

import { button } from "../shared/controls.js";
import { Region, make, set } from "../shared/dom.js";
import { pick } from "./client.js";
import { importCard } from "./import.js";
import { isInLesson } from "./sections.js";
import { drawSlips, fetchSlips } from "./slips.js";
import { openStudent } from "./student.js";

/** @import { Named, Teacher, View } from "./client.js" */

/**
 * @param {Teacher} teacher
 * @returns {View}
 */
export function listView(teacher) {
  const slipForm = make("div", "stack");
  const sheet = set(make("div", "slips"), { translate: "no" });
  const slipControls = new Region(slipForm);
  const droppedCard = make("section", "card stack");
  const droppedList = new Region(droppedCard);
  /** @type {Named[]} */
  let dropped = [];
  /** @type {string | undefined} What the slips on show were made from. */
  let made;
  const source = () => JSON.stringify([teacher.switches?.section, teacher.switches?.slips_edition]);

  /** @param {HTMLElement[]} slips */
  function showSlips(slips) {
    sheet.replaceChildren(...slips);
    element.classList.toggle("has-slips", slips.length > 0);
    printing.hidden = slips.length === 0;
    made = undefined;
  }

  /** @param {number} [skip] A large class's slips are made in batches. */
  async function makeSlips(skip = 0) {
    const from = source();
    const section = teacher.switches?.section ?? undefined;
    const slips = await fetchSlips({ section, skip: `${skip}` });
    showSlips(drawSlips(slips));
    nextBatch.hidden = slips.more === 0;
    slipsMade = skip + slips.slips.length;
    made = from;
    unreachable.hidden = !["127.0.0.1", "[::1]"].includes(new URL(slips.url).hostname);
  }

  /** @type {(student: Named) => HTMLElement} */
  const opener = ({ number, name }) => button(name, () => openStudent(teacher, `#${number}`, name));

  let slipsMade = 0;
  const nextBatch = button("Make the next batch", () =>
    teacher.attempt(() => makeSlips(slipsMade)),
  );
  const unreachable = make(
    "strong",
    "",
    "These slips have an address that works only on the server's own machine.",
  );
  const printing = set(
    make(
      "div",
      "actions",
      button("Print", () => print(), "primary"),
      nextBatch,
      button("Hide the slips", () => showSlips([])),
      unreachable,
    ),
    { hidden: "" },
  );
  const element = make(
    "div",
    "columns",
    importCard(teacher),
    make(
      "div",
      "stack",
      make(
        "section",
        "card stack",
        make("h2", "", "Slips"),
        make(
          "p",
          "aside",
          "One for each student, with their code and a QR code that fills in their name. ",
          "Keep them off the projector.",
        ),
        slipForm,
        printing,
      ),
      droppedCard,
    ),
    sheet,
  );

  return {
    element,
    async refresh() {
      /** @type {Named[] | undefined} */
      const removed = pick(await teacher.ask("kicked"), "kicked")?.players;
      if (removed) dropped = removed.filter(({ kind }) => kind === "dropped");
    },
    draw(_, { has_class_list, section }) {
      // A name, a code or the lesson's section has changed since they were made.
      if (made && made !== source()) {
        showSlips([]);
        teacher.attempt(makeSlips);
      }
      const hasStudents = teacher.sections?.some((listed) => isInLesson(teacher, listed));
      const isEmpty = hasStudents === false && Boolean(section);
      slipControls.show([has_class_list, section, isEmpty], () => {
        if (!has_class_list) return [make("p", "", "Import a class list first.")];
        if (isEmpty) return [make("p", "", `Nobody is in ${section}.`)];
        const label = section ? `Make the slips for ${section}` : "Make the slips";
        const go = button(label, () => teacher.attempt(makeSlips), "primary");
        return [make("div", "actions", go)];
      });
      const shown = dropped.filter((student) => isInLesson(teacher, student.section));
      droppedList.show(shown, () =>
        shown.length === 0
          ? []
          : [
              make("h2", "", "Dropped from the class"),
              make("div", "actions", ...shown.map(opener)),
            ],
      );
    },
  };
}
