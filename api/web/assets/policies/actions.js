// What can be done with a policy: watch, evaluate, download, save under a name, import.
import { askAndSend } from "../forms/dialog.js";
import { Reading } from "../forms/values.js";
import { watchAddress } from "../game/bookmark.js";
import { downloadWeights, importWeights, listPolicies, savePolicy } from "../lib/api.js";
import { ask, notify } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { Field, textField } from "../lib/field.js";
import { invalid } from "../lib/problem.js";
import { button, linkButton } from "../lib/widgets.js";
import { evaluationAddress } from "./evaluation.js";

/**
 * @param {string} policy
 * @param {import("../forms/match.js").Terms} [terms] the games to evaluate it on
 */
export function playLinks(policy, terms) {
  const { width, height } = terms ?? {};
  return [
    linkButton("Watch", watchAddress({ policy, width, height }), { icon: "eye", class: "icon quiet" }),
    linkButton("Evaluate game by game", evaluationAddress(policy, terms), { icon: "list", class: "icon quiet" }),
  ];
}

/** @param {string} policy */
export function policyButtons(policy) {
  return [
    ...playLinks(policy),
    button("Download weights", () => askForFormat(policy), { icon: "download", class: "icon quiet" }),
  ];
}

/** @param {string} policy */
function askForFormat(policy) {
  const formats = h(
    "select",
    { name: "format" },
    h("option", { value: "safetensors" }, "safetensors, for PyTorch and snakeq"),
    h("option", { value: "onnx" }, "ONNX, for any ONNX runtime"),
  );
  return askAndSend({
    title: `Download ${policy}`,
    fields: [new Field("Format", formats)],
    accept: "Download",
    send: () => downloadWeights(policy, formats.value),
  });
}

/**
 * @param {string} policy
 * @param {string} [look]
 */
export function saveButton(policy, look) {
  const save = () => {
    const name = nameField();
    return askAndSend({
      title: "Save under a name",
      note: `A copy of ${policy} is kept even if its run is deleted.`,
      fields: [name],
      accept: "Save",
      async send() {
        const saved = await savePolicy(await freeName(name), policy);
        notify(h("span", {}, `Saved as ${saved.name}. `, h("a", { href: "#/policies" }, "See all policies")), "good");
      },
    });
  };
  return button("Save as policy", save, { icon: "save", class: look });
}

export function askForImport() {
  const chooser = h("input", { type: "file", name: "file", required: true });
  const name = nameField();
  const order = [
    textField("inputs", { name: "inputs", placeholder: "optional" }, "The file's order of inputs, if not snakeq's."),
    textField("actions", { name: "actions", placeholder: "optional" }, "Its order of outputs: left, straight, right."),
  ];
  chooser.addEventListener("change", () => {
    name.control.value ||= chooser.files?.[0]?.name.replace(/\.[^.]*$/, "") ?? "";
  });
  return askAndSend({
    title: "Import weights",
    fields: [new Field("File", chooser, "safetensors, PyTorch or a Stable-Baselines3 archive."), name, ...order],
    accept: "Import",
    async send() {
      const reading = new Reading();
      const [inputs, actions] = order.map(({ control }) => reading.several(control, { type: "string" })?.join(","));
      await importWeights(await freeName(name), chooser.files?.[0] ?? new Blob(), { inputs, actions });
    },
  });
}

function nameField() {
  return textField("Name", { name: "name", required: true });
}

/**
 * The name that was typed. The server replaces whatever a name holds, so this asks first.
 * @param {Field} field
 */
async function freeName({ control }) {
  const name = control.value.trim();
  const { policies } = await listPolicies();
  if (!policies.some((policy) => !policy.builtin && policy.name.toLowerCase() === name.toLowerCase())) return name;
  const body = [h("p", { class: "muted" }, "The weights that it holds now will be lost.")];
  if (await ask({ title: `Replace ${name}?`, body, accept: "Replace", destructive: true })) return name;
  throw invalid({ field: "name", detail: "That name is taken. Choose another." });
}
