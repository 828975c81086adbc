// One run: its progress, curves, checkpoints and settings.
import { Curves } from "../charts/curves.js";
import { historyLoader } from "../charts/history.js";
import { downloadDiagnostics, downloadScores, getRun, listPresets } from "../lib/api.js";
import { h, patch } from "../lib/dom.js";
import { date } from "../lib/format.js";
import { live } from "../lib/live.js";
import { button, cardHeader, heading } from "../lib/widgets.js";
import { saveButton } from "../policies/actions.js";
import { runButtons } from "../runs/actions.js";
import { checkpointTable } from "../runs/checkpoints.js";
import { isActive, recipe, runName, runProgress, statusLine } from "../runs/describe.js";
import { runPreview } from "../runs/preview.js";
import { repeatAddress, runSettings } from "../runs/settings.js";
import { evaluationCard, testCard, trainingCard } from "../runs/summary.js";

/** @param {import("../lib/router.js").Visit} visit */
export async function runPage(visit) {
  const { id, signal } = visit;
  const presets = await listPresets(signal);
  const loadHistories = historyLoader(signal);
  const curves = new Curves(visit, { seeds: false });
  const preview = runPreview(signal);
  const [summary, results] = [h("div", { class: "stack" }), h("div", { class: "stack" })];
  const checkpoints = h("div", { class: "scroll short" });
  const [changedSettings, allSettings] = [h("div"), h("div", { class: "stack tight" })];
  const repeat = async () => (location.hash = await repeatAddress(await getRun(id, signal), presets, signal));

  const refresh = live(visit, async () => {
    const run = await getRun(id, signal);
    const [history] = await loadHistories([run]);
    if (!history) return true;
    document.title = `${runName(run)} · snakeq`;
    patch(
      summary,
      heading(
        runName(run),
        subtitle(run),
        history.checkpoints.length > 0 && saveButton(id),
        button("Repeat", repeat, { icon: "copy" }),
        ...runButtons(run, { changed: refresh, deleted: () => (location.hash = "#/runs") }),
      ),
      statusLine(run.status, runProgress(run)),
      h("p", { class: "callout bad", role: "alert" }, run.error),
    );
    const yardstick = presets.presets.find(({ name }) => name === run.preset)?.yardstick;
    patch(results, evaluationCard(run, yardstick), trainingCard(run), testCard(run));
    curves.show([{ label: runName(run), slot: 0, histories: [history] }]);
    preview.update(history);
    patch(checkpoints, checkpointTable(history));
    const settings = runSettings(run, presets);
    patch(changedSettings, settings.changed);
    patch(allSettings, ...settings.all);
    return isActive(run);
  });

  await refresh();
  return h(
    "div",
    { class: "stack" },
    summary,
    h("div", { class: "split" }, results, preview.element),
    curves.element,
    h(
      "section",
      { class: "card flush" },
      cardHeader("Checkpoints", "Saved weights, with the greedy evaluation of those that had one"),
      checkpoints,
    ),
    h(
      "section",
      { class: "card stack" },
      cardHeader("Settings that differ from the preset"),
      changedSettings,
      h("details", {}, h("summary", {}, "All settings"), allSettings),
    ),
    h(
      "div",
      { class: "row" },
      button("Scores as CSV", () => downloadScores(id), { icon: "download" }),
      button("Diagnostics as CSV", () => downloadDiagnostics(id), { icon: "download" }),
    ),
  );
}

/** @param {import("#api").Run} run */
function subtitle(run) {
  return h(
    "span",
    {},
    [recipe(run), run.name && run.id, date(run.created_at)].filter(Boolean).join(" · "),
    run.sweep_id && " · ",
    run.sweep_id && h("a", { href: `#/sweeps/${run.sweep_id}` }, "part of a sweep"),
  );
}
