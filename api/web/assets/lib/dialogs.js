// Questions and notices that interrupt the page.
import { find, h } from "./dom.js";
import { icon } from "./icons.js";

/**
 * Shows a modal form, and resolves to whether it was accepted.
 * @param {object} question
 * @param {string} question.title
 * @param {import("./dom.js").Child[]} question.body
 * @param {string} question.accept the label of the button
 * @param {boolean} [question.destructive]
 * @param {boolean} [question.required] offers no way to decline
 * @param {() => Promise<boolean>} [question.attempt] keeps the form open until it succeeds
 * @returns {Promise<boolean>}
 */
export function ask({ title, body, accept, destructive, required, attempt = async () => true }) {
  const submit = h("button", { class: destructive ? "destructive" : "primary" }, accept);
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    if (submit.disabled) return;
    submit.disabled = true;
    try {
      if (await attempt()) dialog.close("accepted");
    } catch (error) {
      report(error);
      dialog.close();
    }
    submit.disabled = false;
  };
  const cancel = !required && h("button", { type: "button", onclick: () => dialog.close() }, "Cancel");
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { class: "card", "aria-label": title, closedby: required && "none" },
    h("form", { class: "stack", onsubmit }, h("h2", {}, title), ...body, h("div", { class: "row" }, cancel, submit)),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "accepted");
    });
  });
}

/**
 * @param {string} name
 * @param {string} consequence
 */
export function confirmDeletion(name, consequence) {
  return ask({
    title: `Delete ${name}?`,
    body: [h("p", { class: "muted" }, consequence)],
    accept: "Delete",
    destructive: true,
  });
}

/** @param {unknown} error */
export function isAbort(error) {
  return error instanceof DOMException && error.name === "AbortError";
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * Tells the user that something they asked for failed.
 * @param {unknown} error
 */
export function report(error) {
  if (!isAbort(error)) notify(messageOf(error), "bad");
}

/**
 * @param {import("./dom.js").Child} message
 * @param {"good" | "bad"} tone
 */
export function notify(message, tone) {
  const dismiss = () => notice.remove();
  /** @type {HTMLElement} */
  const notice = h(
    "div",
    { class: `callout ${tone} row spread` },
    message,
    h("button", { class: "icon quiet", "aria-label": "Dismiss", onclick: dismiss }, icon("close")),
  );
  find("#notices").replaceChildren(notice);
  setTimeout(dismiss, 15_000);
}
