// A form that sends itself to the API and shows a refusal beside the field that it names.
import { messageOf } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { Field } from "../lib/field.js";
import { linkButton } from "../lib/widgets.js";

/**
 * @param {object} form
 * @param {string} form.label of the submit button
 * @param {string} form.back where Cancel leads
 * @param {() => Field[]} form.fields
 * @param {() => Promise<string>} form.send resolves to the address of what it made
 * @param {...import("../lib/dom.js").Child} content
 */
export function apiForm({ label, back, fields, send }, ...content) {
  const refusal = h("p", { class: "callout bad", role: "alert" });
  const submit = h("button", { class: "primary" }, label);
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    if (submit.ariaBusy) return;
    submit.ariaBusy = "true";
    refusal.textContent = "";
    for (const field of fields()) field.clear();
    try {
      location.hash = await send();
    } catch (error) {
      if (!Field.refuseAmong(fields(), error)) refusal.textContent = messageOf(error);
      submit.ariaBusy = null;
    }
  };
  return h(
    "form",
    { class: "stack", onsubmit },
    ...content,
    h("div", { class: "row submit" }, submit, linkButton("Cancel", back, { class: "quiet" }), refusal),
  );
}

export function nameField() {
  return new Field(
    "name",
    h("input", { name: "name", placeholder: "optional", autocomplete: "off" }),
    "A label for people.",
  );
}
