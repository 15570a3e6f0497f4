// The play page. Each control sends a line that could have been typed, and each frame redraws the
// page.

import { button, closeDialogs, confirm, dialog } from "../shared/controls.js";
import { Region, code, find, make, part, playerName, set, stored } from "../shared/dom.js";
import { verdictOf } from "../shared/pictures.js";
import { showReports } from "../shared/reports.js";
import { absenceClock, calls, tabTitle } from "./calls.js";
import { updateChat } from "./chat.js";
import { Client, isEndOfOtherMatch } from "./client.js";
import { celebrate } from "./finale.js";
import { Game, lastBoard } from "./game.js";
import { showHelp } from "./help.js";
import { Home } from "./home.js";
import { maskSecrets, maySpellKey } from "./secrets.js";
import { askKey, goodbye, newCode, rememberBox, signIn } from "./signin.js";
import { History, Transcript } from "./transcript.js";

/** @import { Page } from "../../types/messages.js" */
/** @import { Data, Message } from "../shared/messages.js" */
/** @import { Child } from "../shared/dom.js" */
/** @import { Sent } from "./lines.js" */

const SECRET_ASKS = ["rejoin_code", "teacher_key"];
/** @type {Record<string, string>} What to do on a board, while there is no news. */
const ADVICE = {
  guess: "Guess where the Hurkle is. Each miss points toward it.",
  move: "Tap a place to dig for treasure.",
};
/** These also come unasked, and then the menu's cards show them. */
const ON_CARDS = ["standings", "homework"];
/** The line has a prompt of its own, and the others hold a rejoin code that would stay in view. */
const UNPRINTED = ["prompt", "welcome", "goodbye"];
const MIN_KEY_LENGTH = 12;

const input = find("line", HTMLInputElement);
const transcript = new Transcript(part("transcript"));
const history = new History(input);
const regions = {
  whoami: new Region(part("whoami")),
  account: new Region(part("account")),
  announcement: new Region(part("announcement")),
  offline: new Region(part("offline")),
  newCode: new Region(part("new-code")),
  calls: new Region(part("calls")),
  news: new Region(part("news")),
  view: new Region(part("view")),
  prompt: new Region(part("prompt")),
};
const paneSetting = stored("sessionStorage", "transcript");
const game = new Game(regions.view, render);
const home = new Home();
const client = new Client({ onFrame, onChange: render });
const updateMask = maskSecrets(part("form"), () => SECRET_ASKS.includes(client.prompt.ask));

/** @type {Page | undefined} As it was at the last frame. */
let lastPage;

/**
 * @param {Message[]} messages
 * @param {Sent | undefined} sent
 */
function onFrame(messages, sent) {
  const all = messages.map(({ data }) => data);
  const wasRefused = all.some(({ type }) => type === "error");
  if (sent) echo(sent, wasRefused);
  for (const { text, words, data } of messages) {
    if (text && !UNPRINTED.includes(data.type)) transcript.print(data.type, text, words);
  }
  if (client.closed) clearDialogue();
  const { page } = client;
  // A frame with no page of its own would turn the clocks back.
  if (page !== lastPage) {
    const challenge = page?.other_challenge ?? page?.match;
    game.clocks.set(page?.watching ? challenge : page?.match);
    absenceClock.set(challenge?.wait?.seconds_left, !challenge?.paused);
    home.clocks.set(page?.match);
  }
  const hasBegunGame = page?.playing && !lastPage?.playing;
  // A dialog must not hide a new board, or show a code once its player has gone.
  if (hasBegunGame || (lastPage && !page)) closeDialogs();
  const reports = messages.filter(({ data }) => opensDialog(data, sent));
  const help = reports.find(({ data }) => data.type === "help");
  const others = reports.filter((report) => report !== help).map(({ data }) => data);
  if (help) showHelp(client, help);
  showReports(client, others);
  lastPage = page;
}

/** Leaves nothing for the next person at this tab to read. */
function clearDialogue() {
  transcript.clear();
  history.clear();
  input.value = "";
}

/**
 * A typed line is answered in the transcript, and a control in a dialog.
 * @param {Data} data
 * @param {Sent | undefined} sent
 * @returns {boolean}
 */
function opensDialog(data, sent) {
  const { type } = data;
  if (isEndOfOtherMatch(data, client.page) && !sent?.isTyped) return !client.page?.playing;
  const isFromControl = sent !== undefined && !sent.isTyped;
  if (ON_CARDS.includes(type)) return isFromControl && sent.line.startsWith(type);
  // A replay is a picture, and a debrief is for the whole room.
  return isFromControl || type === "replay" || (type === "debrief" && !client.page?.playing);
}

/**
 * Shows a line once it is answered. Refused words could be a mistyped key, so they are not kept.
 * @param {Sent} sent
 * @param {boolean} wasRefused
 */
function echo({ line, prompt, isTyped }, wasRefused) {
  const holdsKey = client.identity.key !== undefined && line.includes(client.identity.key);
  const mayBeKey = maySpellKey(line) || (wasRefused && line.length >= MIN_KEY_LENGTH);
  const isSecret = SECRET_ASKS.includes(prompt.ask) || holdsKey || mayBeKey;
  transcript.echo(prompt.text, isSecret ? "••••" : line);
  if (isTyped) history.add(isSecret ? "" : line);
}

