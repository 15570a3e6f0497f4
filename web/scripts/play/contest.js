// A match, as one player sees it: whom it waits for, and how the rivals are doing.

import { Clock } from "../shared/clock.js";
import { button } from "../shared/controls.js";
import { count, joinPresent, keyed, make, playerName, set, sized } from "../shared/dom.js";
import { describePlan, hostControls, pauseReason } from "../shared/match.js";
import { finalTable, ordinal, verdict } from "./finale.js";
import { resign } from "./forfeit.js";
import { avatar } from "./meet.js";

/** @import { MatchView, Page, Standing, WaitView } from "../../types/messages.js" */
/** @import { Child } from "../shared/dom.js" */
/** @import { Followed } from "../shared/messages.js" */
/** @import { Client } from "./client.js" */

const MAX_NAMED = 2;
/** @type {Record<string, string>} */
const OWN_WAITS = {
  your_turn: "Your turn",
  your_hiding: "Time to hide",
  your_move: "Move, or you are out in",
  your_return: "Go back, or you lose in",
};
/** @type {Record<string, string>} What follows the names of those who are waited for. */
const OTHERS_WAITS = { hiding: " to hide", entering: " to enter", finishing: " to finish" };
/** @type {Record<string, string>} */
const SEAT_STATES = {
  invited: "not in yet",
  away: "away",
  finished: "finished",
  missed: "missed it",
  out: "out",
  conceded: "gave up",
};

/** A match's two clocks. Each screen needs its own. */
export class Clocks {
  whole = new Clock();
  wait = new Clock();

  /** @param {Followed | null | undefined} match As a frame has just described it. */
  set(match) {
    this.whole.set(match?.seconds_left, !match?.paused);
    this.wait.set(match?.wait?.seconds_left, !match?.paused);
  }
}

/**
 * @param {WaitView} wait
 * @returns {Child[]}
 */
export function waitLabel({ kind, waiting_for: names, waiting_for_count: total }) {
  if (kind in OWN_WAITS) return [OWN_WAITS[kind]];
  if (kind === "turn") return [playerName(names[0] ?? ""), "’s turn"];
  if (kind === "absent") return [playerName(names[0] ?? ""), " is away, and loses in"];
  const named = names.slice(0, MAX_NAMED);
  const list = named.flatMap((name, index) => [index > 0 && ", ", playerName(name)]);
  const more = total > named.length && ` and ${total - named.length} more`;
  return ["Waiting for ", ...list, more, OTHERS_WAITS[kind]];
}

/**
 * @param {Page} page
 * @param {Followed} match It is running.
 * @param {Clocks} clocks
 * @returns {Child[]} Whom it waits for, and each clock with its label.
 */
export function timing(page, match, clocks) {
  const { wait } = match;
  /** @type {(key: string, look: string, ...words: Child[]) => HTMLElement} */
  const pill = (key, look, ...words) => keyed(make("p", `pill ${look}`, ...words), key);
  const reason = match === page.match && pauseReason(page);
  const whole =
    match.seconds_left !== null &&
    pill("whole", "", make("span", "", "Match ends in"), clocks.whole.element);
  if (match.paused) {
    const pills = make("div", "pills", pill("paused", "paused", "Paused"), whole);
    return [pills, reason && make("p", "reason", reason)];
  }
  const look = wait && wait.kind in OWN_WAITS ? "yours" : "";
  const waiting =
    wait && pill(wait.kind, look, make("span", "", ...waitLabel(wait)), clocks.wait.element);
  return [make("div", "pills", waiting, whole)];
}

/**
 * @param {Page} page
 * @returns {string} Such as "Tied 2nd of 30", or "" before anyone has scored.
 */
export function place({ match, number }) {
  if (!match?.running) return "";
  const { rows, players } = match.scoreboard;
  const own = rows.find((row) => row.number === number);
  if (!own || players < 2 || !rows[0]?.points) return "";
  return `${own.sharing > 1 ? "Tied " : ""}${ordinal(own.rank)} of ${players}`;
}

/**
 * @param {Client} client
 * @param {Page} page
 * @param {Followed} match
 * @param {Standing} rival
 * @returns {HTMLElement}
 */
