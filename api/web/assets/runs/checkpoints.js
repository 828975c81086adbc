// The table of a run's checkpoints.
import { h } from "../lib/dom.js";
import { compact, counted, duration, measured, whole } from "../lib/format.js";
import { actionsColumn, noted, table } from "../lib/table.js";
import { badge, emptyState } from "../lib/widgets.js";
import { policyButtons, saveButton } from "../policies/actions.js";
import { evaluationColumns } from "../policies/evaluation.js";

/** @import { Checkpoint } from "#api" */

/** @param {import("../charts/history.js").History} history */
export function checkpointTable({ run, checkpoints }) {
  if (checkpoints.length === 0)
    return emptyState("No checkpoint yet", "A run saves its weights at regular intervals and when it completes.");
  return table(
    [
      { title: "Checkpoint", class: "subject", cell: title },
      { title: "Time", class: "number wide-only", cell: ({ seconds }) => duration(seconds) },
      { title: "Greedy games", class: "number wide-only", cell: ({ evaluation }) => whole(evaluation?.games) },
      ...evaluationColumns((/** @type {Checkpoint} */ { evaluation }) => evaluation),
      {
        title: "Predicted Q",
        class: "number",
        cell: ({ evaluation: e }) =>
          noted(measured(e?.predicted_q), e?.earned_return != null && `earned ${measured(e.earned_return)}`),
      },
      actionsColumn(({ number }) => [
        ...policyButtons(`${run.id}@${number}`),
        saveButton(`${run.id}@${number}`, "icon quiet"),
      ]),
    ],
    checkpoints.toReversed(),
    ({ number }) => number,
  );
}

/** @param {Checkpoint} checkpoint */
function title({ number, best, games, steps }) {
  return noted(
    h("div", {}, h("strong", {}, `#${number} `), best && badge("best")),
    number === 0 ? "the starting weights" : `${counted(games, "game")}, ${compact(steps)} steps`,
  );
}
