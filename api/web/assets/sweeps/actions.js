// The buttons that stop, resume, extend and delete a sweep.
import { askAndSend } from "../forms/dialog.js";
import { Reading } from "../forms/values.js";
import { addSeeds, deleteSweep, getSweep, resumeSweep, stopSweep } from "../lib/api.js";
import { confirmDeletion } from "../lib/dialogs.js";
import { textField } from "../lib/field.js";
import { counted } from "../lib/format.js";
import { button } from "../lib/widgets.js";
import { isActive, runName } from "../runs/describe.js";

/** @import { Sweep } from "#api" */

/**
 * @param {Sweep} sweep
 * @param {() => Promise<void>} changed
 */
export function sweepButtons(sweep, changed) {
  const { id } = sweep;
  const remove = async () => {
    if (!(await confirmDeletion(runName(sweep), "Its runs go with it, with all their scores and checkpoints."))) return;
    await deleteSweep(id);
    location.hash = "#/sweeps";
  };
  return [
    button("More seeds", () => getSweep(id).then(askForSeeds).then(changed), { icon: "plus" }),
    isActive(sweep) && button("Stop", () => stopSweep(id).then(changed), { icon: "stop" }),
    sweep.status === "stopped" && button("Resume", () => resumeSweep(id).then(changed), { icon: "play" }),
    button("Delete", remove, { icon: "trash", disabled: isActive(sweep) }),
  ];
}

/** @param {Sweep} sweep */
function askForSeeds({ id, seeds, ranking }) {
  const value = [1, 2, 3].map((offset) => Math.max(...seeds) + offset).join(", ");
  const field = textField("seeds", { name: "seeds", value, required: true }, `It has ${seeds.join(", ")}.`);
  return askAndSend({
    title: "Train on more seeds",
    note: `Each seed adds ${counted(ranking.length, "run")}. More seeds narrow the intervals.`,
    fields: [field],
    accept: "Add the seeds",
    async send() {
      const reading = new Reading();
      const body = { seeds: reading.several(field.control, { type: "integer" }) };
      reading.finish();
      await addSeeds(id, body);
    },
  });
}
