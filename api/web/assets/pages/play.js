// Play with the keyboard, with a policy's Q-values as hints if wanted.
import { BoardView, scoreboard } from "../game/board.js";
import { Driver } from "../game/driver.js";
import { bindKeys, shortcutList, yieldFocusAfterClicks } from "../game/keys.js";
import { policyPicker } from "../game/picker.js";
import { rankedMoves } from "../game/thinking.js";
import { h, patch } from "../lib/dom.js";
import { button, cardHeader, checkbox, heading, segmented } from "../lib/widgets.js";

/** @import { Direction, Game, StepRequest } from "#api" */

/** @type {[number, string][]} */
const paces = [
  [0, "Move by move"],
  [4, "Slow"],
  [7, "Normal"],
  [12, "Fast"],
];
/** WASD goes by position, so that it works on any keyboard layout. @type {[Direction, string][]} */
const steering = [
  ["up", "KeyW"],
  ["left", "KeyA"],
  ["down", "KeyS"],
  ["right", "KeyD"],
];
/** Enough for a U-turn typed between two moves. */
const turnsRemembered = 3;

/** @param {import("../lib/router.js").Visit} visit */
export async function playPage(visit) {
  const { signal } = visit;
  const board = new BoardView(signal);
  const scores = h("div");
  const thinking = h("div", { class: "thinking", hidden: true });
  /** @type {Direction[]} */
  let turns = [];
  let waiting = "";

  const driver = new Driver(signal, 7, { move, show });
  const hints = checkbox("Show hints", false, (checked) => {
    board.layers.choice = checked;
    thinking.hidden = !checked;
    show();
  });

  /**
   * The first key typed that turns the snake. The server says which directions are open to it.
   * @param {Game} game
   * @returns {StepRequest | undefined}
   */
  function move(game) {
    const waitsForKeys = driver.speed === 0;
    while (turns.length > 0) {
      const direction = turns.shift();
      const action = game.next?.moves?.find((open) => open.direction === direction)?.action;
      if (action && (waitsForKeys || action !== "straight")) return { action };
    }
    return waitsForKeys ? undefined : { action: "straight" };
  }

  /** @param {Direction} direction */
  function steer(direction) {
    if (driver.game?.outcome) return;
    if (driver.speed === 0) {
      turns.push(direction);
      driver.step();
    } else if (turns.length < turnsRemembered && turns.at(-1) !== direction) {
      turns.push(direction);
    }
    if (driver.paused) driver.pause(false);
  }

  /** @param {import("../game/session.js").Setup} [setup] */
  function restart(setup) {
    turns = [];
    driver.paused = true;
    driver.start(setup);
  }

  function show() {
    const { game, paused, error } = driver;
    /** @type {[string, string] | undefined} */
    const prompt = paused ? [game?.steps ? "Paused" : "Your move", "Steer with the arrows or WASD"] : undefined;
    board.show({ game, error }, waiting ? ["No hints to play with yet", waiting] : prompt);
    patch(scores, scoreboard(game));
    patch(thinking, rankedMoves(game, "its choice"));
  }

  const picker = await policyPicker(
    visit,
    {
      choose(setup) {
        waiting = "";
        board.shape(setup);
        restart(setup);
      },
      wait(reason) {
        waiting = reason;
        driver.clear();
      },
    },
    "Hints from",
  );
  bindKeys(signal, {
    ...Object.fromEntries(
      steering.flatMap(([direction, code]) => [`arrow${direction}`, code].map((key) => [key, () => steer(direction)])),
    ),
    " ": () => (driver.game?.outcome ? restart() : driver.pause(!driver.paused)),
    n: () => restart(),
    h: () => hints.control?.click(),
  });
  addEventListener("blur", () => driver.speed > 0 && driver.pause(true), { signal });
  show();

  const pad = steering.map(([direction]) =>
    button(`Steer ${direction}`, () => steer(direction), { icon: direction, class: `icon ${direction}` }),
  );
  const transport = h(
    "div",
    { class: "row spread" },
    button("New game", () => restart(), { icon: "again" }),
    segmented("Pace", paces, driver.speed, (pace) => (driver.speed = pace)),
  );
  const page = h(
    "div",
    { class: "stack" },
    heading("Play it yourself", "The same game that the agent plays, with its opinion of each move if you want it."),
    h(
      "div",
      { class: "split arena" },
      h(
        "section",
        { class: "card stack", "aria-label": "Game" },
        board.element,
        h("div", { class: "pad" }, ...pad),
        transport,
      ),
      h(
        "div",
        { class: "stack" },
        h("section", { class: "card stack" }, scores, picker),
        h("section", { class: "card stack" }, cardHeader("Hints", "Your moves, by Q-value", hints), thinking),
        shortcutList(["↑←↓→", "steer"], ["Space", "pause"], ["N", "new game"], ["H", "hints"]),
      ),
    ),
  );
  return yieldFocusAfterClicks(page);
}
