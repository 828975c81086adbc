// The table of a run's checkpoints.
import { downloadWeights } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { compact, decimal, duration, interval, percent, whole } from "../lib/format.js";
import { badge, button, emptyState, linkButton, noted, table } from "../lib/widgets.js";
import { watchAddress } from "./describe.js";

/** @param {import("../charts/history.js").History} history */
export function checkpointTable({ run, checkpoints }) {
  if (checkpoints.length === 0)
    return emptyState("No checkpoint yet", "A run saves its weights at regular intervals and when it completes.");
  const save = (/** @type {number} */ number, /** @type {string} */ format) =>
    button(format, () => downloadWeights(`${run.id}@${number}`, format), {
      icon: "download",
      class: "quiet wide-only",
    });
  return table(
    [
      {
        title: "Number",
        cell: ({ number, best }) => h("div", { class: "row" }, `#${number}\u2002`, best && badge("best")),
      },
      {
        title: "Games",
        class: "number wide-only",
        cell: ({ games, steps }) => noted(whole(games), `${compact(steps)} steps`),
      },
      { title: "Time", class: "number wide-only", cell: ({ seconds }) => duration(seconds) },
      { title: "Greedy games", class: "number wide-only", cell: ({ evaluation: e }) => whole(e?.games) },
      {
        title: "Greedy mean",
        class: "number",
        cell: ({ evaluation: e }) => noted(decimal(e?.mean_score), interval(e?.mean_score_ci95, decimal)),
      },
      {
        title: "Wins",
        class: "number wide-only",
        cell: ({ evaluation: e }) => noted(percent(e?.win_rate), interval(e?.win_rate_ci95, percent)),
      },
      { title: "Moves a win", class: "number wide-only", cell: ({ evaluation: e }) => whole(e?.mean_steps_to_win) },
      {
        title: "Actions",
        untitled: true,
        class: "number",
        cell: ({ number }) =>
          h(
            "div",
            { class: "row" },
            save(number, "safetensors"),
            save(number, "onnx"),
            linkButton("Watch", watchAddress(run, number), { icon: "eye", class: "quiet" }),
          ),
      },
    ],
    checkpoints.toReversed(),
    ({ number }) => number,
  );
}
