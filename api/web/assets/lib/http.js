// The one way that the page reaches the server: adds the token, reads problems, and rides out outages.
import { saveFile } from "./files.js";
import { rideOut } from "./outage.js";
import { Problem } from "./problem.js";
import { currentToken, replaceToken } from "./token.js";

/**
 * @typedef {object} Call
 * @property {object} [body] sent as JSON, unless it is a file
 * @property {AbortSignal} [signal]
 * @property {boolean} [repeatable] may be sent again after an outage, as a GET always may
 */

/** Past this, a server that has not begun its reply to a repeatable call counts as gone. */
const patienceMs = 20_000;

/**
 * @template Reply
 * @param {string} method
 * @param {string} path relative, so that the page also works behind a proxy's prefix
 * @param {Call} [call]
 * @returns {Promise<Reply>}
 */
export function request(method, path, call = {}) {
  return exchange(method, path, call, async (response) => (response.status === 204 ? undefined : response.json()));
}

/**
 * Saves a reply as a file. A plain link could not carry the token.
 * @param {string} path
 * @param {string} filename
 */
export async function download(path, filename) {
  saveFile(await exchange("GET", path, { repeatable: false }, (response) => response.blob()), filename);
}

/**
 * Sends a DELETE that outlives the page, and whose failure does not matter.
 * @param {string} path
 */
export function release(path) {
  fetch(path, { method: "DELETE", headers: authorization(currentToken()), keepalive: true }).catch(() => {});
}

/**
 * @template Reply
 * @param {string} method
 * @param {string} path
 * @param {Call} call
 * @param {(response: Response) => Promise<Reply>} read
 */
async function exchange(method, path, { body, signal, repeatable = method === "GET" }, read) {
  const [type, content] =
    body instanceof Blob ? ["application/octet-stream", body] : ["application/json", body && JSON.stringify(body)];
  for (;;) {
    const token = currentToken();
    const impatience = new AbortController();
    const timer = repeatable ? setTimeout(() => impatience.abort(), patienceMs) : undefined;
    try {
      const response = await fetch(path, {
        method,
        headers: { ...authorization(token), ...(body && { "Content-Type": type }) },
        body: content,
        cache: "no-store",
        signal: AbortSignal.any(signal ? [signal, impatience.signal] : [impatience.signal]),
      }).finally(() => clearTimeout(timer));
      if (response.ok) return await read(response);
      if (response.status !== 401) throw await problemOf(response);
      await replaceToken(token);
    } catch (error) {
      signal?.throwIfAborted();
      const gone =
        !(error instanceof Problem) || [502, 504].includes(error.status) || (repeatable && error.status === 503);
      if (!gone) throw error;
      const outage = rideOut(answers);
      if (!repeatable)
        throw new Error("The server did not answer. Check the result once it is back.", { cause: error });
      await outage;
    }
  }
}

/** @param {string | null} token */
function authorization(token) {
  if (token === null) return undefined;
  // A header takes one byte for each character, and the server compares UTF-8.
  return { Authorization: `Bearer ${String.fromCharCode(...new TextEncoder().encode(token))}` };
}

/** @param {Response} response */
async function problemOf(response) {
  const ours = response.headers.get("Content-Type")?.startsWith("application/problem+json");
  const { status, statusText } = response;
  return new Problem(ours ? await response.json() : { status, detail: `The server answered ${status} ${statusText}` });
}

function answers() {
  return fetch("healthz", { cache: "no-store", signal: AbortSignal.timeout(5000) }).then(
    (response) => response.ok,
    () => false,
  );
}
