// Keeps the game that is being watched in the address, so that a reload or a link finds it again.
import { query, wholeIn } from "../lib/address.js";

/** @import { Visit } from "../lib/router.js" */
/** @import { Setup } from "./session.js" */

/**
 * @param {Setup} game
 * @param {import("../lib/address.js").Query} [view] the move to begin at, the speed and so on
 */
export function watchAddress({ policy, width, height, seed, evaluation_game: game }, view) {
  return `#/${query({ policy, board: width && `${width}x${height}`, seed, game, ...view })}`;
}

/** Browsers limit how often a page may write to its history. */
const noteEveryMs = 1000;

export class Bookmark {
  #visit;
  #notedAt = 0;

  /** @param {Visit} visit */
  constructor(visit) {
    this.#visit = visit;
    /** The game that the address named on arrival. */
    this.game = { seed: wholeIn(visit.query, "seed"), evaluation_game: wholeIn(visit.query, "game") };
    /** @type {number} */
    this.move = history.state?.move ?? wholeIn(visit.query, "move") ?? 0;
  }

  /**
   * Every address goes into the browser's list of visited pages, so the move of a running game stays out of it.
   * @param {import("./driver.js").Driver} driver
   */
  update({ game, origin, paused }) {
    if (!game || this.#visit.signal.aborted) return;
    const move = origin && game.steps;
    this.#visit.remember({ seed: origin?.seed, game: origin?.evaluation_game, paused, move: paused && move });
    if (!paused && move && performance.now() - this.#notedAt < noteEveryMs) return;
    this.#notedAt = performance.now();
    history.replaceState({ move }, "");
  }
}
