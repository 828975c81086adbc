// The columns of a table of runs.
import { h } from "../lib/dom.js";
import { compact, decimal, percent, whole } from "../lib/format.js";
import { badge, noted } from "../lib/widgets.js";
import { progressBar, progressInWords, recipe, runName } from "./describe.js";

/** @typedef {import("../lib/widgets.js").Column<import("#api").Run>} Column */

/** @param {import("#api").Run} run */
export function runLink(run) {
  return noted(
    h("a", { class: "name", href: `#/runs/${run.id}`, title: runName(run) }, runName(run)),
    h("span", { class: "wide-only" }, recipe(run)),
  );
}

/** @type {Column[]} */
export const resultColumns = [
  { title: "Status", cell: (run) => badge(run.status) },
  { title: "Progress", class: "wide-only", cell: (run) => noted(progressBar(run), progressInWords(run)) },
  { title: "Games", class: "number wide-only", cell: (run) => noted(whole(run.games), `${compact(run.steps)} steps`) },
  {
    title: "Training score",
    class: "number wide-only",
    cell: (run) => noted(decimal(run.games ? run.mean_score : null), `record ${whole(run.best_score)}`),
  },
  {
    title: "Best evaluation",
    class: "number",
    cell({ best_evaluation: best }) {
      const evaluation = best?.evaluation;
      return noted(
        h("strong", {}, decimal(evaluation?.mean_score)),
        evaluation && `${percent(evaluation.win_rate)} wins`,
      );
    },
  },
];
