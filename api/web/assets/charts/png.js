// Saves a chart as a picture that can stand alone: with its title, its legend and a background.
import { saveFile } from "../lib/files.js";
import { colour } from "../lib/theme.js";
import { colourName } from "./colours.js";

const [margin, titleHeight, legendRow, swatch] = [16, 28, 18, 22];
export const dashes = [6, 4];

/**
 * @param {HTMLCanvasElement} plot
 * @param {string} title
 * @param {import("./chart.js").Line[]} lines
 */
export async function savePNG(plot, title, lines) {
  const scale = devicePixelRatio;
  const [width, height] = [plot.width / scale, plot.height / scale];
  const legendTop = margin + titleHeight + height;
  const canvas = new OffscreenCanvas(
    (width + 2 * margin) * scale,
    (legendTop + lines.length * legendRow + margin) * scale,
  );
  const ctx = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  ctx.fillStyle = colour("card");
  ctx.fillRect(0, 0, canvas.width, canvas.height);
  ctx.scale(scale, scale);
  ctx.drawImage(plot, margin, margin + titleHeight, width, height);
  ctx.fillStyle = colour("text");
  ctx.textBaseline = "middle";
  ctx.font = "600 15px Inter, system-ui, sans-serif";
  ctx.fillText(title, margin, margin + titleHeight / 2, width);
  ctx.font = "12px Inter, system-ui, sans-serif";
  ctx.lineWidth = 2;
  lines.forEach(({ label, slot, dashed }, index) => {
    const y = legendTop + (index + 0.5) * legendRow;
    ctx.strokeStyle = colour(colourName(slot));
    ctx.setLineDash(dashed ? dashes : []);
    ctx.beginPath();
    ctx.moveTo(margin, y);
    ctx.lineTo(margin + swatch - 6, y);
    ctx.stroke();
    ctx.fillText(label, margin + swatch, y, width - swatch);
  });
  saveFile(await canvas.convertToBlob(), `${title.toLowerCase().replace(/\W+/g, "-")}.png`);
}
