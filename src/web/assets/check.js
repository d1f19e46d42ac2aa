// Checking a drawing or a photo that the user drops in.

import { ask, asProblem } from "./api.js";
import { byId, capitalised, make, problemBox, showSvg } from "./dom.js";

/**
 * @typedef {object} Report
 * @property {boolean} ok
 * @property {string[]} notes
 * @property {{ message: string }[]} problems
 * @property {{ message: string }[]} warnings
 * @property {{ played: number, finished: number }} games
 */

const MOST_LISTED = 25;

const view = byId("view-check", HTMLElement);
const drop = byId("drop", HTMLElement);
const chooser = byId("drawing", HTMLInputElement);
const piece = byId("check-piece", HTMLInputElement);
const output = byId("report", HTMLElement);

/** @type {File | undefined} */
let current;
let newestRequest = 0;

/** @param {File | undefined} file */
async function check(file) {
  if (!file) return;
  current = file;
  const request = ++newestRequest;
  byId("drop-name", HTMLElement).textContent = file.name;
  output.replaceChildren(make("p", {}, "Measuring…"));
  let shown;
  let picture = "";
  try {
    /** @type {{ report: Report, picture: string, coverage: string }} */
    const answer = await ask("check", new URLSearchParams({ name: file.name, piece: piece.value }), file);
    [shown, picture] = [describe(answer.report, answer.coverage), answer.picture];
  } catch (error) {
    shown = [problemBox(asProblem(error), "error")];
  }
  if (request !== newestRequest) return;
  output.replaceChildren(...shown);
  byId("no-picture", HTMLElement).hidden = Boolean(picture);
  byId("faults", HTMLElement).hidden = !picture;
  if (picture) showSvg(byId("faults", HTMLImageElement), picture);
}

/**
 * @param {Report} report
 * @param {string} coverage What was checked, and what was not.
 */
function describe({ ok, notes, problems, warnings, games }, coverage) {
  const count = problems.length;
  const headline = ok ? "Passed" : `Failed: ${count} ${count === 1 ? "fault" : "faults"}`;
  const verdict = make("div", { className: `problem ${ok ? "passed" : "error"}` }, make("strong", {}, headline));
  if (!ok) verdict.append(make("ol", {}, ...problems.slice(0, MOST_LISTED).map(({ message }) => make("li", {}, `${capitalised(message)}.`))));
  if (coverage) verdict.append(make("p", {}, `Checked: ${coverage}`));
  const played = games.played > 0 ? [`Test games: ${games.finished} of ${games.played} finished.`] : [];
  return [verdict, ...warnings.map((warning) => problemBox(warning, "warning")), ...[...notes, ...played].map((note) => make("p", {}, note))];
}

chooser.onchange = () => {
  check(chooser.files?.[0]);
  // So that choosing the same file again, once it is mended, checks it again.
  chooser.value = "";
};
piece.onchange = () => check(current);

// A file dropped anywhere is checked; left to the browser, it would replace the page.
addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  drop.classList.add("over");
});
addEventListener("dragleave", () => drop.classList.remove("over"));
addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  drop.classList.remove("over");
  if (view.hidden) location.hash = "check";
  check(file);
});
