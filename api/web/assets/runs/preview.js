// A small board on a run's page: its newest weights while it trains, and its best afterwards.
import { BoardView, scoreboard } from "../game/board.js";
import { Driver, policyMoves } from "../game/driver.js";
import { h, patch } from "../lib/dom.js";
import { button, cardHeader, linkButton } from "../lib/widgets.js";
import { isActive, policyOf, watchRunAddress } from "./describe.js";

const movesASecond = 60;

/** @param {AbortSignal} signal */
export function runPreview(signal) {
  const board = new BoardView(signal);
  const [header, scores, link] = [h("div"), h("div"), h("span")];
  /** @type {import("../game/session.js").Setup | undefined} */
  let setup;
  let title = "";

  const driver = new Driver(signal, movesASecond, {
    move: policyMoves(() => setup?.policy),
    show,
    nextGame: () => setup,
  });
  driver.paused = matchMedia("(prefers-reduced-motion: reduce)").matches;

  function show() {
    const { game, paused } = driver;
    const toggle = button(paused ? "Continue" : "Pause", () => driver.pause(!driver.paused), {
      icon: paused ? "play" : "pause",
      class: "icon quiet repeats",
    });
    patch(
      header,
      cardHeader(
        title,
        game ? `Checkpoint #${game.policy.split("@")[1]}, playing greedily` : "Plays from a checkpoint",
        toggle,
      ),
    );
    board.show(driver, setup ? undefined : ["No checkpoint yet", "It plays once it has saved weights"]);
    patch(scores, scoreboard(game));
  }

  return {
    element: h("section", { class: "card stack", "aria-label": "Game" }, header, board.element, scores, link),
    /** @param {import("../charts/history.js").History} history */
    update({ run, checkpoints }) {
      const policy = policyOf(run);
      title = isActive(run) ? "Following the run" : "The run's policy";
      if (checkpoints.length > 0 && policy !== setup?.policy) {
        setup = { policy, width: run.config.width, height: run.config.height };
        driver.start(setup);
      }
      board.shape(run.config);
      patch(link, linkButton("Watch it think", watchRunAddress(run), { icon: "eye" }));
      show();
    },
  };
}
