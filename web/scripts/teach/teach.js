// The teacher's page: signing in, the tabs, and keeping the open one up to date.

import { button, field, form } from "../shared/controls.js";
import { code, find, make, set, stored } from "../shared/dom.js";
import { Refused, canStoreSignIn, refusalOfConnection } from "./api.js";
import { signIn, signInToken, signOut } from "./api.js";
import { Teacher } from "./client.js";
import { homeworkView } from "./homework.js";
import { lessonView } from "./lesson.js";
import { listView } from "./list.js";
import { marksView } from "./marks.js";
import { LessonChooser } from "./sections.js";

/** The server tells nobody of each move, so the page asks this often. */
const REFRESH_MS = 1500;
const NEWS_MS = 5000;
const PROBLEM_MS = 15_000;

const main = find("view", HTMLElement);
const news = find("news", HTMLElement);
const offline = find("offline", HTMLElement);
/** @type {number | undefined} */
let newsTimer;

/**
 * @param {string} text
 * @param {boolean} [isProblem]
 */
function tell(text, isProblem = false) {
  news.replaceChildren(...make("span", "", text).childNodes);
  news.classList.toggle("problem", isProblem);
  clearTimeout(newsTimer);
  newsTimer = setTimeout(() => news.replaceChildren(), isProblem ? PROBLEM_MS : NEWS_MS);
}

/** @param {string} why What was wrong with the link that opened the page, if anything. */
function askForKey(why) {
  const problem = set(make("p", "problem", why), { role: "alert" });
  const key = field("The teacher's key", "key", {
    type: "password",
    required: "",
    autocomplete: "current-password",
  });
  const remember = field("Keep me signed in on this computer", "remember", { type: "checkbox" });
  let isBusy = false;
  const submit = async (/** @type {Record<string, string>} */ values) => {
    if (isBusy) return;
    isBusy = true;
    problem.textContent = "";
    try {
      await signIn("sign-in", values.key ?? "", remember.querySelector("input")?.checked === true);
      teach();
    } catch (error) {
      problem.textContent = error instanceof Error ? error.message : "";
    }
    isBusy = false;
  };
  const hint = make(
    "p",
    "aside",
    code("hurklehall key"),
    " prints it, in the folder where the server runs.",
  );
  main.replaceChildren(
    make(
      "section",
      "card stack sign-in",
      make("h2", "", "Sign in to teach"),
      form("Sign in", submit, key, canStoreSignIn && remember),
      problem,
      hint,
    ),
  );
  key.querySelector("input")?.focus();
}

function teach() {
  const teacher = new Teacher({ onChange: draw, onStale: refresh, tell });
  const lessonChooser = new LessonChooser(teacher, find("lesson-for", HTMLElement));
  const lesson = lessonView(teacher);
  const views = new Map([
    ["Lesson", lesson],
    ["Class list", listView(teacher)],
    ["Homework", homeworkView(teacher)],
    ["Marks", marksView(teacher)],
  ]);
  const tabs = [...views.keys()].map((name) => button(name, () => open(name), "quiet"));
  const openTab = stored("sessionStorage", "tab");
  let view = lesson;
  let isRefreshing = false;
  let isStale = false;

  /** @param {string} name */
  function open(name) {
    view = views.get(name) ?? lesson;
    openTab.save(name);
    for (const tab of tabs) set(tab, { "aria-current": tab.textContent === name });
    refresh();
    draw();
  }

  function draw() {
    const { page, switches } = teacher;
    const trouble = teacher.offline || switches?.storage_warning?.message || "";
    if (offline.textContent !== trouble) offline.textContent = trouble;
    offline.hidden = !trouble;
    if (!page || !switches) return;
    if (!view.element.isConnected) main.replaceChildren(view.element);
    lessonChooser.draw();
    view.draw(page, switches);
  }

  /** Only one refresh runs at a time, so a slow server is never given a backlog. */
  async function refresh() {
    isStale = true;
    if (isRefreshing) return;
    isRefreshing = true;
    while (isStale) {
      isStale = false;
      await Promise.all([lessonChooser.refresh(), view.refresh()]);
      draw();
    }
    isRefreshing = false;
  }

  main.replaceChildren(make("p", "aside", "Connecting…"));
  find("tabs", HTMLElement).append(...tabs);
  find("account", HTMLElement).append(button("Sign out", signOut, "quiet"));
  open(openTab.read() ?? "Lesson");
  setInterval(() => {
    if (!document.hidden) refresh();
  }, REFRESH_MS);
}

async function start() {
  // A browser counts HTTPS and localhost as secure. Elsewhere the server knows whether it is.
  const refusal = isSecureContext ? undefined : await refusalOfConnection();
  if (refusal) return main.replaceChildren(make("p", "card problem sign-in", refusal));
  const launch = new URLSearchParams(location.hash.slice(1)).get("launch");
  if (location.hash) history.replaceState(null, "", location.pathname);
  let problem = "";
  try {
    if (launch) await signIn("launch", launch, true);
  } catch (error) {
    if (error instanceof Refused) problem = error.message;
  }
  if (signInToken()) teach();
  else askForKey(problem);
}

// A link that differs only in its fragment does not load the page afresh.
addEventListener("hashchange", () => location.reload());
start();
