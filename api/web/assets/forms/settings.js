// A choice of preset and a field for each setting, built from GET /presets.
import { h } from "../lib/dom.js";
import { Field } from "../lib/field.js";
import { compact, setting, size } from "../lib/format.js";
import { cardHeader } from "../lib/widgets.js";
import { parseValue } from "./values.js";

/** @import { Preset, PresetList, Setting } from "#api" */

const everyday = ["seed", "width", "height", "max_games", "max_steps"];

export class SettingsForm {
  #preset;
  #entries;

  /**
   * @param {PresetList} list
   * @param {Field[]} leading fields to show before the settings
   * @param {string[]} [omitted] settings that the page deals with itself
   */
  constructor({ presets, settings, default: usual }, leading, omitted = []) {
    this.#preset = usual;
    this.#entries = settings
      .filter(({ name }) => name !== "preset" && !omitted.includes(name))
      .map((about) => ({ about, field: new Field(about.name, controlFor(about), about.doc) }));
    const startFrom = new Field(
      "start_from",
      h("input", { name: "start_from", placeholder: "new weights", autocomplete: "off" }),
      "A policy whose weights the run starts from: a name, a run's id, or id@number.",
    );
    const among = (/** @type {boolean} */ common) =>
      this.#entries.filter(({ about }) => everyday.includes(about.name) === common).map(({ field }) => field.element);

    this.elements = [
      h(
        "div",
        { class: "presets", role: "radiogroup", "aria-label": "Preset" },
        ...presets.map((preset) => presetCard(preset, preset.name === usual, () => this.#choose(preset))),
      ),
      h(
        "section",
        { class: "card stack" },
        cardHeader(
          "Settings",
          "An empty field takes the preset's value. A budget that you give replaces the preset's.",
        ),
        h("div", { class: "fields" }, ...leading.map((field) => field.element), ...among(true)),
      ),
      h(
        "details",
        { class: "card" },
        h("summary", {}, "Network and learning"),
        h("div", { class: "fields" }, startFrom.element, ...among(false)),
      ),
    ];
    this.#entries.push({ about: { name: "start_from", type: "string", doc: "" }, field: startFrom });
    this.fields = this.#entries.map(({ field }) => field);
    this.#choose(presets.find(({ name }) => name === usual) ?? presets[0]);
  }

  /** The preset, and the settings that were filled in. */
  values() {
    const given = this.#entries.filter(({ field }) => field.control.value.trim());
    return {
      preset: this.#preset,
      ...Object.fromEntries(given.map(({ about, field }) => [about.name, parseValue(field.control, about.type)])),
    };
  }

  /** @param {Preset} preset */
  #choose({ name, config }) {
    this.#preset = name;
    for (const [key, value] of Object.entries({ ...config, seed: "drawn at random" })) {
      const control = this.fields.find((field) => field.control.name === key)?.control;
      if (control instanceof HTMLSelectElement) control.options[0].text = `as the preset: ${setting(value)}`;
      else if (control) control.placeholder = setting(value);
    }
  }
}

/** @param {Setting} setting */
export function choicesOf({ type, enum: names }) {
  return type === "boolean" ? ["true", "false"] : names;
}

/** @param {Setting} about */
function controlFor(about) {
  const { name } = about;
  const choices = choicesOf(about);
  if (choices) return h("select", { name }, ...["", ...choices].map((value) => h("option", { value }, value)));
  // Not type=number: that reports text it cannot read as empty, which would train with the default.
  return h("input", { name, autocomplete: "off", spellcheck: "false" });
}

/**
 * @param {Preset} preset
 * @param {boolean} usual
 * @param {() => void} onchange
 */
function presetCard({ name, config, observation_values: inputs }, usual, onchange) {
  const budget = [
    config.max_games && `${compact(config.max_games)} games`,
    config.max_steps && `${compact(config.max_steps)} steps`,
  ];
  return h(
    "label",
    { class: "card preset" },
    h(
      "span",
      { class: "row" },
      h("input", { type: "radio", name: "preset", value: name, checked: usual, onchange }),
      h("strong", {}, name),
      usual && h("span", { class: "badge" }, "default"),
    ),
    h("span", {}, `${budget.filter(Boolean).join(" or ")} on ${size(config)}`),
    h(
      "small",
      {},
      `Observation ${config.observation} · ${inputs.length} inputs · hidden layers ${setting(config.hidden)}`,
    ),
  );
}
