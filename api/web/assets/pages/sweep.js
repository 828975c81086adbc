// One sweep: its ranking, and curves with bands across seeds.
import { colourKey, colourSlots } from "../charts/chart.js";
import { Curves } from "../charts/curves.js";
import { historyLoader } from "../charts/history.js";
import { deleteSweep, downloadRanking, getSweep, listRuns, query, resumeSweep, stopSweep } from "../lib/api.js";
import { h, patch } from "../lib/dom.js";
import { counted, date, decimal, interval, percent } from "../lib/format.js";
import { live } from "../lib/live.js";
import { badge, button, cardHeader, heading, linkButton, noted, table } from "../lib/widgets.js";
import { confirmDeletion } from "../runs/actions.js";
import { combination, isActive, progressBar, runName, runsEnded } from "../runs/describe.js";

/** @import { Run, Sweep, SweepRank } from "#api" */

/** More bands than this hide one another, so the rest wait to be ticked. */
const drawnAtFirst = 4;
const optimism = "Each run counts with its best evaluation, so the means are slightly optimistic.";

/** @param {import("../lib/router.js").Visit} visit */
export async function sweepPage(visit) {
  const { id, signal } = visit;
  const loadHistories = historyLoader(signal);
  const curves = new Curves(signal, { seeds: true });
  const summary = h("div", { class: "stack" });
  const ranking = h("section", { class: "card flush" });
  /** The colour of each combination on the charts. @type {Map<string, number>} */
  const drawn = new Map();
  let userChose = false;

  const refresh = live(visit, async () => {
    const sweep = await getSweep(id, signal);
    if (!userChose) drawOnly(sweep.ranking.slice(0, drawnAtFirst).map(combination));
    patch(
      summary,
      sweepHeading(sweep, refresh),
      h(
        "div",
        { class: "status" },
        badge(sweep.status),
        progressBar(sweep),
        h("span", { class: "muted" }, runsEnded(sweep)),
      ),
    );
    patch(
      ranking,
      cardHeader("Ranking by greedy evaluation", `${sweep.verdict} ${optimism}`),
      h("div", { class: "scroll short" }, rankingTable(sweep)),
    );

    const runs = await runsOf(id, signal);
    const groups = [];
    for (const rank of sweep.ranking) {
      const label = combination(rank);
      const slot = drawn.get(label);
      if (slot !== undefined)
        groups.push({
          label,
          slot,
          histories: await loadHistories(runs.filter((run) => rank.run_ids.includes(run.id))),
        });
    }
    curves.show(groups.toSorted((a, b) => a.slot - b.slot));
    return isActive(sweep);
  });

  /**
   * Those that are drawn already keep their colours.
   * @param {string[]} labels
   */
  function drawOnly(labels) {
    for (const label of drawn.keys()) if (!labels.includes(label)) drawn.delete(label);
    for (const label of labels.filter((label) => !drawn.has(label))) {
      let slot = 0;
      while ([...drawn.values()].includes(slot)) slot++;
      drawn.set(label, slot);
    }
  }

  /** @param {SweepRank} rank */
  function selector(rank) {
    const label = combination(rank);
    const checked = drawn.has(label);
    const onchange = () => {
      userChose = true;
      if (!drawn.delete(label)) drawOnly([...drawn.keys(), label]);
      refresh().catch(visit.fail);
    };
    return h("input", {
      type: "checkbox",
      "aria-label": `Draw ${label}`,
      checked,
      disabled: !checked && drawn.size >= colourSlots,
      onchange,
    });
  }

  /** @param {SweepRank} rank */
  function labelled(rank) {
    const label = combination(rank);
    const slot = drawn.get(label);
    return slot === undefined ? label : colourKey(slot, label);
  }

  /** @param {Sweep} sweep */
  function rankingTable({ ranking, seeds }) {
    const gap = (/** @type {SweepRank} */ rank) => {
      if (rank.mean_score === null || ranking[ranking.indexOf(rank) + 1]?.mean_score == null) return "";
      return rank.beats_next
        ? h("span", { class: "badge best" }, "clearly ahead")
        : h("span", { class: "badge" }, "too close to tell");
    };
    return table(
      [
        { title: "Draw", untitled: true, class: "tight", cell: selector },
        { title: "Rank", class: "tight", cell: ({ rank }) => String(rank) },
        { title: "Settings", cell: labelled },
        {
          title: "Mean score",
          class: "number",
          cell: (rank) => noted(h("strong", {}, decimal(rank.mean_score)), interval(rank.mean_score_ci95, decimal)),
        },
        { title: "Wins", class: "number wide-only", cell: (rank) => percent(rank.win_rate) },
        { title: "Seeds evaluated", class: "number wide-only", cell: (rank) => `${rank.evaluated} of ${seeds.length}` },
        { title: "Against the next", class: "wide-only", cell: gap },
      ],
      ranking,
      combination,
    );
  }

  await refresh();
  return h("div", { class: "stack" }, summary, ranking, curves.element);
}

/**
 * @param {Sweep} sweep
 * @param {() => Promise<void>} refresh
 */
function sweepHeading(sweep, refresh) {
  const { id } = sweep;
  const remove = async () => {
    if (!(await confirmDeletion(sweep, "Its runs go with it, with all their scores and checkpoints."))) return;
    await deleteSweep(id);
    location.hash = "#/sweeps";
  };
  return heading(
    runName(sweep),
    `${counted(sweep.ranking.length, "combination")} on ${counted(sweep.seeds.length, "seed")} · ${id} · ${date(sweep.created_at)}`,
    linkButton("Its runs", `#/runs${query({ sweep: id })}`),
    button("Ranking as CSV", () => downloadRanking(id), { icon: "download" }),
    isActive(sweep) && button("Stop", () => stopSweep(id).then(refresh), { icon: "stop" }),
    sweep.status === "stopped" && button("Resume", () => resumeSweep(id).then(refresh), { icon: "play" }),
    button("Delete", remove, { icon: "trash", disabled: isActive(sweep) }),
  );
}

/**
 * @param {string} sweep
 * @param {AbortSignal} signal
 * @param {string} [after]
 * @returns {Promise<Run[]>}
 */
async function runsOf(sweep, signal, after) {
  const { runs, next_after: next } = await listRuns({ sweep, after, limit: 1000 }, signal);
  return next ? [...runs, ...(await runsOf(sweep, signal, next))] : runs;
}
