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

  async function makeSlips() {
    const from = source();
    const slips = await fetchSlips({ section: teacher.switches?.section ?? undefined });
    showSlips(drawSlips(slips));
    made = from;
    unreachable.hidden = !["127.0.0.1", "[::1]"].includes(new URL(slips.url).hostname);
  }

  /** @type {(student: Named) => HTMLElement} */
  const opener = ({ number, name }) => button(name, () => openStudent(teacher, `#${number}`, name));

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
      slipControls.show([has_class_list, section], () => {
        if (!has_class_list) return [make("p", "", "Import a class list first.")];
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
