// Rank any policies, runs and bots on the same games.
import { matchForm } from "../forms/match.js";
import { listIn } from "../lib/address.js";
import { comparePolicies, listPolicies, listRuns } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { counted, size } from "../lib/format.js";
import { actionsColumn, table } from "../lib/table.js";
import { cardHeader, checkbox, heading } from "../lib/widgets.js";
import { playLinks } from "../policies/actions.js";
import { evaluationColumns, gapBadge, intervalsExplained } from "../policies/evaluation.js";
import { runName } from "../runs/describe.js";

/** @import { Comparison, ComparisonEntry, Run } from "#api" */

/** @param {import("../lib/router.js").Visit} visit */
export async function leaderboardPage(visit) {
  const { signal, query } = visit;
  const [{ policies, bots }, { runs }] = await Promise.all([listPolicies(signal), listRuns({ limit: 12 }, signal)]);
  const named = (/** @type {{name: string}[]} */ some) => some.map(({ name }) => [name, name]);
  const groups = {
    "Learned policies": named(policies),
    "Hand-written bots": named(bots),
    "Recent runs": runs.filter((run) => run.best_evaluation).map((run) => [run.id, runName(run)]),
  };
  const usual = [...policies.filter(({ builtin }) => builtin), ...bots].map(({ name }) => name);
  const entered = new Set(query.has("policies") ? listIn(query, "policies") : usual);
  const offered = Object.values(groups).flatMap((entrants) => entrants.map(([policy]) => policy));
  const others = [...entered].filter((policy) => !offered.includes(policy)).map((policy) => [policy, policy]);

  /** @param {string[]} entrant its policy and its label */
  const tick = ([policy, label]) =>
    checkbox(label, entered.has(policy), () => {
      if (!entered.delete(policy)) entered.add(policy);
      visit.remember({ policies: [...entered].join(","), ranked: false });
    });
  const entrants = Object.entries({ ...groups, Others: others }).map(
    ([title, some]) =>
      some.length > 0 && h("fieldset", { class: "row entrants" }, h("legend", {}, title), ...some.map(tick)),
  );
  return h(
    "div",
    { class: "stack" },
    heading("Leaderboard", "Everyone plays the same games, and is ranked by wins, then score, then moves."),
    ...matchForm(
      visit,
      {
        label: "Rank them",
        atOnce: query.has("ranked"),
        play(terms, signal) {
          visit.remember({ policies: [...entered].join(","), ranked: true });
          return comparePolicies({ policies: [...entered], ...terms }, signal);
        },
        show: (/** @type {Comparison} */ comparison) => standings(comparison, runs),
      },
      ...entrants,
    ),
  );
}

/**
 * @param {Comparison} comparison
 * @param {Run[]} runs to name checkpoints by
 */
function standings({ ranking, verdict, games, seed, width, height }, runs) {
  const subject = (/** @type {ComparisonEntry} */ { rank, policy, bot }) => {
    const [source, checkpoint] = policy.split("@");
    const run = runs.find(({ id }) => id === source);
    const name = run ? `${runName(run)} #${checkpoint}` : policy;
    return h("span", { class: "name" }, `${rank}. ${name} `, bot && h("span", { class: "badge" }, "hand-written"));
  };
  const [score, wins, moves] = evaluationColumns((/** @type {ComparisonEntry} */ entry) => entry);
  const rows = table(
    [
      { title: "Player", class: "subject", cell: subject },
      ...[wins, score, moves],
      { title: "Against the next", cell: (entry) => entry !== ranking.at(-1) && gapBadge(entry) },
      actionsColumn(({ policy }) => playLinks(policy, { games, seed, width, height })),
    ],
    ranking,
    ({ policy }) => policy,
  );
  return h(
    "section",
    { class: "card flush" },
    cardHeader(`${counted(games, "game")} each on ${size({ width, height })}`, verdict),
    h("div", { class: "scroll" }, rows),
    h("footer", {}, intervalsExplained()),
  );
}
