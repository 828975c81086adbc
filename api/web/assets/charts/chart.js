// One chart: lines with bands around them and marks along the bottom, drawn by uPlot.
import { h, patch } from "../lib/dom.js";
import { colour, onThemeChange, translucent } from "../lib/theme.js";
import uPlot from "../vendor/uPlot.js";
import { colourKey, colourName } from "./colours.js";
import { dashes, savePNG } from "./png.js";

/** @typedef {{x: number, y: number, low: number, high: number}} Point */
/** @typedef {{x: number, best: boolean}} Mark */
/** @typedef {{label: string, slot: number, dashed?: boolean, points: Point[], marks: Mark[]}} Line `slot` picks the colour. */
/** @typedef {{label: string, value: (value: number) => string, tick: (value: number) => string, steps?: number[], ceiling?: number, log?: boolean}} Axis */
/** @typedef {[from: number, to: number]} Zoom */
/** @typedef {{lines: Line[], x: Axis, y: Axis, extent: number, zoom?: Zoom, blank: string}} Picture `extent` is the largest x to show. */

export class Chart {
  #tip = h("div", { class: "tip" });
  #blank = h("p", { class: "blank" });
  element = h("div", { class: "chart", role: "img" }, this.#tip, this.#blank);
  /** @type {uPlot | undefined} */
  #plot;
  /** @type {Picture | undefined} */
  #picture;
  #layout = "";
  #dots;
  #onzoom;

  /**
   * @param {AbortSignal} signal
   * @param {object} options
   * @param {boolean} options.dots dots suit a few measurements, a plain line many
   * @param {(zoom: Zoom | undefined) => void} options.onzoom asks for another zoom in the next picture
   */
  constructor(signal, { dots, onzoom }) {
    this.#dots = dots;
    this.#onzoom = onzoom;
    const resizes = new ResizeObserver(() => this.#plot?.setSize(this.#size()));
    resizes.observe(this.element);
    const redraw = () => this.#plot?.redraw(true, true);
    onThemeChange(signal, redraw);
    document.fonts.addEventListener("loadingdone", redraw, { signal });
    this.element.addEventListener("dblclick", () => onzoom(undefined));
    signal.addEventListener("abort", () => {
      resizes.disconnect();
      this.#plot?.destroy();
      this.#plot = undefined;
    });
  }

  /** @param {Picture} picture */
  show(picture) {
    const lines = picture.lines.filter((line) => line.points.length > 0);
    this.#picture = { ...picture, lines };
    this.#blank.textContent = picture.blank;
    this.#blank.hidden = lines.length > 0;
    const endings = lines.map(
      ({ label, points }) => `${label} ends at ${picture.y.value(points[points.length - 1].y)}`,
    );
    this.element.ariaLabel = `${picture.y.label} by ${picture.x.label}: ${endings.join("; ") || picture.blank}`;

    const layout = JSON.stringify([picture.x.label, picture.y.label, lines.map((line) => [line.slot, line.dashed])]);
    if (layout !== this.#layout) {
      this.#layout = layout;
      this.#plot?.destroy();
      this.#plot = lines.length ? new uPlot(this.#options(this.#picture), align(lines), this.element) : undefined;
    } else {
      this.#plot?.setData(align(lines));
    }
  }

  async save() {
    if (!this.#plot || !this.#picture) throw new Error("This chart has nothing to save yet.");
    const { x, y, lines } = this.#picture;
    await savePNG(this.#plot.ctx.canvas, `${y.label} by ${x.label.toLowerCase()}`, lines);
  }

  #size() {
    return { width: Math.max(this.element.clientWidth, 200), height: this.element.clientHeight || 240 };
  }

  /**
   * @param {Picture} picture
   * @returns {uPlot.Options}
   */
  #options({ lines, x, y }) {
    const bandOpacity = lines.length > 2 ? 0.12 : 0.18;
    const edge = { width: 0, spanGaps: true, points: { show: false } };
    return {
      ...this.#size(),
      padding: [10, 16, 0, 0],
      legend: { show: false },
      cursor: { y: false, points: { show: false }, drag: { dist: 8, setScale: false } },
      scales: {
        x: { time: false, range: () => this.#picture?.zoom ?? [0, this.#picture?.extent || 1] },
        y: { distr: y.log ? 3 : 1, range: (_, low, high) => this.#range(y, low, high) },
      },
      axes: [
        { ...axisLook(x), size: 26, space: 80, grid: { show: false } },
        { ...axisLook(y), size: 52, space: 36 },
      ],
      series: [
        {},
        ...lines.flatMap(({ slot, dashed }) => {
          const stroke = () => colour(colourName(slot));
          /** @type {uPlot.Series.Points.Show} */
          const show = (plot, series) =>
            [...plot.data[series]].filter((value) => value != null).length <= (this.#dots ? 80 : 1);
          return [
            {
              stroke,
              width: this.#dots ? 2 : 1.4,
              dash: dashed ? dashes.map((length) => length * devicePixelRatio) : [],
              spanGaps: true,
              points: { show, size: 6, fill: dashed ? () => colour("card") : stroke },
            },
            edge,
            edge,
          ];
        }),
      ],
      bands: lines.map(({ slot }, index) => ({
        series: [3 * index + 3, 3 * index + 2],
        fill: () => translucent(colourName(slot), bandOpacity),
      })),
      hooks: {
        draw: [(plot) => drawMarks(plot, this.#picture?.lines ?? [])],
        setCursor: [(plot) => this.#showTip(plot)],
        setSelect: [(plot) => this.#zoom(plot)],
      },
    };
  }

  /**
   * Takes in zero, except when zoomed in, where small differences are the point.
   * @param {Axis} axis
   * @param {number | null} low
   * @param {number | null} high
   * @returns {uPlot.Range.MinMax}
   */
  #range({ log, ceiling = Infinity }, low, high) {
    if (log) return low && high ? [10 ** Math.floor(Math.log10(low)), 10 ** Math.floor(Math.log10(high) + 1)] : [1, 10];
    const shown = [low ?? 0, high ?? 0, ...(this.#picture?.zoom ? [] : [0])];
    const [floor, top] = [Math.min(...shown), Math.max(...shown)];
    const margin = (top - floor) * 0.06 || Math.abs(top) / 2 || 1;
    return [floor === top && floor > 0 ? 0 : floor, Math.min(ceiling, top + margin)];
  }

  /** @param {uPlot} plot */
  #zoom(plot) {
    const { left, width } = plot.select;
    if (width === 0) return;
    plot.setSelect({ left: 0, top: 0, width: 0, height: 0 }, false);
    this.#onzoom([plot.posToVal(left, "x"), plot.posToVal(left + width, "x")]);
  }

  /** @param {uPlot} plot */
  #showTip(plot) {
    const left = plot.cursor.left ?? -1;
    if (left < 0 || !this.#picture) return patch(this.#tip);
    const { lines, x, y } = this.#picture;
    const at = plot.posToVal(left, "x");
    const rows = lines.map(({ label, slot, points }) => {
      const point = points.reduce((best, next) => (Math.abs(next.x - at) < Math.abs(best.x - at) ? next : best));
      const band = point.low < point.high ? `${y.value(point.low)} to ${y.value(point.high)}, ` : "";
      return h(
        "div",
        {},
        colourKey(slot, label),
        h("strong", {}, y.value(point.y)),
        h("span", { class: "muted" }, `${band}at ${x.value(point.x)}`),
      );
    });
    this.#tip.classList.toggle("left", left > plot.over.clientWidth / 2);
    patch(this.#tip, ...rows);
  }
}

/**
 * Puts lines on one x axis: for each, its values, then the low and high edges of its band.
 * @param {Line[]} lines
 */
function align(lines) {
  return uPlot.join(
    lines.map(({ points }) => [
      points.map((p) => p.x),
      points.map((p) => p.y),
      points.map((p) => p.low),
      points.map((p) => p.high),
    ]),
  );
}

/**
 * @param {Axis} axis
 * @returns {uPlot.Axis}
 */
function axisLook({ label, log, tick, steps }) {
  return {
    label: log ? `${label} (log scale)` : label,
    labelFont: "500 11px Inter, system-ui, sans-serif",
    labelSize: 18,
    font: "11px Inter, system-ui, sans-serif",
    stroke: () => colour("muted"),
    grid: { stroke: () => colour("line"), width: 1 },
    ticks: { show: false },
    gap: 8,
    values: (_, ticks) => ticks.map(tick),
    ...(steps && { incrs: steps }),
    ...(log && { splits: (_plot, _axis, low, high) => powersOfTen(low, high), filter: (_, ticks) => ticks }),
  };
}

/**
 * At most seven, evenly spaced.
 * @param {number} low
 * @param {number} high
 */
function powersOfTen(low, high) {
  const [first, last] = [low, high].map((value) => Math.round(Math.log10(value)));
  const stride = Math.ceil((last - first) / 6) || 1;
  return Array.from(
    { length: Math.floor((last - first) / stride) + 1 },
    (_, index) => 10 ** (last - index * stride),
  ).reverse();
}

/**
 * Draws a tick on the x axis for each checkpoint, and a dashed rule at the best.
 * @param {uPlot} plot
 * @param {Line[]} lines
 */
function drawMarks(plot, lines) {
  const { ctx, bbox } = plot;
  const unit = devicePixelRatio;
  const bottom = bbox.top + bbox.height;
  ctx.save();
  ctx.lineWidth = unit;
  for (const { slot, marks } of lines) {
    ctx.strokeStyle = colour(colourName(slot));
    for (const { x, best } of marks) {
      const left = Math.round(plot.valToPos(x, "x", true));
      if (left < bbox.left - 1 || left > bbox.left + bbox.width + 1) continue;
      ctx.setLineDash(best ? [4 * unit, 4 * unit] : []);
      ctx.beginPath();
      ctx.moveTo(left, bottom + 5 * unit);
      ctx.lineTo(left, best ? bbox.top : bottom - unit);
      ctx.stroke();
    }
  }
  ctx.restore();
}
