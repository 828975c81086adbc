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
export const percent = formatter({ style: "percent", maximumFractionDigits: 1 });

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
  return Array.isArray(value) ? value.join(", ") : String(value ?? "");
}
