// One run: its progress, curves, checkpoints and settings.
import { Curves } from "../charts/curves.js";
import { historyLoader } from "../charts/history.js";
import { downloadScores, getRun } from "../lib/api.js";
import { h, patch } from "../lib/dom.js";
import { compact, counted, date, decimal, duration, interval, percent, setting, whole } from "../lib/format.js";
import { live } from "../lib/live.js";
import { badge, button, cardHeader, figures, heading } from "../lib/widgets.js";
import { runButtons } from "../runs/actions.js";
import { checkpointTable } from "../runs/checkpoints.js";
import { isActive, progressBar, progressInWords, recipe, runName } from "../runs/describe.js";
import { runPreview } from "../runs/preview.js";

/** @import { Run } from "#api" */

/** @param {import("../lib/router.js").Visit} visit */
export async function runPage(visit) {
  const { id, signal } = visit;
  const loadHistories = historyLoader(signal);
  const curves = new Curves(signal, { seeds: false });
  const preview = runPreview(signal);
  const summary = h("div", { class: "stack" });
  const checkpoints = h("div", { class: "scroll short" });
  const settings = h("dl", { class: "settings" });

  const refresh = live(visit, async () => {
    const run = await getRun(id, signal);
    const histories = await loadHistories([run]);
    document.title = `${runName(run)} · snakeq`;
    patch(
      summary,
      heading(
        runName(run),
        h(
          "span",
          {},
          [recipe(run), run.name && run.id, date(run.created_at)].filter(Boolean).join(" · "),
          run.sweep_id && " · ",
          run.sweep_id && h("a", { href: `#/sweeps/${run.sweep_id}` }, "part of a sweep"),
        ),
        button("Scores as CSV", () => downloadScores(id), { icon: "download" }),
        ...runButtons(run, { changed: refresh, deleted: () => (location.hash = "#/runs") }),
      ),
      h(
        "div",
        { class: "status" },
        badge(run.status),
        progressBar(run),
        h("span", { class: "muted" }, progressInWords(run)),
      ),
      h("p", { class: "callout bad", role: "alert" }, run.error),
      h("div", { class: "halves" }, evaluationCard(run), trainingCard(run)),
    );
    curves.show([{ label: runName(run), slot: 0, histories }]);
    preview.update(histories[0]);
    patch(checkpoints, checkpointTable(histories[0]));
    const entries = Object.entries({ ...run.config, ...(run.start_from && { start_from: run.start_from }) });
    patch(settings, ...entries.map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, setting(value)))));
    return isActive(run);
  });

  await refresh();
  return h(
    "div",
    { class: "stack" },
    summary,
    h("div", { class: "split" }, curves.element, preview.element),
    h(
      "section",
      { class: "card flush" },
      cardHeader("Checkpoints", "Saved weights, with the greedy evaluation of those that had one"),
      checkpoints,
    ),
    h("details", { class: "card" }, h("summary", {}, "Settings"), settings),
  );
}

/** @param {Run} run */
function evaluationCard({ best_evaluation: best }) {
  const evaluation = best?.evaluation;
  const note = evaluation
    ? `Checkpoint #${best.number}, over ${counted(evaluation.games, "game")} with no random moves`
    : "None yet";
  return h(
    "section",
    { class: "card stack" },
    cardHeader("Best greedy evaluation", note),
    figures(
      ["Mean score", decimal(evaluation?.mean_score), interval(evaluation?.mean_score_ci95, decimal)],
      ["Wins", percent(evaluation?.win_rate), interval(evaluation?.win_rate_ci95, percent)],
      ["Moves a win", whole(evaluation?.mean_steps_to_win)],
    ),
  );
}

/** @param {Run} run */
function trainingCard(run) {
  return h(
    "section",
    { class: "card stack" },
    cardHeader("Training", "These games include random moves, so judge the agent by its evaluation"),
    figures(
      ["Recent score", decimal(run.games ? run.mean_score : null), `record ${whole(run.best_score)}`],
      ["Games", whole(run.games), `in ${duration(run.seconds)}`],
      ["Steps", compact(run.steps), `${compact(run.steps_per_second)} a second`],
    ),
  );
}
