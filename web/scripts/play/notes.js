// What a tab remembers over a reload, and the server does not. It is only ever for one player.

import { stored } from "../shared/dom.js";

/** @import { Page, Said } from "../../types/messages.js" */
/** @import { Draft } from "./layout.js" */

const MAX_CHAT = 50;

const inTab = stored("sessionStorage", "notes");
const BLANK = {
  number: 0,
  name: "",
  room: "",
  /** @type {Said[]} What has been said in that room. */
  chat: [],
  /** How many of those the player has not read. */
  unread: 0,
  /** The teacher's latest words, until the player has read them. */
  announcement: "",
  /** The line that would start another solo game like the latest. */
  again: "",
  /** The key of the latest result that the player has moved on from. */
  seenResult: "",
  /** The request for a rematch that the player, as host, has put away. */
  declinedRematch: "",
  /** The latest match whose win has had its confetti. */
  celebrated: 0,
  /** @type {{match: number, at: number | null} | null} When a match's result may be shown. */
  reveal: null,
  /** @type {Draft | null} What has been entered in a set-up, and not yet sent. */
  draft: null,
};

export class Notes {
  /** @type {Readonly<typeof BLANK>} */
  kept = BLANK;

  /**
   * Takes up the notes of the page's player, and drops anyone else's.
   * @param {Page} page
   */
  follow({ number, name, room, again }) {
    if (number !== this.kept.number) {
      // Another database may have given the number to someone else, so the name must match too.
      const saved = inTab.read();
      const isTheirs = saved?.number === number && saved.name === name;
      this.kept = isTheirs ? { ...BLANK, ...saved } : BLANK;
    }
    if (name !== this.kept.name) this.update({ number, name });
    if (again && again !== this.kept.again) this.update({ again });
    if (room.code !== this.kept.room) this.update({ room: room.code, chat: [], unread: 0 });
  }

  /** @param {Partial<typeof BLANK>} changes */
  update(changes) {
    this.kept = { ...this.kept, ...changes };
    inTab.save(this.kept);
  }

  /** @param {Said} said */
  addToChat(said) {
    const chat = [...this.kept.chat, said].slice(-MAX_CHAT);
    // The teacher's words are shown over the page until they are read.
    const isUnread = !said.teacher && said.player !== this.kept.name;
    this.update({ chat, unread: Math.min(this.kept.unread + Number(isUnread), MAX_CHAT) });
  }

  clear() {
    this.kept = BLANK;
    inTab.save(null);
  }
}
