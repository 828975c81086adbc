// Counts the games that a policy has finished while it is watched.
import { counted, decimal, whole } from "../lib/format.js";
import { endings } from "./board.js";

/** @import { Game } from "#api" */

export class Tally {
  /**
   * By seed, so that a game that is stepped back and finished again counts once.
   * @type {Map<number, Pick<Game, "outcome" | "score" | "steps">>}
   */
  #games = new Map();

  /** @param {Game | undefined} game */
  count(game) {
    if (game?.outcome) this.#games.set(game.seed, { outcome: game.outcome, score: game.score, steps: game.steps });
  }

  toString() {
    const games = [...this.#games.values()];
    const last = games.at(-1);
    if (!last?.outcome) return "No game has ended yet.";
    const wins = games.filter(({ outcome }) => outcome === "won").length;
    const mean = games.reduce((sum, { score }) => sum + score, 0) / games.length;
    const ending = `${endings[last.outcome].toLowerCase()} after ${counted(last.steps, "move")}`;
    return `Won ${whole(wins)} of ${counted(games.length, "game")}, mean score ${decimal(mean)}. The last ${ending}.`;
  }
}
