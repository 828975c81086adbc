// A labelled control with a place beside it for the server's refusal.
import { h } from "./dom.js";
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
   * Shows a problem beside the field that it names, if that is one of these.
   * @param {Field[]} fields
   * @param {unknown} error
   */
  static refuseAmong(fields, error) {
    if (!(error instanceof Error && "field" in error && typeof error.field === "string")) return false;
    // `hidden[1]` is the field `hidden`, and a sweep's `base.gamma` is `gamma`.
    const name = error.field.replace(/^base\.|\[.*/g, "");
    const field = fields.find(({ control }) => control.name === name);
    field?.refuse(error.message);
    return field !== undefined;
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
