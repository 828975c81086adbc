// Queue a run for every combination of settings and seed.
import { apiForm, nameField } from "../forms/form.js";
import { GridForm } from "../forms/grid.js";
import { SettingsForm } from "../forms/settings.js";
import { createSweep, listPresets, resolveSweep } from "../lib/api.js";
import { h, patch } from "../lib/dom.js";
import { textField } from "../lib/field.js";
import { counted } from "../lib/format.js";
import { cardHeader, heading } from "../lib/widgets.js";
import { combination } from "../sweeps/describe.js";

/** @param {import("../lib/router.js").Visit} visit */
export async function newSweepPage(visit) {
  const presets = await listPresets(visit.signal);
  const name = nameField();
  const seeds = textField(
    "seeds",
    { name: "seeds", value: "1, 2, 3", required: true },
    "Every combination trains once on each.",
  );
  const base = new SettingsForm(visit, presets, [name, seeds], ["seed"]);
  const grid = new GridForm(visit, presets.settings);
  const combinations = h("ul", { class: "combinations row", "aria-label": "Combinations" });

  /** @param {import("../forms/values.js").Reading} reading */
  function read(reading) {
    const varied = grid.read(reading);
    for (const { control } of base.fields) {
      if (control.name in varied && control.value.trim())
        reading.refuse(control, `${control.name} is also varied above. Empty this field, or remove that row.`);
    }
    base.presets.disabled = "preset" in varied;
    return {
      name: name.control.value.trim(),
      base: Object.fromEntries(Object.entries(base.read(reading)).filter(([key]) => !(key in varied))),
      grid: varied,
      seeds: reading.several(seeds.control, { type: "integer" }),
    };
  }

  /** @param {import("#api").SweepPreview} [resolved] */
  function preview(resolved) {
    const all = resolved?.combinations ?? [];
    base.preview(all.map(({ config }) => config));
    patch(combinations, ...all.map((each) => h("li", {}, combination(each))));
    if (!resolved) return "";
    const { runs } = resolved;
    return `${counted(runs, "run")}: ${counted(all.length, "combination")} on ${counted(runs / all.length, "seed")}`;
  }

  return apiForm(
    visit,
    {
      label: "Start the sweep",
      back: "#/sweeps",
      fields: () => [...grid.fields, name, seeds, ...base.fields],
      read,
      resolve: resolveSweep,
      preview,
      send: async (body) => `#/sweeps/${(await createSweep(body)).id}`,
    },
    heading("New sweep", "Train each combination of settings on several seeds, and rank them by greedy evaluation."),
    base.presets,
    h(
      "section",
      { class: "card stack" },
      cardHeader("What to vary", "With nothing here, the sweep compares seeds alone."),
      grid.element,
      combinations,
    ),
    ...base.elements,
  );
}
