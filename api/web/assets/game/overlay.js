// Paints what a policy senses, as the server describes it. One unit of the context is one cell.
import { colour, translucent } from "../lib/theme.js";
import { legendKey } from "../lib/widgets.js";
import { disc } from "./shapes.js";

/** @import { Board, Direction, Overlay } from "#api" */
/** @typedef {CanvasRenderingContext2D} Context */

/** Each part of an overlay, with its colour and its name. @type {[keyof Overlay, string, string][]} */
const parts = [
  ["danger", "danger", "Danger"],
  ["window", "window", "Cells it sees"],
  ["food_sides", "food", "Side of the food"],
  ["offsets", "ray", "Offsets"],
  ["rays", "ray", "Rays"],
  ["regions", "region-0", "Regions"],
];

/** @param {Overlay | undefined} overlay */
export function overlayLegend(overlay) {
  return parts.filter(([part]) => overlay?.[part]).map(([, colour, label]) => legendKey(colour, label));
}

/**
 * The areas, which go under the snake.
 * @param {Context} ctx
 * @param {Board} board
 * @param {Overlay} overlay
 */
export function paintAreas(ctx, { width, height, snake: [[x, y]] }, { regions, window, food_sides: sides }) {
  /** @type {Record<Direction, [number, number, number, number]>} */
  const beyondHead = {
    up: [0, 0, width, y],
    down: [0, y + 1, width, height],
    left: [0, 0, x, height],
    right: [x + 1, 0, width, height],
  };
  ctx.fillStyle = translucent("food", 0.09);
  for (const side of sides ?? []) ctx.fillRect(...beyondHead[side]);
  regions?.forEach((cells, index) => fillCells(ctx, cells, translucent(`region-${index % 3}`, 0.2)));
  fillCells(ctx, window ?? [], translucent("window", 0.3));
}

/**
 * The lines and outlines, which go over the snake.
 * @param {Context} ctx
 * @param {Board} board
 * @param {Overlay} overlay
 */
export function paintMarks(ctx, { width, height, snake }, { rays = [], offsets = [], danger }) {
  const [headX, headY] = snake[0].map((value) => value + 0.5);
  const lineTo = (/** @type {number} */ x, /** @type {number} */ y) => {
    ctx.beginPath();
    ctx.moveTo(headX, headY);
    ctx.lineTo(x, y);
    ctx.stroke();
    disc(ctx, x, y, 0.15, colour("ray"));
  };
  ctx.strokeStyle = translucent("ray", 0.8);
  ctx.lineWidth = 0.07;
  for (const ray of rays) {
    // A ray ends inside its obstacle, which may be off the board: stop at the obstacle's edge.
    const [x, y] = ray[ray.length - 1].map((value) => value + 0.5);
    lineTo(x - Math.sign(x - headX) / 2, y - Math.sign(y - headY) / 2);
  }
  ctx.setLineDash([0.15, 0.25]);
  for (const [x, y] of offsets) lineTo(x + 0.5, y + 0.5);
  ctx.setLineDash([]);

  ctx.strokeStyle = colour("danger");
  ctx.fillStyle = translucent("danger", 0.45);
  for (const [x, y] of danger) {
    // Of a wall's cell only the outline reaches onto the board.
    const wall = x < 0 || y < 0 || x >= width || y >= height;
    const inset = wall ? 0 : 0.08;
    ctx.lineWidth = wall ? 0.3 : 0.08;
    ctx.beginPath();
    ctx.roundRect(x + inset, y + inset, 1 - 2 * inset, 1 - 2 * inset, 0.2);
    ctx.fill();
    ctx.stroke();
  }
}

/**
 * @param {Context} ctx
 * @param {number[][]} cells
 * @param {string} fill
 */
function fillCells(ctx, cells, fill) {
  ctx.fillStyle = fill;
  for (const [x, y] of cells) ctx.fillRect(x, y, 1, 1);
}
