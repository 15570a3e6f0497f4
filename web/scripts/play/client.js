// The play page's side of the dialogue: it sends lines, and keeps what the server last said.

import { Connection } from "../shared/connection.js";
import { joinPresent, last } from "../shared/dom.js";
import { readFrame } from "../shared/messages.js";
import { Identity } from "./identity.js";
import { Lines } from "./lines.js";
import { Notes } from "./notes.js";
import { Reveal } from "./reveal.js";

/** @import { Page, Prompt } from "../../types/messages.js" */
/** @import { Data, Message, Result } from "../shared/messages.js" */
/** @import { Click, Sent } from "./lines.js" */
/**
 * @typedef {object} Listener
 * @property {(messages: Message[], sent: Sent | undefined) => void} onFrame `sent` is the player's
 *   line that it answers.
 * @property {() => void} onChange
 */

/** News of an event goes after this long, since it may have stopped being true. */
const NEWS_MS = 8000;
/** The page's state shows these, or they only say what to type. */
const QUIET_EVENTS = [
  "absent",
  "advice",
  "caption",
  "finished",
  "hidden",
  "hide",
  "hide_warning",
  "invited",
  "match_running",
  "name_taken",
  "order",
  "paused",
  "placed",
  "rematch",
  "resumed",
  "seat_warning",
  "seek",
  "time_warning",
  "turn_warning",
  "waiting",
  "watching",
  "your_turn",
];
/** @type {Record<string, string>} In place of the server's advice, which is on what to type. */
const ADVICE = {
  ambiguous: "Give the whole name.",
  no_such_room: "Ask its host for the code, or make a room of your own.",
  no_such_player: "Check the name, or choose someone else.",
  player_count: "Choose another mode, or invite someone.",
};
const NOT_SENT = "That was not sent, because you were offline.";
const LOST = "The connection dropped before your last tap was answered. Try it again.";
/** @type {Prompt} */
const NO_PROMPT = { type: "prompt", reply: false, ask: "", text: "" };

/**
 * The server takes the key after `teacher`, or as the answer to its own question.
 * @param {Sent} sent A line that made this player the teacher.
 * @returns {string}
 */
function keyIn({ line, prompt }) {
  if (prompt.ask === "teacher_key") return line;
  const firstWord = /^\/?\s*\S+\s+/;
  return line.trim().replace(firstWord, "");
}

/**
 * @param {Page | undefined} page
 * @returns {string} What is the same for as long as a player is at one board, or at the menu.
 */
export function boardKey(page) {
  const inMatch = page?.match?.entered && [page.match.id, page.match.seat?.board_number];
  const layer = page?.board && "layer" in page.board && page.board.layer;
  return JSON.stringify([page?.playing, inMatch, page?.board?.type, layer]);
}

/**
 * @param {Page} page
 * @returns {string} What a click would have changed, had it arrived.
 */
function situation(page) {
  const { board, room, match, watching, offer } = page;
  const others = [match?.id, match?.running, match?.paused, watching?.name, offer?.plan];
  return JSON.stringify([boardKey(page), board, room.code, others]);
}

/**
 * @param {Data} data
 * @param {Page | undefined} page
 * @returns {boolean} Whether it is the final standings of a match that the page does not show.
 */
export function isEndOfOtherMatch(data, page) {
  const shown = [page?.match?.id, page?.watching && page.other_challenge?.id];
  return data.type === "standings" && data.final && !shown.includes(data.match_id);
}

