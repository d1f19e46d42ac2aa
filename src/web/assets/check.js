// Checking the drawings or photos that the user drops in.

import * as address from "./address.js";
import { ask, asProblem, upload } from "./api.js";
import { byId, capitalised, make, onFiles, showSvg } from "./dom.js";
import { problemBox } from "./problems.js";

/**
 * @typedef {object} Report
 * @property {boolean} ok
 * @property {string[]} notes
 * @property {{ message: string }[]} problems
 * @property {{ message: string }[]} warnings
 * @property {{ played: number, finished: number }} games
 */

const MOST_LISTED = 25;

const drop = byId("drop", HTMLElement);
const fields = ["check-size", "check-pitch", "check-piece"].map((id) => byId(id, HTMLInputElement));
const compare = byId("check-design", HTMLInputElement);
const pictures = byId("findings", HTMLElement);

/** @type {File[]} */
let files = [];
let newestRun = 0;

/** @param {File} file */
const isProgram = (file) => file.name.toLowerCase().endsWith(".gcode");

/** @param {File[]} chosen */
async function checkAll(chosen) {
  const run = ++newestRun;
  files = chosen;
  const reports = files.map(() => make("div", {}, make("p", {}, "Measuring…")));
  byId("report", HTMLElement).replaceChildren(...files.flatMap(({ name }, index) => [make("h3", {}, name), reports[index]]));
  for (const old of pictures.querySelectorAll("img")) URL.revokeObjectURL(old.src);
  pictures.replaceChildren();
  reports[0]?.scrollIntoView({ block: "nearest" });
  const { query } = await intentions();
  if (compare.checked) query.set("design", String(address.design()));
  for (const [index, file] of chosen.entries()) {
    const { words, picture } = await check(file, query);
    if (run !== newestRun) return;
    reports[index].replaceChildren(...words);
    if (picture) pictures.append(figure(file.name, picture));
  }
}

/** The fields that make sense. Each of the others gets its reason beside it, and is left out. */
async function intentions() {
  const query = new URLSearchParams();
  const problems = [];
  for (const field of fields) {
    const own = new URLSearchParams({ [field.name]: field.value });
    // Settings are judged before the file is, so an empty one will do.
    const refusal = field.value.trim() ? await ask("check", own, new Blob()).catch(asProblem) : null;
    const isMistyped = refusal?.setting === field.name;
    field.ariaInvalid = String(isMistyped);
    const mend = (/** @type {Record<string, string>} */ changes) => {
      field.value = changes[field.name];
      checkAgain();
    };
    if (isMistyped) problems.push(problemBox(refusal, "error", mend));
    else query.set(field.name, field.value);
  }
  if (files.length > 0) problems.at(-1)?.append(make("p", {}, "Until this is mended, the report takes no account of it."));
  byId("check-problems", HTMLElement).replaceChildren(...problems);
  return { query, isSound: problems.length === 0 };
}

/** A mistyped field leaves the report as it is. */
async function checkAgain() {
  if ((await intentions()).isSound) checkAll(files);
}

/**
 * @param {File} file
 * @param {URLSearchParams} intended
 */
async function check(file, intended) {
  try {
    // A router's programs are simulated together, on the stock as the earlier ones leave it.
    const job = isProgram(file) ? files.filter((other) => other !== file && isProgram(other)) : [];
    const query = new URLSearchParams([["name", file.name], ...intended, ...job.map(({ name, size }) => ["program", `${size} ${name}`])]);
    /** @type {{ report: Report, picture: string | null, coverage: string }} */
    const { report, coverage, picture } = await upload("check", query, new File([...job, file], file.name));
    return { words: describe(report, coverage), picture };
  } catch (error) {
    return { words: [problemBox(asProblem(error), "error")], picture: null };
  }
}

/**
 * @param {string} name
 * @param {string} svg
 */
function figure(name, svg) {
  const image = make("img", { alt: "The board as measured, with its faults ringed" });
  showSvg(image, svg);
  return make("figure", {}, make("figcaption", {}, name), image);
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

for (const id of ["drawing", "camera"]) onFiles(byId(id, HTMLInputElement), checkAll);
for (const field of fields) field.onchange = checkAgain;
compare.onchange = () => checkAll(files);

// A file dropped anywhere is checked; left to the browser, it would replace the page.
addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  drop.classList.add("over");
});
addEventListener("dragleave", () => drop.classList.remove("over"));
addEventListener("drop", (event) => {
  const dropped = [...(event.dataTransfer?.files ?? [])];
  if (dropped.length === 0) return;
  event.preventDefault();
  drop.classList.remove("over");
  location.hash = "check";
  checkAll(dropped);
});
