// Several runs on the same charts.
import { colourKey, colourSlots } from "../charts/colours.js";
import { Curves } from "../charts/curves.js";
import { historyLoader } from "../charts/history.js";
import { listIn, query } from "../lib/address.js";
import { getRun } from "../lib/api.js";
import { h, patch } from "../lib/dom.js";
import { size } from "../lib/format.js";
import { live } from "../lib/live.js";
import { Problem, unlessGone } from "../lib/problem.js";
import { table } from "../lib/table.js";
import { fewAtATime } from "../lib/timing.js";
import { cardHeader, emptyState, heading, linkButton } from "../lib/widgets.js";
import { resultColumns, runLink } from "../runs/columns.js";
import { isActive, runName } from "../runs/describe.js";
import { differences, settingOrNone } from "../runs/settings.js";

/** @import { Config, Run } from "#api" */

/** @param {import("../lib/router.js").Visit} visit */
export async function comparePage(visit) {
  const { signal } = visit;
  const ids = listIn(visit.query, "runs");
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
  const curves = new Curves(visit, { seeds: false });
  const summary = h("div", { class: "stack" });
  const [results, settings] = [h("div", { class: "scroll" }), h("div", { class: "scroll short" })];
  const slotOf = (/** @type {Run} */ run) => ids.indexOf(run.id);

  const refresh = live(visit, async () => {
    const runs = (await fewAtATime(ids, (id) => unlessGone(getRun(id, signal)))).flatMap((run) => run ?? []);
    if (runs.length === 0) throw new Problem({ status: 404, detail: "None of these runs exists any longer." });
    const histories = await loadHistories(runs);
    patch(summary, ...headingAndWarnings(ids, runs));
    curves.show(histories.map((each) => ({ label: runName(each.run), slot: slotOf(each.run), histories: [each] })));
    patch(
      results,
      table(
        [{ title: "Run", class: "subject", cell: (run) => colourKey(slotOf(run), runLink(run)) }, ...resultColumns],
        runs,
        (run) => run.id,
      ),
    );
    patch(settings, differenceTable(runs));
    return runs.some(isActive);
  });

  await refresh();
  return h(
    "div",
    { class: "stack" },
    summary,
    curves.element,
    h("section", { class: "card flush" }, cardHeader("Results"), results),
    h("section", { class: "card flush" }, cardHeader("Settings that differ"), settings),
  );
}

/**
 * @param {string[]} ids that were asked for
 * @param {Run[]} runs those that exist
 */
function headingAndWarnings(ids, runs) {
  const found = runs.map(({ id }) => id);
  const gone = ids.filter((id) => !found.includes(id));
  const boards = [...new Set(runs.map((run) => size(run.config)))];
  const warnings = [
    gone.length > 0 && `Deleted, and so left out: ${gone.join(", ")}.`,
    boards.length > 1 &&
      `These runs play on different boards (${boards.join(", ")}), so their scores have different ceilings.`,
  ];
  return [
    heading(
      "Compare runs",
      "One seed is weak evidence: a sweep repeats each setting on several.",
      linkButton("Choose other runs", `#/runs${query({ ticked: found.join(",") })}`),
    ),
    ...warnings.map((warning) => h("p", { class: "callout" }, warning)),
  ];
}

/** @param {Run[]} runs */
function differenceTable(runs) {
  const names = differences(...runs.map(({ config }) => config));
  if (runs.length === 1) return emptyState("None", "There is only one run.");
  if (names.length === 0) return emptyState("None", "Every setting is the same, the seed included.");
  const columns = runs.map((run) => ({
    title: runName(run),
    cell: (/** @type {string} */ name) => settingOrNone(run.config[/** @type {keyof Config} */ (name)]),
  }));
  const subject = { title: "Setting", class: "subject", cell: (/** @type {string} */ name) => h("strong", {}, name) };
  return table([subject, ...columns], names, (name) => name);
}
