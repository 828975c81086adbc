import * as snakeq from "./snakeq.js";

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const status = /** @type {HTMLElement} */ (document.querySelector("#status"));
const speed = /** @type {HTMLInputElement} */ (document.querySelector("#speed"));
const picker = /** @type {HTMLInputElement} */ (document.querySelector("#policy"));
const again = /** @type {HTMLButtonElement} */ (document.querySelector("button"));

let frame = 0;

/** @param {import("./snakeq.js").Size} size */
function play(size) {
  let game = snakeq.start(size, Math.floor(Math.random() * 2 ** 32));
  let owed = 0; // moves that are due
  const advance = () => {
    const deadline = performance.now() + 12;
    for (owed += 2 ** speed.valueAsNumber; owed >= 1 && game.outcome === "playing"; owed--) {
      game = snakeq.step(snakeq.move(game.board).action);
      if (performance.now() > deadline) owed = 1;
    }
    draw(game.board);
    status.textContent = `Score ${game.score}` + (game.outcome === "playing" ? "" : `, game over: ${game.outcome}`);
    if (game.outcome === "playing") frame = requestAnimationFrame(advance);
  };
  cancelAnimationFrame(frame);
  again.onclick = () => play(size);
  advance();
}

/** @param {import("./snakeq.js").Board} board */
function draw({ width, height, snake, food }) {
  const cell = Math.floor(960 / Math.max(width, height));
  [canvas.width, canvas.height] = [width * cell, height * cell];
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.setTransform(cell, 0, 0, cell, cell / 2, cell / 2);
  [pen.lineWidth, pen.lineCap, pen.lineJoin] = [0.75, "round", "round"];
  /** @type {(cells: import("./snakeq.js").Cell[], colour: string) => void} */
  const line = (cells, colour) => {
    pen.beginPath();
    pen.moveTo(...cells[0]);
    for (const [x, y] of cells) pen.lineTo(x + 0.001, y); // a line of no length is not drawn
    pen.strokeStyle = colour;
    pen.stroke();
  };
  line(snake, "#2ea043");
  line([snake[0]], "#7ee787");
  if (food) line([food], "#f85149");
}

/** @param {Blob | Response} file */
async function open(file) {
  try {
    play(snakeq.load(await file.arrayBuffer()));
  } catch (error) {
    cancelAnimationFrame(frame);
    status.textContent = String(error);
  }
}

picker.onchange = () => picker.files?.[0] && open(picker.files[0]);
const beside = await fetch("policy.safetensors");
if (beside.ok) await open(beside);
else status.textContent = "Choose a .safetensors file that snakeq export wrote.";
