// Every run, a page at a time.
import { listRuns } from "../lib/api.js";
import { h, patch } from "../lib/dom.js";
import { counted } from "../lib/format.js";
import { live } from "../lib/live.js";
import { Pager } from "../lib/pager.js";
import { actionsColumn, table } from "../lib/table.js";
import { typingPauseMs } from "../lib/timing.js";
import { emptyState, heading, linkButton, segmented } from "../lib/widgets.js";
import { runButtons, startButtons } from "../runs/actions.js";
import { resultColumns, runLink } from "../runs/columns.js";
import { isActive, watchRunAddress } from "../runs/describe.js";
import { Selection } from "../runs/selection.js";

/** @import { Run } from "#api" */

/** @type {[string, string][]} */
const statuses = [
  ["", "All"],
  ["running", "Running"],
  ["queued", "Queued"],
  ["stopped", "Stopped"],
  ["completed", "Completed"],
  ["failed", "Failed"],
];

/** @param {import("../lib/router.js").Visit} visit */
export async function runsPage(visit) {
  const filter = {
    status: visit.query.get("status") ?? "",
    q: visit.query.get("q") ?? "",
    sweep: visit.query.get("sweep") ?? "",
  };
  const pager = new Pager(visit);
  const selection = new Selection(visit, showRuns);
  const [count, list, footer] = [h("span"), h("div", { class: "scroll" }), h("div")];
  const together = h("div", { class: "row" });
  /** @type {Run[]} */
  let shown = [];

  const refresh = live(visit, async () => {
    const {
      runs,
      total,
      next_after: next,
    } = await listRuns({ ...filter, after: pager.after, limit: pager.limit }, visit.signal);
    shown = runs;
    patch(
      count,
      counted(total, "run"),
      filter.sweep && " in ",
      filter.sweep && h("a", { href: `#/sweeps/${encodeURIComponent(filter.sweep)}` }, "this sweep"),
    );
    patch(footer, pager.footer({ count: runs.length, total, next }, refresh));
    showRuns();
    return runs.some(isActive);
  });

  function showRuns() {
    patch(list, shown.length > 0 ? runTable() : nothing());
    patch(together, ...selection.buttons(() => shown, refresh));
  }

  function runTable() {
    return table(
      [
        { title: "Select", untitled: true, class: "tight", cell: (run) => selection.checkbox(run) },
        { title: "Run", class: "subject", cell: runLink },
        ...resultColumns,
        actionsColumn(actions),
      ],
      shown,
      (run) => run.id,
    );
  }

  /** @param {Run} run */
  function actions(run) {
    const deleted = () => {
      selection.set([run.id], false);
      return refresh();
    };
    return [
      linkButton("Watch", watchRunAddress(run), { icon: "eye", class: "icon quiet" }),
      ...runButtons(run, { changed: refresh, deleted }, "icon quiet"),
    ];
  }

  function nothing() {
    if (Object.values(filter).some(Boolean) || pager.after)
      return emptyState("No run matches", "Try another name or status.");
    return emptyState(
      "No runs yet",
      "A run trains a new agent from nothing and keeps every score and checkpoint.",
      ...startButtons(),
    );
  }

  /** @param {Partial<typeof filter>} change */
  function narrow(change) {
    if (visit.signal.aborted) return;
    visit.remember(Object.assign(filter, change));
    pager.reset();
    refresh().catch(visit.fail);
  }

  let typing = 0;
  const oninput = () => {
    clearTimeout(typing);
    typing = setTimeout(() => narrow({ q: search.value.trim() }), typingPauseMs);
  };
  const search = h("input", {
    type: "search",
    placeholder: "Name, id or preset",
    "aria-label": "Search runs",
    value: filter.q,
    oninput,
  });
  await refresh();
  return h(
    "div",
    { class: "stack" },
    heading("Runs", count, ...startButtons()),
    h(
      "section",
      { class: "card flush" },
      h(
        "header",
        { class: "row spread" },
        segmented("Status", statuses, filter.status, (status) => narrow({ status })),
        search,
        together,
      ),
      list,
      footer,
    ),
  );
}
