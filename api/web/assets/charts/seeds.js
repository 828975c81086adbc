// Merges the curves of several seeds into one line with a band.

/** @import { Point } from "./chart.js" */

/**
 * The mean of the curves, between their lowest and highest. It covers only the stretch that
 * all of them cover: past the end of one, the mean would jump for no reason in the learning.
 * @param {Point[][]} curves each in order of x
 * @returns {Point[]}
 */
export function acrossSeeds(curves) {
  const begun = curves.filter((curve) => curve.length > 0);
  if (begun.length === 0) return [];
  const from = Math.max(...begun.map((curve) => curve[0].x));
  const to = Math.min(...begun.map((curve) => curve[curve.length - 1].x));
  const finest = begun.reduce((most, curve) => (curve.length > most.length ? curve : most));
  const inside = finest.map(({ x }) => x).filter((x) => x > from && x < to);
  // Seeds with a single point each, at different times, share no stretch: they meet at the last.
  const positions = from < to ? [from, ...inside, to] : [from];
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
 * @param {Point[]} curve
 * @param {number[]} positions in order, none before the curve's start
 */
function sample(curve, positions) {
  let index = 0;
  return positions.map((x) => {
    while (index + 1 < curve.length && curve[index + 1].x <= x) index++;
    const [before, after] = [curve[index], curve[index + 1]];
    return after ? before.y + ((after.y - before.y) * (x - before.x)) / (after.x - before.x) : before.y;
  });
}
