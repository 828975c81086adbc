// Walks a list that the server hands out a page at a time.
import { listIn } from "./address.js";
import { h } from "./dom.js";
import { whole } from "./format.js";
import { button } from "./widgets.js";

export class Pager {
  limit = 50;
  /** @type {string[]} */
  #cursors;
  #visit;

  /** @param {import("./router.js").Visit} visit */
  constructor(visit) {
    this.#visit = visit;
    this.#cursors = listIn(visit.query, "after");
  }

  get after() {
    return this.#cursors.at(-1);
  }

  reset() {
    this.#turnTo([]);
  }

  /** @param {string[]} cursors */
  #turnTo(cursors) {
    this.#cursors = cursors;
    this.#visit.remember({ after: cursors.join(",") });
  }

  /**
   * The page's position and its buttons, unless there is only one page.
   * @param {{count: number, total?: number, next: string | null}} page
   * @param {() => Promise<void>} refresh
   */
  footer({ count, total, next }, refresh) {
    const cursors = this.#cursors;
    if (!next && cursors.length === 0) return null;
    const before = cursors.length * this.limit;
    const turn = (/** @type {string[]} */ to) => () => {
      this.#turnTo(to);
      return refresh().then(() => scrollTo(0, 0));
    };
    return h(
      "footer",
      { class: "row spread", "data-key": `${cursors.length} ${next}` },
      h(
        "span",
        { class: "muted" },
        count > 0 && `${whole(before + 1)} to ${whole(before + count)}${total ? ` of ${whole(total)}` : ""}`,
      ),
      h(
        "div",
        { class: "row" },
        button("Newer", turn(cursors.slice(0, -1)), { class: "repeats", disabled: cursors.length === 0 }),
        button("Older", turn([...cursors, next ?? ""]), { class: "repeats", disabled: !next }),
      ),
    );
  }
}
