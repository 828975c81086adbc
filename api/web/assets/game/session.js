// A game on the server, for as long as a page shows it. Any call here that fails may be made again.
import { createGame, getGame, releaseGame, stepGame, switchGamePolicy } from "../lib/api.js";
import { hasStatus } from "../lib/problem.js";

/** @import { Game, GameRequest, StepRequest } from "#api" */
/** @typedef {{policy?: string, width?: number, height?: number, seed?: number, evaluation_game?: number}} Setup */

const mostStepsInARequest = 100_000;

export class Session {
  /**
   * What replays this game, for as long as one policy has made all its moves.
   * @type {Setup | undefined}
   */
  origin;
  /** As the server has it. @type {Game | undefined} */
  #game;
  /** Moves made in games that the server has since forgotten. */
  #earlierSteps = 0;
  /** @type {string | undefined} */
  #policy;
  #signal;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.#signal = signal;
    signal.addEventListener("abort", () => this.end());
  }

  get game() {
    return this.#game && { ...this.#game, steps: this.#game.steps + this.#earlierSteps };
  }

  /**
   * @param {Setup} setup
   * @param {number} moves for the policy to make before the game is shown
   */
  async start(setup, moves) {
    const game = await this.#create(setup, moves).finally(() => this.end());
    const { width, height } = game.board;
    [this.#game, this.#policy, this.#earlierSteps] = [game, setup.policy, 0];
    this.origin = { ...setup, policy: game.policy, width, height, seed: setup.seed ?? game.seed };
  }

  /** @param {StepRequest} move */
  async step(move) {
    await this.#change(({ id, steps }) => stepGame(id, { ...move, from_step: steps, explain: true }, this.#signal));
    if (move.action || move.direction || this.#game?.policy !== this.origin?.policy) this.origin = undefined;
  }

  /** @param {string} policy */
  async handOver(policy) {
    [this.#policy, this.origin] = [policy, undefined];
    await this.#change(({ id }) => switchGamePolicy(id, policy, this.#signal));
  }

  end() {
    if (this.#game) releaseGame(this.#game.id);
    this.#game = this.origin = undefined;
  }

  /** @param {(game: Game) => Promise<Game>} send */
  async #change(send) {
    const before = this.#game;
    if (!before) return;
    try {
      this.#game = await send(before);
    } catch (error) {
      if (hasStatus(error, 404)) {
        this.#game = await send(await this.#restore(before));
      } else if (hasStatus(error, 409)) {
        // Another client may have moved the game on.
        this.#game = await getGame(before.id, this.#signal);
        if (this.#game.steps === before.steps) throw error;
        this.origin = undefined;
      } else {
        throw error;
      }
    }
  }

  /**
   * Games expire while paused and do not outlive the server. This makes another in the same position.
   * @param {Game} lost
   */
  async #restore(lost) {
    const game = this.origin
      ? await this.#create(this.origin, lost.steps)
      : await this.#create({ policy: this.#policy, board: lost.board }, 0);
    this.#earlierSteps += lost.steps - game.steps;
    releaseGame(lost.id);
    return (this.#game = game);
  }

  /**
   * @param {GameRequest} request
   * @param {number} moves
   */
  async #create(request, moves) {
    let game = await createGame({ ...request, explain: true });
    try {
      while (game.steps < moves && !game.outcome) {
        const steps = Math.min(moves - game.steps, mostStepsInARequest);
        game = await stepGame(game.id, { steps, from_step: game.steps, explain: true }, this.#signal);
      }
      this.#signal.throwIfAborted();
      return game;
    } catch (error) {
      releaseGame(game.id);
      throw error;
    }
  }
}
