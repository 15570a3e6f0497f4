// Buttons, forms and dialogs. One gesture is one action, whatever replaces the control under it.

import { keyed, last, make, set } from "./dom.js";

/** @import { Child } from "./dom.js" */

const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PIXELS = 16;
const CONTROLS = "button:not(:disabled), input, select, a[href], [tabindex='0']";

let isTouch = false;
let lastTap = { timeStamp: -Infinity, clientX: 0, clientY: 0 };
/** @type {Element | undefined} */
let lastControl;
/** @type {WeakSet<EventTarget>} The buttons whose last action is unfinished. */
const busy = new WeakSet();
/** @type {Set<() => void>} What closes each dialog that is open. */
const openDialogs = new Set();

/** @param {PointerEvent} event */
function noteTouch(event) {
  isTouch = event.pointerType === "touch";
}

/** @param {MouseEvent} event */
function ignoreSecondClick(event) {
  const control = event.target instanceof Element && event.target.closest("button");
  const isFromKeyboard = event.detail === 0;
  if (!control || control.classList.contains("repeatable") || isFromKeyboard) return;
  // Some touch screens report each tap of a double tap as the first.
  const distance = Math.hypot(event.clientX - lastTap.clientX, event.clientY - lastTap.clientY);
  const interval = event.timeStamp - lastTap.timeStamp;
  const isSecondTap = isTouch && interval < DOUBLE_TAP_MS && distance < DOUBLE_TAP_PIXELS;
  // Cells can be so small that quick taps on two of them count as a double tap.
  const isOnCells = [lastControl, control].every(
    (each) => each?.isConnected && each.matches(".cell"),
  );
  const isNextMove = isOnCells && control !== lastControl;
  lastTap = event;
  lastControl = control;
  if (isNextMove || (event.detail === 1 && !isSecondTap)) return;
  event.preventDefault();
  event.stopPropagation();
}

/** @param {KeyboardEvent} event */
function ignoreHeldEnter(event) {
  if (event.repeat && event.key === "Enter") event.preventDefault();
}

addEventListener("pointerdown", noteTouch, { capture: true });
addEventListener("click", ignoreSecondClick, { capture: true });
addEventListener("keydown", ignoreHeldEnter, { capture: true });

/**
 * A button that acts once for a double click or a held key, and not while its last action is
 * unfinished.
 * @param {string} label
 * @param {() => unknown} action
 * @param {string} [className] `primary`, `danger`, `quiet`, or `repeatable` to count every click.
 * @returns {HTMLButtonElement}
 */
export function button(label, action, className = "") {
  const element = set(make("button", `button ${className}`, label), {
    type: "button",
    "data-key": label,
  });
  element.onclick = async ({ currentTarget }) => {
    if (!currentTarget || busy.has(currentTarget)) return;
    busy.add(currentTarget);
    try {
      await action();
    } finally {
      busy.delete(currentTarget);
    }
  };
  return element;
}

/**
 * A labelled input.
 * @param {string} label
 * @param {string} name
 * @param {Record<string, string | number | boolean>} [attributes]
 * @returns {HTMLLabelElement}
 */
export function field(label, name, attributes = {}) {
  const plain = {
    autocomplete: "off",
    autocapitalize: "off",
    autocorrect: "off",
    spellcheck: false,
  };
  const input = set(make("input", ""), { name, "data-key": name, ...plain, ...attributes });
  const element =
    attributes.type === "checkbox"
      ? make("label", "check", input, label)
      : make("label", "field", make("span", "", label), input);
  return keyed(element, `${name} field`);
}

/**
 * A labelled list to choose from.
 * @param {string} label
 * @param {string} name
 * @param {[value: string, text: string][]} options
 * @returns {HTMLLabelElement}
 */
export function choice(label, name, options) {
  const select = make(
    "select",
    "",
    ...options.map(([value, text]) => set(make("option", "", text), { value, "data-key": value })),
  );
  set(select, { name, "data-key": name });
  return keyed(make("label", "field", make("span", "", label), select), `${name} field`);
}

/**
 * @param {HTMLFormElement} element
 * @returns {Record<string, string>} Each field's trimmed text.
 */
export function valuesOf(element) {
  /** @type {Record<string, string>} */
  const values = {};
  for (const [name, value] of new FormData(element)) values[name] = String(value).trim();
  return values;
}

