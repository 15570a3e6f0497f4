// Whose lesson it is. The choice is in the page's header, and every tab keeps to it.

import { Region } from "../shared/dom.js";
import { pick } from "./client.js";
import { asOptions, optional } from "./files.js";

/** @import { Teacher } from "./client.js" */

/**
 * @param {Teacher} teacher
 * @param {string | null | undefined} section That of a student or of some homework.
 * @returns {boolean} Whether it belongs in this lesson. What has no section is in every lesson.
 */
export function isInLesson({ switches }, section) {
  const lesson = switches?.section;
  return !lesson || !section || lesson.toLowerCase() === section.toLowerCase();
}

export class LessonChooser {
  #teacher;
  #region;

  /**
   * @param {Teacher} teacher
   * @param {HTMLElement} element
   */
  constructor(teacher, element) {
    this.#teacher = teacher;
    this.#region = new Region(element);
  }

  async refresh() {
    const listed = pick(await this.#teacher.ask("section"), "sections");
    if (listed) this.#teacher.sections = listed.sections.map(({ name }) => name);
  }

  draw() {
    const current = this.#teacher.switches?.section ?? "";
    // The chosen section is offered even if the latest class list has nobody in it.
    const sections = [...new Set([...(this.#teacher.sections ?? []), current])].filter(Boolean);
    this.#region.show([sections, current], () => {
      if (sections.length < 2 && !current) return [];
      const list = optional("Lesson for", "lesson", "All sections", asOptions(sections), current);
      list.onchange = async ({ target }) => {
        if (!(target instanceof HTMLSelectElement)) return;
        const wasChosen = await this.#teacher.act(`section ${target.value || "all"}`);
        if (!wasChosen) target.value = current;
      };
      return [list];
    });
  }
}
