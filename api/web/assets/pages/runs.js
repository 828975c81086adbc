// Every run, a page at a time.
import { colourSlots } from "../charts/chart.js";
import { listRuns, query } from "../lib/api.js";
import { h, patch } from "../lib/dom.js";
import { counted } from "../lib/format.js";
import { live } from "../lib/live.js";
import { Pager } from "../lib/pager.js";
import { remember } from "../lib/router.js";
import { button, emptyState, heading, linkButton, segmented, table } from "../lib/widgets.js";
import { runButtons, startButtons } from "../runs/actions.js";
import { resultColumns, runLink } from "../runs/columns.js";
import { isActive, runName, watchAddress } from "../runs/describe.js";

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
const typingPauseMs = 150;

/** @param {import("../lib/router.js").Visit} visit */
export async function runsPage(visit) {
  const filter = {
    status: visit.query.get("status") ?? "",
    q: visit.query.get("q") ?? "",
    sweep: visit.query.get("sweep") ?? "",
  };
  const pager = new Pager();
  /** @type {Set<string>} */
  const selected = new Set();
  const [count, compare, list, footer] = [h("span"), h("span"), h("div", { class: "scroll" }), h("div")];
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
    const open = () => (location.hash = `#/compare${query({ runs: [...selected].join(",") })}`);
    patch(
      compare,
      button(selected.size ? `Compare ${selected.size}` : "Compare", open, {
        icon: "chart",
        disabled: selected.size === 0,
      }),
    );
  }

  function runTable() {
    return table(
      [
        { title: "Compare", untitled: true, class: "tight", cell: selector },
        { title: "Run", cell: runLink },
        ...resultColumns,
        { title: "Actions", untitled: true, class: "number wide-only", cell: actions },
      ],
      shown,
      (run) => run.id,
    );
  }

  /** @param {Run} run */
  function selector(run) {
    const checked = selected.has(run.id);
    const onchange = () => {
      if (!selected.delete(run.id)) selected.add(run.id);
      showRuns();
    };
    return h("input", {
      type: "checkbox",
      "aria-label": `Compare ${runName(run)}`,
      checked,
      disabled: !checked && selected.size >= colourSlots,
      onchange,
    });
  }

  /** @param {Run} run */
  function actions(run) {
    const deleted = () => {
      selected.delete(run.id);
      return refresh();
    };
    return h(
      "div",
      { class: "row" },
      linkButton("Watch", watchAddress(run), { icon: "eye", class: "icon quiet" }),
      ...runButtons(run, { changed: refresh, deleted }, "icon quiet"),
    );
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
    remember(Object.assign(filter, change));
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
    placeholder: "Name or id",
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
        h("div", { class: "row search" }, search, compare),
      ),
      list,
      footer,
    ),
  );
}
