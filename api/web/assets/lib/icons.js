// Line icons on a 16-unit grid.

const paths = {
  up: "M8 13V3M4 7l4-4 4 4",
  down: "M8 3v10M4 9l4 4 4-4",
  left: "M13 8H3M7 4 3 8l4 4",
  right: "M3 8h10M9 4l4 4-4 4",
  play: "M4.5 2.8v10.4L13 8z",
  pause: "M5.5 3v10M10.5 3v10",
  step: "M3.5 3.5v9L10 8zM12.5 3.5v9",
  back: "M12.5 3.5v9L6 8zM3.5 3.5v9",
  stop: "M4 4h8v8H4z",
  again: "M2.8 8a5.2 5.2 0 1 0 1.7-3.8L2.8 5.8M2.8 2.6v3.2H6",
  plus: "M8 3v10M3 8h10",
  close: "M4 4l8 8M12 4l-8 8",
  trash: "M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.6 9h6.8l.6-9",
  download: "M8 2.5v8M5 7.5l3 3 3-3M3 13.5h10",
  upload: "M8 10.5v-8M5 5.5l3-3 3 3M3 13.5h10",
  save: "M4 2.5h8v11l-4-3-4 3z",
  copy: "M5.5 5.5h8v8h-8zM2.5 10.5v-8h8",
  list: "M6 4h7.5M6 8h7.5M6 12h7.5M2.5 4h.5M2.5 8h.5M2.5 12h.5",
  eye: "M1.5 8C4.5 2.5 11.5 2.5 14.5 8c-3 5.5-10 5.5-13 0zM6.3 8a1.7 1.7 0 1 0 3.4 0 1.7 1.7 0 1 0-3.4 0",
  chart: "M2.5 2.5v11h11M5 10l3-3.5 2 2L13.5 4",
  moon: "M13.5 9.5a5.8 5.8 0 1 1-7-7 5 5 0 0 0 7 7z",
  sun: "M5.3 8a2.7 2.7 0 1 0 5.4 0 2.7 2.7 0 1 0-5.4 0M8 1.5v1M8 13.5v1M1.5 8h1M13.5 8h1M3.4 3.4l.7.7M11.9 11.9l.7.7M3.4 12.6l.7-.7M11.9 4.1l.7-.7",
};

/** @typedef {keyof typeof paths} IconName */

/** @param {IconName} name */
export function icon(name) {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.setAttribute("viewBox", "0 0 16 16");
  svg.setAttribute("class", "glyph");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(namespace, "path")).setAttribute("d", paths[name]);
  return svg;
}
