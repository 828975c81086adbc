// The buttons that start, stop, resume and delete runs.
import { askAndSend } from "../forms/dialog.js";
import { Reading } from "../forms/values.js";
import { createRun, deleteRun, getRun, resumeRun, stopRun } from "../lib/api.js";
import { confirmDeletion } from "../lib/dialogs.js";
import { textField } from "../lib/field.js";
import { counted, whole } from "../lib/format.js";
import { unlessGone } from "../lib/problem.js";
import { fewAtATime } from "../lib/timing.js";
import { button, linkButton } from "../lib/widgets.js";
import { isActive, runName } from "./describe.js";

/** @import { Run } from "#api" */

const consequence = "Scores and checkpoints are deleted too. Checkpoints saved under a name remain, under Policies.";

/** One click for a run with the server's defaults, or the form. */
export function startButtons() {
  const start = async () => (location.hash = `#/runs/${(await createRun({})).id}`);
  return [
    linkButton("Choose settings", "#/runs/new"),
    button("Start a run", start, { class: "primary", icon: "plus" }),
  ];
}

/**
 * Whichever of Stop, Resume and Train more applies, then Delete.
 * @param {Run} run
 * @param {{changed: () => unknown, deleted: () => unknown}} after
 * @param {string} [look]
 */
export function runButtons(run, { changed, deleted }, look) {
  const remove = async () => {
    if (!(await confirmDeletion(runName(run), consequence))) return;
    await unlessGone(deleteRun(run.id));
    await deleted();
  };
  return [
    isActive(run) && button("Stop", () => stopRun(run.id).then(changed), { icon: "stop", class: look }),
    run.status === "stopped" && button("Resume", () => resumeRun(run.id).then(changed), { icon: "play", class: look }),
    run.status === "completed" &&
      button("Train more", () => getRun(run.id).then(extend).then(changed), { icon: "plus", class: look }),
    button("Delete", remove, { icon: "trash", class: look, disabled: isActive(run) }),
  ];
}

/**
 * Deletes as many of the runs as the server will, and then reports the first refusal.
 * @param {string[]} ids
 * @param {(id: string) => void} deleted
 */
export async function deleteRuns(ids, deleted) {
  if (!(await confirmDeletion(counted(ids.length, "run"), consequence))) return;
  /** @type {Error[]} */
  const refusals = [];
  await fewAtATime(ids, (id) =>
    unlessGone(deleteRun(id)).then(
      () => deleted(id),
      (error) => refusals.push(error),
    ),
  );
  if (refusals.length > 0) throw new Error(`${counted(refusals.length, "run")} not deleted: ${refusals[0].message}`);
}

/**
 * Asks for a larger budget and resumes the run with it.
 * @param {Run} run
 */
function extend(run) {
  const fields = /** @type {const} */ (["games", "steps"])
    .filter((unit) => run.config[`max_${unit}`])
    .map((unit) => {
      const name = /** @type {const} */ (`max_${unit}`);
      const help = `Counted from the start of the run, which has had ${whole(run[unit])} ${unit}.`;
      return textField(name, { name, value: 2 * (run.config[name] ?? 0), required: true }, help);
    });
  return askAndSend({
    title: `Raise the budget of ${runName(run)}`,
    fields,
    accept: "Resume",
    async send() {
      const reading = new Reading();
      const budgets = fields.map(({ control }) => [control.name, reading.one(control, { type: "integer" })]);
      reading.finish();
      await resumeRun(run.id, Object.fromEntries(budgets));
    },
  });
}
