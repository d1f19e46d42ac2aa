// Builds a field for each setting that the library declares.

import { ask, asProblem, start } from "./api.js";
import { change, set } from "./current-design.js";
import { byId, capitalised, make, onFiles } from "./dom.js";
import { keep } from "./kept-files.js";
import { problemBox, smallButton } from "./problems.js";

/** @import { Setting } from "./replies.js" */

/** @param {HTMLElement} view Its sections say which settings go in them. */
export async function buildFields(view) {
  const { settings, games } = await start.catch((error) => {
    byId("starting", HTMLElement).replaceChildren(problemBox(asProblem(error), "error"), smallButton("Try again", () => location.reload()));
    throw error;
  });
  for (const { key, name, isRace } of games) {
    const icon = make("img", { alt: "" });
    icon.dataset.icon = `board-icon?board=${key}-jiffy`;
    const words = [make("strong", {}, name), make("small", {}, isRace ? "A race, with one die" : "Steps and jumps")];
    byId("game-cards", HTMLElement).append(make("label", { className: "card" }, make("input", { type: "radio", name: "game", value: key }), icon, ...words));
    if (isRace) byId("track-game", HTMLSelectElement).add(new Option(name, key));
  }
  const sections = [...view.querySelectorAll("[data-section]")];
  const home = (/** @type {Setting} */ { name, section }) =>
    sections.find((element) => element.getAttribute("data-also")?.split(" ").includes(name)) ??
    sections.find((element) => element.getAttribute("data-section") === section);
  for (const section of sections) {
    // The game is chosen by picture, and a machine under “Made by”.
    const own = settings.filter((setting) => home(setting) === section && !["game", "machine"].includes(setting.name));
    own.sort((a, b) => Number(a.input.kind === "paragraphs") - Number(b.input.kind === "paragraphs"));
    const legend = section.querySelector(":scope > legend");
    if (legend) legend.after(...own.map(field));
    else section.prepend(...own.map(field));
  }
  const models = settings.find(({ name }) => name === "machine")?.input.choices?.filter(([value]) => value !== "none") ?? [];
  byId("set-method", HTMLSelectElement).append(make("optgroup", { label: "Or name your machine" }, ...models.map(([value, text]) => new Option(text, value))));
}

/** @param {Setting} setting */
function field({ name, label, help, input }) {
  const common = { id: `set-${name.replace(".", "-")}`, name, title: capitalised(help) };
  const words = make("label", { htmlFor: common.id }, label);
  switch (input.kind) {
    case "switch":
      return make("div", { className: "field switch" }, make("input", { ...common, type: "checkbox" }), words);
    case "colour":
      return make("div", { className: "field swatch" }, make("input", { ...common, type: "color" }), words);
    case "choice": {
      if (name === "shape") return shapeCards(label, input.choices ?? []);
      const options = (input.choices ?? []).map(([value, text]) => new Option(text, value));
      return make("div", { className: "field" }, words, make("select", common, ...options));
    }
    case "file": {
      const chooser = make("input", { id: common.id, type: "file", className: "unseen" });
      const shown = make("input", { ...common, id: "font-name", readOnly: true, placeholder: "Lato", ariaLabel: "The font in use" });
      // It is kept as part of the edit, so that no later edit overtakes it.
      onFiles(chooser, ([file]) => change(async (from) => ask("edit", from, { set: [[name, await keep("font", await file.arrayBuffer(), file.name)]] })));
      const buttons = [make("label", { className: "button small" }, "Choose a TTF or OTF file", chooser), smallButton("Usual font", () => set([[name, ""]]))];
      return make("div", { className: "field wide always" }, words, shown, make("div", { className: "buttons" }, ...buttons));
    }
    case "table":
    case "paragraphs":
      return make("div", { className: "field wide" }, words, make("textarea", { ...common, rows: input.kind === "table" ? 9 : 4 }));
    default:
      if (name === "inscription") return make("div", { className: "field wide" }, words, make("textarea", { ...common, rows: 2 }));
      return make("div", { className: ["title", "maker", "measured"].includes(name) || input.kind === "list" ? "field wide" : "field" }, words, make("input", common));
  }
}

/**
 * @param {string} label
 * @param {[string, string][]} choices
 */
function shapeCards(label, choices) {
  const cards = choices.map(([value, text]) =>
    make("label", { className: "card" }, make("input", { type: "radio", name: "shape", value }), make("span", { className: `blank ${value}` }), text));
  return make("fieldset", { className: "shapes wide" }, make("legend", {}, label), make("div", { className: "cards" }, ...cards));
}
