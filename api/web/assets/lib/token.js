// The bearer token, kept for as long as the tab is open.
import { ask } from "./dialogs.js";
import { h } from "./dom.js";
import { Field } from "./field.js";
import { stored } from "./storage.js";

const saved = stored("sessionStorage", "snakeq.token");

/** @type {Promise<unknown> | undefined} */
let asking;

export function currentToken() {
  return saved.get();
}

/**
 * Resolves once there is another token to try. Requests refused together share one question.
 * @param {string | null} refused the token that the server turned down
 */
export async function replaceToken(refused) {
  if (currentToken() !== refused) return;
  asking ??= askForToken(refused !== null).finally(() => (asking = undefined));
  await asking;
}

/** @param {boolean} again */
function askForToken(again) {
  const input = h("input", { type: "password", name: "token", required: true, autocomplete: "current-password" });
  const field = new Field("Token", input, "Kept in this tab until you close it.");
  if (again) field.refuse("The server did not accept that token.");
  return ask({
    title: "This server needs a token",
    body: [h("p", { class: "muted" }, "Enter the token that snakeq was started with."), field.element],
    accept: "Connect",
    required: true,
    async attempt() {
      const token = input.value.trim().replace(/^Bearer\s+/i, "");
      if (!/^\P{Cc}+$/u.test(token)) {
        field.refuse("A token is one line of text.");
        return false;
      }
      saved.set(token);
      return true;
    },
  });
}
