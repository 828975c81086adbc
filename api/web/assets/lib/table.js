// Tables. On a phone each row folds into a block, in which a cell carries its column's title.
import { h } from "./dom.js";

/** @import { Child } from "./dom.js" */

/**
 * @template Item
 * @typedef {object} Column
 * @property {string} title
 * @property {(item: Item) => Child} cell
 * @property {string} [class] `subject` names the row, `number` aligns right, `tight` shrinks, `wraps` may take
 *   several lines, and `wide-only` is left out of narrower screens
 * @property {boolean} [untitled] shows the title to screen readers only
 */

/**
 * @template Item
 * @param {Column<Item>[]} columns
 * @param {Item[]} items
 * @param {(item: Item) => string | number} key
 */
export function table(columns, items, key) {
  const titles = columns.map((column) =>
    h("th", { scope: "col", class: column.class }, h("span", { class: column.untitled && "unseen" }, column.title)),
  );
  const cell = (/** @type {Column<Item>} */ column, /** @type {Item} */ item) =>
    h("td", { class: column.class, "data-title": !column.untitled && column.title }, column.cell(item));
  const rows = items.map((item) => h("tr", { "data-key": key(item) }, ...columns.map((column) => cell(column, item))));
  return h("table", {}, h("thead", {}, h("tr", {}, ...titles)), h("tbody", {}, ...rows));
}

/**
 * @template Item
 * @param {(item: Item) => Child[]} buttons
 * @returns {Column<Item>}
 */
export function actionsColumn(buttons) {
  return {
    title: "Actions",
    untitled: true,
    class: "actions",
    cell: (item) => h("div", { class: "row" }, ...buttons(item)),
  };
}

/**
 * A value with a small note under it.
 * @param {Child} value
 * @param {Child} note
 */
export function noted(value, note) {
  return h("div", {}, value, h("small", {}, note));
}
