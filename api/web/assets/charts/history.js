// What runs have recorded, fetched again only for those that have moved on.
import { getCurve, listCheckpoints } from "../lib/api.js";
import { fewAtATime } from "../lib/timing.js";

/** @import { Checkpoint, CurvePoint, Run } from "#api" */
/** @typedef {{run: Run, points: CurvePoint[], checkpoints: Checkpoint[]}} History */

/** The server sums a run into this many buckets, so a million games draw as fast as a thousand. */
const mostBuckets = 400;
/** A bucket of one game has no range, and a line through such buckets is mostly noise. */
const gamesPerBucket = 5;

/**
 * @param {AbortSignal} signal
 * @returns {(runs: Run[]) => Promise<History[]>}
 */
export function historyLoader(signal) {
  /** @type {Map<string, History>} */
  const known = new Map();
  return (runs) =>
    fewAtATime(runs, async (run) => {
      const old = known.get(run.id);
      if (old && run.status !== "running" && old.run.status === run.status && old.run.steps === run.steps) return old;
      const buckets = Math.min(mostBuckets, Math.max(20, Math.ceil(run.games / gamesPerBucket)));
      const { points } = await getCurve(run.id, buckets, signal);
      const { checkpoints } = await listCheckpoints(run.id, signal);
      const history = { run, points, checkpoints };
      known.set(run.id, history);
      return history;
    });
}
