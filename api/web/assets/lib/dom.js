// Builds and updates elements. Strings only ever become text nodes or attribute values.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: Event) => unknown)>} Attributes */

/**
 * Creates an element. A function under `onclick` and the like becomes a listener.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, String(value));
  }
  element.append(...toNodes(children));
  return element;
}

/**
 * Finds an element of index.html.
 * @param {string} selector
 */
export function find(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/**
 * Gives `parent` these children, keeping the nodes that already match, so that live
 * updates disturb no focus, scroll position or click in progress. A node that is kept
 * keeps its listeners: give it a `data-key` if they depend on what it stands for.
 * @param {Element} parent
 * @param {...Child} children
 */
export function patch(parent, ...children) {
  const wanted = toNodes(children);
  const keys = new Set(wanted.map(keyOf));
  for (const old of [...parent.childNodes]) {
    if (keyOf(old) && !keys.has(keyOf(old))) old.remove();
  }
  wanted.forEach((node, index) => {
    const old = parent.childNodes[index];
    if (old && keyOf(old) === keyOf(node)) update(old, node);
    else parent.insertBefore(node, old ?? null);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
}

/**
 * @param {ChildNode} old
 * @param {Node} node
 */
function update(old, node) {
  if (old instanceof HTMLInputElement && node instanceof HTMLInputElement) old.checked = node.checked;
  if (old.isEqualNode(node) || isBusyTwin(old, node)) return;
  const sameShell = old.cloneNode().isEqualNode(node.cloneNode());
  if (sameShell && old instanceof Element && !(old instanceof HTMLButtonElement)) {
    patch(old, ...node.childNodes);
    return;
  }
  const focused = old === document.activeElement;
  old.replaceWith(node);
  if (focused && node instanceof HTMLElement) node.focus();
}

/**
 * Whether `old` is the same button as `node`, but still at work on a click.
 * @param {Node} old
 * @param {Node} node
 */
function isBusyTwin(old, node) {
  if (!(old instanceof HTMLButtonElement && node instanceof HTMLButtonElement)) return false;
  return old.ariaBusy !== null && old.textContent === node.textContent && old.title === node.title;
}

/** @param {Node} node */
function keyOf(node) {
  return node instanceof HTMLElement ? node.dataset.key : undefined;
}

/** @param {Child[]} children */
function toNodes(children) {
  return children.flatMap((child) => (child ? [typeof child === "string" ? new Text(child) : child] : []));
}
