// A form that asks the server what it would start as it is filled in, and shows each refusal beside its field.
import { isAbort, messageOf } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { Field, textField } from "../lib/field.js";
import { sleep, typingPauseMs } from "../lib/timing.js";
import { linkButton } from "../lib/widgets.js";
import { Reading } from "./values.js";

/** @import { Visit } from "../lib/router.js" */

/**
 * @template Resolved
 * @param {Visit} visit
 * @param {object} form
 * @param {string} form.label of the submit button
 * @param {string} form.back where Cancel leads
 * @param {() => Field[]} form.fields
 * @param {(reading: Reading) => object} form.read builds the request
 * @param {(body: object, signal: AbortSignal) => Promise<Resolved>} form.resolve creates nothing
 * @param {(resolved?: Resolved) => string} form.preview shows what would start, and sums it up
 * @param {(body: object) => Promise<string>} form.send resolves to the address of what it made
 * @param {...import("../lib/dom.js").Child} content
 */
export function apiForm(visit, { label, back, fields, read, resolve, preview, send }, ...content) {
  const refusal = h("p", { class: "callout bad", role: "alert" });
  const outlook = h("p", { class: "outlook muted", role: "status" });
  const submit = h("button", { class: "primary" }, label);
  let previewing = new AbortController();

  /** @param {number} delay */
  async function refreshPreview(delay) {
    previewing.abort();
    previewing = new AbortController();
    const signal = AbortSignal.any([visit.signal, previewing.signal]);
    try {
      await sleep(delay, signal);
      const reading = new Reading();
      const body = read(reading);
      reading.finish();
      outlook.textContent = preview(await resolve(body, signal));
    } catch (error) {
      if (isAbort(error)) return;
      preview();
      outlook.textContent = messageOf(error);
    }
  }

  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    if (submit.ariaBusy) return;
    submit.ariaBusy = "true";
    refusal.textContent = "";
    try {
      const reading = new Reading();
      const body = read(reading);
      if (reading.errors.length > 0) reading.finish(await resolve(body, visit.signal).catch((error) => error));
      location.hash = await send(body);
    } catch (error) {
      refusal.textContent = Field.refuseAmong(fields(), error);
      submit.ariaBusy = null;
    }
  };
  const oninput = () => {
    refusal.textContent = "";
    refreshPreview(typingPauseMs);
  };
  refreshPreview(0);
  return h(
    "form",
    { class: "stack", onsubmit, oninput },
    ...content,
    h("div", { class: "row submit" }, submit, linkButton("Cancel", back, { class: "quiet" }), refusal, outlook),
  );
}

/**
 * Fills fields from the address and records what is typed there, so that Back and a reload lose nothing.
 * @param {Visit} visit
 * @param {...Field} fields
 */
export function keepInAddress(visit, ...fields) {
  for (const { control } of fields) {
    control.value = visit.query.get(control.name) ?? control.value;
    control.addEventListener("input", () => visit.remember({ [control.name]: control.value }));
  }
}

export function nameField() {
  return textField("name", { name: "name", placeholder: "optional" }, "A label for people.");
}
