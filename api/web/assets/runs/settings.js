// A run's settings: shown by topic, compared with its preset's or another run's, and carried into a new run.
import { query } from "../lib/address.js";
import { resolveRun } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { setting } from "../lib/format.js";
import { Problem } from "../lib/problem.js";

/** @import { PresetList, Run, Setting } from "#api" */
/** @typedef {Record<string, unknown>} Values */

/** @param {Setting[]} settings */
export function byTopic(settings) {
  const topics = [...new Set(settings.map(({ group }) => group))];
  return topics.map((topic) => /** @type {const} */ ([topic, settings.filter(({ group }) => group === topic)]));
}

/**
 * The names of the settings on which these do not all agree. One may lack a setting that another has.
 * @param {...Values} configs
 */
export function differences(...configs) {
  const names = new Set(configs.flatMap((config) => Object.keys(config)));
  return [...names].filter((name) => new Set(configs.map((config) => settingOrNone(config[name]))).size > 1);
}

/** @param {unknown} value */
export function settingOrNone(value) {
  return setting(value) || "none";
}

/**
 * @param {Values} values
 * @param {Values} [preset] marks the values that differ from it
 */
export function settingList(values, preset) {
  const changed = preset ? differences(values, preset) : [];
  const items = Object.entries(values).map(([name, value]) => {
    const was = changed.includes(name) && h("small", {}, ` preset: ${settingOrNone(preset?.[name])}`);
    return h("div", { class: was && "changed" }, h("dt", {}, name), h("dd", {}, settingOrNone(value), was));
  });
  return h("dl", { class: "settings" }, ...items);
}

/**
 * What differs from the preset, then everything by topic.
 * @param {Run} run
 * @param {PresetList} list
 */
export function runSettings(run, { presets, settings }) {
  /** @type {Values} */
  const config = run.config;
  // A preset has no seed of its own.
  const preset = { ...presets.find(({ name }) => name === run.preset)?.config, seed: config.seed };
  const list = (/** @type {string[]} */ names) =>
    settingList(Object.fromEntries(names.map((name) => [name, config[name]])), preset);
  const changed = differences(config, preset);
  return {
    changed: changed.length > 0 ? list(changed) : h("p", { class: "muted" }, "None."),
    all: byTopic(settings).flatMap(([topic, some]) => [h("h3", {}, topic), list(some.map(({ name }) => name))]),
  };
}

/**
 * The address of a form that starts this run again. It fills in only what the server would not resolve by itself,
 * so that settings which follow from the board or the budget follow a change to them too.
 * @param {Run} run
 * @param {PresetList} list
 * @param {AbortSignal} signal
 */
export async function repeatAddress(run, { presets, settings }, signal) {
  /** @type {Values} */
  const config = run.config;
  /** @type {Values} */
  const given = { preset: run.preset, seed: config.seed, start_from: config.start_from };
  const missing = (/** @type {Values} */ resolved) => {
    const differing = differences(config, resolved);
    return settings.map(({ name }) => name).filter((name) => differing.includes(name) && !(name in given));
  };
  const resolve = async () => missing((await resolveRun(given, signal)).config)[0];
  try {
    for (let name = await resolve(); name; name = await resolve()) given[name] = config[name];
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    // Some settings are valid only together, and the starting policy may be gone.
    for (const name of missing(presets.find(({ name }) => name === run.preset)?.config ?? {}))
      given[name] = config[name];
  }
  return `#/runs/new${query(Object.fromEntries(Object.entries(given).map(([name, value]) => [name, setting(value)])))}`;
}
