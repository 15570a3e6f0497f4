// The slips that students sign in with: making them, and printing them.

import { button } from "../shared/controls.js";
import { code, joinPresent, make, playerName, qrCode, set } from "../shared/dom.js";
import { postForJson } from "./api.js";

/** @import { Slip, Slips } from "../../types/routes.js" */

/**
 * @param {{section?: string, student?: string, skip?: string}} whose With no section or student,
 *   they are the whole class's.
 * @returns {Promise<Slips>}
 */
export function fetchSlips(whose) {
  return postForJson("slips", { ...whose, page: new URL(".", location.href).href });
}

/**
 * @param {Slips} made
 * @returns {HTMLElement[]} Each has a button that prints it alone.
 */
export function drawSlips(made) {
  return made.slips.map((slip) => {
    const alone = button("Print this one", () => printSlips({ ...made, slips: [slip] }), "quiet");
    return drawSlip(slip, made, set(alone, { "aria-label": `Print this one: ${slip.name}` }));
  });
}

/**
 * Prints these slips, and nothing else that is on the page.
 * @param {Slips} made
 */
export async function printSlips(made) {
  document.querySelector(".only-on-paper")?.remove();
  const sheet = make("div", "slips only-on-paper", ...made.slips.map((it) => drawSlip(it, made)));
  document.body.prepend(set(sheet, { translate: "no" }));
  addEventListener("afterprint", () => sheet.remove(), { once: true });
  await Promise.allSettled([...sheet.querySelectorAll("img")].map((image) => image.decode()));
  print();
}

/**
 * @param {Slip} slip
 * @param {Slips} made
 * @param {HTMLElement} [control]
 * @returns {HTMLElement}
 */
function drawSlip(
  { name, id, email, section, code: secret, link, qr },
  { url, telnet, ssh },
  control,
) {
  const words = make(
    "div",
    "",
    make("b", "", playerName(name)),
    make("small", "", joinPresent([section, id, email !== id && email], " · ")),
    make("p", "", code(secret)),
    make("small", "", "Open the address below, and type your name and this code."),
    make("small", "", url),
    make("small", "", telnet),
    ssh && make("small", "", ssh),
    control,
  );
  return set(make("div", "slip", words, qr && qrCode(qr, name)), { "data-link": link });
}
