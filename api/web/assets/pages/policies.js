// The built-in and saved policies, and the hand-written bots.
import { query } from "../lib/address.js";
import { deletePolicy, listPolicies, resolveRun } from "../lib/api.js";
import { confirmDeletion } from "../lib/dialogs.js";
import { h, patch } from "../lib/dom.js";
import { date, size } from "../lib/format.js";
import { live } from "../lib/live.js";
import { actionsColumn, noted, table } from "../lib/table.js";
import { button, cardHeader, heading } from "../lib/widgets.js";
import { askForImport, playLinks, policyButtons } from "../policies/actions.js";

/** @import { Policy, PolicyList } from "#api" */

/** @param {import("../lib/router.js").Visit} visit */
export async function policiesPage(visit) {
  const [learned, written] = [h("div", { class: "scroll" }), h("div", { class: "scroll" })];

  const refresh = live(visit, async () => {
    const { policies, bots } = await listPolicies(visit.signal);
    patch(learned, policyTable(policies, refresh));
    patch(written, botTable(bots));
    return false;
  });

  await refresh();
  return h(
    "div",
    { class: "stack" },
    heading(
      "Policies",
      "A policy is a trained network that plays. Save any checkpoint from its run's page to keep it here.",
      button("Import weights", () => askForImport().then(refresh), { class: "primary", icon: "upload" }),
    ),
    h("section", { class: "card flush" }, learned),
    h(
      "section",
      { class: "card flush" },
      cardHeader("Hand-written bots", "Baselines to measure learning against. They never take part in training."),
      written,
    ),
  );
}

/**
 * @param {Policy[]} policies
 * @param {() => Promise<void>} changed
 */
function policyTable(policies, changed) {
  const remove = async (/** @type {string} */ name) => {
    if (!(await confirmDeletion(name, "Its weights are lost, unless you have downloaded them."))) return;
    await deletePolicy(name);
    await changed();
  };
  return table(
    [
      {
        title: "Policy",
        class: "subject",
        cell: (policy) => noted(h("span", { class: "name" }, policy.name), origin(policy)),
      },
      {
        title: "Observation",
        cell: ({ observation, blind_to: blind = [] }) =>
          noted(observation, blind.length > 0 && `blind to ${blind.length} of its values`),
      },
      { title: "Its board", cell: (policy) => (policy.width ? size(policy) : "unknown") },
      { title: "Layers", cell: ({ sizes }) => sizes.join(" – ") },
      actionsColumn(({ name, builtin }) => [
        ...policyButtons(name),
        button("Train from it", () => trainFrom(name), { icon: "plus", class: "icon quiet" }),
        button(`Delete ${name}`, () => remove(name), { icon: "trash", class: "icon quiet", disabled: builtin }),
      ]),
    ],
    policies,
    ({ name }) => name,
  );
}

/**
 * Opens the form with the preset that the server would choose for these weights.
 * @param {string} policy
 */
async function trainFrom(policy) {
  const { preset } = (await resolveRun({ start_from: policy })).config;
  location.hash = `#/runs/new${query({ preset, start_from: policy })}`;
}

/** @param {Policy} policy */
function origin({ builtin, source, saved_at: time }) {
  if (builtin) return "built in";
  return [source === "import" ? "imported" : `from ${source}`, time && date(time)].filter(Boolean).join(" · ");
}

/** @param {PolicyList["bots"]} bots */
function botTable(bots) {
  return table(
    [
      { title: "Bot", class: "subject", cell: (bot) => noted(h("span", { class: "name" }, bot.name), bot.description) },
      actionsColumn(({ name }) => playLinks(name)),
    ],
    bots,
    ({ name }) => name,
  );
}
