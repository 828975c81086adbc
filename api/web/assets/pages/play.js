// Play with the keyboard, with a policy's Q-values as hints if wanted.
import { arena } from "../game/arena.js";
import { BoardView, scoreboard } from "../game/board.js";
import { Driver } from "../game/driver.js";
import { bindKeys, shortcutList } from "../game/keys.js";
import { policyPicker } from "../game/picker.js";
import { rankedMoves, readingNotes } from "../game/thinking.js";
import { wholeIn } from "../lib/address.js";
import { h, patch } from "../lib/dom.js";
import { size } from "../lib/format.js";
import { isOffline, onOutage } from "../lib/outage.js";
import { button, cardHeader, checkbox, heading, segmented } from "../lib/widgets.js";

/** @import { Direction, Game, StepRequest } from "#api" */
/** @import { Choice } from "../game/picker.js" */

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
const opposite = { up: "down", down: "up", left: "right", right: "left" };
/** Enough for a U-turn typed between two moves. */
const turnsRemembered = 3;

/** @param {import("../lib/router.js").Visit} visit */
export async function playPage(visit) {
  const { signal, query } = visit;
  const board = new BoardView(signal);
  const [scores, controls] = [h("div"), h("div", { class: "row" })];
  const [thinking, notes] = [h("div", { class: "thinking" }), h("div", { class: "stack tight" })];
  /** Keys that are typed but not yet played. @type {Direction[]} */
  let turns = [];
  /** @type {Choice | undefined} */
  let choice;

  const driver = new Driver(signal, paces.find(([pace]) => pace === wholeIn(query, "pace"))?.[0] ?? 7, { move, show });
  const hints = checkbox("Show hints", query.has("hints"), (checked) => {
    visit.remember({ hints: checked });
    show();
  });

  /**
   * The first key typed that turns the snake. One that points back into its neck is ignored.
   * @param {Game} game
   * @returns {StepRequest | undefined}
   */
  function move(game) {
    const waitsForKeys = driver.speed === 0;
    while (turns.length > 0) {
      const direction = turns.shift();
      if (direction !== opposite[game.heading] && (waitsForKeys || direction !== game.heading)) return { direction };
    }
    return waitsForKeys ? undefined : { action: "straight" };
  }

  /** @param {Direction} direction */
  function steer(direction) {
    if (driver.game?.outcome || driver.trouble || isOffline()) return;
    if (driver.speed === 0 || (turns.length < turnsRemembered && turns.at(-1) !== direction)) turns.push(direction);
    if (driver.paused || driver.speed === 0) driver.pause(false);
  }

  /** A key is meant for the moment in which it was typed, so none outlasts a pause. */
  function pause() {
    turns = [];
    driver.pause(true);
  }

  function togglePause() {
    if (driver.game?.outcome) restart();
    else if (!driver.paused) pause();
    else if (!isOffline()) driver.pause(false);
  }

  function restart() {
    pause();
    if (choice) driver.start({ ...choice.setup, policy: choice.lack ? undefined : choice.setup.policy });
  }

  /** @param {Choice} next */
  function choose(next) {
    const sameGame = choice && driver.game && size(choice.setup) === size(next.setup);
    choice = next;
    board.shape(next.setup);
    patch(notes, ...readingNotes(next.about));
    if (!sameGame) return restart();
    if (!next.lack) driver.handOver(next.setup.policy);
    pause();
  }

  function show() {
    const { game, paused, trouble } = driver;
    if (trouble && !paused) return pause();
    const hinting = hints.querySelector(":checked") !== null;
    thinking.hidden = notes.hidden = !hinting;
    board.layers.choice = hinting && !choice?.lack;
    board.show(driver, paused ? [game?.steps ? "Paused" : "Your move", "Steer with the arrows or WASD"] : undefined);
    patch(scores, scoreboard(game));
    patch(
      thinking,
      ...(choice?.lack ? [h("p", { class: "empty muted" }, choice.lack)] : rankedMoves(game, "its choice")),
    );
    patch(
      controls,
      button(paused ? "Continue" : "Pause", togglePause, {
        icon: paused ? "play" : "pause",
        class: "primary repeats",
        disabled: Boolean(game?.outcome),
      }),
      button("New game", restart, { icon: "again" }),
    );
  }

  const picker = await policyPicker(visit, { label: "Hints from", ownBoards: false, choose });
  bindKeys(signal, {
    ...Object.fromEntries(
      steering.flatMap(([direction, code]) => [`arrow${direction}`, code].map((key) => [key, () => steer(direction)])),
    ),
    " ": togglePause,
    n: restart,
    h: () => hints.control?.click(),
  });
  addEventListener("blur", () => driver.speed > 0 && pause(), { signal });
  onOutage(signal, pause);
  show();

  const pad = steering.map(([direction]) =>
    button(`Steer ${direction}`, () => steer(direction), { icon: direction, class: `icon repeats ${direction}` }),
  );
  const pace = segmented("Pace", paces, driver.speed, (pace) => {
    pause();
    driver.speed = pace;
    visit.remember({ pace });
  });
  return h(
    "div",
    { class: "stack" },
    heading("Play it yourself", "The same game that the agent plays, with its opinion of each move if you want it."),
    arena({
      scores: [scores],
      game: [
        board.element,
        h("div", { class: "pad" }, ...pad),
        h("div", { class: "row spread transport" }, controls, pace),
        shortcutList(["↑←↓→", "steer"], ["Space", "pause"], ["N", "new game"], ["H", "hints"]),
      ],
      thinking: [cardHeader("Hints", "Your three moves, as the policy ranks them", hints), thinking, notes],
      aside: [picker],
    }),
  );
}
