// A game on the server, for as long as a page shows it.
import { createGame, releaseGame, stepGame } from "../lib/api.js";
import { hasStatus } from "../lib/http.js";

/** @import { Game, StepRequest } from "#api" */
/** @typedef {{policy?: string, width?: number, height?: number}} Setup */

export class Session {
  /** @type {Game | undefined} */
  game;
  /** Moves made in games that the server has since forgotten. */
  #earlierSteps = 0;
  /** @type {Setup} */
  #setup = {};
  #signal;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.#signal = signal;
    signal.addEventListener("abort", () => this.end());
  }

  /** @param {Setup} setup */
  async start(setup) {
    this.end();
    this.#setup = setup;
    this.#earlierSteps = 0;
    await this.#create(setup);
  }

  /** @param {StepRequest} move */
  async step(move) {
    const before = this.game;
    if (!before) return;
    try {
      const game = await stepGame(before.id, { ...move, explain: true }, this.#signal);
      this.game = { ...game, steps: game.steps + this.#earlierSteps };
    } catch (error) {
      if (!hasStatus(error, 404)) throw error;
      // Games expire while paused and do not outlive the server: go on from the same board.
      this.#earlierSteps = before.steps;
      await this.#create({ policy: this.#setup.policy, board: before.board });
    }
  }

  /** @param {import("#api").GameRequest} request */
  async #create(request) {
    const game = await createGame({ ...request, explain: true });
    this.game = { ...game, steps: this.#earlierSteps };
    if (this.#signal.aborted) this.end();
    this.#signal.throwIfAborted();
  }

  end() {
    if (this.game) releaseGame(this.game.id);
    this.game = undefined;
  }
}
