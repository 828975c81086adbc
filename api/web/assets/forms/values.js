// Turns what people type into values for the API. Whether a value is allowed is for the server to say.
import { invalid, Problem } from "../lib/problem.js";

/** @typedef {HTMLInputElement | HTMLSelectElement} Control */
/** @typedef {{type: string, items?: string, max?: number}} Kind A setting of `GET /presets`, or as much of one. */

const plainNumber = /^([-+]?(?:(?:0|[1-9]\d*)(?:\.\d*)?|\.\d+))(?:(e[-+]?\d+)|\s?([kmbgt]))?$/i;
const groupedThousands = /^[1-9]\d{0,2}([,_\s]\d{3})+$/;
/** @type {Record<string, string>} */
const exponents = { k: "e3", m: "e6", b: "e9", g: "e9", t: "e12" };

class Unreadable extends Error {}

/** Reads the controls of one form, and gathers every mistake instead of ending at the first. */
export class Reading {
  /** @type {import("../lib/problem.js").FieldError[]} */
  errors = [];

  /**
   * The control's value, or nothing if it is empty or unreadable.
   * @param {Control} control
   * @param {Kind} kind
   */
  one(control, kind) {
    return this.#read(control, (text) => parseValue(text, kind));
  }

  /**
   * Several values of one kind, or nothing.
   * @param {Control} control
   * @param {Kind} kind
   */
  several(control, kind) {
    return this.#read(control, (text) => parseValues(text, kind));
  }

  /**
   * @param {Control} control
   * @param {string} detail
   */
  refuse(control, detail) {
    this.errors.push({ field: control.name, detail });
  }

  /**
   * Throws the mistakes, if there are any.
   * @param {unknown} [refusal] what the server said of the rest of the form
   */
  finish(refusal) {
    if (this.errors.length > 0) throw invalid(...this.errors, ...(refusal instanceof Problem ? refusal.errors : []));
  }

  /**
   * @template Value
   * @param {Control} control
   * @param {(text: string) => Value} parse
   */
  #read(control, parse) {
    const text = control.value.normalize("NFKC").replaceAll("−", "-").trim();
    try {
      return text ? parse(text) : undefined;
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      this.refuse(control, error.message);
      return undefined;
    }
  }
}

/**
 * @param {string} text
 * @param {Kind} kind
 * @returns {unknown}
 */
function parseValue(text, { type, items = "integer", max }) {
  if (type === "array") return /^none$/i.test(text) ? [] : parseValues(text, { type: items, max });
  if (type === "boolean" && /^(true|false)$/i.test(text)) return text.toLowerCase() === "true";
  if (type !== "integer" && type !== "number") return text.replace(/^"(.*)"$/, "$1");
  if (type === "integer" && groupedThousands.test(text)) text = text.replace(/\D/g, "");
  const [, digits, exponent = "", suffix] = plainNumber.exec(text) ?? [];
  const number = Number(digits + (suffix ? exponents[suffix.toLowerCase()] : exponent));
  if (Number.isFinite(number)) return number;
  throw new Unreadable(`“${text}” is not a number. Write numbers like 300, 2M, 0.95 or 1e-3.`);
}

/**
 * @param {string} text values with commas, spaces or semicolons between them, with or without brackets
 * @param {Kind} kind
 * @returns {unknown[]}
 */
function parseValues(text, kind) {
  if (kind.type === "array") return splitLists(text, kind).map((list) => parseValue(list.trim(), kind));
  const words = text.split(/,?[\s;[\]]+,?|,$/).filter(Boolean);
  return words.flatMap((word) => splitAtCommas(word, kind, words.length > 1)).map((item) => parseValue(item, kind));
}

/**
 * Each value is a list of its own. Brackets or semicolons hold a longer one together.
 * @param {string} text
 * @param {Kind} kind
 */
function splitLists(text, { items = "integer", max }) {
  if (text.includes(";")) return text.split(";").filter((list) => list.trim());
  return text
    .replace(/^\[\s*(\[.*\])\s*\]$/, "$1")
    .split(/(\[[^[\]]*\])/)
    .flatMap((part) => (part.startsWith("[") ? part : part.split(/\s+/)))
    .flatMap((word) =>
      word.startsWith("[") ? word : splitAtCommas(word.replace(/,$/, ""), { type: items, max }, true),
    );
}

/**
 * A comma with no space after it may separate values, group thousands, or be meant as a decimal point.
 * @param {string} word
 * @param {Kind} kind
 * @param {boolean} spaced whether other values stand apart from this word
 */
function splitAtCommas(word, { type, max = Infinity }, spaced) {
  const parts = word.split(",").filter(Boolean);
  if (type === "number" && /^[-+]?\d+,\d+$/.test(word)) {
    throw new Unreadable(`“${word}” could be one value or two. Use a decimal point, and a space between values.`);
  }
  if (type !== "integer" || parts.length === 1 || !groupedThousands.test(word)) return parts;
  if (parts.some((part) => part.startsWith("0"))) return [word];
  if (Number(parts.join("")) > max) return parts;
  if (spaced) return [word];
  throw new Unreadable(`“${word}” could be one value or several. Write ${parts.join("")} or ${parts.join(", ")}.`);
}
