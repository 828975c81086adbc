// Numbers and times as people read them. A missing value is a dash.

/** @typedef {number | null | undefined} Maybe */

const missing = "–";

/** @param {Intl.NumberFormatOptions} options */
function formatter(options) {
  const format = new Intl.NumberFormat("en", options);
  return (/** @type {Maybe} */ value) => (value == null ? missing : format.format(value).replace("-", "−"));
}

export const whole = formatter({ maximumFractionDigits: 0 });
export const decimal = formatter({ minimumFractionDigits: 1, maximumFractionDigits: 1 });
export const precise = formatter({ minimumFractionDigits: 3, maximumFractionDigits: 3 });
export const compact = formatter({ notation: "compact", maximumSignificantDigits: 3 });
export const tick = formatter({ notation: "compact", maximumSignificantDigits: 6 });
const significant = formatter({ maximumSignificantDigits: 3 });
const scientific = formatter({ notation: "scientific", maximumSignificantDigits: 3 });
const share = formatter({ style: "percent", maximumFractionDigits: 1 });

/**
 * Rounds as the command line does: to the nearest of so many parts, but to 0% and 100% only when they are exact.
 * @param {number} parts
 */
function percentIn(parts) {
  return (/** @type {Maybe} */ value) =>
    share(value && value < 1 ? Math.min(Math.max(Math.round(value * parts), 1), parts - 1) / parts : value);
}

export const percent = percentIn(1000);
export const percentDone = percentIn(100);

/**
 * A measurement of any size, such as a loss.
 * @param {Maybe} value
 */
export function measured(value) {
  const plain = !value || (Math.abs(value) >= 1e-4 && Math.abs(value) < 1e6);
  return plain ? significant(value) : scientific(value).toLowerCase();
}

/**
 * @param {readonly number[] | null | undefined} bounds
 * @param {(value: Maybe) => string} format
 */
export function interval(bounds, format) {
  return bounds ? `${format(bounds[0])} to ${format(bounds[1])}` : "";
}

/** @param {Maybe} seconds */
export function duration(seconds) {
  if (seconds == null) return missing;
  if (seconds < 10) return `${Number(seconds.toFixed(2))} s`;
  const total = Math.round(seconds);
  if (total < 60) return `${total} s`;
  const [large, small, units] =
    total < 3600
      ? [Math.floor(total / 60), total % 60, ["min", "s"]]
      : [Math.floor(total / 3600), Math.floor(total / 60) % 60, ["h", "min"]];
  return `${large} ${units[0]}${small ? ` ${small} ${units[1]}` : ""}`;
}

const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {string} time RFC 3339 */
export function date(time) {
  return dates.format(new Date(time));
}

/** @param {{width?: number, height?: number}} board */
export function size({ width, height }) {
  return `${width}×${height}`;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * A setting's value as it is typed into a form.
 * @param {unknown} value
 */
export function setting(value) {
  return Array.isArray(value) ? value.join(", ") || "none" : String(value ?? "");
}
