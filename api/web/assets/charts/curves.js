// The charts of runs, on one horizontal axis. The address keeps that axis, the zoom and each chart's measure.
import { h, patch } from "../lib/dom.js";
import { button, cardHeader, segmented } from "../lib/widgets.js";
import { Chart } from "./chart.js";
import { colourKey } from "./colours.js";
import { clocks, diagnostics, evaluationMeasures, predictedAndEarned, trainingScore } from "./measures.js";
import { acrossSeeds } from "./seeds.js";

/** @import { Line, Zoom } from "./chart.js" */
/** @import { History } from "./history.js" */
/** @import { Measure } from "./measures.js" */
/** @typedef {{label: string, slot: number, histories: History[]}} Group One line: a run, or one setting's seeds. */

/**
 * `band` says what the shading of a single run means, and `key` where the address keeps the choice of measure.
 * @type {{title: string, note: string, band?: string, key?: string, dots: boolean, measures: Measure[]}[]}
 */
const panels = [
  {
    title: "Greedy evaluation",
    note: "Games with no random moves.",
    band: "Shaded by the 95% interval.",
    key: "measure",
    dots: true,
    measures: evaluationMeasures,
  },
  {
    title: "Training score",
    note: "Whole games on the target board, while exploring.",
    band: "Shaded from the lowest game to the highest.",
    dots: false,
    measures: [trainingScore],
  },
  {
    title: "Inside training",
    note: "The TD error is how far a Q-value lies from its target, and epsilon the chance of a random move.",
    key: "diagnostic",
    dots: false,
    measures: diagnostics,
  },
  {
    title: "Predicted and earned",
    note: "The solid line is the Q-value predicted, and the dashed one the return then earned. Solid above dashed is overestimation.",
    dots: true,
    measures: [predictedAndEarned],
  },
];

export class Curves {
  /** @type {Group[]} */
  #groups = [];
  #legend = h("div", { class: "row legend" });
  #unzoom = button("Zoom out", () => this.#zoomTo(undefined));
  /** @type {Zoom | undefined} */
  #zoom;
  #clock;
  #views;
  #visit;
  #seeds;

  /**
   * @param {import("../lib/router.js").Visit} visit
   * @param {{seeds: boolean}} options whether bands span seeds
   */
  constructor(visit, { seeds }) {
    this.#visit = visit;
    this.#seeds = seeds;
    const [from, to] = (visit.query.get("zoom") ?? "").split("_").map(Number);
    if (from < to && Number.isFinite(to - from)) this.#zoom = [from, to];
    this.#clock = this.#choice("Horizontal axis", "axis", clocks, () => this.#zoomTo(undefined));
    this.#views = panels.map(({ title, note, band = "", key = "", dots, measures }) => {
      const chart = new Chart(visit.signal, { dots, onzoom: (zoom) => this.#zoomTo(zoom) });
      const measure = this.#choice(title, key, measures, () => this.show(this.#groups));
      const save = button(`Save ${title} as PNG`, () => chart.save(), { icon: "download", class: "icon quiet" });
      const controls = h("div", { class: "row" }, measures.length > 1 && measure.control, save);
      const header = cardHeader(title, seeds ? note : `${note} ${band}`, controls);
      return { chart, measure, element: h("div", { class: "panel" }, header, chart.element) };
    });
    this.element = h(
      "section",
      { class: "card stack" },
      h("div", { class: "row spread" }, h("div", { class: "row" }, this.#clock.control, this.#unzoom), this.#legend),
      h("div", { class: "panels" }, ...this.#views.map(({ element }) => element)),
      h(
        "small",
        {},
        seeds
          ? "A line is the mean of the seeds, shaded from the lowest to the highest. A seed that has ended counts with its last value. "
          : "Ticks under a chart mark checkpoints, and the upright dashes the best one. ",
        "Drag across a chart to zoom.",
      ),
    );
  }

  /** @param {Group[]} groups */
  show(groups) {
    this.#groups = groups;
    const x = this.#clock.chosen;
    const extent = Math.max(0, ...groups.flatMap(({ histories }) => histories.map(({ run }) => run[x.key])));
    for (const { chart, measure } of this.#views) {
      const y = measure.chosen;
      const lines = groups.flatMap((group) => y.series.map((series) => this.#line(group, series)));
      chart.show({ x, y, lines, extent, zoom: this.#zoom, blank: y.blank });
    }
    this.#unzoom.hidden = !this.#zoom;
    patch(this.#legend, ...(groups.length > 1 ? groups : []).map(({ slot, label }) => colourKey(slot, label)));
  }

  /**
   * @param {Group} group
   * @param {import("./measures.js").Series} series
   * @returns {Line}
   */
  #line({ label, slot, histories }, { name, dashed, read }) {
    const clock = this.#clock.chosen.key;
    const look = { label: name ? `${label}, ${name}` : label, slot, dashed };
    const curves = histories.map((history) => read(history, clock));
    if (this.#seeds) return { ...look, points: acrossSeeds(curves), marks: [] };
    const marks = histories[0].checkpoints.map((checkpoint) => ({ x: checkpoint[clock], best: checkpoint.best }));
    return { ...look, points: curves[0], marks };
  }

  /** @param {Zoom | undefined} zoom */
  #zoomTo(zoom) {
    this.#zoom = zoom && [Number(zoom[0].toPrecision(8)), Number(zoom[1].toPrecision(8))];
    this.#visit.remember({ zoom: this.#zoom?.join("_") });
    this.show(this.#groups);
  }

  /**
   * @template {{key: string, label: string}} Option
   * @param {string} label
   * @param {string} key in the address
   * @param {Option[]} options
   * @param {() => void} changed
   */
  #choice(label, key, options, changed) {
    const chosen = options.find((option) => option.key === this.#visit.query.get(key)) ?? options[0];
    const choose = (/** @type {Option} */ option) => {
      choice.chosen = option;
      this.#visit.remember({ [key]: option.key });
      changed();
    };
    /** @type {[Option, string][]} */
    const labelled = options.map((option) => [option, option.label]);
    const choice = { chosen, control: segmented(label, labelled, chosen, choose) };
    return choice;
  }
}
