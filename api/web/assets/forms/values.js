// Turns what people type into values for the API. Whether a value is allowed is for the server to say.
import { Problem } from "../lib/http.js";

/** @typedef {HTMLInputElement | HTMLSelectElement} Control */

const plainNumber = /^[-+]?((0|[1-9]\d*)(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;
const groupedThousands = /^[1-9]\d{0,2}([,_\s]\d{3})+$/;

/**
 * @param {Control} control
 * @param {string} type as `GET /presets` names it
 * @param {string} [text] a part of the control's text
 * @returns {unknown}
 */
export function parseValue(control, type, text = control.value) {
  text = text.normalize("NFKC").trim();
  if (type === "array") return split(text, /[\s,;]+/).map((item) => parseValue(control, "integer", item));
  if (type === "boolean" && /^(true|false)$/i.test(text)) return text.toLowerCase() === "true";
  if (type !== "integer" && type !== "number") return text;
  if (type === "integer" && groupedThousands.test(text)) text = text.replace(/\D/g, "");
  if (plainNumber.test(text) && Number.isFinite(Number(text))) return Number(text);
  const advice = /^0\d/.test(text)
    ? "Commas separate values here: write 1000, not 1,000."
    : "Write numbers like 300, 0.95 or 1e-3.";
  throw new Problem({ status: 422, field: control.name, detail: `“${text}” is not a number. ${advice}` });
}

/**
 * Several values of one type: separated by commas, or by semicolons if each is itself a list.
 * @param {Control} control
 * @param {string} type
 */
export function parseValues(control, type) {
  const text = control.value.normalize("NFKC");
  if (type === "number" && /(^|[\s;[])0,[1-9]\d*([\s,;\]]|$)/.test(text)) {
    throw new Problem({
      status: 422,
      field: control.name,
      detail: "Use a decimal point, and a comma and a space between values: 0.9, 0.99.",
    });
  }
  return split(text, type === "array" ? /;|\]\s*,?\s*\[/ : /[\s,;]+/).map((item) => parseValue(control, type, item));
}

/**
 * @param {string} text a list, with or without brackets
 * @param {RegExp} separator
 */
function split(text, separator) {
  return text
    .trim()
    .replace(/^\[+|\]+$/g, "")
    .split(separator)
    .filter((item) => item.trim());
}
