// Choosing a board, and previewing it as it is adjusted.

import * as address from "./address.js";
import { ask, nearestThatWorks, preview } from "./api.js";
import { chooseGame, chooseStock } from "./cards.js";
import { byId, capitalised, make, onFiles, showSvg } from "./dom.js";
import { fetchFile, listDownloads, loadDesign, sheetName } from "./downloads.js";
import { finishTyping, patience, showGivenValues, showProblems, showSettings } from "./form.js";

/** @import { Design, Preview, Problem } from "./api.js" */

/** The first tab shows the finished board, and leaves the choice of sheet to the board. */
const TABS = ["", "drill", "paint"];

let tab = "";
/**
 * What the preview shows.
 * @type {{ query: URLSearchParams, design: Design } | null}
 */
let shown = null;
let isOutdated = false;
/** @type {Promise<void> | null} */
let catchingUp = null;
let judgement = 0;
let tipsTimer = 0;

/** One preview is drawn at a time, and then the newest design, so that typing builds no queue. */
export function showDesign() {
  showGivenValues();
  clearTimeout(judgement);
  clearTimeout(tipsTimer);
  isOutdated = true;
  const { classList } = byId("view-design", HTMLElement);
  classList.add("drawing");
  catchingUp ??= catchUp().finally(() => {
    catchingUp = null;
    classList.remove("drawing");
  });
  return catchingUp;
}

async function catchUp() {
  while (isOutdated) {
    isOutdated = false;
    const askedTab = tab;
    const query = address.design(askedTab ? { sheet: askedTab } : {});
    if (byId("show-back", HTMLInputElement).checked) query.set("view", "back");
    const { design, error } = await preview(query);
    if (askedTab && design && isPaper(design)) {
      // A paper board has one tab, but a newer design may not be paper.
      if (!isOutdated) tab = "";
      isOutdated = true;
      continue;
    }
    if (design && !error) shown = { query, design };
    else if (error && !isOutdated && !differsOnlyIn(error.setting, query)) shown = (await nearestThatWorks(query, error)) ?? shown;
    if (shown?.design.preview) showPreview(shown.design.preview, shown.design);
    if (!isOutdated) showOutcome(design ?? shown?.design, error);
  }
}

/** @param {Design} design */
function isPaper({ settings }) {
  return new Map(settings).get("material") === "paper";
}

/**
 * Whether the preview shows this very design, but for one setting.
 * @param {string | null | undefined} setting
 * @param {URLSearchParams} query
 */
function differsOnlyIn(setting, query) {
  const rest = (/** @type {URLSearchParams} */ all) => String([...all].filter(([name]) => name !== setting).sort());
  return shown !== null && rest(shown.query) === rest(query);
}

/**
 * @param {Design | undefined} design
 * @param {Problem | null} error
 */
function showOutcome(design, error) {
  if (design) {
    showSettings(design);
    listDownloads(design);
  }
  const errors = [error ?? design?.machineError ?? []].flat();
  const warnings = error ? [] : (design?.warnings ?? []);
  const judge = () => {
    showProblems(errors, warnings);
    byId("stale", HTMLElement).hidden = !error || !shown;
    // With no setting to blame there is nothing to mend, so the buttons stay for another try.
    for (const id of ["download-pdf", "save"]) byId(id, HTMLButtonElement).disabled = Boolean(error?.setting);
    byId("download-kit", HTMLButtonElement).disabled = Boolean(errors[0]?.setting);
  };
  if (errors.length + warnings.length > 0 && patience() > 0) judgement = setTimeout(judge, patience());
  else judge();
  if (error) byId("tips", HTMLElement).textContent = "";
  else tipsTimer = setTimeout(showTips, patience());
}

/** Ways to save paper take longer to find than a preview does, so they wait until the typing stops. */
async function showTips() {
  const asked = shown;
  /** @type {string[]} */
  const tips = asked ? await ask("tips", asked.query).catch(() => []) : [];
  if (asked === shown) byId("tips", HTMLElement).textContent = tips.map((tip) => `${capitalised(tip)}.`).join(" ");
}

