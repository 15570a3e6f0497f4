// The room's chat, in a dialog.

import { button, dialog, field, form } from "../shared/controls.js";
import { Region, make, playerName, set } from "../shared/dom.js";
import { maskChat } from "./secrets.js";

/** @import { Child } from "../shared/dom.js" */
/** @import { Client } from "./client.js" */

/** A reader who has scrolled up further than this is left where they are. */
const NEAR_END_PIXELS = 40;

const log = set(make("div", "chat"), { role: "log", "aria-label": "Messages", tabindex: 0 });
const region = new Region(log);
/** It keeps its text while the dialog is closed, since a match that begins closes that. */
const message = field("Message", "message", { required: "", maxlength: 400, "data-focus": "" });
const input = /** @type {HTMLInputElement} */ (message.querySelector("input"));
maskChat(message);

/**
 * Call it before the buttons are drawn, since an open chat counts as read.
 * @param {Client} client
 */
export function updateChat(client) {
  if (!client.page) input.value = "";
  if (log.isConnected && client.notes.kept.unread > 0) client.notes.update({ unread: 0 });
  const { chat } = client.notes.kept;
  const isAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < NEAR_END_PIXELS;
  // No name holds a bracket, and the teacher's words have a colour that no text can give itself.
  region.show(chat, () =>
    chat.map(({ player, text, teacher }) =>
      make(
        "p",
        teacher ? "teacher" : "",
        make("b", "", teacher ? "[Teacher]" : playerName(player)),
        " ",
        make("bdi", "", text),
      ),
    ),
  );
  if (isAtEnd) log.scrollTop = log.scrollHeight;
}

/**
 * @param {Client} client
 * @returns {Child} The button that opens the chat, marked with how much of it is unread.
 */
export function chatButton(client) {
  const { unread } = client.notes.kept;
  if (!client.page?.can_chat && unread === 0) return undefined;
  const element = button("Chat", () => openChat(client));
  if (unread === 0) return element;
  return set(element, { "data-unread": unread, "aria-label": `Chat, ${unread} unread` });
}

/** @param {Client} client */
function openChat(client) {
  const problem = set(make("p", "problem"), { role: "alert" });
  async function say() {
    const text = input.value;
    input.value = "";
    const refusal = await client.request(`say ${text}`);
    problem.textContent = refusal;
    if (refusal) input.value = `${text} ${input.value}`.trim();
  }
  dialog("Chat", [log, form("Say", say, message), problem]);
  client.redraw();
  log.scrollTop = log.scrollHeight;
}
