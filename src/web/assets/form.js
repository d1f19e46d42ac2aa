// The design's fields: what they show, what an edit does, and the problems beside them.

import { ask } from "./api.js";
import { change, design, edit, endRun, set } from "./current-design.js";
import { byId, make } from "./dom.js";
import { buildFields } from "./fields.js";
import { forget, keep, kept } from "./kept-files.js";
import { problemBox, smallButton } from "./problems.js";

/** @import { Changes, Design, Problem } from "./replies.js" */

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */

/** Milliseconds without a keystroke before half-typed text is judged. */
const PATIENCE = 600;

const view = byId("view-design", HTMLElement);
await buildFields(view);
const controls = [...view.querySelectorAll("input"), ...view.querySelectorAll("select"), ...view.querySelectorAll("textarea")].filter((control) => control.name && control.closest("[data-section]"));

const state = {
  lastKeystroke: -Infinity,
  /** For each field whose edits are still on their way, the latest of them. */
  unsettled: /** @type {Map<Control, Promise<unknown>>} */ (new Map()),
};

/** How many milliseconds to wait before finding fault with what is being typed. */
export function patience() {
  return Math.max(0, state.lastKeystroke + PATIENCE - performance.now());
}

/** @param {{ type: string }} control */
function isTyped({ type }) {
  return type === "text" || type === "textarea";
}

/**
 * A table that is pasted may start with an empty cell, so its tabs are kept.
 * @param {{ name: string, value: string }} control
 */
function typedIn({ name, value }) {
  return name === "names" && value.includes("\t") && value.trim() ? value : value.trim();
}

export async function showGivenValues() {
  const given = design();
  const names = await kept("list", given);
  if (String(given) !== String(design())) return;
  for (const control of controls) {
    const value = (control.name === "names" ? names : given.get(control.name)) ?? "";
    if (isTyped(control) && !state.unsettled.has(control) && typedIn(control) !== value) control.value = value;
  }
}

/** @param {Design} design */
export function showSettings({ game, kind, fields }) {
  const [inForce, given] = [new Map(fields.map((field) => [field.name, field])), design()];
  for (const radio of byId("pictures", HTMLElement).querySelectorAll("input")) radio.checked = radio.value === (radio.name === "game" ? game : kind);
  for (const control of controls) {
    const [box, field] = [/** @type {HTMLElement} */ (control.parentElement), inForce.get(control.name)];
    box.hidden = !box.classList.contains("always") && !field && !given.has(control.name);
    if (field?.choices) control.replaceChildren(...field.choices.map(([value, label]) => new Option(label, value)));
    if (control instanceof HTMLSelectElement) select(control, field?.value ?? given.get(control.name));
    else if (control instanceof HTMLInputElement && control.type === "checkbox") control.checked = field?.value === "true";
    else if (control instanceof HTMLInputElement && control.type === "radio") control.checked = field?.value === control.value;
    else if (field && control.type === "color") control.value = state.unsettled.has(control) ? control.value : field.value;
    else if (field) control.placeholder = field.shown;
  }
  for (const fold of view.querySelectorAll("details")) fold.hidden = fold.id !== "files" && !fold.querySelector(".field:not([hidden])");
}

/**
 * An address may hold a value that the list lacks, such as a paper of 13x19in.
 * @param {HTMLSelectElement} control
 * @param {string | null} value
 */
function select(control, value) {
  if (value === null) {
    control.selectedIndex = 0;
    return;
  }
  if (![...control.options].some((option) => option.value === value)) control.add(new Option(value, value));
  control.value = value;
}

/**
 * Each goes under the field that caused it, and opens that field's fold.
 * @param {Problem[]} errors
 * @param {Problem[]} warnings
 */
