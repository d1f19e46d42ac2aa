// A design's files: each sheet by itself, and the design as a file.

import { ask, asProblem, download, upload } from "./api.js";
import { change, design, set, settled } from "./current-design.js";
import { byId, capitalised, make } from "./dom.js";
import { keep } from "./kept-files.js";
import { problemBox } from "./problems.js";

/** @import { Design, Problem } from "./replies.js" */

/** In milliseconds. */
const DOUBLE_CLICK = 500;
/** The downloads that are being made, or have only just been. */
const fetching = new Set();

/**
 * One sheet may be for a machine that the design does not name, and have warnings of its own.
 * @param {URLSearchParams} query
 */
async function remarksOn(query) {
  const { madeFor, warnings } = await ask("warnings", query);
  return [make("p", { className: "hint" }, madeFor), ...warnings.map((warning) => problemBox(warning, "warning", set))];
}

/** @param {Design} design */
export function listDownloads({ sheets, kitHolds }) {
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
  byId("kit-holds", HTMLElement).textContent = kitHolds;
}

/**
 * @param {string} route
 * @param {Record<string, string>} extra
 * @param {string} problemsId Where a refusal goes.
 */
export async function fetchFile(route, extra, problemsId) {
  await settled();
  const [problems, query] = [byId(problemsId, HTMLElement), design(extra)];
  const asked = `${route}?${query}`;
  if (fetching.has(asked)) return;
  fetching.add(asked);
  problems.replaceChildren();
  try {
    await download(route, query).finally(() => setTimeout(() => fetching.delete(asked), DOUBLE_CLICK));
    if (problemsId === "download-problems") problems.replaceChildren(...(await remarksOn(query)));
    problems.firstElementChild?.scrollIntoView({ block: "nearest" });
  } catch (error) {
    problems.replaceChildren(problemBox(asProblem(error), "error", set));
    problems.scrollIntoView({ block: "nearest" });
  }
}

/**
 * @param {File} file A board file, or a zip that holds one.
 * @returns {Promise<HTMLElement[]>} What there is to say about it.
 */
export async function loadDesign(file) {
  /** @type {Problem[]} */
  const remarks = [];
  try {
    await change(async (from) => {
      const { edited, font, names, warnings } = await upload("load", from, file);
      remarks.push(...warnings);
      if (font) await keep("font", Uint8Array.from(atob(font.base64), (byte) => byte.charCodeAt(0)).buffer, font.name);
      return names ? { ...edited, design: `${edited.design}&list=${await keep("list", names)}` } : edited;
    });
    return remarks.map((warning) => problemBox(warning, "warning"));
  } catch (error) {
    return [problemBox(asProblem(error), "error")];
  }
}
