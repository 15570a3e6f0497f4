// Building the page. Strings only ever become text nodes, so no player's words can become markup.

import { lastingNodes, patch } from "./patch.js";

/** @typedef {Node | string | null | undefined | false} Child One that is absent is left out. */

/** theme.css has this many colours for players. */
const HUES = 5;
const RIGHT_TO_LEFT_WORD = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]+";
const RIGHT_TO_LEFT = new RegExp(`${RIGHT_TO_LEFT_WORD}(?:[ '._-]+${RIGHT_TO_LEFT_WORD})*`, "g");

/**
 * Leaves out the absent children, and isolates each right-to-left phrase, which would otherwise
 * mirror the numbers that follow it.
 * @param {Child[]} children
 * @returns {(Node | string)[]}
 */
function present(children) {
  const nodes = [];
  for (const child of children) {
    if (!child) continue;
    const isText = typeof child === "string";
    nodes.push(isText ? child.replace(RIGHT_TO_LEFT, "\u2068$&\u2069") : child);
  }
  return nodes;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...present(children));
  return element;
}

/**
 * Sets attributes. Older browsers have no properties for the ARIA ones.
 * @template {Element} Kind
 * @param {Kind} element
 * @param {Record<string, string | number | boolean>} attributes
 * @returns {Kind}
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Record<string, string | number>} attributes
 * @param {...Child} children
 * @returns {SVGElement}
 */
export function svg(tag, attributes, ...children) {
  const element = set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);
  element.append(...present(children));
  return element;
}

/**
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 * @returns {Kind}
 */
export function find(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no ${id}`);
  return element;
}

/** @type {(id: string) => HTMLElement} */
export const part = (id) => find(id, HTMLElement);

/**
 * Sets custom properties for the style sheet to use.
 * @template {HTMLElement} Kind
 * @param {Kind} element
 * @param {Record<string, number>} values
 * @returns {Kind}
 */
export function sized(element, values) {
  for (const [name, value] of Object.entries(values)) {
    element.style.setProperty(`--${name}`, String(value));
  }
  return element;
}

/**
 * A player's name, isolated from the text around it and never translated.
 * @param {string} name
 * @returns {HTMLElement}
 */
export function playerName(name) {
  return set(make("bdi", "", name), { translate: "no" });
}

/**
 * @param {string} name
 * @returns {string} The class of a player's colour, which is the same on every screen.
 */
export function hueOf(name) {
  let sum = 0;
  for (const letter of name) sum += letter.codePointAt(0) ?? 0;
  return `hue-${sum % HUES}`;
}

/**
 * @param {string} squares A line for each row, with `#` for a dark square.
 * @param {string} subject
 * @returns {HTMLElement}
 */
export function qrCode(squares, subject) {
  // A reader needs a light margin that is four squares wide.
  const rows = squares.split("\n");
  const side = rows.length + 8;
  let path = "";
  rows.forEach((row, y) => {
    for (const run of row.matchAll(/#+/g)) {
      path += `M${(run.index ?? 0) + 4} ${y + 4.5}h${run[0].length}`;
    }
  });
  const source = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${side} ${side}"
    width="${8 * side}" height="${8 * side}" shape-rendering="crispEdges">
    <rect width="100%" height="100%" fill="#fff"/><path d="${path}" stroke="#000"/></svg>`;
  const src = `data:image/svg+xml,${encodeURIComponent(source)}`;
  return set(make("img", "qr"), { src, alt: `QR code for ${subject}` });
}

/**
 * A code, a command or an address, to be copied exactly.
 * @param {string} text
 * @returns {HTMLElement}
 */
export function code(text) {
  return set(make("code", "", text), { translate: "no" });
}

/**
 * Says which of its siblings an element is, so that it stays the same element when they change.
 * @template {Element} Kind
 * @param {Kind} element
 * @param {string | number} key
 * @returns {Kind}
 */
export function keyed(element, key) {
  return set(element, { "data-key": key });
}

/**
 * Marks an element that a script holds and changes by itself. A region shows that very element.
 * @template {Element} Kind
 * @param {Kind} element
 * @returns {Kind}
 */
export function lasting(element) {
  lastingNodes.add(element);
  return element;
}

/**
 * A part of a page that is drawn from state, and updated in place.
 *
 * An element on screen stays if the new drawing has one under the same parent with the same tag and
 * the same key, or without a key the same first class. It takes that one's attributes, children
 * and handlers (`onclick` and the like). So a handler must find elements through its event, since
 * those that were drawn with it may never be shown, unless they are `lasting`.
 */
export class Region {
  #element;
  /** @type {string | undefined} */
  #shown;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.#element = lasting(element);
  }

  /**
   * The focus stays where it is. If that leaves it nowhere, an element marked `data-focus` gets it.
   * @param {unknown} state Everything that `draw` reads.
   * @param {() => Child[]} draw
   */
  show(state, draw) {
    const shown = JSON.stringify([state]);
    if (shown === this.#shown) return;
    this.#shown = shown;
    const focused = document.activeElement;
    patch(this.#element, present(draw()));
    // An element that changes places loses the focus.
    if (focused !== document.activeElement) focus(focused);
    // The control that has the focus may be in a region that is still to be drawn.
    queueMicrotask(() => {
      const isNowhere = document.activeElement === document.body;
      const first = isNowhere ? this.#element.querySelector("[data-focus]") : null;
      focus(first);
      // What is typed then replaces a suggested answer, as it does after Tab.
      if (first instanceof HTMLInputElement) first.select();
    });
  }
}

/** @param {Element | null} element */
function focus(element) {
  if (element instanceof HTMLElement) element.focus({ preventScroll: true });
}

/**
 * A school's policy can forbid storage, and then a page works without it.
 * @param {"localStorage" | "sessionStorage"} area
 * @param {string} name
 * @returns {{read: () => any, save: (value: unknown) => void}} Saving `null` removes it.
 */
export function stored(area, name) {
  // Several servers can share one host, each under its own path.
  const key = `hurklehall${new URL(".", location.href).pathname}${name}`;
  return {
    read() {
      try {
        return JSON.parse(window[area].getItem(key) ?? "null");
      } catch {
        return null;
      }
    },
    save(value) {
      try {
        if (value === null) window[area].removeItem(key);
        else window[area].setItem(key, JSON.stringify(value));
      } catch {
        // The value lasts only as long as the page.
      }
    },
  };
}

/**
 * @param {number} length
 * @returns {number[]}
 */
export function range(length) {
  return Array.from({ length }, (_, index) => index);
}

/**
 * @template Item
 * @param {Item[]} items
 * @returns {Item | undefined}
 */
export function last(items) {
  return items[items.length - 1];
}

/**
 * @param {number} number
 * @param {string} one
 * @param {string} [many]
 * @returns {string}
 */
export function count(number, one, many = `${one}s`) {
  return `${number} ${number === 1 ? one : many}`;
}

/**
 * @param {unknown[]} parts
 * @param {string} separator
 * @returns {string} Those that are text and not empty, joined.
 */
export function joinPresent(parts, separator) {
  return parts.filter((part) => typeof part === "string" && part !== "").join(separator);
}
