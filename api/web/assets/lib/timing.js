// Waiting and repeating. Everything here ends when its signal is aborted.

/**
 * Resolves after `ms`, and rejects if the signal is aborted first.
 * @param {number} ms
 * @param {AbortSignal} [signal]
 * @returns {Promise<void>}
 */
export function sleep(ms, signal) {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const abort = () => {
      clearTimeout(timer);
      reject(signal?.reason);
    };
    const timer = setTimeout(() => {
      signal?.removeEventListener("abort", abort);
      resolve();
    }, ms);
    signal?.addEventListener("abort", abort, { once: true });
  });
}

/**
 * Resolves once the tab can be seen, so that hidden tabs cost the server nothing.
 * @param {AbortSignal} signal
 */
export async function visible(signal) {
  while (document.hidden) await sleep(250, signal);
}

/**
 * Maps `items` a few at a time. A browser has six connections to a server, and a
 * click must not wait behind a hundred curves.
 * @template Item, Result
 * @param {Item[]} items
 * @param {(item: Item) => Promise<Result>} task
 */
export async function fewAtATime(items, task) {
  /** @type {Result[]} */
  const results = [];
  const queue = items.entries();
  const work = async () => {
    for (const [index, item] of queue) results[index] = await task(item);
  };
  await Promise.all([work(), work(), work()]);
  return results;
}

/** How long after a key the page waits for another before it asks the server. */
export const typingPauseMs = 150;
