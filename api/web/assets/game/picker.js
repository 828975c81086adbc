// Chooses who plays and on what board: a policy, a bot, or a run and one of its checkpoints.
import { getRun, listCheckpoints, listPolicies, listPresets, listRuns } from "../lib/api.js";
import { h, patch } from "../lib/dom.js";
import { Field } from "../lib/field.js";
import { compact, decimal, size } from "../lib/format.js";
import { live } from "../lib/live.js";
import { unlessGone } from "../lib/problem.js";
import { isActive, runName } from "../runs/describe.js";

/** @import { Checkpoint, Run } from "#api" */

/** @typedef {{bot?: string, senses?: string, advantageLearning?: boolean}} About `bot` describes a bot's rule. */
/**
 * @typedef {object} Choice
 * @property {{policy: string, width: number, height: number}} setup
 * @property {About} about
 * @property {string} lack why the policy cannot play, if it cannot
 */

const usualBoards = ["6×6", "10×10", "14×14", "20×20", "32×24", "48×48", "64×64"];

/**
 * Calls `choose` with the first choice and with each new one.
 * @param {import("../lib/router.js").Visit} visit
 * @param {object} options
 * @param {string} options.label
 * @param {boolean} options.ownBoards whether choosing a policy also chooses the board that it was trained for
 * @param {(choice: Choice) => void} options.choose
 */
export async function policyPicker(visit, { label, ownBoards, choose }) {
  const { signal, query } = visit;
  const [{ policies, bots }, { runs }, { observations }] = await Promise.all([
    listPolicies(signal),
    listRuns({ limit: 30 }, signal),
    listPresets(signal),
  ]);
  let [source, checkpoint = ""] = (query.get("policy")?.trim() || policies[0].name).split("@");
  const findRun = () => runs.find((run) => run.id === source);
  if (!findRun() && ![...policies, ...bots].some(({ name }) => name === source))
    runs.unshift(await getRun(source, signal));
  const learner = () => findRun()?.config ?? policies.find(({ name }) => name === source);
  const ownBoard = () => (learner()?.width ? size(learner() ?? {}) : undefined);
  const policy = () => (checkpoint ? `${source}@${checkpoint}` : source);
  let board = /^\d+x\d+$/.exec(query.get("board") ?? "")?.[0].replace("x", "×") ?? ownBoard() ?? "20×20";
  let announced = "";

  const named = (/** @type {{name: string}[]} */ some) => some.map(({ name }) => option(name, name));
  const sources = h(
    "select",
    { name: "policy" },
    group("Built in", named(policies.filter(({ builtin }) => builtin))),
    group("Saved", named(policies.filter(({ builtin }) => !builtin))),
    group("Hand-written bots", named(bots)),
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
    const run = id ? await unlessGone(getRun(id, signal)) : undefined;
    const kept = (run && (await unlessGone(listCheckpoints(run.id, signal)))?.checkpoints) ?? [];
    if (id !== findRun()?.id) return true;
    checkpointField.hidden = !run;
    const sizes = [...new Set([...usualBoards, ownBoard() ?? board, board])];
    offer(checkpoints, checkpointOptions(kept, checkpoint), checkpoint);
    offer(
      boards,
      sizes.map((text) => option(text, text === ownBoard() ? `${text} (its own)` : text)),
      board,
    );
    announce(id && kept.length === 0 ? lackOfWeights(run) : "");
    return run !== undefined && isActive(run);
  });

  /** @param {string} lack */
  function announce(lack) {
    if (announced === `${policy()} ${board} ${lack}`) return;
    announced = `${policy()} ${board} ${lack}`;
    const [width, height] = board.split("×").map(Number);
    const about = {
      bot: bots.find(({ name }) => name === source)?.description,
      senses: observations.find(({ name }) => name === learner()?.observation)?.description,
      advantageLearning: Boolean(learner()?.advantage_learning),
    };
    choose({ setup: { policy: policy(), width, height }, about, lack });
  }

  const onchange = (/** @type {Event} */ { target }) => {
    if (target === sources) {
      source = sources.value;
      const run = findRun();
      checkpoint = run && isActive(run) ? "latest" : "";
      if (ownBoards) board = ownBoard() ?? board;
    } else if (target === boards) {
      board = boards.value;
    } else {
      checkpoint = checkpoints.value;
    }
    visit.remember({ policy: policy(), board: board.replace("×", "x") });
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

/** @param {Run | undefined} run */
function lackOfWeights(run) {
  if (!run) return "This run has been deleted.";
  return isActive(run) ? "Waiting for this run's first checkpoint." : "This run ended before its first checkpoint.";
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
