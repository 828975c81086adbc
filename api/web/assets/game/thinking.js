// The thinking panel: the three moves as the policy ranks them.
import { h } from "../lib/dom.js";
import { measured, percent, precise } from "../lib/format.js";
import { icon } from "../lib/icons.js";
import { explainer } from "../lib/widgets.js";

/** @import { Action, Game, Move } from "#api" */

/** @type {Record<Action, string>} */
const labels = { straight: "Go straight", right: "Turn right", left: "Turn left" };
/** Two Q-values this close, as a share of the higher, are called a near tie. */
const nearTie = 0.01;

/**
 * @param {Game | undefined} game
 * @param {string} mark what to call the move that the policy would make
 */
export function rankedMoves(game, mark) {
  const moves = game?.next?.moves;
  if (!moves) return [h("p", { class: "empty muted" }, whyNoMoves(game))];
  const values = moves.flatMap((move) => move.q_value ?? []);
  const [low, high] = [Math.min(0, ...values), Math.max(0, ...values)];
  const items = moves.map((move) => moveItem(move, mark, (value) => (value - low) / (high - low || 1)));
  return [h("ol", { class: "moves" }, ...items), h("small", { class: "tie" }, tieRemark(values))];
}

/** @param {Game | undefined} game */
function whyNoMoves(game) {
  if (!game) return "No game yet.";
  return game.outcome ? "The game is over." : `${game.policy} has no move in this position.`;
}

/**
 * @param {Move} move
 * @param {string} mark
 * @param {(value: number) => number} barLength
 */
function moveItem({ action, direction, q_value: value, chosen, fatal, description }, mark, barLength) {
  return h(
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
        value != null && h("span", { class: "q" }, precise(value)),
      ),
      value != null && h("progress", { value: barLength(value).toFixed(2), "aria-hidden": "true" }),
      h("p", { class: "words" }, description),
    ),
  );
}

/** @param {number[]} values highest first; a bot has none */
function tieRemark([best, second]) {
  if (second === undefined || best - second > nearTie * Math.abs(best)) return "";
  return `Near tie: the top two are ${measured(best - second)} apart, within ${percent(nearTie)}.`;
}

/**
 * What a reader must know of this player to make sense of the panel.
 * @param {import("./picker.js").About | undefined} about
 */
export function readingNotes(about) {
  if (!about) return [];
  if (about.bot) return [h("small", {}, `A hand-written bot learned nothing and has no Q-values. ${about.bot}`)];
  return [
    about.advantageLearning &&
      h(
        "small",
        {},
        "Trained with advantage learning: the Q-values of the moves not chosen are pushed down, ",
        "so the gaps are wider than the real differences in reward.",
      ),
    explainer(
      "What is a Q-value?",
      "It is the network's estimate of all the reward to come if it makes that move and then plays on. Food adds " +
        "to it, dying takes from it, and sooner counts for more. Its scale differs from one policy to another.",
      "The words under a move are facts about the board. They are not the network's reasons, which it cannot give.",
    ),
    about.senses && explainer("What is this network told?", about.senses),
  ];
}
