// Choosing, adjusting and downloading a board.

import * as address from "./address.js";
import { ask, asProblem, download } from "./api.js";
import { byId, capitalised, make, problemBox, showSvg } from "./dom.js";
import { buildFields } from "./fields.js";

/** @import { Change, Design, Preview, Problem, Sheet } from "./api.js" */

/** Milliseconds without a keystroke before half-typed text is judged. */
const TYPING_PAUSE = 250;
const SHEET_NAMES = { drill: "Drill template", paint: "Colour map", play: "Paper board" };
/** The first tab shows the finished board, and leaves the choice of sheet to the board. */
const TABS = [["", "Finished board"], ["drill", SHEET_NAMES.drill], ["paint", SHEET_NAMES.paint]];

const choose = byId("choose", HTMLFormElement);
const adjust = byId("adjust", HTMLFormElement);
await buildFields(adjust);
const controls = [...adjust.querySelectorAll("input"), ...adjust.querySelectorAll("select"), ...adjust.querySelectorAll("textarea")].filter((control) => control.name);

/** Empty for the board's main sheet. */
let previewedSheet = "";
let isPaper = true;
let newestRequest = 0;
/** @type {{ timer: number, commit: () => void } | null} */
let typing = null;

export async function showDesign() {
  const request = ++newestRequest;
  showGivenValues();
  /** @type {Design | null} */
  let design = null;
  let error;
  try {
    design = /** @type {Design} */ (await ask("preview", address.design(previewedSheet ? { sheet: previewedSheet } : {})));
    error = design.error;
  } catch (failure) {
    error = asProblem(failure);
  }
  if (request !== newestRequest) return;
  if (design) showSettings(design);
  if (design?.preview) showPreview(design.preview);
  showProblems(error, design?.warnings ?? []);
}

/** @param {{ type: string }} control */
function isTyped({ type }) {
  return type === "text" || type === "textarea";
}

function showGivenValues() {
  const given = address.design();
  for (const control of controls) {
    const value = given.get(control.name) ?? "";
    if (isTyped(control) && !(typing && control === document.activeElement) && control.value.trim() !== value) control.value = value;
  }
}

