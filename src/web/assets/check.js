// Checking the drawings or photos that the user drops in.

import { ask, asProblem, upload } from "./api.js";
import { design, set } from "./current-design.js";
import { byId, capitalised, make, onFiles, showSvg } from "./dom.js";
import { Latest } from "./latest.js";
import { problemBox, smallButton } from "./problems.js";

/** @import { Changes, Report } from "./replies.js" */

const MOST_LISTED = 5;

const fields = ["check-size", "check-pitch", "check-piece"].map((id) => byId(id, HTMLInputElement));
const compare = byId("check-design", HTMLInputElement);
const pictures = byId("findings", HTMLElement);

const state = {
  files: /** @type {File[]} */ ([]),
  latest: new Latest(),
  /** The design as it was at the last check. */
  checkedAgainst: "",
};

/** A verdict about a design that has changed since is out of date. */
export function showCheck() {
  if (compare.checked && state.checkedAgainst !== String(design())) checkAll(state.files);
}

/** @param {File} file */
const isProgram = (file) => /\.(gcode|nc|cnc|ngc|tap)$/i.test(file.name);

/** @param {File[]} chosen */
export async function checkAll(chosen) {
  const isLatest = state.latest.begin();
  Object.assign(state, { files: chosen, checkedAgainst: String(design()) });
  const reports = chosen.map(() => make("div", {}, make("p", {}, "Measuring…")));
  byId("report", HTMLElement).replaceChildren(...chosen.flatMap(({ name }, index) => [make("h3", {}, name), reports[index]]));
  for (const old of pictures.querySelectorAll("img")) URL.revokeObjectURL(old.src);
  pictures.replaceChildren();
  reports[0]?.scrollIntoView({ block: "nearest" });
  const { query, isUncompared } = await intentions();
  for (const [index, file] of chosen.entries()) {
    const { words, picture } = await check(file, query);
    if (!isLatest()) return;
    const [verdict, ...rest] = words;
    // A phone has no room for the panel, and shows the picture under its verdict.
    const beside = picture ? figure(file.name, picture) : "";
    if (isUncompared) verdict.append(make("p", {}, make("strong", {}, "It was not compared with your design, which needs mending.")));
    reports[index].replaceChildren(verdict, beside && beside.cloneNode(true), ...rest);
    pictures.append(beside);
  }
}

/** The fields that make sense. Each of the others gets its reason beside it, and is left out. */
async function intentions() {
  const query = new URLSearchParams();
  const problems = [];
  for (const field of fields) {
    const own = new URLSearchParams({ [field.name]: field.value });
    // Settings are judged before the file is, so an empty one will do.
    const refusal = field.value.trim() ? await ask("check", own, new Blob()).then(() => null, asProblem) : null;
    const isMistyped = refusal?.setting === field.name;
    field.ariaInvalid = String(isMistyped);
    const mend = (/** @type {Changes} */ [[, value]]) => {
      field.value = value;
      field.focus();
      checkAll(state.files);
    };
    if (refusal && isMistyped) problems.push(problemBox(refusal, "error", mend));
    else query.set(field.name, field.value);
  }
  const error = compare.checked && (await ask("preview", design()).then(({ error }) => error, asProblem));
  if (error) problems.push(problemBox({ ...error, message: `the board under Design needs mending: ${error.message}` }, "error"));
  else if (compare.checked) query.set("design", String(design()));
  if (state.files.length > 0) problems.at(-1)?.append(make("p", {}, "Until this is mended, the report takes no account of it."));
  byId("check-problems", HTMLElement).replaceChildren(...problems);
  return { query, isUncompared: Boolean(error) };
}

/**
 * @param {File} file
 * @param {URLSearchParams} intended
 */
async function check(file, intended) {
  try {
    // A router's programs are simulated together, on the stock as the earlier ones leave it.
    const job = isProgram(file) ? state.files.filter((other) => other !== file && isProgram(other)) : [];
    const query = new URLSearchParams([...intended, ...job.map(({ name, size }) => ["program", `${size} ${name}`])]);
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
function describe({ ok, measured, notes, problems, warnings, games }, coverage) {
  const count = problems.length;
  const headline = ok ? "Passed" : `Failed: ${count} ${count === 1 ? "fault" : "faults"}`;
  const verdict = make("div", { className: `problem ${ok ? "passed" : "error"}` }, make("strong", {}, headline));
  const items = problems.map(({ message }) => make("li", {}, `${capitalised(message)}.`));
  const more = make("details", {}, make("summary", {}, `And ${count - MOST_LISTED} more`), make("ol", { start: MOST_LISTED + 1 }, ...items.slice(MOST_LISTED)));
  if (!ok) verdict.append(make("ol", {}, ...items.slice(0, MOST_LISTED)), count > MOST_LISTED ? more : "");
  if (measured) verdict.append(correction(measured));
  if (coverage) verdict.append(make("p", {}, `Checked: ${coverage}`));
  const played = games.played > 0 ? [`Test games: ${games.finished} of ${games.played} finished.`] : [];
  return [verdict, ...warnings.map((warning) => problemBox(warning, "warning")), ...[...notes, ...played].map((note) => make("p", {}, note))];
}

/** @param {string} measured */
function correction(measured) {
  return smallButton("Correct the design for this printer", async () => {
    await set([["measured", measured]]);
    location.hash = "design";
  });
}

for (const id of ["drawing", "camera"]) onFiles(byId(id, HTMLInputElement), checkAll);
for (const field of [...fields, compare]) field.onchange = () => checkAll(state.files);
