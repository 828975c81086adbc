// The buttons that start, stop, resume and delete runs.
import { parseValue } from "../forms/values.js";
import { createRun, deleteRun, getRun, resumeRun, stopRun } from "../lib/api.js";
import { ask, messageOf } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { Field } from "../lib/field.js";
import { whole } from "../lib/format.js";
import { button, linkButton } from "../lib/widgets.js";
import { isActive, runName } from "./describe.js";

/** @import { Run } from "#api" */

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
    if (
      !(await confirmDeletion(
        run,
        "Its scores and checkpoints go with it. Policies saved from it under a name remain.",
      ))
    )
      return;
    await deleteRun(run.id);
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
 * @param {{id: string, name: string}} runOrSweep
 * @param {string} consequence
 */
export function confirmDeletion(runOrSweep, consequence) {
  return ask({
    title: `Delete ${runName(runOrSweep)}?`,
    body: [h("p", { class: "muted" }, consequence)],
    accept: "Delete",
    destructive: true,
  });
}

/**
 * Asks for a larger budget and resumes the run with it.
 * @param {Run} run
 */
function extend(run) {
  const budgets = /** @type {const} */ (["games", "steps"])
    .filter((unit) => run.config[`max_${unit}`])
    .map((unit) => {
      const name = /** @type {const} */ (`max_${unit}`);
      const input = h("input", { name, value: 2 * (run.config[name] ?? 0), required: true, autocomplete: "off" });
      return new Field(name, input, `Counted from the start of the run, which has had ${whole(run[unit])} ${unit}.`);
    });
  return ask({
    title: `Raise the budget of ${runName(run)}`,
    body: budgets.map((field) => field.element),
    accept: "Resume",
    async attempt() {
      try {
        await resumeRun(
          run.id,
          Object.fromEntries(budgets.map(({ control }) => [control.name, parseValue(control, "integer")])),
        );
        return true;
      } catch (error) {
        if (!Field.refuseAmong(budgets, error)) budgets[0].refuse(messageOf(error));
        return false;
      }
    },
  });
}
