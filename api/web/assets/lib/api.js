// The calls of openapi.yaml that the dashboard makes. `npm run types` checks them against it.
import { download, release, request } from "./http.js";

/** @import * as Wire from "#api" */
/** @typedef {Record<string, string | number | undefined>} Query */

/**
 * A tag that escapes whatever is put into a path.
 * @param {TemplateStringsArray} parts
 * @param {...string} values
 */
export function path(parts, ...values) {
  return String.raw(parts, ...values.map(encodeURIComponent));
}

/**
 * A query string without the empty values.
 * @param {Query} values
 */
export function query(values) {
  const text = String(
    new URLSearchParams(Object.entries(values).flatMap(([name, value]) => (value ? [[name, String(value)]] : []))),
  );
  return text && `?${text}`;
}

/** @type {(signal: AbortSignal) => Promise<Wire.PresetList>} */
export const listPresets = (signal) => request("GET", "presets", { signal });
/** @type {(signal: AbortSignal) => Promise<Wire.PolicyList>} */
export const listPolicies = (signal) => request("GET", "policies", { signal });
/** @type {(policy: string, format: string) => Promise<void>} */
export const downloadWeights = (policy, format) =>
  download(path`policies/${policy}/weights?format=${format}`, `${policy}.${format}`);

/** @type {(body: object) => Promise<Wire.Run>} */
export const createRun = (body) => request("POST", "runs", { body });
/** @type {(filter: Query, signal: AbortSignal) => Promise<Wire.RunList>} */
export const listRuns = (filter, signal) => request("GET", `runs${query(filter)}`, { signal });
/** @type {(id: string, signal?: AbortSignal) => Promise<Wire.Run>} */
export const getRun = (id, signal) => request("GET", path`runs/${id}`, { signal });
/** @type {(id: string) => Promise<Wire.Run>} */
export const stopRun = (id) => request("POST", path`runs/${id}/stop`);
/** @type {(id: string, body?: object) => Promise<Wire.Run>} */
export const resumeRun = (id, body) => request("POST", path`runs/${id}/resume`, { body });
/** @type {(id: string) => Promise<void>} */
export const deleteRun = (id) => request("DELETE", path`runs/${id}`);
/** @type {(id: string, points: number, signal: AbortSignal) => Promise<Wire.Curve>} */
export const getCurve = (id, points, signal) => request("GET", path`runs/${id}/curve` + query({ points }), { signal });
/** @type {(id: string, signal: AbortSignal) => Promise<Wire.CheckpointList>} */
export const listCheckpoints = (id, signal) => request("GET", path`runs/${id}/checkpoints`, { signal });
/** @type {(id: string) => Promise<void>} */
export const downloadScores = (id) => download(path`runs/${id}/scores?format=csv`, `${id}-scores.csv`);

/** @type {(body: Wire.GameRequest) => Promise<Wire.Game>} */
export const createGame = (body) => request("POST", "games", { body, repeatable: true });
/** @type {(id: string, body: Wire.StepRequest, signal: AbortSignal) => Promise<Wire.Step>} */
export const stepGame = (id, body, signal) =>
  request("POST", path`games/${id}/step`, { body, signal, repeatable: true });
/** @type {(id: string) => void} */
export const releaseGame = (id) => release(path`games/${id}`);

/** @type {(body: object) => Promise<Wire.Sweep>} */
export const createSweep = (body) => request("POST", "sweeps", { body });
/** @type {(filter: Query, signal: AbortSignal) => Promise<Wire.SweepList>} */
export const listSweeps = (filter, signal) => request("GET", `sweeps${query(filter)}`, { signal });
/** @type {(id: string, signal: AbortSignal) => Promise<Wire.Sweep>} */
export const getSweep = (id, signal) => request("GET", path`sweeps/${id}`, { signal });
/** @type {(id: string) => Promise<Wire.Sweep>} */
export const stopSweep = (id) => request("POST", path`sweeps/${id}/stop`);
/** @type {(id: string) => Promise<Wire.Sweep>} */
export const resumeSweep = (id) => request("POST", path`sweeps/${id}/resume`);
/** @type {(id: string) => Promise<void>} */
export const deleteSweep = (id) => request("DELETE", path`sweeps/${id}`);
/** @type {(id: string) => Promise<void>} */
export const downloadRanking = (id) => download(path`sweeps/${id}?format=csv`, `${id}-ranking.csv`);
