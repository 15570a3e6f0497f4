// Finding players who are not in the class view: guests who have left, and other sections.

import { choice, field } from "../shared/controls.js";
import { make, set } from "../shared/dom.js";
import { pick } from "./client.js";

/** @import { Named, Teacher } from "./client.js" */

/**
 * @param {string} name
 * @param {string} letters
 * @returns {boolean} Whether the name holds them, whatever its case and accents.
 */
export function hasLetters(name, letters) {
  /** @type {(text: string) => string} */
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  return plain(name).includes(plain(letters));
}

/**
 * @param {Teacher} teacher
 * @param {string} letters
 * @returns {Promise<{players: Named[], more: boolean}>} Those whose names hold them.
 */
export async function findPlayers(teacher, letters) {
  const found = pick(await teacher.ask(`players ${letters}`), "players");
  return { players: found?.players ?? [], more: found?.more ?? false };
}

/**
 * A list of the class, named `into`, that a search narrows and adds past players to.
 * @param {Teacher} teacher
 * @param {Named[]} students
 * @param {Named} merged
 * @param {string[]} kinds Those of the players whom `merged` can be merged into.
 * @returns {HTMLElement}
 */
export function playerChooser(teacher, students, merged, kinds) {
  const search = field("Find", "whom", { type: "search", placeholder: "Any past player" });
  const input = /** @type {HTMLInputElement} */ (search.querySelector("input"));
  const list = choice("Into", "into", []);
  const select = /** @type {HTMLSelectElement} */ (list.querySelector("select"));
  select.required = true;

  /** @param {Named[]} players */
  function offer(players) {
    const heirs = players.filter(({ kind }) => kind && kinds.includes(kind));
    const names = new Map(heirs.map(({ number, name }) => [`#${number}`, name]));
    names.delete(`#${merged.number}`);
    const options = [...names].map(([value, name]) => set(make("option", "", name), { value }));
    const first = names.size > 0 ? "Choose a player" : "Nobody was found";
    const chosen = select.value;
    select.replaceChildren(set(make("option", "", first), { value: "" }), ...options);
    if (names.has(chosen)) select.value = chosen;
  }
  async function narrow() {
    const letters = input.value.trim();
    const { players } = await findPlayers(teacher, letters);
    // A slow answer must not replace that of a later search.
    if (letters !== input.value.trim()) return;
    offer([...students.filter(({ name }) => hasLetters(name, letters)), ...players]);
  }
  input.addEventListener("input", narrow);
  offer(students);
  return make("div", "form wide", search, list);
}
