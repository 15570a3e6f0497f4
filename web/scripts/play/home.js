// The menu: the match, homework, the games, the room and the player's results.

import { button, dialog, field, form } from "../shared/controls.js";
import { Region, code, count, joinPresent, keyed, make, part, set } from "../shared/dom.js";
import { sizeFields, sizeWord, startForm, titleOf } from "../shared/match.js";
import { formatDate } from "../shared/tables.js";
import { chatButton } from "./chat.js";
import { Clocks, matchCard } from "./contest.js";
import { goElsewhere } from "./forfeit.js";
import { members, rivalsCard } from "./meet.js";
import { Seating } from "./seating.js";

/** @import { GameChoices, Page, SetAside } from "../../types/messages.js" */
/** @import { Child } from "../shared/dom.js" */
/** @import { Client } from "./client.js" */

/** @type {Record<string, string>} The server's own lines on these games say what to type. */
const BLURBS = {
  hurkle: "It is hiding somewhere on the grid. Each miss points the way.",
  treasure: "Dig for gems, and dodge the bombs.",
};

const DAILY = {
  new: { label: "Play today's path", note: "The same for everyone, and you get one try." },
  open: { label: "Go on with today's", note: "Your try is kept until the day ends." },
  done: { label: "Today's table", note: "You have played it. There is a new one tomorrow." },
};

/** @type {(id: string) => Region} */
const region = (id) => new Region(part(id));

export class Home {
  clocks = new Clocks();
  #element = part("home");
  #stage = part("stage");
  /** The room and the match when it was last shown. */
  #place = "";
  #seating = new Seating();
  #match = region("match");
  #homework = region("homework");
  #games = region("games");
  #daily = region("daily");
  #rivals = region("rivals");
  #room = region("room");
  #hosting = region("hosting");
  #records = region("records");

