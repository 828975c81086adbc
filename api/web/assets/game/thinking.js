// The thinking panel: the three moves as the policy ranks them.
import { h } from "../lib/dom.js";
import { precise } from "../lib/format.js";
import { icon } from "../lib/icons.js";

/** @import { Action, Game } from "#api" */

/** @type {Record<Action, string>} */
const labels = { straight: "Go straight", right: "Turn right", left: "Turn left" };

/**
 * @param {Game | undefined} game
 * @param {string} mark what to call the move with the highest Q-value
 */
export function rankedMoves(game, mark) {
  const moves = game?.next?.moves;
  if (!moves) return h("p", { class: "empty muted" }, game ? "The game is over." : "No game yet.");
  const values = moves.map((move) => move.q_value);
  const [low, high] = [Math.min(0, ...values), Math.max(0, ...values)];
  const items = moves.map(({ action, direction, q_value, chosen, fatal, description }) =>
    h(
      "li",
      { class: `move${chosen ? " chosen" : ""}${fatal ? " fatal" : ""}` },
      h("span", { class: "arrow", role: "img", "aria-label": direction }, icon(direction)),
      h(
        "div",
        {},
        h(
          "div",
          { class: "row title" },
          h("strong", {}, labels[action]),
          chosen && h("span", { class: "badge" }, mark),
          h("span", { class: "q" }, precise(q_value)),
        ),
        h("progress", { value: ((q_value - low) / (high - low || 1)).toFixed(2), "aria-hidden": "true" }),
        h("p", { class: "words" }, description),
      ),
    ),
  );
  return h("ol", { class: "moves" }, ...items);
}

/**
 * Says what the overlay's colours mean for this game's policy.
 * @param {Game | undefined} game
 */
export function overlayLegend(game) {
  const overlay = game?.next?.overlay;
  const key = (/** @type {string} */ colour, /** @type {string} */ label) => {
    const element = h("span", { class: "key" }, label);
    element.style.setProperty("--key", `var(--${colour})`);
    return element;
  };
  return [key("danger", "Danger"), overlay?.rays && key("ray", "Rays"), overlay?.regions && key("region-0", "Regions")];
}
