// A small form in a dialog, which stays open until the server accepts it.
import { ask } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { Field } from "../lib/field.js";

/**
 * Resolves to whether it was sent.
 * @param {object} form
 * @param {string} form.title
 * @param {string} [form.note]
 * @param {Field[]} form.fields
 * @param {string} form.accept the label of the button
 * @param {() => Promise<unknown>} form.send
 */
export function askAndSend({ title, note, fields, accept, send }) {
  const refusal = h("p", { class: "callout bad", role: "alert" });
  return ask({
    title,
    body: [note && h("p", { class: "muted" }, note), ...fields.map((field) => field.element), refusal],
    accept,
    async attempt() {
      try {
        await send();
        return true;
      } catch (error) {
        refusal.textContent = Field.refuseAmong(fields, error);
        return false;
      }
    },
  });
}
