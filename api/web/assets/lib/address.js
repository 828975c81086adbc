// Builds paths and query strings, for the API and for the dashboard's own addresses.
import { Problem } from "./problem.js";

/** @typedef {Record<string, string | number | boolean | null | undefined>} Query */

/**
 * A tag that escapes whatever is put into a path.
 * @param {TemplateStringsArray} parts
 * @param {...string} values
 */
export function path(parts, ...values) {
  // No escape keeps a browser from reading these as steps through the path.
  const step = values.find((value) => /^\.{0,2}$/.test(value));
  if (step !== undefined) throw new Problem({ status: 404, detail: `Nothing can be named “${step}”.` });
  return String.raw(parts, ...values.map(encodeURIComponent));
}

/**
 * A query string without the values that are empty or false. Zero is a value.
 * @param {Query} values
 */
export function query(values) {
  const given = Object.entries(values).filter(([, value]) => value || value === 0);
  const text = String(new URLSearchParams(given.map(([name, value]) => [name, String(value)])));
  return text && `?${text}`;
}

/**
 * @param {URLSearchParams} choices
 * @param {string} name
 */
export function wholeIn(choices, name) {
  const text = choices.get(name) ?? "";
  return /^\d+$/.test(text) ? Number(text) : undefined;
}

/**
 * @param {URLSearchParams} choices
 * @param {string} name of a list separated by commas
 */
export function listIn(choices, name) {
  return [...new Set(choices.get(name)?.split(",").filter(Boolean))];
}