/** @type {Preview | null} */
let drawn = null;

/**
 * @param {Preview} preview
 * @param {Design} design
 */
function showPreview(preview, design) {
  if (preview === drawn) return;
  drawn = preview;
  const sheet = shown?.query.get("sheet") ?? "";
  showSvg(byId("sheet", HTMLImageElement), preview.picture || preview.finished);
  byId("faces", HTMLElement).hidden = !preview.has_back;
  byId("made-for", HTMLElement).textContent = `${design.madeFor}${preview.panels > 1 ? ` The board is made as ${preview.panels} panels.` : ""}`;
  byId("sheet", HTMLElement).classList.toggle("hairlines", sheet === "drill");
  byId("preview", HTMLElement).classList.toggle("unprinted", !sheet && !isPaper(design));
  showSvg(byId("breaks", HTMLImageElement), preview.page_breaks);
  const section = byId("section", HTMLImageElement);
  section.hidden = !preview.cross_section;
  if (preview.cross_section) showSvg(section, preview.cross_section);
  byId("summary", HTMLElement).textContent = `${preview.summary}.`;
  byId("tips", HTMLElement).textContent = "";
  byId("page-count", HTMLElement).textContent = `${preview.pages} ${preview.pages === 1 ? "page" : "pages"}, ${preview.paper}${preview.has_back ? ", for both faces" : ""}`;
  byId("download-pdf", HTMLElement).textContent = `${capitalised(sheetName(preview.sheet))} (PDF)`;
  for (const button of byId("sheet-tabs", HTMLElement).querySelectorAll("button")) {
    button.ariaPressed = String(button.value === sheet);
    button.hidden = isPaper(design) && button.value !== sheet;
  }
}

/**
 * The preview says which sheets to ask for, and may still be on its way.
 * @param {(design: Design) => Record<string, string>} sheets
 */
async function downloadOnceShown(sheets) {
  byId("making", HTMLElement).hidden = false;
  finishTyping();
  await showDesign();
  if (shown) await fetchFile("download", sheets(shown.design), "design-problems");
  byId("making", HTMLElement).hidden = true;
}

/** The ending of the built-in board that the design starts from, or that a loaded one is most like. */
function kindInHand() {
  const query = address.design();
  return (query.has("name") ? (shown?.design.like ?? "") : (query.get("board") ?? "star-jiffy")).replace(/^[a-z]+/, "");
}

byId("show-back", HTMLElement).onchange = showDesign;
byId("pictures", HTMLElement).onchange = ({ target }) => {
  if (!(target instanceof HTMLInputElement)) return;
  const machineFields = [...document.querySelectorAll('[data-section="machine"] [name]')];
  if (target.name === "game") chooseGame(target.value);
  else chooseStock(kindInHand(), target.value, machineFields.map((field) => String(field.getAttribute("name"))));
};

for (const value of TABS) {
  const onclick = () => {
    tab = value;
    showDesign();
  };
  byId("sheet-tabs", HTMLElement).append(make("button", { type: "button", value, onclick }, value ? capitalised(sheetName(value)) : "Finished board"));
}

byId("download-pdf", HTMLElement).onclick = () => downloadOnceShown(({ preview }) => ({ sheet: preview?.sheet ?? "", format: "pdf" }));
byId("download-kit", HTMLElement).onclick = () => downloadOnceShown(({ kit }) => kit);
byId("save", HTMLElement).onclick = () => fetchFile("save", {}, "file-problems");
onFiles(byId("load", HTMLInputElement), ([file]) => openDesign(file));

/** @param {File} file A board file. */
export async function openDesign(file) {
  const remarks = await loadDesign(file);
  await catchingUp;
  byId("file-problems", HTMLElement).replaceChildren(...remarks);
  remarks[0]?.scrollIntoView({ block: "nearest" });
}

byId("show-breaks", HTMLElement).onchange = () => {
  byId("breaks", HTMLElement).hidden = !byId("show-breaks", HTMLInputElement).checked;
};
