// The two learning curves. Evaluations and training scores measure different things, so each has its own chart.
import { h, patch } from "../lib/dom.js";
import { decimal, duration, percent, tick, whole } from "../lib/format.js";
import { cardHeader, segmented } from "../lib/widgets.js";
import { Chart, colourKey } from "./chart.js";
import { acrossSeeds } from "./seeds.js";

/** @import { Evaluation } from "#api" */
/** @import { Axis, Line, Point } from "./chart.js" */
/** @import { History } from "./history.js" */
/** @typedef {{label: string, slot: number, histories: History[]}} Group One line: a run, or one setting's seeds. */
/** @typedef {"games" | "steps" | "seconds"} Clock */

const wholeSteps = Array.from({ length: 13 }, (_, power) => [1, 2, 5].map((digit) => digit * 10 ** power)).flat();
const timeSteps = [
  0.01,
  0.02,
  0.05,
  0.1,
  0.2,
  0.5,
  ...[1, 60].flatMap((unit) => [1, 2, 5, 10, 15, 30].map((n) => n * unit)),
  ...wholeSteps.map((n) => n * 3600),
];

/** @type {Record<Clock, Axis>} */
const clocks = {
  games: { label: "Games", value: (games) => `${whole(games)} games`, tick, steps: wholeSteps },
  steps: { label: "Steps", value: (steps) => `${whole(steps)} steps`, tick, steps: wholeSteps },
  seconds: { label: "Time", value: duration, tick: duration, steps: timeSteps },
};

/** @type {(Axis & {read: (evaluation: Evaluation) => (number | null)[]})[]} `read` gives the value, then its interval. */
const measures = [
  { label: "Mean score", value: decimal, tick, read: (e) => [e.mean_score, ...e.mean_score_ci95] },
  { label: "Win rate", value: percent, tick: percent, ceiling: 1, read: (e) => [e.win_rate, ...e.win_rate_ci95] },
  { label: "Moves a win", value: whole, tick, read: (e) => [e.mean_steps_to_win] },
];
const trainingScore = { label: "Training score", value: decimal, tick };

export class Curves {
  /** @type {Group[]} */
  #groups = [];
  /** @type {Clock} */
  #clock = "steps";
  #measure = measures[0];
  #legend = h("div", { class: "row legend" });
  #evaluations;
  #training;
  #seeds;

  /**
   * @param {AbortSignal} signal
   * @param {{seeds: boolean}} options whether bands span seeds
   */
  constructor(signal, { seeds }) {
    this.#seeds = seeds;
    this.#evaluations = new Chart(signal, { dots: true });
    this.#training = new Chart(signal, { dots: false });
    const measure = segmented(
      "Measure",
      measures.map((m) => [m, m.label]),
      this.#measure,
      (chosen) => {
        this.#measure = chosen;
        this.show(this.#groups);
      },
    );
    const clockNames = /** @type {Clock[]} */ (Object.keys(clocks));
    const clock = segmented(
      "Horizontal axis",
      clockNames.map((name) => [name, clocks[name].label]),
      this.#clock,
      (chosen) => {
        this.#clock = chosen;
        this.show(this.#groups);
      },
    );
    const acrossNote = "Mean of the seeds, shaded from the lowest to the highest";
    this.element = h(
      "section",
      { class: "card stack" },
      this.#legend,
      cardHeader("Greedy evaluation", seeds ? acrossNote : "No random moves; shaded by the 95% interval", measure),
      this.#evaluations.element,
      cardHeader(
        "Training score",
        seeds ? acrossNote : "While exploring; shaded from the lowest game to the highest",
        clock,
      ),
      this.#training.element,
      h(
        "small",
        {},
        "Only whole games on the target board count. ",
        !seeds && "Ticks mark checkpoints, and the dashed line the best. ",
        "Drag across a chart to zoom, and double-click to go back.",
      ),
    );
  }

  /** @param {Group[]} groups */
  show(groups) {
    this.#groups = groups;
    const clock = this.#clock;
    const runs = groups.flatMap((group) => group.histories.map(({ run }) => run));
    const shared = { x: clocks[clock], extent: Math.max(0, ...runs.map((run) => run[clock])) };
    const evaluations = this.#lines((history) => this.#evaluationPoints(history));
    const evaluated = runs.some((run) => run.latest_evaluation);
    this.#evaluations.show({
      ...shared,
      y: this.#measure,
      lines: evaluations,
      blank: evaluated ? "No evaluated game was won." : "No evaluation yet.",
    });
    const training = this.#lines(({ points }) =>
      points.map((p) => ({ x: p[clock], y: p.mean, low: p.min, high: p.max })),
    );
    this.#training.show({
      ...shared,
      y: trainingScore,
      lines: training,
      blank: "No whole game on the target board has ended yet.",
    });
    this.#legend.hidden = groups.length < 2;
    patch(this.#legend, ...groups.map(({ slot, label }) => colourKey(slot, label)));
  }

  /** @param {History} history */
  #evaluationPoints({ checkpoints }) {
    return checkpoints.flatMap((checkpoint) => {
      const [y, low, high] = checkpoint.evaluation ? this.#measure.read(checkpoint.evaluation) : [];
      return y == null ? [] : [{ x: checkpoint[this.#clock], y, low: low ?? y, high: high ?? y }];
    });
  }

  /**
   * @param {(history: History) => Point[]} pointsOf
   * @returns {Line[]}
   */
  #lines(pointsOf) {
    return this.#groups.map(({ label, slot, histories }) => {
      if (this.#seeds) return { label, slot, points: acrossSeeds(histories.map(pointsOf)), marks: [] };
      const marks = histories[0].checkpoints.map((checkpoint) => ({
        x: checkpoint[this.#clock],
        best: checkpoint.best ?? false,
      }));
      return { label, slot, points: pointsOf(histories[0]), marks };
    });
  }
}
