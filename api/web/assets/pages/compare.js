// Several runs on the same charts.
import { colourKey, colourSlots } from "../charts/chart.js";
import { Curves } from "../charts/curves.js";
import { historyLoader } from "../charts/history.js";
import { getRun } from "../lib/api.js";
import { h, patch } from "../lib/dom.js";
import { setting, size } from "../lib/format.js";
import { live } from "../lib/live.js";
import { fewAtATime } from "../lib/timing.js";
import { cardHeader, emptyState, heading, linkButton, table } from "../lib/widgets.js";
import { resultColumns, runLink } from "../runs/columns.js";
import { isActive, runName } from "../runs/describe.js";

/** @import { Run } from "#api" */

/** @param {import("../lib/router.js").Visit} visit */
export async function comparePage(visit) {
  const { signal } = visit;
  const ids = [...new Set(visit.query.get("runs")?.split(",").filter(Boolean))];
  if (ids.length === 0 || ids.length > colourSlots) {
    return h(
      "section",
      { class: "card" },
      emptyState(
        "Choose what to compare",
        `Tick up to ${colourSlots} runs in the list.`,
        linkButton("See all runs", "#/runs"),
      ),
    );
  }
  const loadHistories = historyLoader(signal);
  const curves = new Curves(signal, { seeds: false });
  const warning = h("p", { class: "callout" });
  const [results, differences] = [h("div", { class: "scroll" }), h("div", { class: "scroll short" })];

  const refresh = live(visit, async () => {
    const runs = await fewAtATime(ids, (id) => getRun(id, signal));
    const histories = await loadHistories(runs);
    const boards = new Set(runs.map((run) => size(run.config)));
    patch(
      warning,
      boards.size > 1 &&
        `These runs play on different boards (${[...boards].join(", ")}), so their scores have different ceilings.`,
    );
    curves.show(histories.map((history, slot) => ({ label: runName(history.run), slot, histories: [history] })));
    patch(
      results,
      table(
        [{ title: "Run", cell: (run) => colourKey(runs.indexOf(run), runLink(run)) }, ...resultColumns],
        runs,
        (run) => run.id,
      ),
    );
    patch(differences, differenceTable(runs));
    return runs.some(isActive);
  });

  await refresh();
  return h(
    "div",
    { class: "stack" },
    heading(
      "Compare runs",
      "One seed is weak evidence: a sweep repeats each setting on several.",
      linkButton("Choose other runs", "#/runs"),
    ),
    warning,
    curves.element,
    h("section", { class: "card flush" }, cardHeader("Results"), results),
    h("section", { class: "card flush" }, cardHeader("Settings that differ"), differences),
  );
}

/** @param {Run[]} runs */
function differenceTable(runs) {
  const configs = runs.map((run) => new Map(Object.entries(run.config).map(([name, value]) => [name, setting(value)])));
  const names = [...configs[0].keys()].filter((name) =>
    configs.some((config) => config.get(name) !== configs[0].get(name)),
  );
  if (names.length === 0) return emptyState("None", "Every setting is the same, the seed included.");
  const columns = runs.map((run, index) => ({
    title: runName(run),
    cell: (/** @type {string} */ name) => configs[index].get(name),
  }));
  return table([{ title: "Setting", cell: (name) => name }, ...columns], names, (name) => name);
}
