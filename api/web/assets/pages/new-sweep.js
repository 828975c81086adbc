// Queue a run for every combination of settings and seed.
import { apiForm, nameField } from "../forms/form.js";
import { GridForm } from "../forms/grid.js";
import { SettingsForm } from "../forms/settings.js";
import { parseValues } from "../forms/values.js";
import { createSweep, listPresets } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { Field } from "../lib/field.js";
import { cardHeader, heading } from "../lib/widgets.js";

/** @param {import("../lib/router.js").Visit} visit */
export async function newSweepPage({ signal }) {
  const presets = await listPresets(signal);
  const name = nameField();
  const seeds = new Field(
    "seeds",
    h("input", { name: "seeds", value: "1, 2, 3", required: true, autocomplete: "off" }),
    "Every combination trains once on each.",
  );
  const base = new SettingsForm(presets, [name, seeds], ["seed"]);
  const grid = new GridForm(presets.settings);
  const [presetChoice, ...settings] = base.elements;

  async function send() {
    const varied = grid.values();
    const shared = Object.entries(base.values()).filter(([key]) => key !== "preset" || !(key in varied));
    const body = {
      name: name.control.value.trim(),
      base: Object.fromEntries(shared),
      grid: varied,
      seeds: parseValues(seeds.control, "integer"),
    };
    return `#/sweeps/${(await createSweep(body)).id}`;
  }

  return apiForm(
    { label: "Start the sweep", back: "#/sweeps", fields: () => [name, seeds, ...grid.fields, ...base.fields], send },
    heading("New sweep", "Train each combination of settings on several seeds, and rank them by greedy evaluation."),
    presetChoice,
    h(
      "section",
      { class: "card stack" },
      cardHeader("What to vary", "With nothing here, the sweep compares seeds alone."),
      grid.element,
    ),
    ...settings,
  );
}
