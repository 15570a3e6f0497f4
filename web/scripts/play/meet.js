// The ways to meet: who is here, and challenges.

import { button, choice, field, form } from "../shared/controls.js";
import { hueOf, keyed, lasting, make, playerName, set } from "../shared/dom.js";
import { MODES } from "../shared/match.js";
import { goElsewhere } from "./forfeit.js";

/** @import { GameChoices, Page, People, Person } from "../../types/messages.js" */
/** @import { Child } from "../shared/dom.js" */
/** @import { Client } from "./client.js" */
/** @import { Seating } from "./seating.js" */

/** @type {Record<string, string>} */
const DOING = {
  menu: "Ready to play",
  solo: "Playing alone",
  match: "In a match",
  watching: "Watching a match",
};

/** It holds the game and the mode of the next challenge, for as long as the page is open. */
const picker = lasting(make("div", "form picker"));

/**
 * @param {string} name
 * @param {boolean} [isComputer]
 * @returns {HTMLElement} A picture that is the same for a player wherever they appear.
 */
export function avatar(name, isComputer = false) {
  const [initial] = name;
  const element = isComputer
    ? make("span", "avatar computer")
    : make("span", `avatar ${hueOf(name)}`, initial?.toUpperCase());
  return set(element, { "aria-hidden": true, translate: "no" });
}

/**
 * @param {Page} page
 * @returns {HTMLElement} Who is in the player's room.
 */
export function members({ people, room }) {
  const here = people?.here ?? [];
  const chips = here.map((person) => {
    const role = person.name === room.host && make("small", "", "host");
    return keyed(make("li", "", avatar(person.name), playerName(person.name), role), person.number);
  });
  const more = room.players > here.length && make("li", "", `${room.players - here.length} more`);
  return set(make("ul", "members", ...chips, more), { "aria-label": "In this room", tabindex: 0 });
}

/** @param {GameChoices[]} games */
function fillPicker(games) {
  const playable = games.filter((game) => game.modes.length > 0);
  const modes = Object.entries(MODES).filter(([mode]) =>
    playable.some((game) => game.modes.some((offered) => offered === mode)),
  );
  /** @type {[string, string][]} */
  const titles = playable.map(({ id, title }) => [id, title]);
  picker.append(choice("Game", "challenge-game", titles));
  picker.append(choice("Mode", "challenge-mode", modes));
  // A challenge is played in turns, unless another mode is asked for.
  picker.querySelector("[value='turns']")?.setAttribute("selected", "");
}

/**
 * @param {Client} client
 * @param {string} whom
 */
function challenge(client, whom) {
  const plan = [...picker.querySelectorAll("select")].map(({ value }) => value);
  return goElsewhere(client, `challenge ${whom} ${plan.join(" ")}`);
}

/**
 * @param {HTMLElement} picture
 * @param {Child} name
 * @param {string} note
 * @param {...Child} buttons
 * @returns {HTMLElement}
 */
function row(picture, name, note, ...buttons) {
  const words = make("p", "", make("b", "", name), make("small", "aside", note));
  return make("li", "", picture, words, ...buttons);
}

/**
 * @param {Client} client
 * @param {Page} page
 * @param {People} people
 * @param {Person} person
 * @returns {HTMLElement}
 */
function personRow(client, page, people, person) {
  const { number, name } = person;
  const canAsk = !people.closed && person.is_free;
  const isGuest = page.room.code !== "lobby" && people.elsewhere.includes(person);
  /** @type {(label: string, action: () => void) => HTMLElement} */
  const ask = (label, action) => set(button(label, action), { "aria-label": `${label} ${name}` });
  const element = row(
    avatar(person.name),
    playerName(name),
    person.teacher ? "The teacher" : (DOING[person.doing] ?? ""),
    person.can_watch && ask("Watch", () => client.send(`watch #${number}`)),
    canAsk && isGuest && !person.can_watch && ask("Invite", () => client.send(`invite #${number}`)),
    canAsk && !page.teacher && ask("Challenge", () => challenge(client, `#${number}`)),
  );
  return keyed(element, number);
}

/**
 * @param {Person} person
 * @returns {HTMLElement} The row of someone who has left the list.
 */
function emptyRow({ number, name }) {
  const element = row(avatar(name), playerName(name), "Not here now");
  return keyed(set(element, { class: "gone" }), number);
}

/**
 * @param {Client} client
 * @param {Page} page
 * @param {Seating} seating
 * @returns {Child[]}
 */
export function rivalsCard(client, page, seating) {
  const { people } = page;
  if (!people) return [];
  if (!picker.hasChildNodes()) fillPicker(page.games);
  const canChallenge = !people.closed && !page.teacher;
  const computer = row(
    avatar("", true),
    "The computer",
    "Always ready",
    button("Easy", () => challenge(client, "computer easy"), "primary"),
    button("Hard", () => challenge(client, "computer hard"), "primary"),
  );
  const anyone = row(
    avatar("?"),
    "Anyone",
    "The next to ask",
    button("Find a rival", () => challenge(client, "anyone")),
  );
  const listed = [...people.here, ...people.elsewhere];
  const others = listed.filter(({ number }) => number !== page.number);
  const rows = seating
    .arrange(others)
    .map(({ person, leftAt }) =>
      leftAt === undefined ? personRow(client, page, people, person) : emptyRow(person),
    );
  const byName = form(
    "Challenge",
    ({ rival = "" }) => challenge(client, rival),
    field(`One of ${people.connected - listed.length} more, by name`, "rival", { required: "" }),
  );
  return [
    make("h2", "", "Play someone"),
    people.can_play_computer && picker,
    people.can_play_computer && make("ul", "people", computer, canChallenge && anyone),
    people.closed && make("p", "aside", people.closed),
    make("h3", "", "Who is here"),
    rows.length > 0
      ? set(make("ul", "present people", ...rows), { tabindex: 0, "aria-label": "Who is here" })
      : make("p", "aside", "Nobody else yet. Names appear here as people arrive."),
    canChallenge && people.connected > listed.length && byName,
  ];
}
