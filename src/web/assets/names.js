// Loading a batch's names from a file. Only the names are kept, and none of the other columns.

import { asProblem, upload } from "./api.js";
import { byId, make, onFiles } from "./dom.js";
import { setNames } from "./form.js";
import { problemBox, smallButton } from "./problems.js";

const remarks = byId("list-problems", HTMLElement);
const column = byId("set-names-column", HTMLInputElement);
/** `waiting` is a file whose column has yet to be chosen. */
const state = { waiting: /** @type {File | null} */ (null) };

function dismiss() {
  state.waiting = null;
  remarks.replaceChildren();
}

/**
 * Where the column is in doubt, each heading gets a button.
 * @param {File} file
 * @param {string} heading
 */
export async function loadNames(file, heading = column.value.trim()) {
  const query = new URLSearchParams(heading && { "names-column": heading });
  const reading = await upload("names", query, file).catch((error) => ({ problem: asProblem(error), headings: /** @type {string[]} */ ([]) }));
  if ("names" in reading) {
    dismiss();
    setNames(reading.names, "", [["names-column", ""]]);
    return;
  }
  state.waiting = file;
  const box = problemBox(reading.problem, "error");
  const buttons = reading.headings.map((choice) => smallButton(`Use “${choice}”`, () => loadNames(file, choice)));
  if (buttons.length > 0) box.append(make("div", { className: "buttons" }, ...buttons));
  remarks.replaceChildren(box);
}

onFiles(byId("load-names", HTMLInputElement), ([file]) => loadNames(file));
byId("set-names", HTMLElement).addEventListener("input", dismiss);
column.addEventListener("change", () => state.waiting && loadNames(state.waiting));
