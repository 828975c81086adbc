// The settings that a sweep varies, a row for each.
import { h } from "../lib/dom.js";
import { Field } from "../lib/field.js";
import { Problem } from "../lib/http.js";
import { button } from "../lib/widgets.js";
import { choicesOf } from "./settings.js";
import { parseValues } from "./values.js";

/** @import { Setting } from "#api" */

export class GridForm {
  /** @type {Map<Field, () => Setting>} */
  #rows = new Map();
  #list = h("div", { class: "stack" });
  #settings;

  /** @param {Setting[]} settings */
  constructor(settings) {
    this.#settings = settings.filter(({ name }) => name !== "seed");
    this.element = h(
      "div",
      { class: "stack" },
      this.#list,
      h(
        "div",
        {},
        button("Vary another setting", () => this.#addRow().focus(), { icon: "plus" }),
      ),
    );
    this.#addRow();
  }

  get fields() {
    return [...this.#rows.keys()];
  }

  /** Each varied setting's values. Rows left empty vary nothing. */
  values() {
    /** @type {Record<string, unknown[]>} */
    const grid = {};
    for (const [{ control }, chosen] of this.#rows) {
      const { name, type } = chosen();
      if (!control.value.trim()) continue;
      if (name in grid)
        throw new Problem({
          status: 422,
          field: control.name,
          detail: `${name} has two rows: put all its values in one.`,
        });
      grid[name] = parseValues(control, type);
    }
    return grid;
  }

  #addRow() {
    const names = h("select", {}, ...this.#settings.map(({ name }) => h("option", {}, name)));
    const input = h("input", { autocomplete: "off", spellcheck: "false" });
    const field = new Field("Values", input);
    const chosen = () => this.#settings[names.selectedIndex];
    const describe = () => {
      const about = chosen();
      input.name = `grid.${about.name}`;
      input.placeholder =
        choicesOf(about)?.join(", ") ??
        (about.type === "array" ? "lists separated by semicolons: 64; 64, 64" : "separated by commas");
      field.clear();
    };
    const remove = () => {
      this.#rows.delete(field);
      row.remove();
    };
    const row = h(
      "div",
      { class: "varied" },
      new Field("Setting", names).element,
      field.element,
      button("Remove", remove, { icon: "close", class: "icon quiet" }),
    );
    const used = [...this.#rows.values()].map((setting) => setting());
    names.selectedIndex = Math.max(
      0,
      this.#settings.findIndex((about) => about.type === "number" && !used.includes(about)),
    );
    names.addEventListener("change", describe);
    describe();
    this.#rows.set(field, chosen);
    this.#list.append(row);
    return names;
  }
}
