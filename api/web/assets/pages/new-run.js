// Start a run with chosen settings.
import { apiForm, nameField } from "../forms/form.js";
import { SettingsForm } from "../forms/settings.js";
import { createRun, listPresets } from "../lib/api.js";
import { heading } from "../lib/widgets.js";

/** @param {import("../lib/router.js").Visit} visit */
export async function newRunPage({ signal }) {
  const name = nameField();
  const settings = new SettingsForm(await listPresets(signal), [name]);
  return apiForm(
    {
      label: "Start the run",
      back: "#/runs",
      fields: () => [name, ...settings.fields],
      send: async () => `#/runs/${(await createRun({ name: name.control.value.trim(), ...settings.values() })).id}`,
    },
    heading("New run", "Pick a recipe, and change as much of it as you like."),
    ...settings.elements,
  );
}
