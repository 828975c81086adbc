// Small pieces that several pages share.
import { report } from "./dialogs.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";

/** @import { Child } from "./dom.js" */
/** @typedef {{icon?: import("./icons.js").IconName, class?: string, disabled?: boolean}} Look A class of `icon` hides the label. */

let lastId = 0;

export function uniqueId() {
  return `control-${++lastId}`;
}

/**
 * @param {string} label
 * @param {Look} look
 */
function face(label, look) {
  const hidden = look.class?.split(" ").includes("icon");
  return {
    named: hidden ? { "aria-label": label, title: label } : {},
    content: [look.icon && icon(look.icon), !hidden && label],
  };
}

/**
 * A button that is busy until its action ends, and reports the action's failure.
 * @param {string} label
 * @param {() => unknown} action
 * @param {Look} [look]
 */
export function button(label, action, look = {}) {
  const { named, content } = face(label, look);
  const onclick = async () => {
    if (element.ariaBusy) return;
    try {
      const result = action();
      if (result instanceof Promise) element.ariaBusy = "true";
      await result;
    } catch (error) {
      report(error);
    }
    element.ariaBusy = null;
  };
  const element = h(
    "button",
    { type: "button", class: look.class, disabled: look.disabled, ...named, onclick },
    ...content,
  );
  return element;
}

/**
 * A link that looks like a button.
 * @param {string} label
 * @param {string} href
 * @param {Look} [look]
 */
export function linkButton(label, href, look = {}) {
  const { named, content } = face(label, look);
  return h("a", { href, class: `button ${look.class ?? ""}`, ...named }, ...content);
}

/**
 * A row of radio buttons.
 * @template Value
 * @param {string} label
 * @param {[Value, string][]} options each value with its label
 * @param {Value} chosen
 * @param {(value: Value) => void} choose
 */
export function segmented(label, options, chosen, choose) {
  const name = uniqueId();
  const radios = options.map(([value, text]) =>
    h("label", {}, h("input", { type: "radio", name, checked: value === chosen, onchange: () => choose(value) }), text),
  );
  return h("div", { class: "segmented", role: "radiogroup", "aria-label": label }, ...radios);
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => void} toggle
 */
export function checkbox(label, checked, toggle) {
  /** @type {HTMLInputElement} */
  const input = h("input", { type: "checkbox", checked, onchange: () => toggle(input.checked) });
  return h("label", { class: "check" }, input, label);
}

/**
 * @param {Child} title
 * @param {Child} subtitle
 * @param {...Child} actions
 */
export function heading(title, subtitle, ...actions) {
  return h(
    "header",
    { class: "heading row spread" },
    h("div", {}, h("h1", {}, title), h("p", { class: "muted" }, subtitle)),
    h("div", { class: "row" }, ...actions),
  );
}

/**
 * The title line of a card.
 * @param {string} title
 * @param {Child} [note]
 * @param {...Child} controls
 */
export function cardHeader(title, note, ...controls) {
  return h(
    "header",
    { class: "row spread" },
    h("div", {}, h("h2", {}, title), note && h("small", {}, note)),
    ...controls,
  );
}

/**
 * @param {string} title
 * @param {string} explanation
 * @param {...Child} actions
 */
export function emptyState(title, explanation, ...actions) {
  return h(
    "div",
    { class: "empty" },
    h("h2", {}, title),
    h("p", {}, explanation),
    h("div", { class: "row" }, ...actions),
  );
}

/** @param {...[label: string, value: string, note?: string]} entries */
export function figures(...entries) {
  const items = entries.map(([label, value, note]) =>
    h("div", {}, h("dt", {}, label), h("dd", {}, value, note && h("small", {}, note))),
  );
  return h("dl", { class: "figures" }, ...items);
}

/**
 * @param {string} colour its name in theme.css
 * @param {Child} label
 */
export function legendKey(colour, label) {
  const key = h("span", { class: "key" }, label);
  key.style.setProperty("--key", `var(--${colour})`);
  return key;
}

/** @param {string} status */
export function badge(status) {
  return h("span", { class: `badge ${status}` }, status);
}

/**
 * An explanation that stays folded until it is wanted.
 * @param {string} question
 * @param {...Child} paragraphs
 */
export function explainer(question, ...paragraphs) {
  return h(
    "details",
    { class: "explainer" },
    h("summary", {}, question),
    ...paragraphs.map((text) => text && h("p", {}, text)),
  );
}

/**
 * Makes a double click count once, even if the first click has put another button under the pointer.
 * Buttons of the class `repeats` are meant to be clicked in quick succession.
 */
export function ignoreSecondClicks() {
  const onclick = (/** @type {MouseEvent} */ event) => {
    if (event.detail < 2 || !(event.target instanceof Element)) return;
    if (!event.target.closest("a, button:not(.repeats)")) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("click", onclick, { capture: true });
}
