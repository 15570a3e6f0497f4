// The screens before and after playing: signing in, and a connection that has been closed.

import { button, confirm, field, form } from "../shared/controls.js";
import { code, make, playerName, set } from "../shared/dom.js";
import { maskSecrets } from "./secrets.js";

/** @import { Child } from "../shared/dom.js" */
/** @import { Client } from "./client.js" */

const MASCOT = new URL("../../styles/hurkle.svg", import.meta.url).href;

/**
 * @param {string} heading
 * @param {...Child} content
 * @returns {HTMLElement}
 */
export function placard(heading, ...content) {
  return make(
    "div",
    "placard",
    set(make("img", "mascot"), { src: MASCOT, alt: "" }),
    make("div", "", make("h2", "", heading), ...content),
  );
}

/**
 * @param {Client} client
 * @returns {HTMLElement}
 */
export function goodbye(client) {
  const label = client.closed === "replaced" ? "Play here instead" : "Connect again";
  const name = client.identity.offeredName;
  return placard(
    "See you soon",
    make("p", "aside", client.farewell),
    name && make("p", "", "To go on as ", make("b", "", playerName(name)), ", type the code."),
    name ? codeForm(client, label, name) : button(label, () => client.reconnect(), "primary"),
    button("Sign out", () => signOutIfSure(client, "Sign out?", "Sign out"), "quiet"),
  );
}

/**
 * Asks for a player's code, and then connects again with it.
 * @param {Client} client
 * @param {string} label Of its button.
 * @param {string} name
 * @returns {HTMLElement}
 */
function codeForm(client, label, name) {
  const input = field("Rejoin code", "code", { type: "password", required: "", maxlength: 254 });
  /** @type {(values: Record<string, string>, element: HTMLFormElement) => void} */
  const submit = (values, element) => {
    client.identity.keep({ name, code: values.code ?? "" });
    element.reset();
    client.reconnect();
  };
  return form(label, submit, input);
}

/**
 * Shows a new player their rejoin code, until they say that they have it.
 * @param {Client} client
 * @returns {Child[]} Nothing, for any other player.
 */
export function newCode(client) {
  const { identity, page } = client;
  if (!identity.isNew || !page?.rejoin_code || page.teacher) return [];
  const dismiss = () => {
    identity.noteCodeTaken();
    client.redraw();
  };
  return [
    make(
      "div",
      "",
      make("p", "new-code", "Your rejoin code is ", code(page.rejoin_code)),
      make("p", "aside", "Write it down, and keep it to yourself. It gets you back in."),
    ),
    button("I have it", dismiss),
  ];
}

/**
 * A form that sends a line, and is then emptied, in case it held a secret.
 * @param {Client} client
 * @param {string} label Of its button.
 * @param {HTMLElement} input
 * @param {(values: Record<string, string>) => string} lineOf
 * @returns {HTMLElement}
 */
function lineForm(client, label, input, lineOf) {
  /** @type {(values: Record<string, string>, element: HTMLFormElement) => void} */
  const submit = (values, element) => {
    const wasSent = client.send(lineOf(values));
    if (wasSent) element.reset();
  };
  return form(label, submit, input);
}

/**
 * @param {boolean} isChecked
 * @param {(isChecked: boolean) => void} onChange
 * @returns {HTMLElement}
 */
export function rememberBox(isChecked, onChange) {
  const box = field("Remember me on this device", "remember", { type: "checkbox" });
  const input = /** @type {HTMLInputElement} */ (box.querySelector("input"));
  input.checked = isChecked;
  input.onchange = ({ target }) => {
    if (target instanceof HTMLInputElement) onChange(target.checked);
  };
  return box;
}

/**
 * @param {Client} client
 * @param {string} label
 * @param {string} name
 * @param {Record<string, string>} attributes
 * @returns {HTMLElement}
 */
function question(client, label, name, attributes) {
  const input = field(label, name, {
    required: "",
    maxlength: "254",
    "data-focus": "",
    ...attributes,
  });
  if (!attributes.type) maskSecrets(input);
  return lineForm(client, "Continue", input, (values) => values[name] ?? "");
}

/**
 * @param {Client} client
 * @returns {HTMLElement}
 */
export function askKey(client) {
  const cancel = () => {
    client.identity.forget();
    client.send("");
  };
  return placard(
    "Teacher",
    question(client, "The teacher's key", "key", { type: "password" }),
    button("Cancel", cancel, "quiet"),
  );
}

/**
 * Asks first, since somebody may be in the middle of a game in another tab.
 * @param {Client} client
 * @param {string} question
 * @param {string} yes The label of the button that goes ahead.
 */
async function signOutIfSure(client, question, yes) {
  const detail =
    "This also signs out anyone who is playing in another tab. " +
    "To come back, they will need their rejoin code.";
  const isSure = await confirm(question, detail, yes);
  if (!isSure) return;
  client.notes.clear();
  client.identity.signOut();
}

/**
 * @param {Client} client
 * @returns {HTMLElement}
 */
export function signIn(client) {
  const { identity, prompt } = client;
  if (prompt.ask === "rejoin_code") {
    const advice = make(
      "p",
      "aside",
      "Type your rejoin code. It may be on a slip from your teacher, who can also look it up.",
    );
    return placard(
      "Is that you?",
      advice,
      question(client, "Rejoin code", "code", { type: "password" }),
      button("Choose another name", () => client.send(""), "quiet"),
    );
  }
  if (prompt.ask !== "name") return placard("Connecting…");
  const remember = rememberBox(identity.remembers, (isChecked) => {
    identity.remembers = isChecked;
  });
  const player = identity.remembered;
  const resume = button(
    "Continue as ",
    () => {
      identity.remembers = true;
      if (player) identity.keep(player);
      client.reconnect();
    },
    "primary",
  );
  resume.append(playerName(player?.name ?? ""));
  return placard(
    "Welcome!",
    make("p", "aside", "A Hurkle is hiding, and treasure is buried."),
    player &&
      make(
        "div",
        "actions",
        resume,
        button("That is not me", () => signOutIfSure(client, "Forget this player?", "Forget")),
      ),
    question(client, "Your name", "name", { value: identity.offeredName }),
    remember,
    make(
      "div",
      "actions",
      button("Pick a name for me", () => client.send("")),
      set(make("a", "", "I am the teacher"), { href: "teach" }),
    ),
  );
}
