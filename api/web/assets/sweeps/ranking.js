// The table that ranks a sweep's combinations, and leads from each to its runs and its agent.
import { colourKey, colourSlots } from "../charts/colours.js";
import { watchAddress } from "../game/bookmark.js";
import { query } from "../lib/address.js";
import { h } from "../lib/dom.js";
import { decimal, interval, percent, whole } from "../lib/format.js";
import { actionsColumn, noted, table } from "../lib/table.js";
import { linkButton } from "../lib/widgets.js";
import { evaluationColumns, gapBadge } from "../policies/evaluation.js";
import { combination } from "./describe.js";

/** @import { Run, Sweep, SweepRank } from "#api" */

/**
 * @param {Sweep} sweep
 * @param {(rank: SweepRank) => Run[]} runsOf
 * @param {import("./drawn.js").Drawn} drawn
 * @param {() => void} redraw
 */
export function rankingTable({ ranking, seeds }, runsOf, drawn, redraw) {
  const selector = (/** @type {SweepRank} */ rank) => {
    const label = combination(rank);
    const checked = drawn.slotOf(label) !== undefined;
    const onchange = () => {
      drawn.toggle(label);
      redraw();
    };
    return h("input", {
      type: "checkbox",
      "aria-label": `Draw ${label}`,
      checked,
      disabled: !checked && drawn.full,
      onchange,
    });
  };
  const subject = (/** @type {SweepRank} */ rank) => {
    const label = combination(rank);
    const slot = drawn.slotOf(label);
    const name = h("span", { class: "name" }, `${rank.rank}. ${label}`);
    const evaluated = rank.evaluated < seeds.length && ` (${rank.evaluated} of ${seeds.length} evaluated)`;
    return noted(
      slot === undefined ? name : colourKey(slot, name),
      h("span", {}, "seeds", ...runsOf(rank).flatMap((run) => [" ", seedLink(run)]), evaluated),
    );
  };
  const gap = (/** @type {SweepRank} */ rank) =>
    rank.mean_score !== null && ranking[ranking.indexOf(rank) + 1]?.mean_score != null && gapBadge(rank);
  return table(
    [
      { title: "Draw", untitled: true, class: "tight", cell: selector },
      { title: "Settings", class: "subject", cell: subject },
      ...evaluationColumns((/** @type {SweepRank} */ rank) => rank),
      { title: "Against the next", cell: gap },
      { title: "Final weights", class: "number", cell: finalWeights },
      actionsColumn(({ run_ids: ids, best_run_id: policy }) => [
        policy && linkButton("Watch its best run", watchAddress({ policy }), { icon: "eye", class: "icon quiet" }),
        linkButton("Compare its runs", `#/compare${query({ runs: ids.slice(0, colourSlots).join(",") })}`, {
          icon: "chart",
          class: "icon quiet",
        }),
      ]),
    ],
    ranking,
    combination,
  );
}

/** @param {Run} run */
function seedLink({ id, status, config: { seed } }) {
  return h("a", { href: `#/runs/${id}`, class: status, "aria-label": `Seed ${seed}, ${status}` }, String(seed));
}

/** @param {SweepRank} rank */
function finalWeights({ final }) {
  if (!final) return decimal(null);
  const wins = `${percent(final.win_rate)} wins${final.mean_steps_to_win ? ` in ${whole(final.mean_steps_to_win)}` : ""}`;
  return noted(noted(decimal(final.mean_score), interval(final.mean_score_ci95, decimal)), wins);
}