export class Client {
  identity = new Identity();
  notes = new Notes();
  lines = new Lines();
  reveal = new Reveal(this.notes, () => this.redraw());
  /** @type {Page | undefined} It is kept while offline, so that the board stays in view. */
  page;
  prompt = NO_PROMPT;
  /** @type {Result | undefined} The board that has just ended, until the player moves on. */
  result;
  /** @type {Result | undefined} In a match, the board before this one, until the next move. */
  lastBoard;
  /** When the player last clicked, if that was a move. */
  movedAt = -Infinity;
  /** The text of the latest question, which is kept while offline. */
  question = "";
  news = { text: "", isProblem: false };
  /** The server's warning, for as long as something of the player's is not saved. */
  unsaved = "";
  /** Why there is no connection, if there is none. */
  offline = "";
  /**
   * @type {string | undefined} The reason of a goodbye after which the page does not come back by
   *   itself.
   */
  closed;
  farewell = "";
  /**
   * @type {{page: Page, question: string, unanswered: Sent | undefined, hadUnsentClick: boolean}
   *   | undefined} How things stood when the connection went.
   */
  #interrupted;
  /** @type {number | undefined} */
  #newsTimer;
  #listener;
  #connection;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    this.identity.readLink();
    // A reload drops all that is on screen of the player before.
    addEventListener("hashchange", () => {
      if (this.identity.readLink()) location.reload();
    });
    this.#connection = new Connection(
      "ws",
      (frame) => this.#receive(frame),
      (why) => this.#lose(why),
    );
  }

  /**
   * Sends what a control stands for, once all before it is answered.
   * @param {...string} lines
   * @returns {boolean} Whether they were taken.
   */
  send(...lines) {
    return this.#click({ lines, scene: this.#scene() });
  }

  /**
   * As `send`, for what answers the board's question.
   * @param {...string} lines
   */
  move(...lines) {
    if (this.prompt.ask !== "wait") this.#click({ lines, scene: this.#scene(), isMove: true });
  }

  /**
   * As `send`, for a control that acts on the answer.
   * @param {string} line
   * @returns {Promise<string>} Why it was refused, or "" if it was not.
   */
  request(line) {
    return new Promise((onAnswer) => {
      const wasTaken = this.#click({ lines: [line], scene: this.#scene(), onAnswer });
      if (!wasTaken) onAnswer(this.prompt.ask ? "That is already on its way." : NOT_SENT);
    });
  }

  /**
   * Sends a typed line at once.
   * @param {string} line
   * @returns {boolean} Whether it was sent.
   */
  type(line) {
    const wasSent = this.#transmit({ line, prompt: this.prompt, isTyped: true });
    this.#listener.onChange();
    return wasSent;
  }

  reconnect() {
    this.closed = undefined;
    this.lines.clear();
    this.#connection.open();
  }

  signOut() {
    this.#connection.send("quit");
    this.notes.clear();
    this.identity.signOut();
  }

  redraw() {
    this.#listener.onChange();
  }

  dismissResult() {
    this.#putResultAway();
    if (!this.news.isProblem) this.#tell("");
    this.#listener.onChange();
  }

  dismissAnnouncement() {
    this.notes.update({ announcement: "" });
    this.#listener.onChange();
  }

  /** @returns {string} */
  #scene() {
    return this.page ? boardKey(this.page) : this.prompt.ask;
  }

  /**
   * @param {Click} click
   * @returns {boolean} Whether it was taken.
   */
  #click(click) {
    if (this.offline && !click.onAnswer) {
      this.#tell(NOT_SENT, true);
      this.#listener.onChange();
    }
    if (!this.prompt.ask || !this.lines.add(click)) return false;
    this.movedAt = click.isMove ? performance.now() : -Infinity;
    if (click.isMove) this.lastBoard = undefined;
    this.#tell("");
    this.#sendNextClick();
    this.#listener.onChange();
    return true;
  }

  #sendNextClick() {
    const click = this.lines.next(this.#scene(), this.prompt.ask !== "wait");
    if (!click) return;
    const { lines, isMove, onAnswer } = click;
    for (const line of lines) {
      const wasSent = this.#transmit({
        line,
        prompt: this.prompt,
        isTyped: false,
        isMove,
        onAnswer,
      });
      if (!wasSent) return onAnswer?.(NOT_SENT);
    }
  }

  /**
   * @param {Sent} sent
   * @returns {boolean} Whether it could be sent.
   */
  #transmit(sent) {
    if (!this.prompt.ask || this.lines.isFull || !this.#connection.send(sent.line)) return false;
    this.identity.standBack();
    this.lines.sent.push(sent);
    if (sent.isTyped) this.#tell("");
    return true;
  }

  /** @param {string} frame One message on each line. */
  #receive(frame) {
    const messages = readFrame(frame);
    const end = last(messages)?.data;
    const prompt = end?.type === "prompt" ? end : undefined;
    const sent = prompt?.reply ? this.lines.sent.shift() : undefined;
    const before = this.page;
    const becameTeacher = messages.some(
      ({ data }) => data.type === "notice" && data.event === "teacher",
    );
    if (sent && becameTeacher) this.identity.key = keyIn(sent);
    // The state comes first, since it says whose the rest is.
    const page = messages.map(({ data }) => data).find((data) => data.type === "page");
    if (page) this.#takePage(page);
    for (const message of messages) this.#take(message, sent);

    if (prompt) {
      const answer = this.identity.answer(prompt.ask);
      if (answer !== undefined) {
        this.prompt = NO_PROMPT;
        this.#connection.send(answer);
        return;
      }
      this.offline = "";
      if (page) this.#follow(page, before);
      else this.#forgetPage();
      const refusal = messages.find(({ data }) => data.type === "error");
      sent?.onAnswer?.(refusal?.statement ?? "");
      this.#sendNextClick();
    }
    this.#listener.onFrame(messages, sent);
    this.#listener.onChange();
  }

  #forgetPage() {
    this.page = undefined;
    this.result = undefined;
    this.lastBoard = undefined;
    this.#interrupted = undefined;
    this.notes.clear();
  }

  /** @param {Page} page */
  #takePage(page) {
    if (page.teacher) this.identity.becomeTeacher();
    else if (page.rejoin_code) this.identity.keep({ name: page.name, code: page.rejoin_code });
    const before = this.page;
    const hasMoved = before && page.room.code !== before.room.code;
    const hasNewMatch = before && page.match?.id !== before.match?.id && page.invitation;
    const showsMatch = before?.last_result?.match_id || this.result?.player;
    const hasLeftChallenge = before?.other_challenge && !page.other_challenge;
    const isStale = (hasNewMatch && showsMatch) || (hasLeftChallenge && this.result?.player);
    if (hasMoved || isStale) this.#putResultAway();
    if (this.lastBoard?.player && !page.watching?.board) this.lastBoard = undefined;
    if (before && boardKey(page) !== boardKey(before)) {
      this.lastBoard = undefined;
      this.#tell("");
    }
    this.notes.follow(page);
    this.reveal.follow(page.match);
    this.page = page;
  }

  /**
   * @param {Message} message
   * @param {Sent | undefined} sent The line that its frame answers.
   */
  #take({ data, text, words, statement }, sent) {
    switch (data.type) {
      case "greeting":
        this.identity.reset();
        this.unsaved = "";
        return this.#connection.settled();
      case "welcome":
        return this.identity.setNew(!data.rejoined);
      case "prompt":
        this.prompt = data;
        this.question = data.text;
        return;
      case "result":
        return this.#takeResult(data);
      case "say":
        this.notes.addToChat(data);
        if (!data.teacher) return this.#tellBriefly(`${data.player} says: ${data.text}`);
        if (!this.page?.teacher) this.notes.update({ announcement: data.text });
        return;
      case "hint":
      case "rival_guess":
      case "dig":
        if (this.lastBoard?.player) this.lastBoard = undefined;
        return this.#tell(words ?? text);
      case "watched_result": {
        // It has the fields of its game's own result too.
        const result = /** @type {Result} */ ({ ...data, type: "result" });
        if (this.page?.watching?.board) this.lastBoard = result;
        else this.result = result;
        return this.#tell("");
      }
      case "standings": {
        if (sent || !this.page?.playing || !isEndOfOtherMatch(data, this.page)) return;
        const winners = data.winners?.length && `${data.winners.join(" and ")} won.`;
        const outcome = data.walkover ?? winners;
        return this.#tellBriefly(joinPresent([`Match ${data.match_id} is over.`, outcome], " "));
      }
      case "notice":
        if (QUIET_EVENTS.includes(data.event)) return;
        if (data.event === "saved") this.unsaved = "";
        if (data.event === "not_saved") this.unsaved = statement ?? "";
        else this.#tellBriefly(statement ?? "");
        return;
      case "error":
        // A form shows a refusal beside its field.
        if (sent?.isMove && this.page?.board && "form" in this.page.board) return;
        return this.#tell(joinPresent([statement, ADVICE[data.code]], " "), true);
      case "goodbye":
        return this.#sayGoodbye(data.reason, statement ?? "");
    }
  }

  /**
   * A result never covers a board that is waiting for a move, or the room that a player went to.
   * @param {Result} result
   */
  #takeResult(result) {
    const { page } = this;
    // The server sends a result again after a reconnect, in case it was lost.
    if (!page || page.last_result?.key === this.notes.kept.seenResult) return;
    const matchId = page.last_result?.match_id;
    const hasLeftItsMatch = matchId && matchId !== page.match?.id;
    if (!page.playing && !hasLeftItsMatch) {
      this.result = result;
      return this.#tell(result.saved ? "Result saved." : "");
    }
    if (page.match?.entered && !hasLeftItsMatch && matchId) {
      this.lastBoard = result;
      this.#tell("");
    }
    this.#putResultAway();
  }

  #putResultAway() {
    this.result = undefined;
    this.notes.update({ seenResult: this.page?.last_result?.key ?? "" });
  }

  /**
   * Acts on how the page has changed, once a whole frame is in.
   * @param {Page} page
   * @param {Page | undefined} before
   */
  #follow(page, before) {
    const hasBegunWatch = page.watching && page.watching.name !== before?.watching?.name;
    const hasBoard = page.playing || page.watching?.board;
    if (this.result && (hasBoard || hasBegunWatch)) this.#putResultAway();
    if (page.playing && before?.match?.running && page.match?.running === false) {
      this.#tellBriefly(`Match ${page.match.id} is over.`);
    }
    this.#explainInterruption(page);
  }

  /**
   * Says what became of a line or a game while the connection was down.
   * @param {Page} page
   */
  #explainInterruption(page) {
    if (!this.#interrupted) return;
    const { page: before, question, unanswered, hadUnsentClick } = this.#interrupted;
    this.#interrupted = undefined;
    if (before.number !== page.number || this.result) return;
    const isUnchanged = situation(before) === situation(page) && question === this.question;
    const wasLost = unanswered && !unanswered.onAnswer && isUnchanged;
    if (wasLost || (hadUnsentClick && boardKey(before) === boardKey(page))) {
      this.#tell(LOST, true);
    } else if (before.playing && !before.match?.entered && !before.is_homework && !page.playing) {
      // The server no longer holds the result, but has stored it.
      this.send("history");
      this.#tellBriefly("Your game ended while you were offline.");
    }
  }

  /**
   * @param {string} text
   * @param {boolean} [isProblem]
   */
  #tell(text, isProblem = false) {
    clearTimeout(this.#newsTimer);
    this.news = { text, isProblem };
  }

  /** @param {string} text */
  #tellBriefly(text) {
    this.#tell(text);
    this.#newsTimer = setTimeout(() => {
      this.#tell("");
      this.#listener.onChange();
    }, NEWS_MS);
  }

  /** @param {string} why */
  #lose(why) {
    const { page, question, lines } = this;
    if (page) {
      const hadUnsentClick = lines.hasUnsentClick;
      this.#interrupted ??= { page, question, unanswered: lines.sent[0], hadUnsentClick };
    }
    this.offline = why;
    this.prompt = NO_PROMPT;
    this.lines.clear();
    this.#listener.onChange();
  }

  /**
   * @param {string} reason
   * @param {string} statement It holds no rejoin code, so it can stay on the screen.
   */
  #sayGoodbye(reason, statement) {
    if (reason === "shutdown") {
      return this.#lose("The server has stopped, so you are offline. Waiting for it to come back…");
    }
    if (reason === "full") return this.#lose(`${statement} Still trying…`);
    // Nobody has signed in, so there is nothing to lose by waiting for them on a new connection.
    if (reason === "no_name") return this.reconnect();
    // Coming back unasked would undo a kick, or take the player from the tab that has them now.
    this.#connection.close();
    this.#forgetPage();
    if (reason === "quit") return this.identity.signOut();
    if (["kicked", "reset", "merged", "forgotten"].includes(reason)) this.identity.forget();
    this.identity.lapse();
    this.closed = reason;
    this.farewell = statement;
    this.#tell("");
    this.#lose("");
  }
}
