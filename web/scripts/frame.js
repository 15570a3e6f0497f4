// The frame around the picture: clicks, and the keyboard.

/** Holds a picture, and makes its cells one stop for Tab, with the arrow keys moving among them. */
export class Frame {
  #element;
  #isLive = false;

  /**
   * @param {HTMLElement} element
   * @param {(line: string) => void} type
   */
  constructor(element, type) {
    this.#element = element;
    element.addEventListener("click", ({ target, detail }) => {
      const line = target instanceof Element && target.closest("button")?.dataset.line;
      // The second half of a double click would be a second, wasted, move.
      if (line && this.#isLive && detail <= 1) type(line);
    });
    element.addEventListener("keydown", (event) => {
      const across = Number(element.querySelector("[data-across]")?.getAttribute("data-across"));
      const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -across, ArrowDown: across }[event.key];
      if (!step) return;
      event.preventDefault();
      this.#moveTo(this.#focused() + step)?.focus();
    });
  }

  /** @param {HTMLElement[]} picture */
  show(picture) {
    const focused = this.#focused();
    this.#element.replaceChildren(...picture);
    this.#cells().forEach((button) => (button.tabIndex = -1));
    const stop = this.#moveTo(focused) ?? this.#moveTo(0);
    if (focused >= 0) stop?.focus();
    this.live = this.#isLive;
  }

  /** @param {boolean} isLive Whether a click is a move just now. */
  set live(isLive) {
    this.#isLive = isLive;
    this.#cells().forEach((button) => (button.ariaDisabled = `${!isLive}`));
  }

  /** @returns {HTMLButtonElement | undefined} */
  get tabStop() {
    return this.#cells().find((button) => button.tabIndex === 0);
  }

  /** @returns {HTMLButtonElement[]} */
  #cells() {
    return [...this.#element.querySelectorAll("button")];
  }

  /** @returns {number} */
  #focused() {
    return this.#cells().findIndex((button) => button === document.activeElement);
  }

  /**
   * @param {number} index
   * @returns {HTMLButtonElement | undefined}
   */
  #moveTo(index) {
    const cells = this.#cells();
    if (cells[index]) cells.forEach((button, at) => (button.tabIndex = at === index ? 0 : -1));
    return cells[index];
  }
}
