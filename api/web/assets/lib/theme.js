// Light and dark: the system's choice until the user makes one.
import { find } from "./dom.js";
import { icon } from "./icons.js";
import { stored } from "./storage.js";

const chosen = stored("localStorage", "snakeq.theme");
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const changes = new EventTarget();
/** @type {Map<string, string>} */
const resolved = new Map();

export function startTheme() {
  const button = find("#theme");
  const root = document.documentElement;
  const apply = () => {
    root.dataset.theme = chosen.get() ?? (systemIsDark.matches ? "dark" : "light");
    const dark = root.dataset.theme === "dark";
    button.replaceChildren(icon(dark ? "sun" : "moon"));
    button.title = button.ariaLabel = dark ? "Use the light theme" : "Use the dark theme";
    resolved.clear();
    changes.dispatchEvent(new Event("change"));
  };
  button.addEventListener("click", () => {
    const dark = root.dataset.theme !== "dark";
    if (dark === systemIsDark.matches) chosen.set(null);
    else chosen.set(dark ? "dark" : "light");
    apply();
  });
  systemIsDark.addEventListener("change", apply);
  apply();
}

/**
 * @param {AbortSignal} signal
 * @param {() => void} redraw
 */
export function onThemeChange(signal, redraw) {
  changes.addEventListener("change", redraw, { signal });
}

/**
 * The current value of a colour in theme.css, in a form that a canvas accepts.
 * @param {string} name without the leading dashes
 */
export function colour(name) {
  let value = resolved.get(name);
  if (!value) {
    const probe = document.body.appendChild(document.createElement("i"));
    probe.style.color = `var(--${name})`;
    value = getComputedStyle(probe).color;
    probe.remove();
    resolved.set(name, value);
  }
  return value;
}

/**
 * @param {string} name
 * @param {number} opacity
 */
export function translucent(name, opacity) {
  return `color-mix(in srgb, ${colour(name)} ${opacity * 100}%, transparent)`;
}
