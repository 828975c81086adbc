// Keeps a page up to date by polling. An event stream for each run would hold one of the
// browser's six connections to the server, which all tabs share; short requests hold none.
import { report } from "./dialogs.js";
import { hasStatus } from "./problem.js";
import { sleep, visible } from "./timing.js";

const changingMs = 1000;
const settledMs = 4000;

/**
 * Makes `update` run now and then for as long as the page is shown, starting at the first
 * call of the function returned. Each call brings the page up to date at once.
 * @param {import("./router.js").Visit} visit
 * @param {() => Promise<boolean>} update resolves to whether more change is expected soon
 */
export function live({ signal, fail }, update) {
  let latest = Promise.resolve(false);
  let due = 0;

  async function poll() {
    for (;;) {
      await sleep(200, signal);
      await visible(signal);
      if (performance.now() < due) continue;
      await refresh().catch((error) => (hasStatus(error, 404) ? fail(error) : report(error)));
    }
  }

  async function refresh() {
    if (due === 0) poll().catch(fail);
    due = Infinity;
    // One at a time, so that an old reply never overwrites a newer one.
    latest = latest.then(update, update);
    let changing = false;
    try {
      changing = await latest;
    } finally {
      due = performance.now() + (changing ? changingMs : settledMs);
    }
  }

  return refresh;
}
