// A design's files: the main PDF, the whole kit, each sheet by itself, and the design as a file.

import * as address from "./address.js";
import { asProblem, download, upload } from "./api.js";
import { byId, capitalised, make, spokenList } from "./dom.js";
import { problemBox } from "./problems.js";

/** @import { Design, Problem } from "./api.js" */

/** @type {Record<string, string>} */
const SHEET_NAMES = {
  drill: "drill template",
  paint: "colour map",
  play: "paper board",
  guide: "build guide",
  cut: "cutting files (SVG, DXF and G-code)",
  engrave: "engraving program",
  solid: "3D model",
};

/** @param {string} sheet */
export function sheetName(sheet) {
  return SHEET_NAMES[sheet] ?? sheet;
}

/** @param {Design} design */
export function listDownloads({ sheets, kit }) {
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
  byId("kit-holds", HTMLElement).textContent = `The whole kit holds the ${spokenList(kit.sheet.split(",").map(sheetName))}.`;
}

/**
 * @param {string} route
 * @param {Record<string, string>} extra
 * @param {string} problemsId Where a refusal goes.
 */
export async function fetchFile(route, extra, problemsId) {
  const problems = byId(problemsId, HTMLElement);
  problems.replaceChildren();
  try {
    await download(route, address.design(extra));
  } catch (error) {
    problems.replaceChildren(problemBox(asProblem(error), "error", address.change));
    problems.scrollIntoView({ block: "nearest" });
  }
}

/**
 * @param {File} file A board file.
 * @returns {Promise<HTMLElement[]>} What there is to say about it.
 */
export async function loadDesign(file) {
  try {
    /** @type {{ settings: [string, string][], warnings: Problem[] }} */
    const { settings, warnings } = await upload("load", new URLSearchParams(), file);
    address.openFile(file.name.replace(/\.[^.]*$/, ""), settings);
    return warnings.map((warning) => problemBox(warning, "warning"));
  } catch (error) {
    return [problemBox(asProblem(error), "error")];
  }
}
