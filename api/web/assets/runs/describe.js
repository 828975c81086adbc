// How runs and sweeps are named and summed up, wherever they appear.
import { query } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { counted, duration, percent, setting, size, whole } from "../lib/format.js";

/** @import { Run, Status, Sweep, SweepRank } from "#api" */

/** @param {{id: string, name: string}} runOrSweep */
export function runName({ id, name }) {
  return name.trim() || id;
}

/** @param {{status: Status}} runOrSweep */
export function isActive({ status }) {
  return status === "running" || status === "queued";
}

/** @param {Run} run */
export function recipe({ config }) {
  return `${config.preset} · ${size(config)} · seed ${config.seed}`;
}

/**
 * @param {Run} run
 * @param {string | number} [checkpoint] by default the newest of a run in training, else the best
 */
export function watchAddress(run, checkpoint = isActive(run) ? "latest" : "") {
  return `#/${query({ policy: checkpoint === "" ? run.id : `${run.id}@${checkpoint}` })}`;
}

/** @param {{progress: number}} runOrSweep */
export function progressBar({ progress }) {
  return h("progress", { value: progress.toFixed(3), "aria-label": "Progress" });
}

/** @param {Run} run */
export function progressInWords({ status, progress, seconds, seconds_left }) {
  if (status === "queued") return "waiting for a core";
  if (status === "completed") return `in ${duration(seconds)}`;
  const share = percent(Math.floor(progress * 100) / 100);
  return seconds_left == null ? share : `${share} · ${duration(Math.ceil(seconds_left))} left`;
}

/** @param {Sweep} sweep */
export function runsEnded({ runs, runs_ended: ended }) {
  return `${whole(ended)} of ${counted(runs, "run")} ended`;
}

/** @param {SweepRank} rank */
export function combination({ settings }) {
  return (
    Object.entries(settings)
      .map(([name, value]) => `${name}=${setting(value)}`)
      .join(" · ") || "the base settings"
  );
}
