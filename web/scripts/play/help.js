// Help for someone who taps. A game's rules come from the server, and the rest is about this page.

import { button, dialog } from "../shared/controls.js";
import { make } from "../shared/dom.js";

/** @import { Message } from "../shared/messages.js" */
/** @import { Client } from "./client.js" */

const AT_THE_MENU = {
  "Play alone": "Choose a game. Afterwards, Replay explains each of your moves.",
  "Play someone": "Choose a game and a mode, and then the computer, anyone, or a name.",
  "Play in a group": "One of you makes a room and starts its matches. The others join by its code.",
  "The daily path": "One Treasure Hunt a day, the same for everyone, and you get one try.",
  Race: "Everyone plays boards of their own, at their own pace. Speed never scores.",
  "Take turns": "You share one board, and move one after another. Your Hurkle hints are your own.",
  "Hide and swap": "Everyone hides a board, and then plays somebody else's.",
  "Coming back": "Your name and My code, at the top, sign you in on any device.",
};
const KEYBOARD =
  "With a keyboard, the arrow keys and Enter make a move. / opens Transcript, and Esc closes it.";

/** @type {(() => void) | undefined} */
let close;

/**
 * @param {Client} client
 * @param {Message} help
 */
export function showHelp(client, { statement }) {
  close?.();
  const keyboard = make("p", "aside", KEYBOARD);
  if (statement) {
    close = dialog("How to play", [make("p", "help", statement), keyboard]);
    return;
  }
  const topics = Object.entries(AT_THE_MENU).flatMap(([topic, text]) => [
    make("dt", "", topic),
    make("dd", "", text),
  ]);
  const games = (client.page?.games ?? []).map(({ id, title }) =>
    button(`How to play ${title}`, () => client.send(`help ${id}`)),
  );
  close = dialog("Help", [make("div", "form", ...games), make("dl", "help", ...topics), keyboard]);
}
