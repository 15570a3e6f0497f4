// The play page: lines go to the server, and its messages go to the transcript and the picture.

import { find, make } from "./dom.js";
import { Frame } from "./frame.js";
import { Identity } from "./identity.js";
import { Connection } from "./connection.js";
import { draw, placard } from "./pictures.js";
import { History, Transcript } from "./transcript.js";

/** @typedef {{label: string, line: string}} Step */
/** @typedef {(import("./pictures.js").HurkleData | import("./pictures.js").TreasureData)} Drawable */
/**
 * @typedef {{type: "prompt", ask: string, text: string}
 *   | {type: "welcome", name: string, rejoin_code: string}
 *   | {type: "room", code: string}
 *   | {type: "buttons", buttons: Step[]}
 *   | {type: "goodbye", reason: string, message: string}
 *   | {type: "notice", event: string}
 *   | {type: "greeting" | "player_setup" | "game_setup" | "placement" | "match"}
 *   | (Drawable & {type: "board" | "hiding" | "result" | "replay"})} Data
 */
/** @typedef {{text: string, words: string | null, data: Data}} Message */

/** A result stays this long before the next board replaces it. */
const RESULT_MS = 1100;
const MOVES = ["guess", "move", "hide"];
const TEACHER = /^\s*\/?\s*teacher\s+/i;

const input = find("line", HTMLInputElement);
const label = find("prompt", HTMLLabelElement);
const buttons = find("buttons", HTMLElement);
const offline = find("offline", HTMLElement);
const transcript = new Transcript(find("transcript", HTMLElement));
const history = new History(input);
const frame = new Frame(find("picture", HTMLElement), type);
const identity = new Identity();
const connection = new Connection("ws", receive, () => goOffline("You are offline. Trying to get back in…"));

let prompt = { ask: "", text: "" };
let me = "";
/** The type of the message that is pictured, or "" for a placard. */
let pictured = "";
/** @type {number | undefined} */
let nextPicture;
/** @type {string | undefined} A line with a key, until the server says whether it was right. */
let teacherLine;

/**
 * Sends a line, as if it were typed.
 * @param {string} line
 * @returns {boolean}
 */
function type(line) {
  if (!connection.send(line)) return false;
  identity.standBack();
  // This screen may be the one on the projector.
  teacherLine = TEACHER.test(line) ? line : undefined;
  transcript.echo(prompt.text.split("\n").at(-1) ?? "", teacherLine ? "teacher ••••" : line);
  // Until the answer comes, the picture may be out of date.
  frame.live = false;
  return true;
}

/** @param {string} frameText One message on each line. */
function receive(frameText) {
  /** @type {Message[]} */
  const messages = frameText.split("\n").filter(Boolean).map((line) => JSON.parse(line));
  const last = messages.at(-1)?.data;
  if (messages[0]?.data.type === "greeting") identity.reset();
  const answer = last?.type === "prompt" ? identity.answer(last.ask) : undefined;
  let hasResult = false;
  for (const { text, words, data } of messages) {
    // Questions that the page answers by itself would only confuse.
    if (text && data.type !== "prompt" && answer === undefined) transcript.print(data.type, text, words);
    act(data, hasResult, last?.type === "prompt" && last.ask !== "command");
    hasResult ||= data.type === "result";
  }
  if (answer !== undefined) connection.send(answer);
}

/**
 * @param {Data} data
 * @param {boolean} followsResult
 * @param {boolean} isInGame
 */
function act(data, followsResult, isInGame) {
  switch (data.type) {
    case "greeting":
      offline.hidden = true;
      connection.settled();
      showPlace("", "");
      return showPlacard("Welcome!", "A Hurkle is hiding, and treasure is buried. Type your name to begin.");
    case "welcome":
      identity.keep({ name: data.name, code: data.rejoin_code });
      return showPlace(data.name, undefined);
    case "room":
      showPlace(me, data.code);
      if (!pictured || (pictured !== "result" && !isInGame)) showMenu();
      return;
    case "notice":
      if (data.event === "waiting") return showPlacard("Hidden!", "");
      if (data.event !== "teacher") return;
      identity.teacherLine = teacherLine ?? identity.teacherLine;
      return showPlace(me || "Teacher", undefined);
    case "player_setup":
    case "game_setup":
    case "placement":
      return showPlacard("Lay out a path", "Type your answer to each question.");
    case "board":
    case "hiding":
    case "result":
    case "replay":
      return showPicture(data, followsResult && data.type === "board");
    case "buttons":
      return showSteps(data.buttons);
    case "prompt":
      return showPrompt(data);
    case "goodbye":
      return sayGoodbye(data);
  }
}