function rivalRow(client, page, match, rival) {
  const { number, name, points, state } = rival;
  const done = rival.board_number - 1;
  const isOwn = number === page.number;
  const board = match.boards > 1 && `board ${done + 1}`;
  const moves = joinPresent([board, count(rival.board_moves, "move")], ", ");
  const inRoom = match === page.match ? page.match : undefined;
  const note = SEAT_STATES[state] ?? (inRoom?.is_hiding ? "in the match" : moves);
  const share = state === "finished" ? 1 : done / match.boards;
  const isOpen = ["present", "away"].includes(state);
  const canWatch =
    isOpen && (!inRoom || inRoom.closed) && !page.playing && page.watching?.name !== name;
  const watch = button("Watch", () => client.send(rival.computer ? "watch" : `watch #${number}`));
  const element = make(
    "li",
    isOwn ? "runner own" : "runner",
    avatar(name, rival.computer),
    make("b", "name", isOwn ? "You" : playerName(name)),
    // A new score is a new element, so that it pops.
    keyed(make("b", "score", `${points}`, make("span", "unseen", " points")), points),
    sized(make("span", "track"), { share }),
    make("small", "aside", note),
    canWatch && set(watch, { "aria-label": `Watch ${name}` }),
  );
  return keyed(element, number);
}

/**
 * @param {Client} client
 * @param {Page} page
 * @param {Followed} match
 * @returns {Child[]} The leaders of a running match, and the player.
 */
export function rivals(client, page, match) {
  if (!match.running) return [];
  const { rows, players, done } = match.scoreboard;
  const list = make("ol", "runners", ...rows.map((row) => rivalRow(client, page, match, row)));
  const crowd = `${count(players, "player")}, ${done} finished`;
  return [rows.length > 0 && list, players > rows.length && make("p", "crowd aside", crowd)];
}

/**
 * @param {Client} client
 * @param {Page} page
 * @param {MatchView} match
 * @returns {Child[]} What a player can do about it, wherever they are.
 */
export function matchButtons(client, page, match) {
  const back = page.way_back === "lobby" ? "Back to the lobby" : "Back to your room";
  const leave = match.is_challenge && button(back, () => client.send("leave"));
  if (!match.running) return [match.can_rematch && rematchButton(client, page), leave];
  const giveUp = match.is_challenge && button("Resign", () => resign(client, "Resign?"));
  return [...hostControls(client, page), match.closed ? leave : giveUp];
}

/**
 * @param {Client} client
 * @param {Page} page
 * @returns {HTMLElement}
 */
export function rematchButton(client, { name, offer, match }) {
  async function rematch() {
    const refusal = await client.request("rematch");
    // A challenge takes its players in by itself.
    if (!refusal && client.page?.invitation) client.send("play");
  }
  const element = button("Rematch", rematch, "primary");
  // It stays where it is, so that a second tap lands on no other button.
  element.disabled = offer?.kind === "rematch" || Boolean(match?.asking_for_rematch.includes(name));
  return element;
}

/**
 * @param {Client} client
 * @param {Page} page
 * @param {Clocks} clocks
 * @returns {Child[]} The menu's card for the match that matters most to the player.
 */
export function matchCard(client, page, clocks) {
  const { match, invitation, room } = page;
  const enter = invitation && button("Enter the match", () => client.send("play"), "primary");
  if (invitation && invitation.id !== match?.id) {
    return [
      make("h2", "", "A match is on in the lobby"),
      make("p", "aside", describePlan(page, invitation)),
      make("div", "actions", enter),
    ];
  }
  if (!match || (!match.running && !match.seat && !room.hosting)) return [];
  if (client.reveal.isAwaited) return [verdict(client, page, match)];
  const plan = make("p", "aside", describePlan(page, match));
  const buttons = [
    ...matchButtons(client, page, match),
    button("Standings", () => client.send("standings")),
  ];
  if (!match.running) {
    const debrief = button("How it went", () =>
      client.send(room.hosting ? "debrief" : `debrief ${match.id}`),
    );
    const actions = make("div", "actions", ...buttons, debrief);
    return [
      verdict(client, page, match),
      make("div", "details", plan, finalTable(client, page, match), actions),
    ];
  }
  const watch = match.closed && button("Watch the match", () => client.send("watch"), "primary");
  const state = make(
    "div",
    "state",
    make("h2", "", match.paused ? "The match is paused" : "A match is on"),
    plan,
    match.closed && make("p", "closed", match.closed),
    make("div", "status", ...timing(page, match, clocks)),
    make("div", "actions", enter, watch, ...buttons),
  );
  return [state, make("div", "details", ...rivals(client, page, match))];
}
