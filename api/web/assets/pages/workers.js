// The remote workers that train this server's runs.
import { listWorkers } from "../lib/api.js";
import { find, h, patch } from "../lib/dom.js";
import { date, whole } from "../lib/format.js";
import { live } from "../lib/live.js";
import { noted, table } from "../lib/table.js";
import { emptyState, heading } from "../lib/widgets.js";

/** @import { WorkerList } from "#api" */

/** @type {import("../lib/table.js").Column<WorkerList["workers"][number]>[]} */
const columns = [
  {
    title: "Worker",
    class: "subject",
    cell: ({ name, joined_at: joined }) => noted(h("span", { class: "name" }, name), `joined ${date(joined)}`),
  },
  { title: "Cores", class: "number", cell: ({ cores }) => whole(cores) },
  { title: "Version", class: "wraps", cell: ({ version }) => version },
  {
    title: "Training",
    cell: ({ runs }) =>
      runs.length > 0 ? h("div", {}, ...runs.map((id) => h("div", {}, h("a", { href: `#/runs/${id}` }, id)))) : "idle",
  },
];

/** Most servers train by themselves, so the link to this page waits to hear that this one does not. */
export async function offerWorkersPage() {
  find("nav [data-section=workers]").hidden = !(await listWorkers()).temporal;
}

/** @param {import("../lib/router.js").Visit} visit */
export async function workersPage(visit) {
  const page = h("div", { class: "stack" });
  const refresh = live(visit, async () => {
    const list = await listWorkers(visit.signal);
    patch(
      page,
      heading("Workers", list.temporal && `Runs go to them through Temporal at ${list.temporal.address}.`),
      h("p", { class: "callout bad", role: "alert" }, list.temporal?.error),
      h("section", { class: "card flush" }, h("div", { class: "scroll" }, workerTable(list))),
    );
    return false;
  });
  await refresh();
  return page;
}

/** @param {WorkerList} list */
function workerTable({ temporal, workers }) {
  if (!temporal) return emptyState("This server trains by itself", "Start it with --temporal to use remote workers.");
  if (workers.length > 0) return table(columns, workers, ({ name }) => name);
  const server = new URL(".", location.href).href.replace(/\/$/, "");
  const command = h("code", {}, `snakeq worker --temporal ${temporal.address} --server ${server}`);
  return emptyState("No worker has joined", "Runs wait until one does. Start one with:", command);
}
