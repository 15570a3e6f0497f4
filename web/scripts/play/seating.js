// The order of "Who is here". Each person keeps their row, so that no row moves under a finger.

/** @import { Person } from "../../types/messages.js" */

/** @typedef {{person: Person, leftAt?: number}} Seat */

/** After this long nobody is still aiming at a row, so it can go to somebody else. */
const KEPT_MS = 10_000;

export class Seating {
  /** @type {Seat[]} */
  #seats = [];

  /**
   * @param {Person[]} people Those who are present now.
   * @returns {Seat[]} Theirs, and those that have been left empty among them.
   */
  arrange(people) {
    const now = performance.now();
    const unseated = new Map(people.map((person) => [person.number, person]));
    const seats = this.#seats.map((seat) => {
      const person = unseated.get(seat.person.number);
      unseated.delete(seat.person.number);
      return person ? { person } : { leftAt: now, ...seat };
    });
    /** @type {(seat: Seat | undefined) => boolean} */
    const isFree = (seat) => now - (seat?.leftAt ?? now) > KEPT_MS;
    for (const person of unseated.values()) {
      const free = seats.findIndex(isFree);
      seats[free < 0 ? seats.length : free] = { person };
    }
    while (isFree(seats[seats.length - 1])) seats.pop();
    this.#seats = seats;
    return seats;
  }
}
