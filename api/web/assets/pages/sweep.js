// One sweep: its ranking, curves with bands across seeds, and what it was asked to train.
import { Curves } from "../charts/curves.js";
import { historyLoader } from "../charts/history.js";
import { query } from "../lib/address.js";
import { downloadRanking, getSweep, listRuns } from "../lib/api.js";
import { h, patch } from "../lib/dom.js";
import { counted, date } from "../lib/format.js";
import { live } from "../lib/live.js";
import { button, cardHeader, heading, linkButton } from "../lib/widgets.js";
import { isActive, runName, statusLine } from "../runs/describe.js";
import { settingList } from "../runs/settings.js";
import { sweepButtons } from "../sweeps/actions.js";
import { combination, gridValue, sweepProgress } from "../sweeps/describe.js";
import { Drawn } from "../sweeps/drawn.js";
import { rankingTable } from "../sweeps/ranking.js";

/** @import { Run, Sweep, SweepRank } from "#api" */

const legend = `Score, wins and moves are those of each run's best checkpoint, as means across seeds with their 95% intervals.`;
const judgedOn = {
  test: "They come from fresh games, which had no part in choosing that checkpoint.",
  checkpoints: "They come from the games that also chose that checkpoint, so they are slightly optimistic.",
};

/** @param {import("../lib/router.js").Visit} visit */
export async function sweepPage(visit) {
  const { id, signal } = visit;
  const loadHistories = historyLoader(signal);
  const curves = new Curves(visit, { seeds: true });
  const drawn = new Drawn(visit);
  const summary = h("div", { class: "stack" });
  const [ranking, settings] = [h("section", { class: "card flush" }), h("section", { class: "card stack" })];

  const refresh = live(visit, async () => {
    const sweep = await getSweep(id, signal);
    const runs = new Map((await allRuns(id, signal)).map((run) => [run.id, run]));
    const runsOf = (/** @type {SweepRank} */ rank) => rank.run_ids.flatMap((run) => runs.get(run) ?? []);
    drawn.follow(sweep.ranking.map(combination));
    patch(
      summary,
      sweepHeading(sweep, refresh),
      statusLine(sweep.status, sweepProgress(sweep)),
      h("p", { class: "callout bad", role: "alert" }, sweep.error),
    );
    patch(
      ranking,
      cardHeader("Ranking", sweep.verdict),
      h(
        "div",
        { class: "scroll short" },
        rankingTable(sweep, runsOf, drawn, () => refresh().catch(visit.fail)),
      ),
      h("footer", {}, h("small", {}, `${legend} ${judgedOn[sweep.judged_on]}`)),
    );
    patch(settings, ...sweepSettings(sweep));

    const groups = [];
    for (const rank of sweep.ranking) {
      const label = combination(rank);
      const slot = drawn.slotOf(label);
      if (slot !== undefined) groups.push({ label, slot, histories: await loadHistories(runsOf(rank)) });
    }
    curves.show(groups.toSorted((a, b) => a.slot - b.slot));
    return isActive(sweep);
  });

  await refresh();
  return h("div", { class: "stack" }, summary, ranking, curves.element, settings);
}

/**
 * @param {Sweep} sweep
 * @param {() => Promise<void>} refresh
 */
function sweepHeading(sweep, refresh) {
  const { id } = sweep;
  const size = `${counted(sweep.ranking.length, "combination")} on ${counted(sweep.seeds.length, "seed")}`;
  return heading(
    runName(sweep),
    [size, sweep.name && id, date(sweep.created_at)].filter(Boolean).join(" · "),
    linkButton("Its runs", `#/runs${query({ sweep: id })}`),
    button("Ranking as CSV", () => downloadRanking(id), { icon: "download" }),
    ...sweepButtons(sweep, refresh),
  );
}

/** @param {Sweep} sweep */
function sweepSettings({ base, grid, seeds }) {
  const varied = Object.entries(grid).map(([name, values]) => [name, values.map(gridValue)]);
  return [
    cardHeader("Settings", "Whatever is not listed comes from the preset"),
    h("h3", {}, "Base"),
    settingList(Object.fromEntries(Object.entries(base).filter(([name]) => !(name in grid)))),
    h("h3", {}, "Varied"),
    settingList({ ...Object.fromEntries(varied), seeds }),
  ];
}

/**
 * @param {string} sweep
 * @param {AbortSignal} signal
 * @param {string} [after]
 * @returns {Promise<Run[]>}
 */
async function allRuns(sweep, signal, after) {
  const { runs, next_after: next } = await listRuns({ sweep, after, limit: 1000 }, signal);
  return next ? [...runs, ...(await allRuns(sweep, signal, next))] : runs;
}
