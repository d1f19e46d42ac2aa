// Small helpers for the page. Text always goes in as text, never as markup.

/** @import { Change, Problem } from "./api.js" */

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function byId(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no ${id}`);
  return element;
}

/**
 * @template {"a" | "button" | "div" | "input" | "label" | "li" | "ol" | "p" | "fieldset" | "legend" | "select" | "span" | "strong" | "textarea"} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * As an image, an SVG can run no script and load nothing.
 * @param {HTMLImageElement} image
 * @param {string} svg
 */
export function showSvg(image, svg) {
  const earlier = image.src;
  image.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  if (earlier) URL.revokeObjectURL(earlier);
}

/**
 * @param {string} name
 * @param {Blob} contents
 */
export function saveFile(name, contents) {
  const href = URL.createObjectURL(contents);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} word */
export function capitalised(word) {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

/**
 * A refusal or a warning, with a button that makes the change that would work.
 * @param {Problem} problem
 * @param {"error" | "warning"} kind
 * @param {(fix: Change[]) => void} [apply]
 */
export function problemBox(problem, kind, apply) {
  const where = problem.line ? `Line ${problem.line}: ` : "";
  const box = make("div", { className: `problem ${kind}` }, make("p", {}, `${where}${problem.message}.`));
  const { fix = [], hint } = problem;
  if (apply && fix.length > 0) {
    const words = fix.map(({ setting, value }) => `${setting} ${value}`).join(", ");
    box.append(make("button", { type: "button", className: "small", onclick: () => apply(fix) }, `Use ${words}`));
  }
  if (hint) box.append(make("p", {}, `${hint}.`));
  return box;
}
