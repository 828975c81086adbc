// Chooses who plays and on what board: a policy, or a run and one of its checkpoints.
import { getRun, listCheckpoints, listPolicies, listRuns } from "../lib/api.js";
import { h, patch } from "../lib/dom.js";
import { Field } from "../lib/field.js";
import { compact, decimal, size } from "../lib/format.js";
import { live } from "../lib/live.js";
import { remember } from "../lib/router.js";
import { isActive, runName } from "../runs/describe.js";

/** @import { Checkpoint, Run } from "#api" */
/** @import { Setup } from "./session.js" */

const usualBoards = ["6×6", "10×10", "14×14", "20×20", "32×24", "48×48", "64×64"];

/**
 * Calls `choose` with each new choice, once the policy has weights to play with, and
 * `wait` while it has none.
 * @param {import("../lib/router.js").Visit} visit
 * @param {{choose: (setup: Setup) => void, wait: (reason: string) => void}} listener
 * @param {string} label
 */
export async function policyPicker(visit, listener, label) {
  const { signal, query } = visit;
  const [{ policies }, { runs }] = await Promise.all([listPolicies(signal), listRuns({ limit: 30 }, signal)]);
  let [source, checkpoint = ""] = (query.get("policy") ?? policies[0].name).split("@");
  const findRun = () => runs.find((run) => run.id === source);
  if (!findRun() && !policies.some((policy) => policy.name === source)) runs.unshift(await getRun(source, signal));
  const ownBoard = () => {
    const run = findRun();
    return run && size(run.config);
  };
  let board = /^\d+x\d+$/.exec(query.get("board") ?? "")?.[0].replace("x", "×") ?? ownBoard() ?? "20×20";
  let announced = "";

  const named = (/** @type {boolean} */ builtin) =>
    policies.filter((p) => p.builtin === builtin).map((p) => option(p.name, p.name));
  const sources = h(
    "select",
    { name: "policy" },
    group("Built in", named(true)),
    group("Saved", named(false)),
    group(
      "Recent runs",
      runs.map((run) => option(run.id, runName(run))),
    ),
  );
  const checkpoints = h("select", { name: "checkpoint" });
  const boards = h("select", { name: "board" });
  const checkpointField = new Field("Checkpoint", checkpoints).element;
  sources.value = source;

  const refresh = live(visit, async () => {
    const id = findRun()?.id;
    const run = id ? await getRun(id, signal) : undefined;
    const kept = id ? (await listCheckpoints(id, signal)).checkpoints : [];
    if (id !== findRun()?.id) return true;
    checkpointField.hidden = !run;
    const sizes = [...new Set([...usualBoards, ownBoard() ?? board, board])];
    offer(checkpoints, checkpointOptions(kept, checkpoint), checkpoint);
    offer(
      boards,
      sizes.map((text) => option(text, text)),
      board,
    );
    announce(run, kept);
    return run !== undefined && isActive(run);
  });

  /**
   * @param {Run | undefined} run
   * @param {Checkpoint[]} kept
   */
  function announce(run, kept) {
    const policy = checkpoint ? `${source}@${checkpoint}` : source;
    if (run && kept.length === 0) {
      announced = "";
      listener.wait(
        isActive(run)
          ? "The game starts at this run's first checkpoint."
          : "This run ended before its first checkpoint.",
      );
    } else if (announced !== `${policy} ${board}`) {
      announced = `${policy} ${board}`;
      const [width, height] = board.split("×").map(Number);
      listener.choose({ policy, width, height });
    }
  }

  const onchange = (/** @type {Event} */ { target }) => {
    if (target === sources) {
      source = sources.value;
      const run = findRun();
      checkpoint = run && isActive(run) ? "latest" : "";
      board = ownBoard() ?? board;
    } else {
      [checkpoint, board] = [findRun() ? checkpoints.value : "", boards.value];
    }
    remember({ policy: checkpoint ? `${source}@${checkpoint}` : source, board: board.replace("×", "x") });
    refresh().catch(visit.fail);
  };
  await refresh();
  return h(
    "div",
    { class: "stack", onchange },
    h("div", { class: "pair" }, new Field(label, sources).element, new Field("Board", boards).element),
    checkpointField,
  );
}

/**
 * Updates a list, unless it has the focus and so may be open.
 * @param {HTMLSelectElement} select
 * @param {HTMLOptionElement[]} options
 * @param {string} chosen
 */
function offer(select, options, chosen) {
  if (select.matches(":focus")) return;
  patch(select, ...options);
  select.value = chosen;
}

/**
 * @param {Checkpoint[]} kept
 * @param {string} chosen stays on offer even once it has been thinned out
 */
function checkpointOptions(kept, chosen) {
  const labels = new Map([
    ["", "Best by evaluation"],
    ["latest", "Latest: follow the run as it trains"],
  ]);
  for (const { number, games, evaluation } of kept.toReversed()) {
    const evaluated = evaluation ? ` · evaluated at ${decimal(evaluation.mean_score)}` : "";
    labels.set(String(number), `#${number} · ${compact(games)} games${evaluated}`);
  }
  if (!labels.has(chosen)) labels.set(chosen, chosen);
  return [...labels].map(([value, text]) => option(value, text));
}

/**
 * @param {string} value
 * @param {string} text
 */
function option(value, text) {
  return h("option", { value }, text);
}

/**
 * @param {string} label
 * @param {HTMLOptionElement[]} options
 */
function group(label, options) {
  return options.length > 0 && h("optgroup", { label }, ...options);
}
