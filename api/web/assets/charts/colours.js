// The colours that tell lines apart.
import { h } from "../lib/dom.js";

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
  const key = h("span", { class: "key" }, label);
  key.style.setProperty("--key", `var(--${colourName(slot)})`);
  return key;
}
