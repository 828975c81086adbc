// Evaluate one policy and list its games, each of which can be replayed.
import { matchForm } from "../forms/match.js";
import { endings } from "../game/board.js";
import { watchAddress } from "../game/bookmark.js";
import { evaluatePolicy } from "../lib/api.js";
import { h, patch } from "../lib/dom.js";
import { counted, size, whole } from "../lib/format.js";
import { actionsColumn, table } from "../lib/table.js";
import { button, cardHeader, emptyState, heading, linkButton, segmented } from "../lib/widgets.js";
import { evaluationFigures, intervalsExplained } from "../policies/evaluation.js";

/** @import { EvaluateReply, Outcome } from "#api" */
/** @import { Visit } from "../lib/router.js" */

const lastMoves = 15;
const gamesAtATime = 100;

/** @param {Visit} visit */
export async function evaluationPage(visit) {
  const policy = visit.query.get("policy") || undefined;
  return h(
    "div",
    { class: "stack" },
    heading(
      `Evaluate ${policy ?? "the default policy"}`,
      "It plays with no random moves. See how each game ended, and replay any of them.",
    ),
    ...matchForm(visit, {
      label: "Evaluate",
      atOnce: true,
      play: (terms, signal) => evaluatePolicy({ policy, ...terms, each: true }, signal),
      show: (/** @type {EvaluateReply} */ reply) =>
        h("div", { class: "stack" }, summary(reply), gameList(visit, reply)),
    }),
  );
}

/** @param {EvaluateReply} reply */
function summary(reply) {
  const outcomes = Object.entries(reply.outcomes)
    .filter(([, count]) => count > 0)
    .map(([outcome, count]) => `${endings[/** @type {Outcome} */ (outcome)]}: ${whole(count)}`);
  return h(
    "section",
    { class: "card stack" },
    cardHeader(`${counted(reply.games, "game")} on ${size(reply)}`, outcomes.join(" · ")),
    evaluationFigures(reply),
    intervalsExplained(),
  );
}

/**
 * @param {Visit} visit
 * @param {EvaluateReply} reply
 */
function gameList(visit, { policy, width, height, seed, results = [] }) {
  const [list, footer] = [h("div", { class: "scroll" }), h("div")];
  let [all, limit] = [visit.query.has("all"), gamesAtATime];
  const replay = (/** @type {number} */ game) => ({ policy, width, height, seed, evaluation_game: game });

  function show() {
    const games = results.filter(({ outcome }) => all || outcome !== "won");
    const rows = table(
      [
        { title: "Game", class: "subject", cell: ({ game }) => h("strong", {}, `Game ${whole(game)}`) },
        { title: "Ending", cell: ({ outcome }) => endings[outcome] },
        { title: "Score", class: "number", cell: ({ score }) => whole(score) },
        { title: "Moves", class: "number", cell: ({ steps }) => whole(steps) },
        actionsColumn(({ game, steps }) => [
          linkButton("Last moves", watchAddress(replay(game), { move: Math.max(0, steps - lastMoves), speed: 3 }), {
            icon: "eye",
            class: "quiet",
          }),
          linkButton("Whole game", watchAddress(replay(game)), { icon: "play", class: "quiet" }),
        ]),
      ],
      games.slice(0, limit),
      ({ game }) => game,
    );
    patch(list, games.length > 0 ? rows : emptyState("No game was lost", "Play more games to find one."));
    patch(footer, games.length > limit && h("footer", {}, button("Show more", showMore)));
  }

  function showMore() {
    limit += gamesAtATime;
    show();
  }

  /** @type {[boolean, string][]} */
  const filters = [
    [false, "Lost"],
    [true, "All"],
  ];
  const filter = segmented("Games to list", filters, all, (chosen) => {
    all = chosen;
    visit.remember({ all });
    show();
  });
  show();
  return h("section", { class: "card flush" }, cardHeader("Games", null, filter), list, footer);
}
