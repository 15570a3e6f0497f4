// The teacher's side of the dialogue. It sends the commands that a teacher would type over telnet.

import { Connection } from "../shared/connection.js";
import { readFrame } from "../shared/messages.js";
import { showReports } from "../shared/reports.js";
import { Refused, post, signInToken } from "./api.js";

/** @import { Data as Sent } from "../shared/messages.js" */
/** @import { FoundPlayer, NamedPlayer, Page, Progress } from "../../types/messages.js" */
/** @import { RosterEntry, Switches } from "../../types/messages.js" */

/** @typedef {NamedPlayer & Pick<RosterEntry, "kind"> & Partial<Omit<FoundPlayer, "kind">>} Named */
/**
 * @typedef {Named & Partial<Omit<RosterEntry, "state"> & Progress> & {state: string}} Student One
 *   who is absent or removed has a state of the page's own.
 */
/** @typedef {Sent & {statement: string}} Data A message, and its statement if it has one. */
/**
 * @typedef {object} View One of the page's tabs.
 * @property {HTMLElement} element
 * @property {(page: Page, switches: Switches) => void} draw
 * @property {() => Promise<unknown>} refresh Asks the server for what it shows.
 */

const MAX_LOG = 8;
/** The page has its own way to show these, or they only say what to type. */
const QUIET_EVENTS = [
  "caption",
  "confirm",
  "match_running",
  "teacher",
  "watching",
  "arrived",
  "disconnected",
  "left",
];

/**
 * @template {Data["type"]} Type
 * @param {Data[]} messages
 * @param {Type} type
 * @returns {Extract<Data, {type: Type}> | undefined}
 */
export function pick(messages, type) {
  /** @type {(data: Data) => data is Extract<Data, {type: Type}>} */
  const isWanted = (data) => data.type === type;
  return messages.find(isWanted);
}

export class Teacher {
  /** @type {Page | undefined} */
  page;
  /** @type {Switches | undefined} */
  switches;
  /** @type {string[] | undefined} Those of the class list, once they have been heard. */
  sections;
  /** @type {{time: string, text: string}[]} The latest notices, newest first. */
  log = [];
  /** Why there is no connection, if there is none. */
  offline = "";
  /** @type {((messages: Data[]) => void)[]} One for each line that has no answer yet. */
  #pending = [];
  #isReady = false;
  #isActing = false;
  #connection;
  #listener;

  /**
   * @param {{onChange: () => void, onStale: () => void, tell: (text: string, isProblem?: boolean)
   *   => void}} listener
   */
  constructor(listener) {
    this.#listener = listener;
    this.tell = listener.tell;
    this.#connection = new Connection(
      "ws?teacher",
      (frame) => this.#receive(frame),
      (why) => this.#lose(why),
      ["teacher", signInToken() ?? "none"],
    );
  }

  /**
   * @param {string} line
   * @returns {Promise<Data[]>} The reply, which is empty if the connection is down.
   */
  ask(line) {
    const wasSent = this.#isReady && this.#connection.send(line);
    if (!wasSent) return Promise.resolve([]);
    return new Promise((resolve) => this.#pending.push(resolve));
  }

  /**
   * Sends what a control stands for, unless the last one is still unanswered, and shows any
   * refusal.
   * @param {string} line
   * @returns {Promise<Data[] | undefined>} The reply, if the command was carried out.
   */
  async act(line) {
    if (this.#isActing) return undefined;
    this.#isActing = true;
    this.tell("");
    const reply = await this.ask(line);
    this.#isActing = false;
    const refusal =
      reply.length === 0
        ? "You are offline, so that may not have been done."
        : pick(reply, "error")?.statement;
    if (refusal) this.tell(refusal, true);
    this.#listener.onStale();
    return refusal ? undefined : reply;
  }

  /**
   * As `act`, and opens any report in the reply.
   * @param {string} line
   */
  async send(line) {
    const reply = await this.act(line);
    if (reply) showReports(this, reply);
  }

  /**
   * Runs something that makes requests, and shows any refusal.
   * @param {() => Promise<unknown>} work
   */
  async attempt(work) {
    this.tell("");
    try {
      await work();
    } catch (error) {
      this.tell(
        error instanceof Refused
          ? error.message
          : "Only part of the server's answer arrived. Try again.",
        true,
      );
    }
    this.#listener.onStale();
  }

  /**
   * The page shows every time in the server's zone, whichever one this browser is in.
   * @param {number} [ahead] In milliseconds from now.
   * @returns {string} What the server's clock reads, such as 2026-09-25T15:30.
   */
  serverClock(ahead = 0) {
    const offset = 1000 * (this.switches?.utc_offset ?? 0);
    return new Date(Date.now() + ahead + offset).toISOString().slice(0, "2026-09-25T15:30".length);
  }

  /** @param {string} frame One message on each line. */
  #receive(frame) {
    /** @type {Data[]} */
    const messages = readFrame(frame).map(({ data, statement }) => ({
      ...data,
      statement: statement ?? "",
    }));
    for (const data of messages) {
      if (data.type === "page") this.page = data;
      if (data.type === "switches") this.switches = data;
    }
    for (const data of messages) {
      if (data.type === "notice" && !QUIET_EVENTS.includes(data.event)) this.#note(data.statement);
      if (data.type === "say") {
        this.#note(data.teacher ? `Announced: ${data.text}` : `${data.player} says: ${data.text}`);
      }
    }
    if (pick(messages, "prompt")?.reply) {
      const resolve = this.#pending.shift();
      resolve?.(messages);
    }
    if (!this.#isReady && pick(messages, "page")) {
      this.#isReady = true;
      this.offline = "";
      this.#connection.settled();
      this.#listener.onStale();
    }
    this.#listener.onChange();
  }

  /** @param {string} text */
  #note(text) {
    const time = this.serverClock().slice("2026-09-25T".length);
    this.log = [{ time, text }, ...this.log].slice(0, MAX_LOG);
    this.tell(text);
  }

  /** @param {string} why */
  #lose(why) {
    this.#isReady = false;
    this.offline = why;
    for (const resolve of this.#pending.splice(0)) resolve([]);
    // If it was the sign-in that ended, this finds out, and goes back to asking for the key.
    post("check").catch(() => undefined);
    this.#listener.onChange();
  }
}
