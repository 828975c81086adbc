// How an evaluation is shown, wherever it appears.
import { query } from "../lib/address.js";
import { h } from "../lib/dom.js";
import { decimal, interval, percent, whole } from "../lib/format.js";
import { noted } from "../lib/table.js";
import { explainer, figures } from "../lib/widgets.js";

/**
 * An evaluation, or the means of several.
 * @typedef {object} Figures
 * @property {number | null} mean_score
 * @property {number[] | null} mean_score_ci95
 * @property {number | null} win_rate
 * @property {number[] | null} [win_rate_ci95]
 * @property {number | null} mean_steps_to_win
 * @property {number[] | null} [mean_steps_to_win_ci95]
 */

/**
 * @param {string} policy
 * @param {import("../forms/match.js").Terms} [terms]
 */
export function evaluationAddress(policy, terms) {
  return `#/evaluation${query({ policy, ...terms })}`;
}

/** @type {{title: string, read: (e?: Figures) => [value: string, interval: string]}[]} */
const measures = [
  { title: "Mean score", read: (e) => [decimal(e?.mean_score), interval(e?.mean_score_ci95, decimal)] },
  { title: "Wins", read: (e) => [percent(e?.win_rate), interval(e?.win_rate_ci95, percent)] },
  { title: "Moves a win", read: (e) => [whole(e?.mean_steps_to_win), interval(e?.mean_steps_to_win_ci95, whole)] },
];

/** @param {Figures} [evaluation] */
export function evaluationFigures(evaluation) {
  return figures(
    ...measures.map(({ title, read }) => /** @type {[string, string, string]} */ ([title, ...read(evaluation)])),
  );
}

/**
 * @template Item
 * @param {(item: Item) => Figures | undefined} evaluationOf
 * @returns {import("../lib/table.js").Column<Item>[]}
 */
export function evaluationColumns(evaluationOf) {
  return measures.map(({ title, read }) => ({
    title,
    class: "number",
    cell(item) {
      const [value, range] = read(evaluationOf(item));
      return noted(h("strong", {}, value), range);
    },
  }));
}

/** @param {{beats_next_on: string | null}} row of a ranking, with the measure on which its lead is more than chance */
export function gapBadge({ beats_next_on: measure }) {
  return h("span", { class: measure ? "badge best" : "badge" }, measure ? `ahead on ${measure}` : "no lead shown");
}

export function intervalsExplained() {
  return explainer(
    "What do these figures mean?",
    "The score is the food eaten in a game. A win is filling the whole board, so a good score with no wins is common.",
    "The range under a figure is its 95% confidence interval: where the true value probably lies, given that only " +
      "so many games were played. More games narrow it.",
  );
}
