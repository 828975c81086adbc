// The layout that Watch and Play share. On a phone the scores come directly above the board.
import { h } from "../lib/dom.js";

/** @import { Child } from "../lib/dom.js" */

/** @param {Record<"scores" | "game" | "thinking" | "aside", Child[]>} parts */
export function arena({ scores, game, thinking, aside }) {
  return h(
    "div",
    { class: "arena" },
    h("section", { class: "card stack scores" }, ...scores),
    h("section", { class: "card stack game", "aria-label": "Game" }, ...game),
    h("section", { class: "card stack thoughts" }, ...thinking),
    h("section", { class: "card stack aside" }, ...aside),
  );
}
