// Copies what the page needs from the pinned npm packages into assets/vendor.
import { copyFileSync } from "node:fs";

const copies = {
  "uplot/dist/uPlot.esm.js": "uPlot.js",
  "uplot/dist/uPlot.min.css": "uPlot.css",
  "uplot/LICENSE": "uPlot.LICENSE.txt",
  "@fontsource-variable/inter/files/inter-latin-wght-normal.woff2": "Inter.woff2",
  "@fontsource-variable/inter/LICENSE": "Inter.LICENSE.txt",
};
for (const [from, to] of Object.entries(copies)) {
  copyFileSync(`node_modules/${from}`, `assets/vendor/${to}`);
}
