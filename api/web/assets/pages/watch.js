// Watch a policy play, beside what it thinks of each move.
import { BoardView, scoreboard } from "../game/board.js";
import { Driver, policyMoves } from "../game/driver.js";
import { bindKeys, shortcutList, yieldFocusAfterClicks } from "../game/keys.js";
import { policyPicker } from "../game/picker.js";
import { overlayLegend, rankedMoves } from "../game/thinking.js";
import { h, patch } from "../lib/dom.js";
import { whole } from "../lib/format.js";
import { button, cardHeader, checkbox, heading, segmented } from "../lib/widgets.js";
import { startButtons } from "../runs/actions.js";

/** Moves a second. At 1,000 a whole win on 20x20 takes about 15 seconds. */
const speeds = [3, 10, 30, 200, 1000, 5000];

/** @param {import("../lib/router.js").Visit} visit */
export async function watchPage(visit) {
  const { signal } = visit;
  const board = new BoardView(signal);
  const [scores, playing, toggle] = [h("div"), h("span"), h("span")];
  const thinking = h("div", { class: "thinking" });
  const legend = h("div", { class: "row legend muted" });
  /** @type {string | undefined} */
  let policy;
  let waiting = "";

  const driver = new Driver(signal, 30, { move: policyMoves(() => policy), show, endless: true });
  driver.paused = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const togglePause = () => driver.pause(!driver.paused);
  const step = () => {
    driver.pause(true);
    driver.step();
  };
  const overlay = checkbox("Show what it senses", false, (checked) => {
    board.layers.overlay = checked;
    show();
  });

  function show() {
    const { game, paused, error } = driver;
    board.layers.choice = paused || driver.speed <= 10;
    board.show({ game, error }, waiting ? ["Nothing to play with yet", waiting] : undefined);
    patch(scores, scoreboard(game));
    patch(thinking, rankedMoves(game, "chosen"));
    patch(legend, ...(board.layers.overlay ? overlayLegend(game) : []));
    patch(playing, game ? `${game.policy} takes the move with the highest Q-value` : "The three moves, by Q-value");
    patch(
      toggle,
      button(paused ? "Continue" : "Pause", togglePause, { class: "primary", icon: paused ? "play" : "pause" }),
    );
  }

  const picker = await policyPicker(
    visit,
    {
      choose(setup) {
        [policy, waiting] = [setup.policy, ""];
        board.shape(setup);
        driver.start(setup);
      },
      wait(reason) {
        waiting = reason;
        driver.clear();
      },
    },
    "Policy",
  );
  bindKeys(signal, { " ": togglePause, ".": step, n: () => driver.start(), o: () => overlay.control?.click() });
  show();

  const speed = segmented(
    "Moves a second",
    speeds.map((value) => [value, whole(value)]),
    driver.speed,
    (value) => (driver.speed = value),
  );
  const transport = h(
    "div",
    { class: "row spread transport" },
    h(
      "div",
      { class: "row" },
      toggle,
      button("Step", step, { icon: "step" }),
      button("New game", () => driver.start(), { icon: "again", class: "icon" }),
    ),
    h("div", { class: "row" }, speed, h("small", {}, "moves/s")),
  );
  const page = h(
    "div",
    { class: "stack" },
    heading(
      "Watch it think",
      "A deep Q-network plays Snake. Train your own, and see it get better.",
      ...startButtons(),
    ),
    h(
      "div",
      { class: "split arena" },
      h("section", { class: "card stack", "aria-label": "Game" }, board.element, transport),
      h(
        "div",
        { class: "stack" },
        h("section", { class: "card stack" }, scores, picker),
        h(
          "section",
          { class: "card stack" },
          cardHeader("Thinking", playing),
          thinking,
          h("div", { class: "row spread" }, overlay, legend),
        ),
        shortcutList(["Space", "pause"], [".", "step"], ["N", "new game"], ["O", "senses"]),
      ),
    ),
  );
  return yieldFocusAfterClicks(page);
}
