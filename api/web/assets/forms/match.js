// The form that plays a batch of greedy games, for an evaluation or a leaderboard, and the place for its result.
import { isAbort } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { Field, textField } from "../lib/field.js";
import { button } from "../lib/widgets.js";
import { keepInAddress } from "./form.js";
import { Reading } from "./values.js";

/** @typedef {{games?: number, seed?: number, width?: number, height?: number}} Terms Which games are played. */

/**
 * @template {Terms} Result
 * @param {import("../lib/router.js").Visit} visit
 * @param {object} match
 * @param {string} match.label of the submit button
 * @param {boolean} match.atOnce plays without waiting for the button
 * @param {(terms: Terms, signal: AbortSignal) => Promise<Result>} match.play
 * @param {(result: Result) => HTMLElement} match.show
 * @param {...import("../lib/dom.js").Child} content to put before the fields
 */
export function matchForm(visit, { label, atOnce, play, show }, ...content) {
  const seed = textField("Seed", { name: "seed", placeholder: "drawn at random" });
  const fields = [
    textField("Games", { name: "games", value: 100 }),
    textField("Width", { name: "width", placeholder: "default" }),
    textField("Height", { name: "height", placeholder: "default" }),
    seed,
  ];
  keepInAddress(visit, ...fields);
  const refusal = h("p", { class: "callout bad", role: "alert" });
  const result = h("div");
  let playing = new AbortController();

  function cancel() {
    playing.abort();
    result.replaceChildren();
    refusal.textContent = "";
  }

  async function start() {
    cancel();
    playing = new AbortController();
    const wait = h("p", { class: "loading", role: "status" }, "Playing the games…");
    result.append(h("section", { class: "card empty" }, wait, button("Cancel", cancel)));
    try {
      const reading = new Reading();
      const terms = fields.map(({ control }) => [control.name, reading.one(control, { type: "integer" })]);
      reading.finish();
      const reply = await play(Object.fromEntries(terms), AbortSignal.any([visit.signal, playing.signal]));
      // With the seed that was drawn, the address stands for these very games.
      seed.control.value = String(reply.seed);
      visit.remember({ seed: reply.seed });
      result.replaceChildren(show(reply));
    } catch (error) {
      if (isAbort(error)) return;
      result.replaceChildren();
      refusal.textContent = Field.refuseAmong(fields, error);
    }
  }

  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    start().then(() => result.scrollIntoView({ block: "nearest" }));
  };
  if (atOnce) start();
  return [
    h(
      "form",
      { class: "card stack", onsubmit },
      ...content,
      h("div", { class: "terms" }, ...fields.map((field) => field.element), h("button", { class: "primary" }, label)),
      refusal,
    ),
    result,
  ];
}
