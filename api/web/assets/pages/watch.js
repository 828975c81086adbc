// Watch a policy play, beside what it thinks of each move.
import { arena } from "../game/arena.js";
import { BoardView, scoreboard } from "../game/board.js";
import { Bookmark } from "../game/bookmark.js";
import { Driver, policyMoves } from "../game/driver.js";
import { bindKeys, shortcutList } from "../game/keys.js";
import { overlayLegend } from "../game/overlay.js";
import { policyPicker } from "../game/picker.js";
import { Tally } from "../game/tally.js";
import { rankedMoves, readingNotes } from "../game/thinking.js";
import { wholeIn } from "../lib/address.js";
import { downloadGame } from "../lib/api.js";
import { h, patch } from "../lib/dom.js";
import { whole } from "../lib/format.js";
import { button, cardHeader, checkbox, heading, segmented } from "../lib/widgets.js";
import { startButtons } from "../runs/actions.js";

/** Moves a second. */
const speeds = [3, 10, 30, 200, 1000, 5000];

/** @param {import("../lib/router.js").Visit} visit */
export async function watchPage(visit) {
  const { signal, query } = visit;
  const board = new BoardView(signal);
  const bookmark = new Bookmark(visit);
  const [scores, results, playing] = [h("div"), h("small", { class: "tally" }), h("span")];
  const [controls, notes] = [h("div", { class: "row" }), h("div", { class: "stack tight" })];
  const thinking = h("div", { class: "thinking" });
  const legend = h("div", { class: "row legend muted" });
  /** @type {import("../game/picker.js").Choice | undefined} */
  let choice;
  let tally = new Tally();

  /** @type {Driver} */
  const driver = new Driver(signal, speeds.find((speed) => speed === wholeIn(query, "speed")) ?? 30, {
    move: policyMoves(() => choice?.setup.policy),
    show,
    // A game of an evaluation was opened for its ending, which stays.
    nextGame: () => (driver.origin?.evaluation_game ? undefined : choice?.setup),
  });
  driver.paused = query.has("paused") || matchMedia("(prefers-reduced-motion: reduce)").matches;
  board.layers.overlay = query.has("senses");

  const togglePause = () => driver.pause(!driver.paused);
  const newGame = () => driver.start(choice?.lack ? undefined : choice?.setup);
  const [step, back] = [() => driver.step(), () => driver.back()].map((move) => () => {
    driver.pause(true);
    move();
  });
  const saveGIF = () => {
    const { policy = "", ...game } = driver.origin ?? {};
    return downloadGame(policy, game);
  };
  const overlay = checkbox("Show what it senses", board.layers.overlay, (senses) => {
    board.layers.overlay = senses;
    visit.remember({ senses });
    show();
  });

  /** @param {import("../game/picker.js").Choice} next */
  function choose(next) {
    const arriving = !choice;
    [choice, tally] = [next, new Tally()];
    board.shape(next.setup);
    overlay.hidden = Boolean(next.about.bot);
    patch(notes, ...readingNotes(next.about));
    if (arriving && !next.lack) driver.start({ ...next.setup, ...bookmark.game }, bookmark.move);
    else newGame();
  }

  function show() {
    const { game, paused, origin } = driver;
    bookmark.update(driver);
    tally.count(game);
    board.layers.choice = paused || driver.speed <= 10;
    board.show(driver, choice?.lack ? ["Nothing to play with", choice.lack] : undefined);
    patch(scores, scoreboard(game));
    patch(results, String(tally));
    patch(thinking, ...rankedMoves(game, "chosen"));
    patch(legend, ...overlayLegend(board.layers.overlay ? game?.next?.overlay : undefined));
    const rule = choice?.about.bot ? "follows a hand-written rule" : "takes the move with the highest Q-value";
    patch(playing, game ? `${game.policy} ${rule}` : "The three moves, by Q-value");
    patch(
      controls,
      button(paused ? "Continue" : "Pause", togglePause, { class: "primary repeats", icon: paused ? "play" : "pause" }),
      button("Step back", back, { icon: "back", class: "icon repeats", disabled: !origin }),
      button("Step", step, { icon: "step", class: "icon repeats" }),
      button("New game", newGame, { icon: "again", class: "icon" }),
      button("GIF", saveGIF, { icon: "download", disabled: !origin }),
    );
  }

  const picker = await policyPicker(visit, { label: "Policy", ownBoards: true, choose });
  bindKeys(signal, { " ": togglePause, ".": step, ",": back, n: newGame, o: () => overlay.control?.click() });
  show();

  const speed = segmented(
    "Moves a second",
    speeds.map((value) => [value, whole(value)]),
    driver.speed,
    (speed) => {
      driver.speed = speed;
      visit.remember({ speed });
    },
  );
  return h(
    "div",
    { class: "stack" },
    heading(
      "Watch it think",
      "A deep Q-network plays Snake. Train your own, and see it get better.",
      ...startButtons(),
    ),
    arena({
      scores: [scores, results],
      game: [
        board.element,
        h(
          "div",
          { class: "row spread transport" },
          controls,
          h("div", { class: "row" }, speed, h("small", {}, "moves/s")),
        ),
        shortcutList(["Space", "pause"], [".", "step"], [",", "step back"], ["N", "new game"], ["O", "senses"]),
      ],
      thinking: [cardHeader("Thinking", playing), thinking, h("div", { class: "row spread" }, overlay, legend), notes],
      aside: [picker],
    }),
  );
}