/** @param {Design} design */
function showSettings({ like, settings, sheets }) {
  const inForce = new Map(settings.map(([name, value]) => [name.replace(/^(machine|print)\./, ""), value]));
  const game = inForce.get("game");
  for (const radio of choose.querySelectorAll("input")) radio.checked = radio.name === "game" ? radio.value === game : game + radio.value === like;
  isPaper = inForce.get("material") === "paper";
  const given = address.design();
  for (const control of controls) {
    const field = /** @type {HTMLElement} */ (control.parentElement);
    field.hidden = !inForce.has(control.name) && !given.has(control.name);
    const value = inForce.get(control.name);
    if (control instanceof HTMLSelectElement) select(control, value ?? given.get(control.name));
    else if (control instanceof HTMLInputElement && control.type === "checkbox") control.checked = value === "true";
    else if (control instanceof HTMLInputElement && control.type === "radio") control.checked = value === control.value;
    else if (value !== undefined && control.type === "color") control.value = value;
    else if (value !== undefined) control.placeholder = value;
  }
  for (const fold of adjust.querySelectorAll("details")) fold.hidden = fold.id !== "files" && !fold.querySelector(".field:not([hidden])");
  listDownloads(sheets);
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

/** @param {Preview} preview */
function showPreview(preview) {
  showSvg(byId("sheet", HTMLImageElement), previewedSheet ? preview.picture : preview.finished);
  byId("sheet", HTMLElement).classList.toggle("hairlines", previewedSheet === "drill");
  byId("preview", HTMLElement).classList.toggle("unprinted", !previewedSheet && !isPaper);
  showSvg(byId("breaks", HTMLImageElement), preview.page_breaks);
  const section = byId("section", HTMLImageElement);
  section.hidden = !preview.cross_section;
  if (preview.cross_section) showSvg(section, preview.cross_section);
  byId("summary", HTMLElement).textContent = `${preview.summary}.`;
  byId("tips", HTMLElement).textContent = preview.tips.map((tip) => `${capitalised(tip)}.`).join(" ");
  byId("page-count", HTMLElement).textContent = `${preview.pages} ${preview.pages === 1 ? "page" : "pages"}, ${preview.paper}`;
  byId("download-pdf", HTMLElement).dataset.sheet = preview.sheet;
  byId("download-pdf", HTMLElement).textContent = `${SHEET_NAMES[/** @type {keyof typeof SHEET_NAMES} */ (preview.sheet)]} (PDF)`;
  for (const tab of byId("sheet-tabs", HTMLElement).querySelectorAll("button")) {
    tab.ariaPressed = String(tab.value === previewedSheet);
    tab.hidden = isPaper && tab.value !== previewedSheet;
  }
}

/**
 * Each goes under the field that caused it, and opens that field's fold.
 * @param {Problem | null} error
 * @param {Problem[]} warnings
 */
function showProblems(error, warnings) {
  for (const old of adjust.querySelectorAll(".problems")) old.remove();
  for (const id of ["design-problems", "download-problems", "file-problems"]) byId(id, HTMLElement).replaceChildren();
  for (const control of controls) {
    control.ariaInvalid = null;
    control.removeAttribute("aria-describedby");
  }
  [...(error ? [error] : []), ...warnings].forEach((problem, index) => {
    const box = problemBox(problem, problem === error ? "error" : "warning", applyFix);
    const control = controls.find(({ name, type }) => name === problem.setting && type !== "radio");
    if (!control?.parentElement) return byId("design-problems", HTMLElement).append(box);
    const holder = make("div", { className: "problems", id: `problem-${index}`, role: problem === error ? "alert" : "status" }, box);
    control.parentElement.hidden = false;
    endOfRow(control.parentElement).after(holder);
    control.setAttribute("aria-describedby", holder.id);
    if (problem === error) control.ariaInvalid = "true";
    const fold = control.closest("details");
    if (fold) Object.assign(fold, { open: true, hidden: false });
  });
  byId("stale", HTMLElement).hidden = !error || !byId("sheet", HTMLImageElement).src;
  for (const id of ["download-pdf", "download-kit", "save"]) byId(id, HTMLButtonElement).disabled = Boolean(error);
}

/**
 * A message spans the form, so it goes after any field that shares the row.
 * @param {HTMLElement} field
 */
function endOfRow(field) {
  field.closest("details")?.setAttribute("open", "");
  const siblings = [...(field.parentElement?.children ?? [])];
  return siblings.findLast((other) => other instanceof HTMLElement && !other.hidden && other.offsetTop === field.offsetTop) ?? field;
}

/** @param {Change[]} fix */
function applyFix(fix) {
  address.change(Object.fromEntries(fix.map(({ setting, value }) => [setting, value])));
}

/** @param {Sheet[]} sheets */
function listDownloads(sheets) {
  const rows = sheets.map(({ name, about, formats }) => {
    const buttons = formats.map((format) =>
      make("button", {
        type: "button",
        className: "small",
        ariaLabel: `${name} as ${format.toUpperCase()}`,
        onclick: () => fetchFile("download", { sheet: name, format }, "download-problems"),
      }, format.toUpperCase()));
    return make("li", {}, make("strong", {}, capitalised(name)), `: ${about}`, make("div", { className: "buttons" }, ...buttons));
  });
  byId("downloads", HTMLElement).replaceChildren(...rows);
}

/**
 * @param {string} route
 * @param {Record<string, string>} extra
 * @param {string} problemsId Where a refusal goes.
 */
async function fetchFile(route, extra, problemsId) {
  typing?.commit();
  const problems = byId(problemsId, HTMLElement);
  problems.replaceChildren();
  try {
    await download(route, address.design(extra));
  } catch (error) {
    problems.replaceChildren(problemBox(asProblem(error), "error", applyFix));
    problems.scrollIntoView({ block: "nearest" });
  }
}

/** @param {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} control */
function edit(control) {
  const isSwitch = control instanceof HTMLInputElement && control.type === "checkbox";
  const value = isSwitch ? String(control.checked) : control.value.trim();
  // Each group settles one thing, so the latest of it to be given leads.
  const groups = [["layout", "track"], isPaper ? ["size", "pitch", "piece", "hole", "pages"] : []];
  const rivals = groups.find((group) => value && group.includes(control.name)) ?? [];
  const cleared = Object.fromEntries(rivals.map((name) => [name, ""]));
  address.change({ ...cleared, [control.name]: value }, isTyped(control) || control.type === "color" ? control.name : "");
}

/** @param {HTMLInputElement} input */
async function load(input) {
  const file = input.files?.[0];
  if (!file) return;
  try {
    /** @type {{ settings: [string, string][], warnings: Problem[] }} */
    const { settings, warnings } = await ask("load", new URLSearchParams(), file);
    previewedSheet = "";
    address.start([["name", file.name.replace(/\.[^.]*$/, "")], ...settings]);
    await showDesign();
    byId("file-problems", HTMLElement).replaceChildren(...warnings.map((warning) => problemBox(warning, "warning")));
  } catch (error) {
    byId("file-problems", HTMLElement).replaceChildren(problemBox(asProblem(error), "error"));
  }
  input.value = "";
}

for (const control of controls) {
  control.addEventListener("input", () => {
    if (typing && !isTyped(control)) typing.commit();
    clearTimeout(typing?.timer);
    const commit = () => {
      clearTimeout(typing?.timer);
      typing = null;
      edit(control);
    };
    if (isTyped(control) || control.type === "color") typing = { timer: setTimeout(commit, TYPING_PAUSE), commit };
    else edit(control);
  });
  control.addEventListener("change", () => typing?.commit());
  control.addEventListener("blur", () => typing?.commit());
}

choose.addEventListener("change", () => {
  const picked = new FormData(choose);
  previewedSheet = "";
  const board = `${picked.get("game") ?? "star"}${picked.get("kind") ?? "-jiffy"}`;
  address.start([["board", board]], (name) => name === "title" || name.startsWith("colors."));
});
adjust.addEventListener("submit", (event) => event.preventDefault());

for (const [value, label] of TABS) {
  const onclick = () => {
    previewedSheet = value;
    showDesign();
  };
  byId("sheet-tabs", HTMLElement).append(make("button", { type: "button", value, onclick }, label));
}

const pdfButton = byId("download-pdf", HTMLButtonElement);
pdfButton.onclick = async () => {
  // The preview says which sheet is the main one, and may still be on its way.
  await showDesign();
  if (!pdfButton.disabled) fetchFile("download", { sheet: pdfButton.dataset.sheet ?? "", format: "pdf" }, "design-problems");
};
byId("download-kit", HTMLElement).onclick = () => fetchFile("download", {}, "design-problems");
byId("save", HTMLElement).onclick = () => fetchFile("save", {}, "file-problems");
byId("load", HTMLElement).onchange = () => load(byId("load", HTMLInputElement));
byId("show-breaks", HTMLElement).onchange = () => {
  byId("breaks", HTMLElement).hidden = !byId("show-breaks", HTMLInputElement).checked;
};
byId("copy-track", HTMLElement).onclick = () => {
  address.change({ layout: "", track: byId("set-track", HTMLTextAreaElement).placeholder });
};
byId("reset-colours", HTMLElement).onclick = () => {
  address.change(Object.fromEntries(controls.filter(({ name }) => name.startsWith("colors.")).map(({ name }) => [name, ""])));
};
