// The time during which the server does not answer: a banner, and a way for pages to hear of it.
import { find } from "./dom.js";
import { sleep } from "./timing.js";

const beginnings = new EventTarget();
/** @type {Promise<void> | undefined} */
let outage;

export function isOffline() {
  return outage !== undefined;
}

/**
 * @param {AbortSignal} signal
 * @param {() => void} listener
 */
export function onOutage(signal, listener) {
  beginnings.addEventListener("outage", listener, { signal });
}

/**
 * Begins an outage, unless there is one, and resolves when it is over.
 * @param {() => Promise<boolean>} answers asks whether the server is back
 */
export function rideOut(answers) {
  if (!outage) {
    outage = waitFor(answers).finally(() => (outage = undefined));
    beginnings.dispatchEvent(new Event("outage"));
  }
  return outage;
}

/** @param {() => Promise<boolean>} answers */
async function waitFor(answers) {
  const banner = find("#offline");
  banner.hidden = false;
  for (let delay = 500; !banner.hidden; delay = Math.min(delay * 1.5, 4000)) {
    await sleep(delay);
    banner.hidden = await answers();
  }
}
