// A choice of preset and a field for each setting, built from GET /presets.
import { h } from "../lib/dom.js";
import { Field, textField } from "../lib/field.js";
import { setting, size } from "../lib/format.js";
import { cardHeader } from "../lib/widgets.js";
import { budget } from "../runs/describe.js";
import { byTopic } from "../runs/settings.js";
import { keepInAddress } from "./form.js";

/** @import { Config, Preset, PresetList, Setting } from "#api" */

export class SettingsForm {
  #preset;
  /** @type {Map<Setting, Field>} */
  #fields;

  /**
   * @param {import("../lib/router.js").Visit} visit
   * @param {PresetList} list
   * @param {Field[]} leading fields to show before the settings
   * @param {string[]} [omitted] settings that the page deals with itself
   */
  constructor(visit, { presets, settings, default: usual }, leading, omitted = []) {
    this.#preset = presets.find(({ name }) => name === visit.query.get("preset"))?.name ?? usual;
    const offered = settings.filter(({ name }) => name !== "preset" && !omitted.includes(name));
    this.#fields = new Map(offered.map((about) => [about, fieldFor(about)]));
    this.fields = [...this.#fields.values()];
    keepInAddress(visit, ...leading, ...this.fields);

    const card = (/** @type {Preset} */ preset) =>
      presetCard(preset, { usual: preset.name === usual, checked: preset.name === this.#preset }, () => {
        this.#preset = preset.name;
        visit.remember({ preset: preset.name });
      });
    this.presets = h("fieldset", { class: "presets", "aria-label": "Preset" }, ...presets.map(card));

    const fieldsOf = (/** @type {Setting[]} */ some) => some.flatMap((about) => this.#fields.get(about) ?? []);
    const grid = (/** @type {Field[]} */ fields) => h("div", { class: "fields" }, ...fields.map((f) => f.element));
    const topics = byTopic(offered.filter(({ common }) => !common)).map(([topic, some]) => {
      const fields = fieldsOf(some);
      const open = fields.some(({ control }) => control.value);
      return h("details", { open }, h("summary", {}, topic), grid(fields));
    });
    this.elements = [
      h(
        "section",
        { class: "card stack" },
        cardHeader("Settings", "An empty field shows, in grey, the value that the run will get."),
        grid([...leading, ...fieldsOf(offered.filter(({ common }) => common))]),
      ),
      h("section", { class: "card stack" }, cardHeader("More settings"), ...topics),
    ];
  }

  /**
   * The preset, and the settings that were filled in.
   * @param {import("./values.js").Reading} reading
   * @returns {Record<string, unknown>}
   */
  read(reading) {
    const values = [...this.#fields].map(([about, { control }]) => [about.name, reading.one(control, about)]);
    return { preset: this.#preset, ...Object.fromEntries(values) };
  }

  /**
   * Shows in each empty field what the server resolved it to, and marks the fields that are filled in.
   * @param {Config[]} configs one for each combination; none while the form has a mistake
   */
  preview(configs) {
    for (const [{ name }, { control, element }] of this.#fields) {
      const values = new Set(configs.map((config) => setting(config[/** @type {keyof Config} */ (name)])));
      const resolved = values.size > 1 ? "varies" : ([...values][0] ?? "");
      element.classList.toggle("changed", control.value.trim() !== "");
      if (control instanceof HTMLSelectElement) control.options[0].text = control.value ? "default" : resolved;
      else control.placeholder = name === "seed" ? "drawn at random" : resolved;
    }
  }
}

/** @param {Setting} setting */
export function choicesOf({ type, enum: names }) {
  if (type === "boolean") return ["true", "false"];
  return type === "array" ? undefined : names;
}

/** @param {Setting} about */
function fieldFor(about) {
  const { name, doc } = about;
  const choices = choicesOf(about);
  if (!choices) return textField(name, { name }, doc);
  return new Field(name, h("select", { name }, ...["", ...choices].map((value) => h("option", { value }, value))), doc);
}

/**
 * @param {Preset} preset
 * @param {{usual: boolean, checked: boolean}} state
 * @param {() => void} oninput
 */
function presetCard({ name, description, config, observation_values: inputs }, { usual, checked }, oninput) {
  return h(
    "label",
    { class: "card preset" },
    h(
      "span",
      { class: "row" },
      h("input", { type: "radio", name: "preset", value: name, checked, oninput }),
      h("strong", {}, name),
      usual && h("span", { class: "badge" }, "default"),
    ),
    h("span", {}, description),
    h("small", {}, `${budget(config)} on ${size(config)} · ${inputs.length} inputs`),
  );
}
