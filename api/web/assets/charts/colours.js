// The colours that tell lines apart.
import { legendKey } from "../lib/widgets.js";

export const colourSlots = 8;

/** @param {number} slot */
export function colourName(slot) {
  return `series-${slot % colourSlots}`;
}

/**
 * A label with the colour of its line.
 * @param {number} slot
 * @param {import("../lib/dom.js").Child} label
 */
export function colourKey(slot, label) {
  return legendKey(colourName(slot), label);
}