/**
 * @param {string} submitLabel
 * @param {(values: Record<string, string>, form: HTMLFormElement) => unknown} submit
 * @param {...Child} fields
 * @returns {HTMLFormElement}
 */
export function form(submitLabel, submit, ...fields) {
  const send = set(make("button", "button primary", submitLabel), { "data-key": submitLabel });
  const element = make("form", "form", ...fields, send);
  element.onsubmit = (event) => {
    event.preventDefault();
    const shown = /** @type {HTMLFormElement} */ (event.currentTarget);
    // Spaces alone are no answer, though the browser takes them for one.
    for (const input of shown.querySelectorAll("input")) {
      if (input.required && input.value.trim() === "") input.value = "";
    }
    if (shown.noValidate || shown.reportValidity()) submit(valuesOf(shown), shown);
  };
  return keyed(element, `${submitLabel} form`);
}

/**
 * Keeps the focus in a dialog: from its last control, Tab goes round to its first.
 * @param {HTMLElement} box
 * @param {KeyboardEvent} event
 */
function wrapTab(box, event) {
  const stops = [...box.querySelectorAll(CONTROLS)];
  if (event.shiftKey) stops.reverse();
  const isAtEdge = event.target === last(stops) || event.target === box;
  if (isAtEdge && stops[0] instanceof HTMLElement) {
    event.preventDefault();
    stops[0].focus();
  }
}

/**
 * Opens a modal dialog. It is not a `dialog` element, which Safari lacks before 15.4.
 * @param {string} title
 * @param {Child[]} content
 * @param {() => void} [onClose]
 * @returns {() => void} Closes it.
 */
export function dialog(title, content, onClose) {
  const opener = document.activeElement;
  const close = () => {
    if (!openDialogs.delete(close)) return;
    backdrop.remove();
    if (opener instanceof HTMLElement) opener.focus();
    onClose?.();
  };
  const body = set(make("div", "dialog-body", ...content), {
    tabindex: 0,
    role: "group",
    "aria-label": title,
  });
  const box = make(
    "div",
    "dialog card",
    make("div", "dialog-title", make("h2", "", title), button("Close", close, "quiet")),
    body,
  );
  const backdrop = make(
    "div",
    "backdrop",
    set(box, { role: "dialog", "aria-modal": true, "aria-label": title, tabindex: -1 }),
  );
  backdrop.addEventListener("keydown", (event) => {
    event.stopPropagation();
    if (event.key === "Escape") close();
    if (event.key === "Tab") wrapTab(box, event);
  });
  // A click beside the dialog must not take the focus out of it.
  backdrop.addEventListener("mousedown", (event) => {
    if (event.target === backdrop) event.preventDefault();
  });
  document.body.append(backdrop);
  openDialogs.add(close);
  const first = box.querySelector("[data-focus]");
  if (first instanceof HTMLElement) first.focus();
  else box.focus();
  return close;
}

export function closeDialogs() {
  for (const close of [...openDialogs].reverse()) close();
}

/**
 * Asks for one value, in a dialog that stays until the value is taken.
 * @param {string} title
 * @param {string} label
 * @param {(values: Record<string, string>) => Promise<unknown>} submit It gives something truthy if
 *   the value was taken.
 * @param {HTMLElement} input
 * @param {Child} [hint]
 */
export function prompt(title, label, submit, input, hint) {
  input.querySelector("input, select")?.setAttribute("data-focus", "");
  /** @param {Record<string, string>} values */
  async function accept(values) {
    const wasTaken = await submit(values);
    if (wasTaken) close();
  }
  const close = dialog(title, [hint, form(label, accept, input)]);
}

/**
 * Asks before something that cannot be undone. The focus starts on Cancel.
 * @param {string} question
 * @param {Child} detail
 * @param {string} yes The label of the button that goes ahead.
 * @returns {Promise<boolean>}
 */
export function confirm(question, detail, yes) {
  return new Promise((resolve) => {
    const accept = () => {
      resolve(true);
      close();
    };
    const cancel = button("Cancel", () => close());
    set(cancel, { "data-focus": "" });
    const actions = make("div", "actions", cancel, button(yes, accept, "danger"));
    const close = dialog(question, [make("p", "", detail), actions], () => resolve(false));
  });
}
