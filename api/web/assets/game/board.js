// The board on the page: a canvas that stays sharp at any size, and a message over it.
import { h, patch } from "../lib/dom.js";
import { counted, percent, size, whole } from "../lib/format.js";
import { onThemeChange } from "../lib/theme.js";
import { figures } from "../lib/widgets.js";
import { paint } from "./paint.js";

/** @import { Game, Outcome } from "#api" */

/** @type {Record<Outcome, string>} */
export const endings = {
  won: "Filled the board",
  wall: "Hit the wall",
  body: "Ran into itself",
  stalled: "Went too long without food",
};

export class BoardView {
  #canvas = h("canvas", { role: "img", "aria-label": "The board" });
  #verdict = h("div", { class: "verdict", role: "status" });
  element = h("div", { class: "board" }, this.#canvas, this.#verdict);
  /** @type {import("./paint.js").Layers} */
  layers = { overlay: false, choice: false };
  /** @type {Game | undefined} */
  #game;
  #cssWidth = 0;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    const resizes = new ResizeObserver(([entry]) => {
      this.#cssWidth = entry.contentRect.width;
      this.#draw();
    });
    resizes.observe(this.#canvas);
    signal.addEventListener("abort", () => resizes.disconnect());
    onThemeChange(signal, () => this.#draw());
  }

  /**
   * @param {{game?: Game, trouble?: import("./driver.js").Trouble, busy: boolean}} state
   * @param {[title: string, detail: string]} [message] shown unless there is an ending or trouble to tell
   */
  show({ game, trouble, busy }, message) {
    this.element.ariaBusy = busy ? "true" : null;
    if (trouble) message = [trouble.retrying ? "Trying again" : "The game cannot go on", trouble.reason];
    else if (game?.outcome)
      message = [endings[game.outcome], `Score ${whole(game.score)} in ${counted(game.steps, "move")}`];
    patch(this.#verdict, message && h("strong", {}, message[0]), message && h("span", { class: "muted" }, message[1]));
    this.#game = game;
    if (game) {
      const { board } = game;
      const food = board.food ? `, food at ${board.food}` : "";
      this.shape(board);
      // The message keeps clear of the head, where the action is.
      this.#verdict.classList.toggle("low", board.snake[0][1] < board.height / 2);
      this.#canvas.ariaLabel = `${size(board)} board, head at ${board.snake[0]} heading ${game.heading}${food}`;
    }
    this.#draw();
  }

  /**
   * Takes a board's shape ahead of its first frame, so that the controls do not jump from under the pointer.
   * @param {{width?: number, height?: number}} board
   */
  shape({ width, height }) {
    if (!width || !height) return;
    this.#canvas.style.setProperty("--aspect", String(width / height));
    this.#canvas.style.setProperty("--columns", String(width));
  }

  #draw() {
    const canvas = this.#canvas;
    const ctx = canvas.getContext("2d");
    if (!ctx || this.#cssWidth === 0) return;
    if (!this.#game) return ctx.reset();
    const { width, height } = this.#game.board;
    // Whole pixels to a cell leave no seams between cells.
    const cell = Math.ceil((this.#cssWidth * devicePixelRatio) / width);
    if (canvas.width !== cell * width || canvas.height !== cell * height) {
      canvas.width = cell * width;
      canvas.height = cell * height;
    }
    ctx.setTransform(cell, 0, 0, cell, 0, 0);
    paint(ctx, this.#game, this.layers);
  }
}

/** @param {Game | undefined} game */
export function scoreboard(game) {
  const filled = game && game.board.snake.length / (game.board.width * game.board.height);
  return figures(["Score", whole(game?.score)], ["Moves", whole(game?.steps)], ["Board filled", percent(filled)]);
}
