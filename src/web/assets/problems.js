// A refusal or a warning, as the page shows it.

import { capitalised, make } from "./dom.js";

/** @import { Changes, Problem } from "./replies.js" */

/**
 * @param {Problem} problem
 * @param {"error" | "warning"} kind
 * @param {(changes: Changes) => void} [apply] With this, each way to mend it gets a button.
 */
export function problemBox({ message, hint, line, offers = [] }, kind, apply) {
  const box = make("div", { className: `problem ${kind}` }, make("p", {}, `${line ? `Line ${line}: ` : ""}${capitalised(message)}.`));
  for (const { label, changes } of apply ? offers : []) {
    box.append(smallButton(label, () => apply?.(changes)));
  }
  if (hint) box.append(make("p", {}, `${capitalised(hint)}.`));
  return box;
}

/**
 * @param {string} label
 * @param {() => void} onclick
 */
export function smallButton(label, onclick) {
  return make("button", { type: "button", className: "small", onclick }, label);
}
