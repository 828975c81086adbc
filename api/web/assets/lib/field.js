// A labelled control with a place beside it for the server's refusal.
import { messageOf } from "./dialogs.js";
import { h } from "./dom.js";
import { Problem } from "./problem.js";
import { uniqueId } from "./widgets.js";

export class Field {
  /**
   * @param {string} label
   * @param {HTMLInputElement | HTMLSelectElement} control
   * @param {string} [help]
   */
  constructor(label, control, help) {
    const id = (control.id = uniqueId());
    this.control = control;
    this.refusal = h("p", { class: "refusal", id: `${id}-refusal`, role: "alert" });
    this.element = h(
      "div",
      { class: "field" },
      h("label", { for: id }, label),
      control,
      this.refusal,
      help && h("small", { id: `${id}-help` }, help),
    );
    control.setAttribute("aria-describedby", `${id}-refusal ${id}-help`);
    control.addEventListener("input", () => this.clear());
  }

  /**
   * Shows each part of a problem beside the field that it names, and returns what none of these fields can show.
   * @param {Field[]} fields
   * @param {unknown} error
   */
  static refuseAmong(fields, error) {
    for (const field of fields) field.clear();
    if (!(error instanceof Problem) || error.errors.length === 0) return messageOf(error);
    // `hidden[1]` is the field `hidden`, and a sweep's `base.gamma` is `gamma`.
    const names = (/** @type {Field} */ { control }, /** @type {string} */ name) =>
      control.name === name.replace(/^base\.|\[.*/g, "");
    // Backwards, so that the first wrong field is left with the focus.
    for (const field of fields.toReversed()) {
      const own = error.errors.find((wrong) => names(field, wrong.field));
      if (own) field.refuse(own.detail);
    }
    const others = error.errors.filter((wrong) => !fields.some((field) => names(field, wrong.field)));
    return others.map(({ detail }) => detail).join("; ");
  }

  /** @param {string} reason */
  refuse(reason) {
    this.refusal.textContent = reason;
    this.control.ariaInvalid = "true";
    this.element.closest("details")?.setAttribute("open", "");
    this.element.scrollIntoView({ block: "center" });
    this.control.focus();
  }

  clear() {
    this.refusal.textContent = "";
    this.control.ariaInvalid = null;
  }
}

/**
 * A field for text. Numbers are typed into these too: type=number reports text that it cannot read as empty,
 * which would pass for the default.
 * @param {string} label
 * @param {import("./dom.js").Attributes & {name: string}} attributes
 * @param {string} [help]
 */
export function textField(label, attributes, help) {
  return new Field(label, h("input", { autocomplete: "off", spellcheck: "false", ...attributes }), help);
}
