// How runs are named and summed up, wherever they appear.
import { watchAddress } from "../game/bookmark.js";
import { h } from "../lib/dom.js";
import { compact, duration, percentDone, size } from "../lib/format.js";
import { badge } from "../lib/widgets.js";

/** @import { Config, Run, Status } from "#api" */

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

/** @param {Config} config */
export function budget({ max_games: games, max_steps: steps }) {
  return [games && `${compact(games)} games`, steps && `${compact(steps)} steps`].filter(Boolean).join(" or ");
}

/**
 * The newest weights of a run in training, else its best.
 * @param {Run} run
 */
export function policyOf(run) {
  return isActive(run) ? `${run.id}@latest` : run.id;
}

/** @param {Run} run */
export function watchRunAddress(run) {
  return watchAddress({ policy: policyOf(run) });
}

/** @param {number} share */
export function progressBar(share) {
  return h("progress", { value: share.toFixed(3), "aria-label": "Progress" });
}

/**
 * Once the budget is spent, what is left to wait for is the closing evaluation.
 * @param {Run} run
 */
export function runProgress(run) {
  const closing = run.phase === "evaluating" && run.progress === 1;
  return {
    bar: progressBar(closing ? (run.evaluation_progress ?? 0) : run.progress),
    words: progressInWords(run, closing),
  };
}

/**
 * @param {Run} run
 * @param {boolean} closing
 */
function progressInWords(run, closing) {
  if (run.status === "queued") return `waiting for a ${run.waiting_for ?? "core"}`;
  if (run.status === "completed") return `in ${duration(run.seconds)}`;
  const parts = [
    !closing && percentDone(run.progress),
    run.phase === "evaluating" && `evaluating: ${percentDone(run.evaluation_progress)}`,
    run.seconds_left != null && `${duration(Math.ceil(run.seconds_left))} left`,
    run.worker && `on ${run.worker}`,
  ];
  return parts.filter(Boolean).join(" · ");
}

/**
 * @param {Status} status
 * @param {{bar: HTMLElement, words: string}} progress
 */
export function statusLine(status, { bar, words }) {
  return h("div", { class: "status" }, badge(status), bar, h("span", { class: "muted" }, words));
}
