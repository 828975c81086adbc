// Keyboard shortcuts for the game pages.
import { find, h } from "../lib/dom.js";

/**
 * Runs an action for each key, by its lower-case `key` or its `code`. A control that was reached with
 * Tab keeps the keys that it has a use for; one that was only clicked gives them back to the game.
 * @param {AbortSignal} signal
 * @param {Record<string, () => void>} actions
 */
export function bindKeys(signal, actions) {
  let clicked = false;
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key === "Tab") clicked = false;
    const action = actions[event.key.toLowerCase()] ?? actions[event.code];
    if (!action || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog")) return;
    if (clicked) find("main").focus({ preventScroll: true });
    else if (usedByFocus(event)) return;
    event.preventDefault();
    action();
  };
  addEventListener("keydown", onkeydown, { signal });
  addEventListener("pointerdown", () => (clicked = true), { signal });
}

/** @param {KeyboardEvent} event */
function usedByFocus({ target, key }) {
  if (!(target instanceof Element)) return false;
  if (target.closest("select")) return true;
  if (key === " ") return target.matches("button, summary, [type=checkbox]");
  return key.startsWith("Arrow") && target.matches("[type=radio]");
}

/** @param {...[key: string, meaning: string]} shortcuts */
export function shortcutList(...shortcuts) {
  const items = shortcuts.map(([key, meaning]) => h("span", {}, h("kbd", {}, key), ` ${meaning}`));
  return h("small", { class: "shortcuts row legend" }, ...items);
}
