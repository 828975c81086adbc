// Every sweep, a page at a time.
import { listSweeps } from "../lib/api.js";
import { h, patch } from "../lib/dom.js";
import { counted, date, decimal } from "../lib/format.js";
import { live } from "../lib/live.js";
import { Pager } from "../lib/pager.js";
import { noted, table } from "../lib/table.js";
import { badge, emptyState, heading, linkButton } from "../lib/widgets.js";
import { progressCell } from "../runs/columns.js";
import { isActive, runName } from "../runs/describe.js";
import { combination, sweepProgress } from "../sweeps/describe.js";

/** @type {import("../lib/table.js").Column<import("#api").Sweep>[]} */
const columns = [
  {
    title: "Sweep",
    class: "subject",
    cell: (sweep) =>
      noted(h("a", { class: "name", href: `#/sweeps/${sweep.id}` }, runName(sweep)), date(sweep.created_at)),
  },
  { title: "Status", cell: (sweep) => badge(sweep.status) },
  { title: "Progress", class: "wraps", cell: (sweep) => progressCell(sweepProgress(sweep)) },
  {
    title: "Size",
    class: "wide-only",
    cell: ({ ranking, seeds }) => noted(counted(ranking.length, "combination"), counted(seeds.length, "seed")),
  },
  {
    title: "Best evaluation",
    class: "number wraps",
    cell: ({ ranking: [best] }) =>
      noted(h("strong", {}, decimal(best?.mean_score)), best?.mean_score != null && combination(best)),
  },
];

/** @param {import("../lib/router.js").Visit} visit */
export async function sweepsPage(visit) {
  const pager = new Pager(visit);
  const card = h("section", { class: "card flush" });
  const create = () => linkButton("New sweep", "#/sweeps/new", { class: "primary", icon: "plus" });

  const refresh = live(visit, async () => {
    const { sweeps, next_after: next } = await listSweeps({ after: pager.after, limit: pager.limit }, visit.signal);
    patch(
      card,
      sweeps.length > 0
        ? h(
            "div",
            { class: "scroll" },
            table(columns, sweeps, (sweep) => sweep.id),
          )
        : emptyState(
            "No sweeps yet",
            "A sweep finds out whether a setting matters, or whether one run was just lucky.",
            create(),
          ),
      pager.footer({ count: sweeps.length, next }, refresh),
    );
    return sweeps.some(isActive);
  });

  await refresh();
  return h(
    "div",
    { class: "stack" },
    heading("Sweeps", "Combinations of settings, each trained on several seeds and ranked.", create()),
    card,
  );
}
