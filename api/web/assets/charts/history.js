// What runs have recorded, fetched again only for those that have moved on.
import { getCurve, getDiagnostics, listCheckpoints } from "../lib/api.js";
import { unlessGone } from "../lib/problem.js";
import { fewAtATime } from "../lib/timing.js";

/** @import { Checkpoint, CurvePoint, DiagnosticsPoint, Run } from "#api" */
/** @typedef {{run: Run, points: CurvePoint[], checkpoints: Checkpoint[], diagnostics: DiagnosticsPoint[]}} History */

/** The server sums a run into this many buckets, so a million games draw as fast as a thousand. */
const buckets = 400;
/** Fewer than for scores, because a loss that is averaged over few updates is mostly noise. */
const diagnosticPoints = 120;
/** A bucket of one game has no range, and a line through such buckets is mostly noise. */
const gamesPerBucket = 8;
/** Early in a run it is better to see something, noisy or not. */
const fewestBuckets = 20;

/**
 * @param {AbortSignal} signal
 * @returns {(runs: Run[]) => Promise<History[]>} leaves out runs that have been deleted meanwhile
 */
export function historyLoader(signal) {
  /** @type {Map<string, History>} */
  const known = new Map();
  const load = async (/** @type {Run} */ run) => {
    const old = known.get(run.id);
    if (old && run.status !== "running" && old.run.status === run.status && old.run.steps === run.steps) return old;
    const { points } = await getCurve(run.id, buckets, signal);
    const { checkpoints } = await listCheckpoints(run.id, signal);
    const { points: diagnostics } = await getDiagnostics(run.id, diagnosticPoints, signal);
    const history = { run, points: pooled(points), checkpoints, diagnostics };
    known.set(run.id, history);
    return history;
  };
  return async (runs) => (await fewAtATime(runs, (run) => unlessGone(load(run)))).flatMap((history) => history ?? []);
}

/**
 * Joins neighbouring buckets that hold too few games.
 * @param {CurvePoint[]} points
 */
function pooled(points) {
  const enough = Math.min(gamesPerBucket, points.reduce((sum, { count }) => sum + count, 0) / fewestBuckets);
  /** @type {CurvePoint[]} */
  const pools = [];
  for (const point of points) {
    const last = pools.at(-1);
    if (!last || last.count >= enough) {
      pools.push(point);
      continue;
    }
    const count = last.count + point.count;
    const mean = (last.mean * last.count + point.mean * point.count) / count;
    pools[pools.length - 1] = {
      ...point,
      count,
      mean,
      min: Math.min(last.min, point.min),
      max: Math.max(last.max, point.max),
    };
  }
  return pools;
}
