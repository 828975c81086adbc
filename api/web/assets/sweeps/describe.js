// How sweeps and their combinations are summed up, wherever they appear.
import { counted, whole } from "../lib/format.js";
import { progressBar } from "../runs/describe.js";
import { settingOrNone } from "../runs/settings.js";

/** @param {import("#api").Sweep} sweep */
export function sweepProgress({ runs, counts, progress }) {
  const { completed, ...others } = counts;
  const rest = Object.entries(others)
    .filter(([, count]) => count > 0)
    .map(([state, count]) => `${whole(count)} ${state.replace("_", " ")}`);
  const words = [`${whole(completed)} of ${counted(runs, "run")} completed`, ...rest].join(", ");
  return { bar: progressBar(progress), words };
}

/** @param {{settings: Record<string, unknown>}} combination */
export function combination({ settings }) {
  const pairs = Object.entries(settings).map(([name, value]) => `${name}=${gridValue(value)}`);
  return pairs.sort().join(" · ") || "the base settings";
}

/** @param {unknown} value */
export function gridValue(value) {
  return Array.isArray(value) ? `[${value.join(", ")}]` : settingOrNone(value);
}
