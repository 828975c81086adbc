// Start a run with chosen settings.
import { apiForm, nameField } from "../forms/form.js";
import { SettingsForm } from "../forms/settings.js";
import { createRun, listPresets, resolveRun } from "../lib/api.js";
import { size } from "../lib/format.js";
import { heading } from "../lib/widgets.js";
import { budget } from "../runs/describe.js";

/** @param {import("../lib/router.js").Visit} visit */
export async function newRunPage(visit) {
  const name = nameField();
  const settings = new SettingsForm(visit, await listPresets(visit.signal), [name]);
  return apiForm(
    visit,
    {
      label: "Start the run",
      back: "#/runs",
      fields: () => [name, ...settings.fields],
      read: (reading) => ({ name: name.control.value.trim(), ...settings.read(reading) }),
      resolve: resolveRun,
      preview(resolved) {
        settings.preview(resolved ? [resolved.config] : []);
        return resolved ? `${budget(resolved.config)} on ${size(resolved.config)}` : "";
      },
      send: async (body) => `#/runs/${(await createRun(body)).id}`,
    },
    heading("New run", "A preset is a complete recipe for training. Pick one, and change as much of it as you like."),
    settings.presets,
    ...settings.elements,
  );
}
