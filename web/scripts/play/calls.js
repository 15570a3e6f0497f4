// Whatever calls a player somewhere else: a turn, a match or an invitation.

import { Clock } from "../shared/clock.js";
import { button } from "../shared/controls.js";
import { joinPresent, keyed, make, playerName } from "../shared/dom.js";
import { describePlan } from "../shared/match.js";
import { rematchButton, waitLabel } from "./contest.js";
import { goElsewhere } from "./forfeit.js";

/** @import { Announcement, InvitationView, Page, WaitView } from "../../types/messages.js" */
/** @import { Child } from "../shared/dom.js" */
/** @import { Client } from "./client.js" */

/** The time left to whoever a challenge that is not on screen is waiting for. */
export const absenceClock = new Clock();

/** @type {Record<string, string>} What follows the name of whoever sent an invitation. */
const ASKS = {
  challenge: " challenges you!",
  rematch: " wants a rematch!",
  room: " invites you to a room.",
};

/**
 * @param {string} key
 * @param {Child[]} headline
 * @param {Child} detail
 * @param {...Child} buttons
 * @returns {HTMLElement}
 */
function call(key, headline, detail, ...buttons) {
  const words = make("p", "", make("b", "", ...headline), detail && make("small", "", detail));
  return keyed(make("div", "call", words, ...buttons), key);
}

/**
 * @param {Client} client
 * @param {InvitationView} invitation
 * @returns {HTMLElement}
 */
function received(client, { number, name, kind, plan }) {
  return call(
    `from ${number} ${kind} ${plan}`,
    [playerName(name ?? ""), ASKS[kind]],
    plan,
    button("Accept", () => goElsewhere(client, `accept #${number}`), "primary"),
    button("Decline", () => client.send(`decline #${number}`)),
  );
}

/**
 * @param {HTMLElement} element A call.
 * @returns {HTMLElement} The same, for one that needs no answer.
 */
function patient(element) {
  element.classList.add("patient");
  return element;
}

/**
 * @param {Client} client
 * @param {InvitationView} invitation
 * @returns {HTMLElement}
 */
function sent(client, { name, is_busy: isBusy, plan }) {
  const next = isBusy ? " to finish a game…" : " to answer…";
  const headline = name ? ["Waiting for ", playerName(name), next] : ["Finding a rival…"];
  const cancel = button("Cancel", () => client.send("cancel"));
  return patient(call("sent", headline, plan ?? "An invitation to this room", cancel));
}

/**
 * @param {Client} client
 * @param {Page} page
 * @returns {Child} A request to play the room's match again, for its host or for whoever made it.
 */
function rematchRequest(client, page) {
  const { match, room, name } = page;
  const [first, ...others] = match?.asking_for_rematch ?? [];
  if (!match || !first) return undefined;
  if (!room.hosting) {
    if (!match.asking_for_rematch.includes(name)) return undefined;
    const cancel = button("Cancel", () => client.send("cancel"));
    return patient(call("asked", ["You have asked for a rematch…"], "The host decides", cancel));
  }
  const request = `${match.id} ${match.asking_for_rematch}`;
  if (request === client.notes.kept.declinedRematch) return undefined;
  function decline() {
    client.notes.update({ declinedRematch: request });
    client.redraw();
  }
  const also = others.length > 0 && `So would ${joinPresent(others, ", ")}`;
  const headline = [playerName(first), " would like a rematch!"];
  return call("rematch", headline, also, rematchButton(client, page), button("Not now", decline));
}

/**
 * @param {Page} page
 * @returns {WaitView | null | undefined} What a challenge waits for, if no other part shows that.
 */
function unseenWait({ other_challenge: other, match, watching, playing }) {
  if (other) return watching ? undefined : other.wait;
  const isElsewhere = match?.is_challenge && playing && !match.entered;
  return isElsewhere ? match.wait : undefined;
}

/**
 * @param {Client} client
 * @param {Announcement} plan Of a match in another room.
 */
async function goToMatch(client, { room }) {
  const hasArrived = await goElsewhere(client, room === "lobby" ? "leave" : `join ${room}`);
  if (hasArrived) client.send("play");
}

/**
 * @param {Client} client
 * @param {Page} page
 * @param {boolean} isAtMenu Its card offers a match that has begun.
 * @returns {Child[]} All that is waiting for the player, somewhere other than where they are.
 */
export function calls(client, page, isAtMenu) {
  const { match, invitation, other_match: other, people } = page;
  const wait = unseenWait(page);
  /** @type {Child[]} */
  const found = [];
  /** @type {(label: string) => HTMLElement} */
  const enter = (label) => button(label, () => client.send("play"), "primary");
  if (invitation && match?.wait?.kind === "your_turn" && !match.paused) {
    const plan = describePlan(page, invitation);
    found.push(call("turn", ["It is your turn!"], plan, enter("Take your turn")));
  } else if (invitation && wait?.kind === "your_return") {
    const headline = [...waitLabel(wait), " ", absenceClock.element];
    found.push(call("return", headline, describePlan(page, invitation), enter("Go back")));
  } else if (invitation && !isAtMenu) {
    const plan = describePlan(page, invitation);
    found.push(call("match", ["A match is on"], plan, enter("Enter the match")));
  }
  if (wait && !invitation) {
    const headline = [...waitLabel(wait), " ", absenceClock.element];
    found.push(patient(call("waiting", headline, "You have played all your boards")));
  }
  if (other) {
    const headline =
      other.room === "lobby" ? "The teacher has started a match" : "Your match is in another room";
    const go = button("Go there", () => goToMatch(client, other), "primary");
    found.push(call("other", [headline], describePlan(page, other), go));
  }
  for (const each of people?.received ?? []) found.push(received(client, each));
  return [...found, rematchRequest(client, page), page.offer && sent(client, page.offer)];
}

/**
 * @param {Page | undefined} page
 * @returns {string} It calls a player back from another tab.
 */
export function tabTitle(page) {
  if (page?.match?.wait?.kind === "your_turn") return "Your turn! · hurklehall";
  if (page?.match?.wait?.kind === "your_return") return "Come back! · hurklehall";
  if (page?.people?.received.length) return "You are invited! · hurklehall";
  return "hurklehall";
}