function render() {
  const { page, prompt, result } = client;
  const isAskingKey = prompt.ask === "teacher_key";
  const isInGame = !isAskingKey && Boolean(page?.playing || page?.watching || result);
  const isHome = page !== undefined && !isInGame && !isAskingKey;
  const { classList } = document.body;
  classList.toggle("in-game", isInGame);
  classList.toggle("at-home", isHome);
  classList.toggle("signing-in", !isInGame && !isHome);
  classList.toggle("has-pane", !part("dialogue").hidden);

  updateChat(client);
  renderSurround();
  game.show(client, isInGame ? page : undefined);
  if (!isInGame) {
    regions.view.show([isHome, client.closed, !isHome && prompt.ask], () => [!isHome && doorway()]);
  }
  home.show(client, isHome ? page : undefined);
  regions.newCode.show([client.identity.isNew, page?.rejoin_code, page?.teacher], () =>
    newCode(client),
  );
  updateMask();
  celebrate(client);

  const { unanswered } = client.lines;
  set(part("stage"), { "aria-busy": unanswered.length > 0, "data-ask": prompt.ask });
  for (const cell of part("view").querySelectorAll("[data-line]")) {
    cell.classList.toggle("pending", unanswered.includes(cell.getAttribute("data-line") ?? ""));
  }
}

/** Draws what every screen has: the header, the calls, the news and the prompt. */
function renderSurround() {
  const { page, prompt, news, result } = client;
  const { announcement } = client.notes.kept;
  document.title = tabTitle(page);
  const trouble = client.offline || client.unsaved;
  part("offline").hidden = !trouble;
  regions.offline.show(trouble, () => [trouble]);
  regions.announcement.show(page && announcement, () => {
    if (!page || !announcement) return [];
    const words = make("p", "", make("b", "", "Teacher: "), announcement);
    return [words, button("OK", () => client.dismissAnnouncement())];
  });
  const isAtMenu = !page?.playing && !page?.watching && !result;
  regions.calls.show([page, isAtMenu, client.notes.kept.declinedRematch], () =>
    page ? calls(client, page, isAtMenu) : [],
  );
  const advice = client.lastBoard
    ? verdictOf(client.lastBoard, client.lastBoard).reason
    : client.lines.sent.length === 0 && ADVICE[prompt.ask];
  const said = news.text || advice;
  regions.news.show([said, news.isProblem, client.lastBoard], () => [
    lastBoard(client),
    said && make("span", news.isProblem ? "said problem" : "said", said),
  ]);
  const label = prompt.ask === "command" ? "Type a command:" : prompt.text || "Offline";
  regions.prompt.show(label, () => [label]);
  regions.whoami.show([page?.name, page?.room.code], () => (page ? whoami(page) : []));
  regions.account.show([page?.rejoin_code, page?.name], () => account(page));
}

/** @returns {HTMLElement} The screen of someone who is neither in a game nor at the menu. */
function doorway() {
  if (client.closed) return goodbye(client);
  if (client.prompt.ask === "teacher_key") return askKey(client);
  return signIn(client);
}

/**
 * @param {Page} page
 * @returns {Child[]}
 */
function whoami({ name, room }) {
  return [
    make("b", "", playerName(name)),
    room.code === "lobby" ? " in the lobby" : make("span", "", " in room ", code(room.code)),
  ];
}

/**
 * @param {Page | undefined} page
 * @returns {Child[]}
 */
function account(page) {
  const rejoinCode = page?.rejoin_code;
  const toggle = button("Transcript", () => showPane(part("dialogue").hidden), "quiet repeatable");
  const signOut = async () => {
    const detail = make(
      "span",
      "",
      "Every tab of this browser forgets you.",
      rejoinCode &&
        make("span", "", " To come back, you need your name and this code: ", code(rejoinCode)),
    );
    if (await confirm("Sign out?", detail, "Sign out")) client.signOut();
  };
  return [
    set(toggle, { "aria-expanded": !part("dialogue").hidden, "aria-controls": "dialogue" }),
    rejoinCode && button("My code", () => showCode(rejoinCode), "quiet"),
    page && button("Sign out", signOut, "quiet"),
  ];
}

/** @param {string} rejoinCode */
function showCode(rejoinCode) {
  const remember = rememberBox(client.identity.remembers, (isChecked) =>
    client.identity.setRemembered(isChecked),
  );
  const advice = make(
    "p",
    "aside",
    "Keep it to yourself: with your name, it signs you in on any device.",
  );
  dialog("Your rejoin code", [make("p", "rejoin-code", code(rejoinCode)), advice, remember]);
}

/** @param {boolean} isOpen */
function showPane(isOpen) {
  const toggle = document.querySelector("[aria-controls='dialogue']");
  const hadFocus = part("dialogue").contains(document.activeElement);
  part("dialogue").hidden = !isOpen;
  toggle?.setAttribute("aria-expanded", `${isOpen}`);
  paneSetting.save(isOpen);
  render();
  if (isOpen) input.focus();
  else if (hadFocus && toggle instanceof HTMLElement) toggle.focus();
}

part("form").addEventListener("submit", (event) => {
  event.preventDefault();
  if (client.type(input.value)) input.value = "";
  updateMask();
});

addEventListener("keydown", (event) => {
  const { key, ctrlKey, metaKey, altKey, target, isComposing } = event;
  const isOpen = !part("dialogue").hidden;
  if (key === "Escape" && isOpen && !isComposing) return showPane(false);
  const isInField = target instanceof HTMLInputElement || target instanceof HTMLSelectElement;
  if (ctrlKey || metaKey || altKey || isInField || !client.page) return;
  if (isOpen && /^\S$/u.test(key)) {
    // Typing anywhere types into the line, so that nobody has to find it first.
    input.focus();
  } else if (key === "/") {
    event.preventDefault();
    showPane(true);
  }
});

part("dialogue").hidden = paneSetting.read() !== true;
render();
