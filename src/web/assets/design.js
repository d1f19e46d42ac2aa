// The Design screen: the cards, and the preview that follows each edit.

import { ask, asProblem } from "./api.js";
import { design, edit, set, settled } from "./current-design.js";
import { byId, capitalised, onFiles, showSvg } from "./dom.js";
import { fetchFile, listDownloads, loadDesign } from "./downloads.js";
import { patience, showGivenValues, showProblems, showSettings } from "./form.js";
import { Latest } from "./latest.js";

/** @import { Design, Problem } from "./replies.js" */

const state = {
  /** The template to show. With none, the finished board is. */
  tab: "",
  shown: /** @type {Design | null} */ (null),
  latest: new Latest(),
  /** One preview is drawn at a time, and then the newest design's, so that typing builds no queue. */
  drawing: /** @type {Promise<void>} */ (Promise.resolve()),
};

const view = byId("view-design", HTMLElement);

export function showDesign() {
  const isLatest = state.latest.begin();
  showGivenValues();
  view.ariaBusy = "true";
  return (state.drawing = state.drawing.then(() => (isLatest() ? draw(isLatest) : undefined)));
}

/** @param {() => boolean} isLatest */
async function draw(isLatest) {
  const query = design({ ...(state.tab && { sheet: state.tab }), ...(byId("show-back", HTMLInputElement).checked && { view: "back" }) });
  const { reply, error } = await ask("preview", query).then(
    (reply) => ({ reply, error: reply.error }),
    (error) => ({ reply: null, error: asProblem(error) }),
  );
  // Half a value leaves the picture as it was.
  if (reply && !(error && state.shown && patience() > 0)) showPreview(reply);
  state.shown = reply ?? state.shown;
  if (!isLatest()) return;
  if (reply) {
    showSettings(reply);
    listDownloads(reply);
  }
  const errors = [error ?? reply?.machineError ?? []].flat();
  const warnings = reply?.warnings ?? [];
  if (errors.length + warnings.length === 0) showVerdict([], []);
  byId("download-main", HTMLElement).textContent = reply?.main.label ?? "Download";
  byId("metric", HTMLElement).hidden = !reply?.metric;
  view.ariaBusy = null;
  setTimeout(() => isLatest() && review(query, errors, warnings, isLatest), patience());
}

/**
 * Ways to save paper, and each name of a batch, take longer than a preview. They wait until the typing stops.
 * @param {URLSearchParams} query
 * @param {Problem[]} errors
 * @param {Problem[]} warnings
 * @param {() => boolean} isLatest
 */
async function review(query, errors, warnings, isLatest) {
  if (errors.length + warnings.length > 0) showVerdict(errors, warnings);
  const more = errors.length === 0 && (await ask("review", query).catch(() => null));
  if (!more || !isLatest()) return;
  byId("tips", HTMLElement).textContent = more.tips.map((tip) => `${capitalised(tip)}.`).join(" ");
  if (more.error || more.warnings.length > 0) showVerdict([more.error ?? []].flat(), [...warnings, ...more.warnings]);
}

/**
 * @param {Problem[]} errors
 * @param {Problem[]} warnings
 */
function showVerdict(errors, warnings) {
  showProblems(errors, warnings);
  const stopsOnlyAMachine = errors[0] === state.shown?.machineError;
  // With no setting to blame there is nothing to mend, so the buttons stay for another try.
  const isStopped = Boolean(errors[0]?.setting);
  byId("stale", HTMLElement).hidden = !state.shown || errors.length === 0 || stopsOnlyAMachine;
  byId("download-kit", HTMLButtonElement).disabled = isStopped;
  byId("download-main", HTMLButtonElement).disabled = isStopped && (!stopsOnlyAMachine || Boolean(state.shown?.main.isForAMachine));
  byId("save", HTMLButtonElement).disabled = isStopped && !stopsOnlyAMachine;
}

/** @param {Design} design */
function showPreview({ preview, template, kind, madeFor }) {
  showSvg(byId("sheet", HTMLImageElement), preview.picture || preview.finished);
  byId("faces", HTMLElement).hidden = !preview.has_back;
  byId("made-for", HTMLElement).textContent = `${madeFor}${preview.panels > 1 ? ` The board is made as ${preview.panels} panels.` : ""}`;
  byId("sheet", HTMLElement).classList.toggle("hairlines", template === "drill");
  byId("preview", HTMLElement).classList.toggle("unprinted", !template && kind !== "paper");
  showSvg(byId("breaks", HTMLImageElement), preview.page_breaks);
  const section = byId("section", HTMLImageElement);
  section.hidden = !preview.cross_section;
  if (preview.cross_section) showSvg(section, preview.cross_section);
  byId("summary", HTMLElement).textContent = `${preview.summary}.`;
  byId("tips", HTMLElement).textContent = "";
  byId("page-count", HTMLElement).textContent = `${preview.pages} ${preview.pages === 1 ? "page" : "pages"}, ${preview.paper}${preview.has_back ? ", for both faces" : ""}`;
  for (const button of byId("sheet-tabs", HTMLElement).querySelectorAll("button")) {
    button.ariaPressed = String(button.value === (template ?? ""));
    button.hidden = kind === "paper" && button.value !== "";
  }
}

/**
 * The preview says which sheets to ask for, and may still be on its way.
 * @param {(design: Design) => Record<string, string>} sheets
 */
async function downloadOnceShown(sheets) {
  byId("making", HTMLElement).hidden = false;
  await settled();
  await state.drawing;
  if (state.shown) await fetchFile("download", sheets(state.shown), "design-problems");
  byId("making", HTMLElement).hidden = true;
}

/** @param {File} file A board file, or a zip that holds one. */
export async function openDesign(file) {
  const remarks = await loadDesign(file);
  await state.drawing;
  byId("file-problems", HTMLElement).replaceChildren(...remarks);
  remarks[0]?.scrollIntoView({ block: "nearest" });
}

byId("pictures", HTMLElement).onchange = ({ target }) => {
  if (target instanceof HTMLInputElement) edit({ [target.name]: target.value });
};
for (const button of byId("sheet-tabs", HTMLElement).querySelectorAll("button")) {
  button.onclick = () => {
    state.tab = button.value;
    showDesign();
  };
}
byId("show-back", HTMLElement).onchange = showDesign;
byId("show-breaks", HTMLElement).onchange = () => {
  byId("breaks", HTMLElement).hidden = !byId("show-breaks", HTMLInputElement).checked;
};
byId("metric", HTMLElement).onclick = () => {
  byId("set-paper", HTMLElement).focus({ preventScroll: true });
  set(state.shown?.metric ?? []);
};
byId("download-main", HTMLElement).onclick = () => downloadOnceShown(({ main: { sheet, format } }) => ({ sheet, ...(format && { format }) }));
byId("download-kit", HTMLElement).onclick = () => downloadOnceShown(() => ({}));
byId("save", HTMLElement).onclick = () => fetchFile("save", {}, "file-problems");
onFiles(byId("load", HTMLInputElement), ([file]) => openDesign(file));
