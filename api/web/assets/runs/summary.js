// The cards that sum up a run.
import { h } from "../lib/dom.js";
import { compact, counted, decimal, duration, whole } from "../lib/format.js";
import { cardHeader, figures, linkButton } from "../lib/widgets.js";
import { evaluationAddress, evaluationFigures, intervalsExplained } from "../policies/evaluation.js";

/** @import { Run } from "#api" */

/**
 * @param {Run} run
 * @param {string} [yardstick] what is normal for its preset
 */
export function evaluationCard({ id, preset, best_evaluation: best }, yardstick) {
  const evaluation = best?.evaluation;
  const weights = best?.number === 0 ? "The starting weights" : `Checkpoint #${best?.number}`;
  const note = evaluation ? `${weights}, over ${counted(evaluation.games, "game")} with no random moves` : "None yet";
  return h(
    "section",
    { class: "card stack" },
    cardHeader("Best greedy evaluation", note, best && linkButton("Evaluate", evaluationAddress(id), { icon: "list" })),
    evaluationFigures(evaluation),
    yardstick &&
      h("p", { class: "yardstick" }, h("strong", {}, `What to expect of ${preset} with its own settings. `), yardstick),
    intervalsExplained(),
  );
}

/** @param {Run} run */
export function testCard({ test }) {
  if (!test) return null;
  return h(
    "section",
    { class: "card stack" },
    cardHeader("Test", `${counted(test.best.games, "fresh game")}, which had no part in choosing the best checkpoint`),
    h("h3", {}, "Best checkpoint"),
    evaluationFigures(test.best),
    h("h3", {}, "Final weights"),
    evaluationFigures(test.final),
  );
}

/** @param {Run} run */
export function trainingCard(run) {
  return h(
    "section",
    { class: "card stack" },
    cardHeader("Training", "These games include random moves, so judge the agent by its evaluation"),
    figures(
      ["Recent score", decimal(run.games ? run.mean_score : null), `record ${whole(run.best_score)}`],
      ["Games", whole(run.games), `in ${duration(run.seconds)}`],
      ["Steps", compact(run.steps), `${compact(run.steps_per_second)} a second`],
    ),
  );
}
