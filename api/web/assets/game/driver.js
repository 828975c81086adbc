// Moves a game along at a chosen speed, with one request in flight at a time.
import { isAbort, messageOf } from "../lib/dialogs.js";
import { isPassing } from "../lib/problem.js";
import { sleep, visible } from "../lib/timing.js";
import { Session } from "./session.js";

/** @import { Game, StepRequest } from "#api" */
/** @import { Setup } from "./session.js" */

/**
 * @typedef {object} Player
 * @property {(game: Game, due: number) => StepRequest | undefined} move `due` is how many moves the speed asks for
 * @property {() => void} show called whenever the game, the trouble or the pause changes
 * @property {() => Setup | undefined} [nextGame] what follows a game that has ended
 */
/** @typedef {{reason: string, retrying: boolean}} Trouble */

const shortestFrameMs = 1000 / 30;
const [pauseAfterLossMs, pauseAfterWinMs] = [2500, 6000];
const [firstRetryMs, longestRetryMs] = [500, 8000];
/** After a longer delay the game slows down instead of leaping ahead. */
const longestCatchUpMs = 250;

export class Driver {
  paused = false;
  /** Why the game stands still, if the server refused. @type {Trouble | undefined} */
  trouble;
  /** Moves a second. At 0 the game moves whenever the player has a move. */
  #speed;
  /** Requests to make, in order. Each stays until it succeeds or is refused for good. @type {(() => unknown)[]} */
  #jobs = [];
  #retryMs = firstRetryMs;
  /** The time up to which moves have been made. */
  #clock = 0;
  #wake = () => {};
  #session;
  #signal;
  #player;

  /**
   * @param {AbortSignal} signal
   * @param {number} speed
   * @param {Player} player
   */
  constructor(signal, speed, player) {
    this.#signal = signal;
    this.#speed = speed;
    this.#player = player;
    this.#session = new Session(signal);
    this.#run();
  }

  get game() {
    return this.#session.game;
  }

  get origin() {
    return this.#session.origin;
  }

  /** Whether the board is about to change, even if the game is paused. */
  get busy() {
    return this.#jobs.length > 0;
  }

  get speed() {
    return this.#speed;
  }

  set speed(speed) {
    this.#speed = speed;
    this.nudge();
  }

  /**
   * Starts a new game. Without a setup it takes the game away.
   * @param {Setup} [setup]
   * @param {number} [moves] to skip
   */
  start(setup, moves = 0) {
    this.#jobs = [];
    this.#queue(async () => {
      await (setup ? this.#session.start(setup, moves) : this.#session.end());
      this.#clock = performance.now();
    });
  }

  /** @param {string} policy takes over the game as it stands */
  handOver(policy) {
    this.#queue(() => this.#session.handOver(policy));
  }

  /** @param {boolean} paused */
  pause(paused) {
    this.paused = paused;
    this.#player.show();
    this.nudge();
  }

  step() {
    this.#queue(() => this.#ask(1));
  }

  /** Takes back a move, by replaying the game up to it. */
  back() {
    this.#queue(() => {
      const { game, origin } = this;
      if (game && origin) this.#jobs.splice(1, 0, () => this.#session.start(origin, game.steps - 1));
    });
  }

  /** Ends any wait, and begins the present move's time again. */
  nudge() {
    this.#clock = performance.now();
    this.#wake();
  }

  /** @param {() => unknown} job */
  #queue(job) {
    this.#jobs.push(job);
    this.nudge();
  }

  async #run() {
    try {
      while (!this.#signal.aborted) {
        await visible(this.#signal);
        await this.#advance();
      }
    } catch (error) {
      if (!isAbort(error)) throw error;
    }
  }

  async #advance() {
    const game = this.game;
    if (this.#jobs.length > 0) {
      await this.#attempt(this.#jobs[0]);
    } else if (!game || this.trouble || this.paused) {
      await this.#nap();
    } else if (game.outcome) {
      const next = this.#player.nextGame?.();
      if (await this.#nap(next && (game.outcome === "won" ? pauseAfterWinMs : pauseAfterLossMs))) this.start(next);
    } else if (this.#speed > 0) {
      await this.#keepPace();
    } else if (!this.#ask(1)) {
      await this.#nap();
    }
  }

  /** @param {() => unknown} job */
  async #attempt(job) {
    try {
      await job();
      [this.trouble, this.#retryMs] = [undefined, firstRetryMs];
    } catch (error) {
      if (isAbort(error)) throw error;
      this.trouble = { reason: messageOf(error), retrying: isPassing(error) };
    }
    // A new game may have been asked for meanwhile.
    if (this.#jobs[0] !== job) return;
    const retrying = this.trouble?.retrying;
    if (!retrying) this.#jobs.shift();
    this.#player.show();
    if (!retrying) return;
    await this.#nap(this.#retryMs);
    this.#retryMs = Math.min(2 * this.#retryMs, longestRetryMs);
  }

  async #keepPace() {
    const moveMs = 1000 / this.#speed;
    const frameMs = Math.max(moveMs, shortestFrameMs);
    if (!(await this.#nap(Math.max(0, this.#clock + frameMs - performance.now())))) return;
    const now = performance.now();
    this.#clock = Math.max(this.#clock, now - Math.max(moveMs, longestCatchUpMs));
    const due = Math.max(1, Math.floor((now - this.#clock) / moveMs));
    this.#clock += due * moveMs;
    this.#ask(due);
  }

  /**
   * Asks the player once, so that a retry sends the very same request. Returns whether there was a move.
   * @param {number} due
   */
  #ask(due) {
    const game = this.game;
    const move = game && !game.outcome && this.#player.move(game, due);
    if (move) this.#jobs.splice(1, 0, () => this.#session.step(move));
    return Boolean(move);
  }

  /**
   * Waits for the user, or at most `ms`. Resolves to whether the time ran out.
   * @param {number} [ms]
   * @returns {Promise<boolean>}
   */
  #nap(ms) {
    return new Promise((resolve, reject) => {
      this.#wake = () => resolve(false);
      if (ms !== undefined) sleep(ms, this.#signal).then(() => resolve(true), reject);
    });
  }
}

/**
 * Lets the policy move. A game keeps the weights that it began with, so one that
 * follows a run asks for the newest once a second.
 * @param {() => string | undefined} policy
 * @returns {Player["move"]}
 */
export function policyMoves(policy) {
  let asked = -Infinity;
  return (_, steps) => {
    if (!policy()?.endsWith("@latest") || performance.now() - asked < 1000) return { steps };
    asked = performance.now();
    return { steps, policy: policy() };
  };
}
