// Tables of results.

import { keyed, make, playerName, set } from "./dom.js";

/** @import { Ranked, Standing } from "../../types/messages.js" */
/** @import { Child } from "./dom.js" */

/**
 * @template Row
 * @typedef {[heading: Child, cell: (row: Row, index: number) => Child | number]} Column
 */

const NO_BREAK = "\u00a0";

/**
 * Columns of numbers are aligned to the right. A table that is too wide scrolls by itself.
 * @template Row
 * @param {string} caption For screen readers.
 * @param {Column<Row>[]} columns
 * @param {Row[]} rows
 * @param {{rowClass?: (row: Row) => string, rowKey?: (row: Row) => string | number}} [options] A
 *   row keeps its element, and so the focus, by its key. The usual key is its first cell's text.
 * @returns {HTMLElement}
 */
export function table(caption, columns, rows, { rowClass, rowKey } = {}) {
  const values = rows.map((row, index) => columns.map(([, cell]) => cell(row, index)));
  const classes = columns.map((_, at) =>
    values.some((cells) => typeof cells[at] === "number") ? "number" : "",
  );
  const head = make(
    "tr",
    "",
    ...columns.map(([heading], at) =>
      set(make("th", classes[at] ?? "", heading), { scope: "col" }),
    ),
  );
  const body = rows.map((row, index) => {
    const cells = (values[index] ?? []).map((value, at) =>
      make("td", classes[at] ?? "", typeof value === "number" ? value.toLocaleString("en") : value),
    );
    const key = rowKey?.(row) ?? cells[0]?.textContent ?? "";
    return keyed(make("tr", rowClass?.(row) ?? "", ...cells), key);
  });
  const element = make(
    "table",
    "",
    make("caption", "unseen", caption),
    make("thead", "", head),
    make("tbody", "", ...body),
  );
  return set(make("div", "table", element), { tabindex: 0, role: "group", "aria-label": caption });
}

/**
 * A match's standings, or an all-time table.
 * @template {Ranked | Standing} Row
 * @param {string} caption
 * @param {Row[]} rows
 * @param {string} reader The name to highlight.
 * @param {Column<Row>} last The column after those that every such table has.
 * @returns {HTMLElement}
 */
export function rankTable(caption, rows, reader, last) {
  /** @type {Column<Row>[]} */
  const columns = [
    ["Rank", (row) => row.rank],
    [
      "Player",
      (row) => make("span", "", playerName(row.name), "bot" in row && row.bot && " (bot)"),
    ],
    ["Points", (row) => row.points],
    ["Boards", (row) => row.boards],
    last,
  ];
  return table(caption, columns, rows, {
    rowClass: (row) => (row.name === reader ? "own" : ""),
    rowKey: (row) => row.name,
  });
}

/**
 * @param {string} timestamp
 * @returns {string} The day and time in the reader's own zone, which it names.
 */
export function formatDate(timestamp) {
  const date = new Date(timestamp);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  const day = date.toLocaleDateString(undefined, {
    weekday: "short",
    day: "numeric",
    month: "short",
    year,
  });
  const time = date.toLocaleTimeString(undefined, {
    hour: "numeric",
    minute: "2-digit",
    timeZoneName: "short",
  });
  // A narrow column breaks between the two, and nowhere else.
  return `${day.replaceAll(" ", NO_BREAK)} ${time.replaceAll(" ", NO_BREAK)}`;
}
