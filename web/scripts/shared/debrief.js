// The chart of how a room played a match.

import { make, set, sized } from "./dom.js";

/** @import { Debrief } from "../../types/messages.js" */

/** With more rows than this, the chart is set smaller. */
const ROOMY_ROWS = 7;

/**
 * The bars lie flat, so that each label has a line of its own.
 * @param {Debrief} debrief
 * @returns {HTMLElement}
 */
export function debriefChart({ measure, boards, histogram, ideal_mean, findings, section }) {
  const said = findings.map((finding) => make("p", "finding", finding));
  if (boards === 0) return make("div", "debrief", ...said);
  const longest = Math.max(1, ...histogram.flatMap((bar) => [bar.percent, bar.ideal_percent ?? 0]));
  /** @type {(kind: string, percent: number) => HTMLElement} */
  const bar = (kind, percent) =>
    make(
      "div",
      "bar",
      sized(make("i", kind), { share: percent / longest }),
      make("span", "", percent > 0 && `${Math.round(percent)}%`),
    );
  // On a huge grid, the first dozen rows would all be empty.
  const first = histogram.findIndex((bar) => bar.percent > 0 || (bar.ideal_percent ?? 0) >= 0.5);
  const shown = histogram.length > ROOMY_ROWS ? histogram.slice(first) : histogram;
  const rows = shown.map(({ label, percent, ideal_percent: ideal }) => {
    const row = make("div", "chart-row", make("b", "", label), bar("actual", percent));
    let description = `${label}: ${Math.round(percent)}%`;
    if (ideal !== null) {
      row.append(bar("ideal", ideal));
      description += `, against ${Math.round(ideal)}%`;
    }
    return set(row, { role: "img", "aria-label": description });
  });
  const legend = make(
    "div",
    "chart-row legend",
    make("span", "", measure),
    make("span", "", section ?? "This room"),
    ideal_mean !== null && make("span", "", "The best method"),
  );
  return make(
    "div",
    "debrief",
    sized(make("div", "chart", legend, ...rows), { scale: Math.min(1, ROOMY_ROWS / rows.length) }),
    ...said,
  );
}
