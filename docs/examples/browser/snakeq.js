// snakeq in a web page. Go's wasm_exec.js must be loaded before this module.

/** @typedef {[number, number]} Cell [x, y] from the top left. */
/** @typedef {{width: number, height: number}} Size */
/** @typedef {Size & {snake: Cell[], food: Cell | null, heading?: string, steps_since_food?: number}} Board */
/** @typedef {{action: string, direction: string, q_values: number[]}} Move */
/** @typedef {{board: Board, score: number, outcome: string}} Game The outcome is "playing" until it ends. */

const globals = /** @type {any} */ (globalThis);
const go = new globals.Go();
const program = await fetch(new URL("snakeq.wasm", import.meta.url));
go.run((await WebAssembly.instantiateStreaming(program, go.importObject)).instance);

/** @type {(name: string, argument: string | Uint8Array) => any} */
function call(name, argument) {
  const { value, error } = JSON.parse(globals.snakeqExports[name](argument));
  if (error) throw new Error(error);
  return value;
}

/** Loads an exported policy, and returns the board that it was trained for. @type {(file: ArrayBuffer) => Size} */
export const load = (file) => call("load", new Uint8Array(file));

/** The policy's move on any board, such as that of your own game. @type {(board: Board) => Move} */
export const move = (board) => call("move", JSON.stringify(board));

/** Starts a game by snakeq's rules. @type {(size: Size, seed: number) => Game} */
export const start = (size, seed) => call("start", JSON.stringify({ ...size, seed }));

/** Plays "straight", "right" or "left" in that game. @type {(action: string) => Game} */
export const step = (action) => call("step", action);
