// The calls of openapi.yaml that the dashboard makes. `npm run types` checks them against it.
import { path, query } from "./address.js";
import { download, release, request } from "./http.js";

/** @import * as Wire from "#api" */
/** @import { Query } from "./address.js" */

/** @type {(signal: AbortSignal) => Promise<Wire.PresetList>} */
export const listPresets = (signal) => request("GET", "presets", { signal });
/** @type {(signal?: AbortSignal) => Promise<Wire.PolicyList>} */
export const listPolicies = (signal) => request("GET", "policies", { signal });
/** @type {(policy: string, format: string) => Promise<void>} */
export const downloadWeights = (policy, format) =>
  download(path`policies/${policy}/weights?format=${format}`, `${policy}.${format}`);
/** @type {(policy: string, game: Query) => Promise<void>} */
export const downloadGame = (policy, game) =>
  download(path`policies/${policy}/game.gif` + query(game), `${policy.replace(":", "-")}.gif`);
/** @type {(name: string, from: string) => Promise<Wire.Policy>} */
export const savePolicy = (name, from) => request("PUT", path`policies/${name}`, { body: { from } });
/** @type {(name: string, file: Blob, order: Query) => Promise<Wire.Policy>} */
export const importWeights = (name, file, order) =>
  request("PUT", path`policies/${name}/weights` + query(order), { body: file });
/** @type {(name: string) => Promise<void>} */
export const deletePolicy = (name) => request("DELETE", path`policies/${name}`);
/** @type {(body: Wire.EvaluateRequest, signal: AbortSignal) => Promise<Wire.EvaluateReply>} */
export const evaluatePolicy = (body, signal) => request("POST", "policy/evaluate", { body, signal });
/** @type {(body: Wire.CompareRequest, signal: AbortSignal) => Promise<Wire.Comparison>} */
export const comparePolicies = (body, signal) => request("POST", "policy/compare", { body, signal });

/** @type {(body: object, signal?: AbortSignal) => Promise<Wire.ResolvedRun>} */
export const resolveRun = (body, signal) => request("POST", "runs/resolve", { body, signal, repeatable: true });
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
/** @type {(id: string, points: number, signal: AbortSignal) => Promise<Wire.Diagnostics>} */
export const getDiagnostics = (id, points, signal) =>
  request("GET", path`runs/${id}/diagnostics` + query({ points }), { signal });
/** @type {(id: string) => Promise<void>} */
export const downloadDiagnostics = (id) => download(path`runs/${id}/diagnostics?format=csv`, `${id}-diagnostics.csv`);
/** @type {(id: string, signal: AbortSignal) => Promise<Wire.CheckpointList>} */
export const listCheckpoints = (id, signal) => request("GET", path`runs/${id}/checkpoints`, { signal });
/** @type {(id: string) => Promise<void>} */
export const downloadScores = (id) => download(path`runs/${id}/scores?format=csv`, `${id}-scores.csv`);

/** @type {(signal?: AbortSignal) => Promise<Wire.WorkerList>} */
export const listWorkers = (signal) => request("GET", "workers", { signal });

/** @type {(body: Wire.GameRequest) => Promise<Wire.Game>} */
export const createGame = (body) => request("POST", "games", { body, repeatable: true });
/** @type {(id: string, signal: AbortSignal) => Promise<Wire.Game>} */
export const getGame = (id, signal) => request("GET", path`games/${id}?explain=true`, { signal });
/** @type {(id: string, policy: string, signal: AbortSignal) => Promise<Wire.Game>} */
export const switchGamePolicy = (id, policy, signal) =>
  request("PATCH", path`games/${id}`, { body: { policy, explain: true }, signal, repeatable: true });
/**
 * `from_step` is what makes it safe to send again.
 * @type {(id: string, body: Wire.StepRequest & {from_step: number}, signal: AbortSignal) => Promise<Wire.Step>}
 */
export const stepGame = (id, body, signal) =>
  request("POST", path`games/${id}/step`, { body, signal, repeatable: true });
/** @type {(id: string) => void} */
export const releaseGame = (id) => release(path`games/${id}`);

/** @type {(body: object, signal: AbortSignal) => Promise<Wire.SweepPreview>} */
export const resolveSweep = (body, signal) => request("POST", "sweeps/resolve", { body, signal, repeatable: true });
/** @type {(id: string, body: object) => Promise<Wire.Sweep>} */
export const addSeeds = (id, body) => request("POST", path`sweeps/${id}/seeds`, { body });
/** @type {(body: object) => Promise<Wire.Sweep>} */
export const createSweep = (body) => request("POST", "sweeps", { body });
/** @type {(filter: Query, signal: AbortSignal) => Promise<Wire.SweepList>} */
export const listSweeps = (filter, signal) => request("GET", `sweeps${query(filter)}`, { signal });
/** @type {(id: string, signal?: AbortSignal) => Promise<Wire.Sweep>} */
export const getSweep = (id, signal) => request("GET", path`sweeps/${id}`, { signal });
/** @type {(id: string) => Promise<Wire.Sweep>} */
export const stopSweep = (id) => request("POST", path`sweeps/${id}/stop`);
/** @type {(id: string) => Promise<Wire.Sweep>} */
export const resumeSweep = (id) => request("POST", path`sweeps/${id}/resume`);
/** @type {(id: string) => Promise<void>} */
export const deleteSweep = (id) => request("DELETE", path`sweeps/${id}`);
/** @type {(id: string) => Promise<void>} */
export const downloadRanking = (id) => download(path`sweeps/${id}?format=csv`, `${id}-ranking.csv`);