export function showProblems(errors, warnings) {
  for (const old of view.querySelectorAll(".problems")) old.remove();
  for (const id of ["design-problems", "download-problems", "file-problems"]) byId(id, HTMLElement).replaceChildren();
  for (const control of controls) {
    control.ariaInvalid = null;
    control.removeAttribute("aria-describedby");
  }
  [...errors, ...warnings].forEach((problem, index) => {
    const isError = index < errors.length;
    const { setting } = problem;
    const control = controls.find(({ name, type }) => name === setting && type !== "radio");
    // The button goes with its problem, so the field takes the focus that it had.
    const mend = (/** @type {Changes} */ changes) => {
      (control ?? byId("download-kit", HTMLElement)).focus({ preventScroll: true });
      set(changes);
    };
    const box = problemBox(problem, isError ? "error" : "warning", mend);
    if (isError && setting && !problem.offers?.length && design().has(setting === "names" ? "list" : setting)) {
      box.append(smallButton("Clear this setting", () => mend([[setting, ""]])));
    }
    if (isError && setting === "track" && design().has("photo") && control !== document.activeElement) {
      const resume = smallButton("Go on with it", () => byId("edit-track", HTMLElement).click());
      return byId("design-problems", HTMLElement).append(make("div", { className: "problem error" }, make("p", {}, "Your copy of the board is not finished."), resume));
    }
    if (!control?.parentElement) return byId("design-problems", HTMLElement).append(box);
    const holder = make("div", { className: "problems", id: `problem-${index}`, role: isError ? "alert" : "status" }, box);
    control.parentElement.hidden = false;
    const fold = control.closest("details");
    if (fold) Object.assign(fold, { open: true, hidden: false });
    endOfRow(control.parentElement).after(holder);
    control.setAttribute("aria-describedby", holder.id);
    if (!isError) return;
    control.ariaInvalid = "true";
    if (!control.closest("#choose")) byId("design-problems", HTMLElement).append(pointerTo(control));
  });
}

/**
 * The download buttons may be a screen away from the field that stops them.
 * @param {Control} control
 */
function pointerTo(control) {
  const show = () => {
    control.focus({ preventScroll: true });
    control.scrollIntoView({ block: "center" });
  };
  return make("div", { className: "problem error" }, make("p", {}, `“${control.labels?.[0]?.textContent ?? control.ariaLabel}” needs mending.`), smallButton("Show me", show));
}

/**
 * A message spans the form, so it goes after any field that shares the row.
 * @param {HTMLElement} field
 */
function endOfRow(field) {
  const siblings = [...(field.parentElement?.children ?? [])];
  return siblings.findLast((other) => other instanceof HTMLElement && !other.hidden && other.offsetTop === field.offsetTop) ?? field;
}

/**
 * A list is too long for the address, and private, so the browser keeps it.
 * @param {string} names
 * @param {string} [run]
 * @param {Changes} [more]
 */
export async function setNames(names, run, more = []) {
  let spare = "";
  await change(async (from) => {
    // What the last keystroke kept is in no step of Undo.
    if (design().get("list") !== from.get("list")) spare = design().get("list") ?? "";
    return ask("edit", from, { set: [["list", names && (await keep("list", names))], ...more] });
  }, run);
  if (spare) forget("list", spare);
}

/** @param {Control} control */
function editWith(control) {
  const value = control instanceof HTMLInputElement && control.type === "checkbox" ? String(control.checked) : typedIn(control);
  if (control.name === "names") return setNames(value, control.name);
  return edit({ set: [[control.name, value]] }, isTyped(control) || control.type === "color" ? control.name : "");
}

for (const control of controls) {
  control.addEventListener("input", async () => {
    if (isTyped(control)) state.lastKeystroke = performance.now();
    const editing = editWith(control);
    state.unsettled.set(control, editing);
    await editing;
    if (state.unsettled.get(control) === editing) state.unsettled.delete(control);
  });
  control.addEventListener("blur", endRun);
}

for (const form of view.querySelectorAll("form")) form.onsubmit = (event) => event.preventDefault();
byId("copy-track", HTMLElement).onclick = () => edit({ track: "use" });
byId("reset-colours", HTMLElement).onclick = () => edit("usualColours");
