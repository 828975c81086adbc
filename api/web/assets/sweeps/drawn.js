// Which of a sweep's combinations are on the charts, and in which colours. The address keeps the user's choice.
import { colourSlots } from "../charts/colours.js";

/** More bands than this hide one another, so the rest wait to be ticked. */
const drawnAtFirst = 4;

export class Drawn {
  /** The label in each colour's slot, or nothing. @type {string[]} */
  #slots;
  #userChose;
  #visit;

  /** @param {import("../lib/router.js").Visit} visit */
  constructor(visit) {
    this.#visit = visit;
    this.#userChose = visit.query.has("drawn");
    this.#slots = visit.query.get("drawn")?.split("|") ?? [];
  }

  /**
   * Draws the leaders, until the user chooses.
   * @param {string[]} labels of every combination, best first
   */
  follow(labels) {
    const wanted = this.#userChose ? this.#slots : labels.slice(0, drawnAtFirst).sort();
    this.#slots = Array.from({ length: colourSlots }, (_, slot) => (labels.includes(wanted[slot]) ? wanted[slot] : ""));
  }

  get full() {
    return !this.#slots.includes("");
  }

  /** @param {string} label */
  slotOf(label) {
    return this.#slots.includes(label) ? this.#slots.indexOf(label) : undefined;
  }

  /** @param {string} label */
  toggle(label) {
    const slot = this.slotOf(label);
    if (slot !== undefined) this.#slots[slot] = "";
    else if (!this.full) this.#slots[this.#slots.indexOf("")] = label;
    this.#userChose = true;
    this.#visit.remember({ drawn: this.#slots.join("|") });
  }
}
