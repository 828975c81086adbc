// Merges the curves of several seeds into one line with a band.

/** @import { Point } from "./chart.js" */

const mostPoints = 600;

/**
 * The mean of the curves, between their lowest and highest, from where the last begins to where the last ends.
 * A curve that has ended counts with its final value, so the mean is always of the same seeds.
 * @param {Point[][]} curves each in order of x
 * @returns {Point[]}
 */
export function acrossSeeds(curves) {
  const begun = curves.filter((curve) => curve.length > 0);
  const from = Math.max(...begun.map((curve) => curve[0].x));
  const all = [...new Set(begun.flat().map(({ x }) => x))].filter((x) => x >= from).sort((a, b) => a - b);
  const stride = Math.ceil(all.length / mostPoints);
  const positions = all.filter((_, index) => (all.length - 1 - index) % stride === 0);
  const sampled = begun.map((curve) => sample(curve, positions));
  return positions.map((x, index) => {
    const values = sampled.map((curve) => curve[index]);
    return {
      x,
      y: values.reduce((sum, y) => sum + y) / values.length,
      low: Math.min(...values),
      high: Math.max(...values),
    };
  });
}

/**
 * A curve's values at these positions, on straight lines between its points.
 * @param {{x: number, y: number}[]} curve
 * @param {number[]} positions in order, none before the curve's start
 */
export function sample(curve, positions) {
  let index = 0;
  return positions.map((x) => {
    while (index + 1 < curve.length && curve[index + 1].x <= x) index++;
    const [before, after] = [curve[index], curve[index + 1]];
    return after ? before.y + ((after.y - before.y) * (x - before.x)) / (after.x - before.x) : before.y;
  });
}