/**
 * @param {string} name
 * @param {string | undefined} room Left as it is, if not given.
 */
function showPlace(name, room) {
  const whoami = find("whoami", HTMLElement);
  me = name;
  whoami.dataset.room = room ?? whoami.dataset.room;
  const place = whoami.dataset.room === "lobby" ? "the lobby" : `room ${whoami.dataset.room}`;
  whoami.replaceChildren(make("b", "", name), whoami.dataset.room ? ` in ${place}` : "");
}

function showMenu() {
  const room = find("whoami", HTMLElement).dataset.room;
  if (room === "lobby") showPlacard("What shall we play?", "Choose below, or type a command.");
  else showPlacard(`Room ${room}`, `Friends come in by typing: join ${room}`);
}

/**
 * @param {string} heading
 * @param {string} aside
 */
function showPlacard(heading, aside) {
  replacePicture("", placard(heading, aside));
}

/**
 * @param {Drawable} data
 * @param {boolean} later
 */
function showPicture(data, later) {
  const show = () => replacePicture(data.type, draw(data));
  clearTimeout(nextPicture);
  if (later) nextPicture = setTimeout(show, RESULT_MS);
  else show();
}

/**
 * @param {string} kind
 * @param {HTMLElement[]} picture
 */
function replacePicture(kind, picture) {
  clearTimeout(nextPicture);
  pictured = kind;
  frame.show(picture);
  enablePicture();
}

function enablePicture() {
  frame.live = MOVES.includes(prompt.ask) && ["board", "hiding"].includes(pictured);
  find("waiting", HTMLElement).textContent = prompt.ask === "wait" ? prompt.text.replace(/> $/, "…") : "";
}

/** @param {{ask: string, text: string}} next */
function showPrompt(next) {
  if (next.text !== prompt.text) label.textContent = next.ask === "command" ? "Type a command:" : next.text;
  prompt = next;
  enablePicture();
  const latest = identity.latest;
  if (next.ask !== "name" || !latest) return;
  buttons.append(
    step(`Continue as ${latest.name}`, () => {
      identity.keep(latest);
      connection.open();
    }),
  );
}

/**
 * @param {string} text
 * @param {() => void} onClick
 * @returns {HTMLButtonElement}
 */
function step(text, onClick) {
  const button = make("button", "", text);
  button.addEventListener("click", onClick);
  return button;
}

/** @param {Step[]} steps */
function showSteps(steps) {
  const made = steps.map(({ label, line }) => step(label, () => type(line)));
  // The first is the likeliest, unless a game is in hand, when the likeliest is a move.
  if (!["look", "pause"].includes(steps[0]?.line ?? "")) made[0]?.classList.add("first");
  showButtons(made);
}

/** @param {HTMLButtonElement[]} made */
function showButtons(made) {
  const focused = buttons.contains(document.activeElement) ? document.activeElement : null;
  buttons.replaceChildren(...made);
  if (!focused) return;
  // The keyboard stays where it was, or goes to the board that the button opened.
  const same = made.find((button) => button.textContent === focused.textContent);
  (same ?? frame.tabStop ?? made[0])?.focus();
}

/** @param {string} why */
function goOffline(why) {
  if (offline.hidden) offline.textContent = why;
  offline.hidden = false;
  showButtons([]);
  showPrompt({ ask: "", text: "Offline" });
}

/** @param {{reason: string, message: string}} goodbye */
function sayGoodbye({ reason, message }) {
  if (reason === "shutdown") return goOffline("The server has stopped, so you are offline. Waiting for it to come back…");
  if (reason === "full") return goOffline(`${message} Still trying…`);
  // Coming back unasked would undo a quit, or take the player from the tab that has them now.
  connection.close();
  if (reason === "quit" || reason === "kicked") identity.forget();
  const isElsewhere = reason === "replaced";
  goOffline(isElsewhere ? "You are playing somewhere else, so this tab is offline." : "You are offline.");
  showPlacard("See you soon", "");
  showButtons([step(isElsewhere ? "Play here instead" : "Connect again", () => connection.open())]);
}

find("form", HTMLFormElement).addEventListener("submit", (event) => {
  event.preventDefault();
  if (!type(input.value)) return;
  history.add(teacherLine ? "" : input.value);
  input.value = "";
  input.type = "text";
});

input.addEventListener("input", () => (input.type = TEACHER.test(input.value) ? "password" : "text"));

// Typing anywhere types into the line, so that nobody has to find it first.
addEventListener("keydown", ({ key, ctrlKey, metaKey, altKey }) => {
  if (/^\S$/u.test(key) && !ctrlKey && !metaKey && !altKey) input.focus();
});
