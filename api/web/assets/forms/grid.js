// The settings that a sweep varies, a row for each.
import { h } from "../lib/dom.js";
import { Field, textField } from "../lib/field.js";
import { button } from "../lib/widgets.js";
import { choicesOf } from "./settings.js";

/** @import { Setting } from "#api" */

export class GridForm {
  /** @type {Map<Field, () => Setting>} */
  #rows = new Map();
  #list = h("div", { class: "stack" });
  #settings;

  /**
   * @param {import("../lib/router.js").Visit} visit
   * @param {Setting[]} settings
   */
  constructor(visit, settings) {
    this.#settings = settings.filter(({ name }) => name !== "seed");
    const oninput = () => {
      const typed = new Map(this.fields.map(({ control }) => [control.name, control.value]));
      visit.remember(Object.fromEntries(settings.map(({ name }) => [`grid.${name}`, typed.get(`grid.${name}`)])));
    };
    const add = button("Vary another setting", () => this.#addRow().focus(), { icon: "plus" });
    this.element = h("div", { class: "stack", oninput }, this.#list, h("div", {}, add));
    for (const [key, text] of visit.query) {
      const about = this.#settings.find(({ name }) => key === `grid.${name}`);
      if (about) this.#addRow(about, text);
    }
    if (this.#rows.size === 0) this.#addRow();
  }

  get fields() {
    return [...this.#rows.keys()];
  }

  /**
   * Each varied setting's values. Rows left empty vary nothing.
   * @param {import("./values.js").Reading} reading
   */
  read(reading) {
    /** @type {Record<string, unknown[]>} */
    const grid = {};
    for (const [{ control }, chosen] of this.#rows) {
      const about = chosen();
      const values = reading.several(control, about);
      if (values && about.name in grid) reading.refuse(control, `${about.name} has two rows: put its values in one.`);
      else if (values) grid[about.name] = values;
    }
    return grid;
  }

  #unusedSetting() {
    const used = [...this.#rows.values()].map((chosen) => chosen());
    return this.#settings.find((about) => about.type === "number" && !used.includes(about)) ?? this.#settings[0];
  }

  #addRow(setting = this.#unusedSetting(), value = "") {
    const names = h("select", {}, ...this.#settings.map(({ name }) => h("option", {}, name)));
    const field = textField("Values", { name: "grid", value });
    const doc = h("small");
    const chosen = () => this.#settings[names.selectedIndex];
    const describe = () => {
      const about = chosen();
      const example = about.type === "array" ? "brackets keep a list together: 64, [64, 64]" : "separated by commas";
      field.control.name = `grid.${about.name}`;
      field.control.setAttribute("placeholder", choicesOf(about)?.join(", ") ?? example);
      field.clear();
      doc.textContent = about.doc;
    };
    const remove = () => {
      this.#rows.delete(field);
      row.remove();
      this.#list.dispatchEvent(new Event("input", { bubbles: true }));
    };
    const row = h(
      "div",
      { class: "varied" },
      new Field("Setting", names).element,
      field.element,
      button("Remove", remove, { icon: "close", class: "icon quiet" }),
      doc,
    );
    names.value = setting.name;
    names.addEventListener("input", describe);
    describe();
    this.#rows.set(field, chosen);
    this.#list.append(row);
    return names;
  }
}
