// Paints one frame of a game. One unit of the context is one cell.
import { colour, translucent } from "../lib/theme.js";
import { paintAreas, paintMarks } from "./overlay.js";
import { disc } from "./shapes.js";

/** @import { Board, Direction, Game } from "#api" */
/** @typedef {CanvasRenderingContext2D} Context */
/** @typedef {{overlay: boolean, choice: boolean}} Layers `choice` points at the move that the policy would make. */

/** @type {Record<Direction, number>} */
const angles = { right: 0, down: Math.PI / 2, left: Math.PI, up: -Math.PI / 2 };
/** Narrower than a cell, so that the path can be followed on a full board. */
const bodyWidth = 0.64;
const shadeCount = 64;

/**
 * @param {Context} ctx
 * @param {Game} game
 * @param {Layers} layers
 */
export function paint(ctx, { board, heading, next, outcome }, layers) {
  const overlay = layers.overlay ? next?.overlay : undefined;
  ctx.lineCap = ctx.lineJoin = "round";
  paintSquares(ctx, board);
  if (overlay) paintAreas(ctx, board, overlay);
  if (board.food) paintFood(ctx, board.food);
  paintBody(ctx, board.snake);
  if (overlay) paintMarks(ctx, board, overlay);
  const crashed = outcome === "wall" || outcome === "body";
  facing(ctx, board.snake[0], heading, () => paintHead(ctx, crashed));
  if (layers.choice && next?.direction) facing(ctx, board.snake[0], next.direction, () => paintChoice(ctx));
}

/**
 * @param {Context} ctx
 * @param {Board} board
 */
function paintSquares(ctx, { width, height }) {
  ctx.clearRect(0, 0, width, height);
  ctx.fillStyle = colour("board-check");
  for (let y = 0; y < height; y++) {
    for (let x = y % 2; x < width; x += 2) ctx.fillRect(x, y, 1, 1);
  }
}

/**
 * @param {Context} ctx
 * @param {number[]} cell
 */
function paintFood(ctx, [x, y]) {
  disc(ctx, x + 0.5, y + 0.5, 0.48, translucent("food", 0.22));
  disc(ctx, x + 0.5, y + 0.5, 0.31, colour("food"));
}

/**
 * Strokes the body in bands of colour from tail to head: few strokes however long it is.
 * @param {Context} ctx
 * @param {number[][]} snake
 */
function paintBody(ctx, snake) {
  const links = snake.length - 1;
  const bands = Math.min(links, shadeCount);
  // A short snake uses only the start of the range, or it would look striped.
  const reach = Math.min(1, links / 40);
  ctx.lineWidth = bodyWidth;
  for (let band = bands - 1; band >= 0; band--) {
    const cells = snake.slice(Math.floor((band * links) / bands), Math.floor(((band + 1) * links) / bands) + 1);
    ctx.strokeStyle = shade((band / bands) * reach);
    ctx.beginPath();
    for (const [x, y] of cells) ctx.lineTo(x + 0.5, y + 0.5);
    ctx.stroke();
  }
}

/** @param {number} along 0 at the head, 1 at the tail */
function shade(along) {
  const end = colour(along < 0.5 ? "snake-head" : "snake-tail");
  return `color-mix(in oklab, ${end} ${Math.round(Math.abs(along - 0.5) * 200)}%, ${colour("snake-middle")})`;
}

/**
 * @param {Context} ctx
 * @param {boolean} crashed
 */
function paintHead(ctx, crashed) {
  disc(ctx, 0, 0, 0.46, colour(crashed ? "danger" : "snake-head"));
  for (const side of [-0.19, 0.19]) disc(ctx, 0.14, side, 0.095, colour("eye"));
}

/** @param {Context} ctx */
function paintChoice(ctx) {
  ctx.strokeStyle = translucent("text", 0.75);
  ctx.lineWidth = 0.1;
  ctx.beginPath();
  ctx.moveTo(0.82, -0.18);
  ctx.lineTo(1, 0);
  ctx.lineTo(0.82, 0.18);
  ctx.stroke();
}

/**
 * Runs `draw` with the origin at a cell's centre and x pointing in a direction.
 * @param {Context} ctx
 * @param {number[]} cell
 * @param {Direction} direction
 * @param {() => void} draw
 */
function facing(ctx, [x, y], direction, draw) {
  ctx.save();
  ctx.translate(x + 0.5, y + 0.5);
  ctx.rotate(angles[direction]);
  draw();
  ctx.restore();
}
