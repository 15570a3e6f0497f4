// Choosing a file to upload, saving one that was made, and the lists that the file forms share.

import { choice, field } from "../shared/controls.js";
import { make, set } from "../shared/dom.js";
import { table } from "../shared/tables.js";

/** @import { Change, Skipped, Unmatched } from "../../types/routes.js" */
/** @import { Child } from "../shared/dom.js" */
/** @import { Column } from "../shared/tables.js" */
/** @import { Teacher } from "./client.js" */

/**
 * The server's limit too. A larger file is refused here, since a browser may not show the server's
 * reason.
 */
const MAX_MEGABYTES = 10;
/** A longer table is cut, since it would be slow to draw. */
export const MAX_ROWS = 1000;
/** Safari reads a download's address some time after the click. */
const DOWNLOAD_MS = 60_000;

/**
 * @param {Teacher} teacher
 * @param {string} label
 * @param {string} name
 * @param {(file: File) => Promise<unknown>} take
 * @returns {HTMLElement}
 */
export function filePicker(teacher, label, name, take) {
  const picker = field(label, name, { type: "file" });
  const input = picker.querySelector("input");
  // Otherwise choosing the same file again, after correcting it, would do nothing.
  input?.addEventListener("click", () => {
    input.value = "";
  });
  input?.addEventListener("change", () => {
    const file = input.files?.[0];
    if (!file) return;
    if (file.size > MAX_MEGABYTES * 1024 * 1024) {
      teacher.tell(`The file is too large: the limit is ${MAX_MEGABYTES} MB.`, true);
      return;
    }
    teacher.attempt(async () => {
      // The copy is what gets imported, even if the file changes after its preview.
      const copy = new File([await file.arrayBuffer()], file.name);
      await take(copy);
    });
  });
  return picker;
}

/**
 * @param {Blob} blob
 * @param {string} name
 */
export function save(blob, name) {
  const href = URL.createObjectURL(blob);
  set(make("a", ""), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

/**
 * A list that starts with an empty choice.
 * @param {string} label
 * @param {string} name
 * @param {string} none What choosing nothing means.
 * @param {[value: string, text: string][]} options
 * @param {string} [chosen]
 * @returns {HTMLLabelElement}
 */
export function optional(label, name, none, options, chosen = "") {
  const element = choice(label, name, [["", none], ...options]);
  const select = element.querySelector("select");
  if (select && options.some(([value]) => value === chosen)) select.value = chosen;
  return element;
}

/**
 * @param {string[]} texts
 * @returns {[value: string, text: string][]}
 */
export function asOptions(texts) {
  return texts.map((text) => [text, text]);
}

/**
 * A table under a heading that counts its rows, or nothing if it has none.
 * @template Row
 * @param {string} caption
 * @param {Column<Row>[]} columns
 * @param {Row[]} rows
 * @returns {Child[]}
 */
export function listing(caption, columns, rows) {
  if (rows.length === 0) return [];
  return [
    make("h3", "", `${caption}: ${rows.length}`),
    table(caption, columns, rows.slice(0, MAX_ROWS)),
    rows.length > MAX_ROWS && make("p", "aside", `And ${rows.length - MAX_ROWS} more.`),
  ];
}

/**
 * @param {Change | Skipped | Unmatched} place Of a row in its file.
 * @returns {string}
 */
export function placeOf(place) {
  return "sheet" in place && place.sheet ? `${place.line} of ${place.sheet}` : `${place.line}`;
}

/**
 * @param {string} caption
 * @param {(Skipped | Unmatched)[]} rows The rows of a file that were left out.
 * @returns {Child[]}
 */
export function leftOut(caption, rows) {
  return listing(
    caption,
    [
      ["Line", placeOf],
      ["Why", (row) => row.reason],
    ],
    rows,
  );
}
