// What the charts can show: each axis, and how to read its points from a run's history.
import { decimal, duration, measured, percent, tick, whole } from "../lib/format.js";
import { sample } from "./seeds.js";

/** @import { Evaluation } from "#api" */
/** @import { Axis, Point } from "./chart.js" */
/** @import { History } from "./history.js" */
/** @typedef {"games" | "steps" | "seconds"} Clock */
/** @typedef {{name?: string, dashed?: boolean, read: (history: History, clock: Clock) => Point[]}} Series */
/** @typedef {Axis & {key: string, series: Series[], blank: string}} Measure `blank` stands in for an empty chart. */

const wholeSteps = Array.from({ length: 13 }, (_, power) => [1, 2, 5].map((digit) => digit * 10 ** power)).flat();
const timeSteps = [
  ...[0.01, 0.02, 0.05, 0.1, 0.2, 0.5],
  ...[1, 60].flatMap((unit) => [1, 2, 5, 10, 15, 30].map((n) => n * unit)),
  ...wholeSteps.map((n) => n * 3600),
];

/** @type {(Axis & {key: Clock})[]} */
export const clocks = [
  { key: "steps", label: "Steps", value: (steps) => `${whole(steps)} steps`, tick, steps: wholeSteps },
  { key: "games", label: "Games", value: (games) => `${whole(games)} games`, tick, steps: wholeSteps },
  { key: "seconds", label: "Time", value: duration, tick: duration, steps: timeSteps },
];

/**
 * @param {number} x
 * @param {(number | null | undefined)[]} values the value, then the edges of its band if it has one
 * @returns {Point[]}
 */
function pointAt(x, [y, low, high]) {
  return y == null ? [] : [{ x, y, low: low ?? y, high: high ?? y }];
}

/**
 * @param {(evaluation: Evaluation) => (number | null | undefined)[]} values
 * @returns {Series["read"]}
 */
function evaluated(values) {
  return ({ checkpoints }, clock) =>
    checkpoints.flatMap((checkpoint) =>
      checkpoint.evaluation ? pointAt(checkpoint[clock], values(checkpoint.evaluation)) : [],
    );
}

/** @type {Measure[]} */
export const evaluationMeasures = [
  {
    key: "score",
    label: "Mean score",
    value: decimal,
    tick,
    series: [{ read: evaluated((e) => [e.mean_score, ...e.mean_score_ci95]) }],
    blank: "No evaluation yet.",
  },
  {
    key: "wins",
    label: "Win rate",
    value: percent,
    tick: percent,
    ceiling: 1,
    series: [{ read: evaluated((e) => [e.win_rate, ...e.win_rate_ci95]) }],
    blank: "No evaluation yet.",
  },
  {
    key: "moves",
    label: "Moves a win",
    value: whole,
    tick,
    series: [{ read: evaluated((e) => [e.mean_steps_to_win]) }],
    blank: "No evaluated game was won.",
  },
];

/** @type {Measure} */
export const trainingScore = {
  key: "training",
  label: "Training score",
  value: decimal,
  tick,
  series: [{ read: ({ points }, clock) => points.flatMap((p) => pointAt(p[clock], [p.mean, p.min, p.max])) }],
  blank: "No whole game on the target board has ended yet.",
};

/** @type {Measure} */
export const predictedAndEarned = {
  key: "return",
  label: "Discounted return",
  value: measured,
  tick: measured,
  series: [
    { name: "predicted Q", read: evaluated((e) => [e.predicted_q]) },
    { name: "earned return", dashed: true, read: evaluated((e) => [e.earned_return]) },
  ],
  blank: "No evaluation has measured these.",
};

/**
 * @param {"loss" | "td_error" | "mean_q" | "epsilon" | "learning_rate"} key
 * @param {string} label
 * @param {{log?: boolean}} [scale]
 * @returns {Measure}
 */
function diagnostic(key, label, { log } = {}) {
  /** @type {Series["read"]} */
  const read = (history, clock) => {
    const points = history.diagnostics.filter((point) => !log || point[key]);
    const xs = clock === "seconds" ? timesOf(history, points) : points.map((point) => point[clock]);
    return points.flatMap((point, index) => pointAt(xs[index], [point[key]]));
  };
  return { key, label, log, value: measured, tick: measured, series: [{ read }], blank: "Nothing is recorded yet." };
}

/**
 * Diagnostics carry no time, so it is read off the scores around them.
 * @param {History} history
 * @param {{steps: number}[]} moments
 */
function timesOf({ run, points }, moments) {
  const known = [{ steps: 0, seconds: 0 }, ...points.filter(({ steps }) => steps < run.steps), run];
  return sample(
    known.map(({ steps, seconds }) => ({ x: steps, y: seconds })),
    moments.map(({ steps }) => steps),
  );
}

export const diagnostics = [
  diagnostic("loss", "Loss", { log: true }),
  diagnostic("td_error", "TD error", { log: true }),
  diagnostic("mean_q", "Mean Q"),
  diagnostic("epsilon", "Epsilon"),
  diagnostic("learning_rate", "Learning rate"),
];
