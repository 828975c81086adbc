// Keyboard shortcuts for the game pages.
import { h } from "../lib/dom.js";

/**
 * Runs an action for each key, by its lower-case `key` or its `code`, unless the focused
 * control has its own use for that key.
 * @param {AbortSignal} signal
 * @param {Record<string, () => void>} actions
 */
export function bindKeys(signal, actions) {
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    const action = actions[event.key.toLowerCase()] ?? actions[event.code];
    if (!action || event.ctrlKey || event.metaKey || event.altKey || takenByFocus(event)) return;
    event.preventDefault();
    action();
  };
  addEventListener("keydown", onkeydown, { signal });
}

/** @param {KeyboardEvent} event */
function takenByFocus({ target, key }) {
  if (!(target instanceof Element)) return false;
  if (target.closest("dialog, select")) return true;
  if (key === " ") return target.matches("button, [type=checkbox]");
  return key.startsWith("Arrow") && target.matches("[type=radio]");
}

/**
 * Takes the focus off a control once it has been used with the pointer, so that the
 * next key goes to the game. Those who arrived by Tab keep their place.
 * @param {HTMLElement} page
 */
export function yieldFocusAfterClicks(page) {
  let pointing = false;
  const blur = () => pointing && page.closest("main")?.focus({ preventScroll: true });
  page.addEventListener("pointerdown", () => (pointing = true));
  page.addEventListener("keydown", () => (pointing = false));
  page.addEventListener("change", blur);
  page.addEventListener(
    "click",
    ({ target }) => target instanceof Element && !target.closest("select, .field") && blur(),
  );
  return page;
}

/** @param {...[key: string, meaning: string]} shortcuts */
export function shortcutList(...shortcuts) {
  const items = shortcuts.map(([key, meaning]) => h("span", {}, h("kbd", {}, key), ` ${meaning}`));
  return h("small", { class: "shortcuts row legend" }, ...items);
}