  /**
   * @param {Client} client
   * @param {Page | undefined} page Without it, the menu is taken off the page.
   */
  show(client, page) {
    if (!page) {
      this.#seating = new Seating();
      return this.#element.remove();
    }
    const { match, invitation, room, games } = page;
    if (!this.#element.isConnected) this.#stage.append(this.#element);
    this.#element.classList.toggle("in-room", room.code !== "lobby" && !match?.is_challenge);
    // What is new is at the top.
    const place = `${room.code} ${invitation?.id ?? match?.id} ${match?.running}`;
    if (place !== this.#place) this.#stage.scrollTop = 0;
    this.#place = place;
    const canStart = room.hosting && !match?.running;
    this.#match.show([page, client.reveal.isAwaited], () => matchCard(client, page, this.clocks));
    this.#homework.show([page.homework, page.set_aside], () => homework(client, page));
    const setAside = page.set_aside.filter((game) => game.homework_id === null);
    this.#games.show([games, setAside], () =>
      games.map((game) => gameCard(client, game, setAside)),
    );
    this.#daily.show(page.daily, () => dailyCard(client, page));
    this.#rivals.show(page, () => rivalsCard(client, page, this.#seating));
    this.#room.show([page, client.notes.kept.unread], () => roomCard(client, page));
    this.#hosting.show(canStart && games, () => (canStart ? startForm(client, games) : []));
    this.#records.show(null, () => records(client));
  }
}

/**
 * @param {Client} client
 * @param {Page} page
 * @returns {Child[]}
 */
function homework(client, page) {
  const rows = page.homework.map(({ id, game, size, boards, done, due }) => {
    const isOpen = done < boards;
    const isBegun = done > 0 || page.set_aside.some((game) => game.homework_id === id);
    const task = joinPresent([titleOf(page, game), size], " ");
    const label = `${task}: ${done} of ${count(boards, "board")}`;
    const about = make(
      "p",
      "",
      make("b", "", label),
      make("br", ""),
      make("span", "aside", `Due ${formatDate(due)}`),
    );
    const play = button(
      isBegun ? "Go on" : "Begin",
      () => client.send(`homework ${id}`),
      "primary",
    );
    return make(
      "div",
      "actions spread",
      about,
      isOpen ? keyed(play, `homework ${id}`) : make("b", "", "Done"),
    );
  });
  return rows.length > 0 ? [make("h2", "", "Homework"), ...rows] : [];
}

/**
 * @param {Client} client
 * @param {GameChoices} game
 * @param {SetAside[]} setAside
 * @returns {HTMLElement}
 */
function gameCard(client, { id, title, solo, size }, setAside) {
  const ways = solo.map(([line], index) => {
    const verb = setAside.some((game) => game.line === line) ? "Go on with" : "Play";
    const isUsual = index === 0;
    const label = `${verb} ${isUsual ? title : "the full game"}`;
    return button(label, () => client.send(line), isUsual ? "primary" : "");
  });
  for (const { line, game, size: otherSize } of setAside) {
    const isOffered = solo.some(([usual]) => usual === line);
    if (game === id && otherSize && !isOffered) {
      ways.push(button(`Go on with ${otherSize}`, () => client.send(line)));
    }
  }
  const chooseSize = () => {
    /** @type {(word: string) => void} */
    const play = (word) => {
      close();
      client.send(`${id} ${word}`.trim());
    };
    const usual = ["5x5", "20x20", "100x100", "1000x1000", "1000000x1000000"].map((word) =>
      button(word.replace("x", " × "), () => play(word)),
    );
    const close = dialog("Choose a size", [
      make("div", "form", ...usual),
      form("Play", (values) => play(sizeWord(values, size)), sizeFields(size ?? "")),
    ]);
  };
  const heading = make(
    "h2",
    "",
    set(make("span", `emblem emblem-${id}`), { "aria-hidden": true }),
    title,
  );
  return make(
    "section",
    "card",
    heading,
    make("p", "aside", BLURBS[id] ?? solo[0]?.[1] ?? "It is played in matches"),
    make("div", "actions", ...ways, size && button("Other sizes", chooseSize)),
  );
}

/**
 * @param {Client} client
 * @param {Page} page
 * @returns {Child[]}
 */
function dailyCard(client, { daily }) {
  if (!daily) return [];
  const { label, note } = DAILY[daily];
  const play = button(label, () => client.send("daily"), daily === "done" ? "" : "primary");
  return [make("div", "", make("h2", "", "The daily path"), make("p", "aside", note)), play];
}

/**
 * @param {Client} client
 * @param {Page} page
 * @returns {Child[]}
 */
function roomCard(client, page) {
  const { room, match } = page;
  const chat = chatButton(client);
  if (room.code === "lobby") {
    const join = form(
      "Join",
      (values) => goElsewhere(client, `join ${values.room}`),
      field("Room code", "room", { required: "", maxlength: 8, autocapitalize: "characters" }),
    );
    const create = button("Make a room", () => client.send("create"));
    return [make("h2", "", "Play in a group"), join, make("div", "actions", create, chat)];
  }
  // Leaving would give the challenge up, and the match's own card asks about that.
  const isInChallenge = match?.is_challenge && page.invitation?.id === match.id;
  const leave = !isInChallenge && button("Leave the room", () => client.send("leave"));
  return [
    make("h2", "", "Room ", code(room.code)),
    make("p", "aside", "Friends join with this code."),
    members(page),
    make("div", "actions", chat, leave),
  ];
}

/**
 * @param {Client} client
 * @returns {Child[]}
 */
function records(client) {
  const lines = {
    History: "history",
    Rivals: "rivals",
    Scores: "scores",
    "Past matches": "matches",
    Homework: "homework",
    Help: "help",
  };
  return [
    make("h2", "", "Your results"),
    make(
      "div",
      "actions",
      ...Object.entries(lines).map(([label, line]) => button(label, () => client.send(line))),
    ),
  ];
}
