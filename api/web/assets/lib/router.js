// Shows the page that the address names, and ends the previous page's work.
import { query } from "./address.js";
import { isAbort, messageOf } from "./dialogs.js";
import { find, h } from "./dom.js";
import { hasStatus } from "./problem.js";
import { button, emptyState, linkButton } from "./widgets.js";

/**
 * @typedef {object} Visit
 * @property {string} id what the route's pattern captured
 * @property {URLSearchParams} query
 * @property {(choices: import("./address.js").Query) => void} remember changes these in the address, so that a
 *   reload, Back or a shared link keeps them
 * @property {AbortSignal} signal aborted when the user leaves
 * @property {(error: unknown) => void} fail replaces the page with the error
 */
/** @typedef {{pattern: RegExp, section: string, title: string, page: (visit: Visit) => Promise<HTMLElement>}} Route */

/** @param {Route[]} routes */
export function startRouter(routes) {
  const main = find("main");
  let current = new AbortController();

  async function show() {
    current.abort();
    const leaving = (current = new AbortController());
    const { signal } = leaving;
    // The page that is being left stays in sight until the next is ready, but must take no more clicks.
    main.inert = true;
    const { path, choices } = here();
    const route = routes.find(({ pattern }) => pattern.test(path));
    document.title = `${route?.title ?? "Not found"} · snakeq`;
    for (const link of document.querySelectorAll("nav a")) {
      link.ariaCurrent = link.getAttribute("data-section") === route?.section ? "page" : null;
    }

    const display = (/** @type {HTMLElement} */ page) => {
      clearTimeout(slow);
      if (signal.aborted) return;
      main.replaceChildren(page);
      main.inert = false;
      scrollTo(0, 0);
      main.focus({ preventScroll: true });
    };
    const fail = (/** @type {unknown} */ error) => {
      if (isAbort(error)) return;
      display(failure(hasStatus(error, 404), messageOf(error), show));
      leaving.abort();
    };
    const slow = setTimeout(() => display(h("p", { class: "loading", role: "status" }, "Loading…")), 200);
    if (!route) return display(failure(true, "The dashboard has no such page.", show));
    const id = route.pattern.exec(path)?.[1] ?? "";
    /** @type {Visit["remember"]} */
    const remember = (changes) => {
      // The address changes a moment before the event that ends this visit.
      if (signal.aborted || location.hash !== address) return;
      const wanted = `#${path || "/"}${query({ ...Object.fromEntries(here().choices), ...changes })}`;
      if (wanted !== address) history.replaceState(history.state, "", wanted);
      address = location.hash;
    };
    let address = location.hash;
    await route.page({ id, query: choices, remember, signal, fail }).then(display, fail);
  }

  addEventListener("hashchange", show);
  addEventListener("pagehide", () => current.abort());
  addEventListener("pageshow", (event) => event.persisted && show());
  show();
}

function here() {
  const [, path, search] = /^#?([^?]*)(.*)$/.exec(location.hash) ?? [];
  return { path, choices: new URLSearchParams(search) };
}

/**
 * @param {boolean} missing
 * @param {string} reason
 * @param {() => void} retry
 */
function failure(missing, reason, retry) {
  const state = missing
    ? emptyState("Not found", reason, linkButton("See all runs", "#/runs"))
    : emptyState("This page could not be shown", reason, button("Try again", retry, { icon: "again" }));
  return h("section", { class: "card", role: "alert" }, state);
}
