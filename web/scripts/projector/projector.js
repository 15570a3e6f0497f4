// The projector: how to join, then the match as it goes, then the podium, and then the chart.

import { Connection } from "../shared/connection.js";
import { Region, joinPresent, make, part, sized, stored } from "../shared/dom.js";
import { chart, podium } from "./results.js";
import { howToJoin, race } from "./screens.js";

/** @import { Child } from "../shared/dom.js" */
/** @import { Frame, Join, Progress, Projection } from "../../types/projector.js" */

/** The podium gives way to the chart after this long, unless someone has chosen between them. */
const PODIUM_MS = 20_000;
const WHERE_THE_LINK_IS =
  "choose Open the projector on the teacher's page, or use the link that the server printed.";

const offline = part("offline");
const view = new Region(part("view"));
const room = new URLSearchParams(location.search).get("room") ?? "lobby";
const token = takeToken();
const connection = new Connection(`ws?board=${encodeURIComponent(room)}`, receive, (why) => {
  offline.textContent = why;
  offline.hidden = false;
});
connection.offlineMessage = "The projector is offline. Trying to get back in…";
const kept = stored("localStorage", "projector");

/** @type {Join} */
let join = { url: "", telnet: "", ssh: null, qr: null };
/** @type {Projection | null} */
let state = null;
/**
 * @type {{showsNames: boolean, chosenAt?: number}} With `chosenAt`, a reload is not taken for a new
 *   choice.
 */
const names = kept.read() ?? { showsNames: true };
let showsJoin = false;
let showsChart = false;
/** @type {number | undefined} */
let podiumTimer;

/**
 * The address bar may be on the wall, so the tab keeps the token out of sight.
 * @returns {string | null} The one in the link that opened this tab.
 */
function takeToken() {
  const inTab = stored("sessionStorage", "view");
  const given = new URLSearchParams(location.hash.slice(1)).get("view");
  if (!given) return inTab.read();
  inTab.save(given);
  history.replaceState(null, "", location.pathname + location.search);
  return given;
}

/** @param {string} frame */
function receive(frame) {
  /** @type {Frame} */
  const news = JSON.parse(frame);
  join = news.join ?? join;
  connection.settled();
  if (token && news.has_token === null) {
    connection.send(`view ${token}`);
    // The same state comes again in a moment, with its names.
    if (news.state?.withholds_names) return;
  }
  followMatch(state?.match, news.state?.match);
  if (news.state) followTeacher(news.state);
  state = news.state;
  offline.hidden = true;
  render();
}

/**
 * @param {Progress | null | undefined} before
 * @param {Progress | null | undefined} match
 */
function followMatch(before, match) {
  if (match?.id !== before?.id) showsJoin = false;
  if (match?.id === before?.id && match?.running === before?.running) return;
  showChart(false);
  if (match?.running !== false) return;
  podiumTimer = setTimeout(() => {
    showChart(true);
    render();
  }, PODIUM_MS);
}

/** @param {Projection} next */
function followTeacher({ show_names, names_chosen_at, show_join, join_chosen_at }) {
  if (join_chosen_at !== state?.join_chosen_at) showsJoin = show_join;
  if (show_names !== null && names_chosen_at !== names.chosenAt) {
    names.showsNames = show_names;
    names.chosenAt = names_chosen_at;
    kept.save(names);
  }
}

/** @param {boolean} isShown */
function showChart(isShown) {
  clearTimeout(podiumTimer);
  showsChart = isShown;
}

function render() {
  const match = showsJoin ? null : state?.match;
  const isWithheld = Boolean(state?.withholds_names);
  const hasNames = names.showsNames && !isWithheld;
  const hasPodium = hasNames && Boolean(match?.podium.length);
  const place = state && state.room !== "lobby" ? `Room ${state.room}` : "";
  const title = match
    ? `Match ${match.id}: ${match.title} ${match.mode}${match.practice ? " (practice)" : ""}`
    : "";
  part("title").textContent = joinPresent([place, title], " · ") || "Join the game";
  part("way-in").textContent = match ? joinPresent([join.url, join.telnet, join.ssh], "  ·  ") : "";
  const why = token ? "This link is out of date." : "This server has a class list.";
  const advice = part("withheld");
  advice.textContent = `${why} To show names, ${WHERE_THE_LINK_IS}`;
  advice.hidden = !isWithheld;
  offerKey("toggle-names", !isWithheld, names.showsNames ? "hide names" : "show names");
  offerKey("toggle-join", Boolean(state?.match), showsJoin ? "the match" : "how to join");
  offerKey("toggle-chart", hasPodium, showsChart ? "the podium" : "the chart");
  document.body.classList.toggle("celebrating", hasPodium && !showsChart);
  view.show([state, join, hasNames, showsJoin, showsChart], () => cards(match, hasNames));
  shrinkToFit();
}

/**
 * @param {string} id Of the key's button.
 * @param {boolean} isOffered
 * @param {string} label
 */
function offerKey(id, isOffered, label) {
  const button = part(id);
  button.hidden = !isOffered;
  if (button.lastChild) button.lastChild.nodeValue = ` ${label}`;
}

/**
 * @param {Progress | null | undefined} match
 * @param {boolean} hasNames
 * @returns {Child[]}
 */
function cards(match, hasNames) {
  if (!state) return [make("section", "card centred large", "There is no room with that code.")];
  if (!match) return howToJoin(state, join, hasNames);
  if (match.running) return race(match, hasNames);
  const hasPodium = hasNames && match.podium.length > 0;
  return [hasPodium && !showsChart ? podium(match) : chart(match, hasPodium)];
}

/** A wall cannot be scrolled, so a long debrief or a crowd of names is set smaller. */
function shrinkToFit() {
  for (const box of document.querySelectorAll(".fitted")) {
    if (!(box instanceof HTMLElement)) continue;
    for (const fit of [1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3]) {
      sized(box, { fit });
      if (box.scrollHeight <= box.clientHeight && box.scrollWidth <= box.clientWidth) break;
    }
  }
}

/** @param {string} key */
function press(key) {
  if (key === "h") {
    names.showsNames = !names.showsNames;
    kept.save(names);
  } else if (key === "j") {
    showsJoin = !showsJoin;
  } else if (key === "c") {
    showChart(!showsChart);
  } else {
    return;
  }
  render();
}

/**
 * A browser allows this only over HTTPS or on the server's own machine, and drops it while the tab
 * is hidden.
 */
function keepAwake() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => undefined);
}

addEventListener("keydown", ({ key, code: position, ctrlKey, metaKey, repeat }) => {
  // A layout with no Latin letters is read by where the key is.
  const letter = /^[a-z]$/i.test(key) ? key : position.replace("Key", "");
  if (!ctrlKey && !metaKey && !repeat) press(letter.toLowerCase());
});
addEventListener("resize", shrinkToFit);
// A name that is still growing takes less room than it will.
addEventListener("animationend", shrinkToFit);
addEventListener("visibilitychange", keepAwake);
// A link that differs only in its token does not load the page afresh.
addEventListener("hashchange", () => location.reload());
part("toggle-names").addEventListener("click", () => press("h"));
part("toggle-join").addEventListener("click", () => press("j"));
part("toggle-chart").addEventListener("click", () => press("c"));
keepAwake();
