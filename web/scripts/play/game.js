// The screen of a game: its status, its picture, the match beside it, and its buttons.

import { button, confirm } from "../shared/controls.js";
import { Region, count, keyed, make, part, playerName } from "../shared/dom.js";
import { draw, verdictOf } from "../shared/pictures.js";
import { chatButton } from "./chat.js";
import { boardKey } from "./client.js";
import { Clocks, matchButtons, place, rivals, timing } from "./contest.js";
import { finalTable, verdict } from "./finale.js";
import { Hold } from "./hold.js";
import { isSetUp, setUp } from "./layout.js";
import { placard } from "./signin.js";

/** @import { MatchView, Page } from "../../types/messages.js" */
/** @import { Child } from "../shared/dom.js" */
/** @import { Followed } from "../shared/messages.js" */
/** @import { Client } from "./client.js" */

/** A tap this soon after a board's last move was aimed at that board, and not at the next. */
const HASTY_MS = 350;

export class Game {
  clocks = new Clocks();
  #status = new Region(part("status"));
  #contest = new Region(part("contest"));
  #actions = new Region(part("actions"));
  #view;
  #hold;
  #board = "";
  /** A result has the key of its board, so that the picture keeps its scroll. */
  #pictureKey = "";

  /**
   * @param {Region} view Other screens draw in it too.
   * @param {() => void} redraw
   */
  constructor(view, redraw) {
    this.#view = view;
    this.#hold = new Hold(() => {
      // A tap that was meant to put the held board away must not be a move.
      ignoreHastyTaps(performance.now());
      redraw();
    });
  }

  /**
   * @param {Client} client
   * @param {Page | undefined} page Without it, the game is taken off the page.
   */
  show(client, page) {
    const { result } = client;
    const match = page && matchOnScreen(client, page);
    const inRoom = match && "room" in match ? match : undefined;
    const { again, unread } = client.notes.kept;
    const state = page && [page, result, again, unread, client.reveal.isAwaited];
    document.body.classList.toggle("in-match", Boolean(match));
    document.body.classList.toggle("match-over", match?.running === false);
    document.body.classList.toggle("hiding", inRoom?.is_hiding === true);
    this.#status.show(state, () => (page ? status(client, page, match, this.clocks) : []));
    this.#contest.show(state, () => (page && match ? contest(client, page, match) : []));
    this.#actions.show(state, () => (page ? actions(client, page, inRoom) : []));
    this.#hold.follow(client.lastBoard, match);
    if (!page) return;
    const board = boardKey(page);
    if (board !== this.#board) ignoreHastyTaps(client.movedAt);
    this.#board = board;
    if (!result) this.#pictureKey = board;
    const held = this.#hold.result;
    this.#view.show([board, result, page.board, page.watching, match?.seats, held], () => [
      keyed(this.#hold.cover(picture(client, page)), this.#pictureKey),
    ]);
  }
}

/** @param {number} since When the board that they would be aimed at was last in play. */
function ignoreHastyTaps(since) {
  const left = since + HASTY_MS - performance.now();
  if (left <= 0) return;
  part("view").classList.add("changing");
  setTimeout(() => part("view").classList.remove("changing"), left);
}

/**
 * @param {Client} client
 * @param {Page} page
 * @returns {Followed | undefined} The match that the board on screen belongs to.
 */
function matchOnScreen({ result }, { match, other_challenge: other, watching, last_result }) {
  if (watching && other) return other;
  if (!match) return undefined;
  const isItsResult = result && (result.player || last_result?.match_id === match.id);
  return match.entered || isItsResult || (watching && match.running) ? match : undefined;
}

/**
 * @param {Client} client
 * @param {Page} page
 * @param {Followed | undefined} match
 * @param {Clocks} clocks
 * @returns {Child[]}
 */
function status(client, page, match, clocks) {
  const { playing, watching } = page;
  const watched = watching && make("h2", "", "Watching ", playerName(watching.name));
  if (!match) {
    return [watched, playing && make("h2", "", page.is_daily ? "The daily path" : playing)];
  }
  if (!match.running) return [verdict(client, page, match)];
  if (!("room" in match)) return [watched, ...timing(page, match, clocks)];
  const { seat, boards, entered } = match;
  let title = entered ? match.title : (match.closed ?? match.title);
  if (entered && boards > 1) title = `Board ${seat?.board_number} of ${boards}`;
  const rank = !watching && place(page);
  return [
    watched ?? make("h2", "", title),
    rank && make("p", "place", rank),
    ...timing(page, match, clocks),
    entered && hiding(match),
  ];
}

