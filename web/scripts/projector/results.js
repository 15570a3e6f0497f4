// The projector's screens after a match: the podium, and the chart.

import { debriefChart } from "../shared/debrief.js";
import { count, keyed, make, playerName, range, set, sized } from "../shared/dom.js";
import { labelOf, nameTags } from "./screens.js";

/** @import { Child } from "../shared/dom.js" */
/** @import { Progress, Step } from "../../types/projector.js" */

const CONFETTI = 70;
/** Its multiples' fractions are spread evenly, and are the same at each drawing. */
const GOLDEN_RATIO = 1.618034;

/**
 * @param {Progress} match
 * @returns {Child[]} Who has won, in a sentence.
 */
function outcome({ podium: [first] }) {
  const [one, two] = first?.rows.map((row) => playerName(labelOf(row))) ?? [];
  if (first?.count === 1) return [one, " wins!"];
  if (first?.count === 2) return [one, " and ", two, " share the win!"];
  return [`${first?.count} players share the win!`];
}

/**
 * The style sheet reveals it, from the lowest step up.
 * @param {Progress} match
 * @returns {HTMLElement}
 */
export function podium(match) {
  const steps = match.podium;
  const places = steps.map((step, index) => sized(place(step), { turn: steps.length - 1 - index }));
  const hasTie = steps.some((step) => step.tiebreak !== null);
  const confetti = range(CONFETTI).map((index) =>
    sized(make("i", ""), { across: (index * GOLDEN_RATIO) % 1, late: index / CONFETTI }),
  );
  const element = make(
    "section",
    "winners",
    set(make("div", "confetti", ...confetti), { "aria-hidden": true }),
    make(
      "div",
      "headline",
      set(make("p", "drum-roll", "And the winner is…"), { "aria-hidden": true }),
      make("h2", "fitted", ...outcome(match)),
    ),
    make("div", "podium", ...places),
    hasTie && make("p", "note", `Tiebreak: ${match.tiebreak_rule}.`),
  );
  return keyed(sized(element, { steps: steps.length }), `podium ${match.id}`);
}

/**
 * @param {Step} step
 * @returns {HTMLElement}
 */
function place({ rank, points, tiebreak, count: tied, rows }) {
  const standing = make(
    "div",
    "standing fitted",
    make("div", "hurkle"),
    nameTags(rows.map(labelOf), tied),
  );
  const block = make(
    "div",
    "step",
    make("b", "", `${rank}`),
    make("p", "", count(points, "point"), tied > 1 && " each"),
    tiebreak !== null && make("small", "", `Tiebreak: ${tiebreak}`),
  );
  const element = make("div", `place place-${rank}`, standing, block);
  return keyed(sized(element, { rank, tied }), rank);
}

/**
 * @param {Progress} match
 * @param {boolean} namesWinners
 * @returns {HTMLElement}
 */
export function chart(match, namesWinners) {
  return make(
    "section",
    "results card fitted",
    make(
      "div",
      "legend",
      make("h2", "", "How the boards went"),
      namesWinners && make("p", "outcome", ...outcome(match)),
    ),
    match.debrief && debriefChart(match.debrief),
  );
}
