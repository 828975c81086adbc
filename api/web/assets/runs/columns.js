// The columns of a table of runs.
import { h } from "../lib/dom.js";
import { compact, decimal, percent, whole } from "../lib/format.js";
import { noted } from "../lib/table.js";
import { badge } from "../lib/widgets.js";
import { recipe, runName, runProgress } from "./describe.js";

/** @typedef {import("../lib/table.js").Column<import("#api").Run>} Column */

/** @param {import("#api").Run} run */
export function runLink(run) {
  return noted(h("a", { class: "name", href: `#/runs/${run.id}` }, runName(run)), recipe(run));
}

/** @param {{bar: HTMLElement, words: string}} progress */
export function progressCell({ bar, words }) {
  return noted(bar, words);
}

/** @type {Column[]} */
export const resultColumns = [
  { title: "Status", cell: (run) => badge(run.status) },
  { title: "Progress", class: "wraps", cell: (run) => progressCell(runProgress(run)) },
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