/**
 * @param {MatchView} match
 * @returns {Child} In a swap, what came of the hiding.
 */
function hiding({ seat }) {
  if (seat?.hid_too_late) {
    return make("p", "reason", "Time ran out, so the server did your hiding for you.");
  }
  return seat?.hider && make("p", "hider aside", playerName(seat.hider), " hid this one for you.");
}

/**
 * @param {Client} client
 * @param {Page} page
 * @param {Followed} match
 * @returns {Child[]}
 */
function contest(client, page, match) {
  return match.running ? rivals(client, page, match) : [finalTable(client, page, match)];
}

/**
 * @param {Client} client
 * @returns {Child} How the match's last board went, while the next is already there to play.
 */
export function lastBoard({ lastBoard: result, page }) {
  if (!result) return undefined;
  const number = page?.last_result?.number ?? 0;
  const seats = (page?.other_challenge ?? page?.match)?.seats;
  const { headline, isWin } = verdictOf(result, { seats, player: result.player });
  const earned = result.points > 0 && ` (${count(result.points, "point")})`;
  const words = [!result.player && `Board ${number}: `, headline, earned];
  return keyed(make("b", isWin ? "last-board won" : "last-board", ...words), number);
}

/**
 * @param {Client} client
 * @param {Page} page
 * @returns {HTMLElement}
 */
function picture(client, page) {
  const { board, watching } = page;
  const seats = matchOnScreen(client, page)?.seats;
  if (client.result) return draw(client.result, undefined, { seats, player: client.result.player });
  if (watching?.board) return draw(watching.board, undefined, { seats, player: watching.name });
  if (watching && page.other_challenge?.running === false) {
    return placard("Stay for more", make("p", "aside", "If they play again, it appears here."));
  }
  if (watching) return placard("No board yet", make("p", "aside", "It appears when they begin."));
  if (!board) {
    return placard(
      "Hidden!",
      make("p", "aside", "Play begins when the others have hidden theirs."),
    );
  }
  if (isSetUp(board)) return setUp(client, page, board);
  return draw(board, { send: (line) => client.move(line) }, { seats });
}

/**
 * @param {Client} client
 * @param {Page} page
 * @param {MatchView | undefined} match
 * @returns {Child[]}
 */
function actions(client, page, match) {
  const chat = chatButton(client);
  if (page.watching) return [button("Stop watching", () => client.send("menu"), "primary"), chat];
  if (!page.playing) return afterBoard(client, page, match);
  async function abandon() {
    const detail = "It ends here, with the points that it has.";
    if (await confirm("Leave this game?", detail, "Leave it")) client.send("menu");
  }
  const isHiding = match && page.board && page.board.type !== "board";
  const isPartList = match && match.scoreboard.rows.length < match.scoreboard.players;
  return [
    isHiding && button("Hide for me", () => client.move("random")),
    ...(match ? matchButtons(client, page, match) : []),
    chat,
    isPartList && button("Standings", () => client.send("standings")),
    button("Help", () => client.send("help")),
    match || page.is_homework || page.is_daily
      ? button("Step away", () => client.send("menu"))
      : button("Leave this game", abandon),
  ];
}

/**
 * @param {Client} client
 * @param {Page} page
 * @param {MatchView | undefined} match
 * @returns {Child[]}
 */
function afterBoard(client, page, match) {
  const replay = !client.result?.player && button("Replay", () => client.send("replay"));
  const menu = button("Menu", () => client.dismissResult());
  if (match) {
    const canWatch = match.running && match.closed;
    const watch = canWatch && button("Watch the match", () => client.send("watch"), "primary");
    return [watch, ...matchButtons(client, page, match), chatButton(client), replay, menu];
  }
  const homeworkId = page.last_result?.homework_id;
  if (homeworkId) {
    const hasMore = page.homework.some(
      ({ id, done, boards }) => id === homeworkId && done < boards,
    );
    const next = button("Next board", () => client.send(`homework ${homeworkId}`), "primary");
    return [hasMore && next, replay, menu];
  }
  const { again } = client.notes.kept;
  const canRepeat = again && !client.result?.player && !page.last_result?.match_id;
  const label = again === "daily" && page.daily === "done" ? "Today's table" : "Play again";
  return [canRepeat && button(label, () => client.send(again), "primary"), replay, menu];
}
