// The runs that are ticked in the list, on any of its pages, and what can be done with them together.
import { colourSlots } from "../charts/colours.js";
import { listIn, query } from "../lib/address.js";
import { h } from "../lib/dom.js";
import { button } from "../lib/widgets.js";
import { deleteRuns } from "./actions.js";
import { runName } from "./describe.js";

/** @import { Run } from "#api" */

export class Selection {
  #ids;
  #visit;
  #changed;

  /**
   * @param {import("../lib/router.js").Visit} visit
   * @param {() => void} changed
   */
  constructor(visit, changed) {
    this.#ids = new Set(listIn(visit.query, "ticked"));
    this.#visit = visit;
    this.#changed = changed;
  }

  /**
   * @param {string[]} ids
   * @param {boolean} ticked
   */
  set(ids, ticked) {
    for (const id of ids) this.#ids[ticked ? "add" : "delete"](id);
    this.#visit.remember({ ticked: [...this.#ids].join(",") });
    this.#changed();
  }

  /** @param {Run} run */
  checkbox(run) {
    const onchange = () => this.set([run.id], !this.#ids.has(run.id));
    return h("input", {
      type: "checkbox",
      "aria-label": `Select ${runName(run)}`,
      checked: this.#ids.has(run.id),
      onchange,
    });
  }

  /**
   * @param {() => Run[]} shown
   * @param {() => Promise<void>} refresh
   */
  buttons(shown, refresh) {
    const count = this.#ids.size;
    const counting = (/** @type {string} */ verb) => (count ? `${verb} ${count}` : verb);
    const compare = () => (location.hash = `#/compare${query({ runs: [...this.#ids].join(",") })}`);
    const remove = async () => {
      /** @type {string[]} */
      const gone = [];
      try {
        await deleteRuns([...this.#ids], (id) => gone.push(id));
      } finally {
        this.set(gone, false);
        await refresh();
      }
    };
    return [
      button(
        "Select all",
        () =>
          this.set(
            shown().map(({ id }) => id),
            true,
          ),
        { class: "quiet" },
      ),
      count > 0 && button("Select none", () => this.set([...this.#ids], false), { class: "quiet" }),
      button(counting("Compare"), compare, { icon: "chart", disabled: count === 0 || count > colourSlots }),
      count > 0 && button(counting("Delete"), remove, { icon: "trash" }),
      count > colourSlots && h("small", {}, `At most ${colourSlots} can be compared.`),
    ];
  }
}
