// Moves a game along at a chosen speed, with one request in flight at a time.
import { isAbort, messageOf } from "../lib/dialogs.js";
import { sleep, visible } from "../lib/timing.js";
import { Session } from "./session.js";

/** @import { Game, StepRequest } from "#api" */
/** @import { Setup } from "./session.js" */

/**
 * @typedef {object} Player
 * @property {(game: Game, due: number) => StepRequest | undefined} move `due` is how many moves the speed asks for
 * @property {() => void} show called whenever the game, the error or the pause changes
 * @property {boolean} [endless] starts another game when one ends
 */

const shortestFrameMs = 1000 / 30;
const pauseBetweenGamesMs = 2500;
/** After a longer delay the game slows down instead of leaping ahead. */
const longestCatchUpMs = 250;

export class Driver {
  paused = false;
  /** Why there is nothing to show, if the server refused. */
  error = "";
  /** Moves a second. At 0 the game moves only by `step`. */
  #speed;
  /** @type {Setup | undefined} */
  #setup;
  #restarting = false;
  #singleSteps = 0;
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

  get speed() {
    return this.#speed;
  }

  set speed(speed) {
    this.#speed = speed;
    this.#interrupt();
  }

  /** Starts a new game, by default like the last. */
  start(setup = this.#setup) {
    this.#setup = setup;
    this.#restarting = true;
    this.#singleSteps = 0;
    this.#interrupt();
  }

  /** Takes the game away until the next start. */
  clear() {
    this.#setup = undefined;
    this.start();
  }

  /** @param {boolean} paused */
  pause(paused) {
    this.paused = paused;
    this.#player.show();
    this.#interrupt();
  }

  step() {
    this.#singleSteps++;
    this.#interrupt();
  }

  #interrupt() {
    this.#clock = performance.now();
    this.#wake();
  }

  async #run() {
    while (!this.#signal.aborted) {
      try {
        await visible(this.#signal);
        await this.#advance();
      } catch (error) {
        if (isAbort(error)) return;
        this.error = messageOf(error);
        this.#player.show();
      }
    }
  }

  async #advance() {
    const game = this.game;
    if (this.#restarting) {
      this.#restarting = false;
      if (this.#setup) await this.#session.start(this.#setup);
      else this.#session.end();
      this.error = "";
      this.#clock = performance.now();
      this.#player.show();
    } else if (!game || game.outcome || this.error) {
      const again = this.#player.endless && game && !this.paused && !this.error;
      if (await this.#nap(again ? pauseBetweenGamesMs : undefined)) this.start();
    } else if (this.#singleSteps > 0) {
      this.#singleSteps--;
      await this.#move(game, 1);
    } else if (this.paused || this.#speed === 0) {
      await this.#nap();
    } else {
      await this.#keepPace(game);
    }
  }

  /** @param {Game} game */
  async #keepPace(game) {
    const moveMs = 1000 / this.#speed;
    const frameMs = Math.max(moveMs, shortestFrameMs);
    if (!(await this.#nap(Math.max(0, this.#clock + frameMs - performance.now())))) return;
    const now = performance.now();
    this.#clock = Math.max(this.#clock, now - Math.max(moveMs, longestCatchUpMs));
    const due = Math.max(1, Math.floor((now - this.#clock) / moveMs));
    this.#clock += due * moveMs;
    await this.#move(game, due);
  }

  /**
   * @param {Game} game
   * @param {number} due
   */
  async #move(game, due) {
    const move = this.#player.move(game, due);
    if (move) await this.#session.step(move);
    this.#player.show();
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
