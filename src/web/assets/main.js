// Shows the view that the address names.

import { request } from "./api.js";
import "./check.js";
import { showDesign } from "./design.js";
import { byId } from "./dom.js";
import { leaveGame, showGame } from "./play.js";
import "./track-editor.js";

const VIEWS = ["design", "play", "check"];

async function show() {
  const current = VIEWS.find((view) => location.hash === `#${view}`) ?? "design";
  for (const view of VIEWS) byId(`view-${view}`, HTMLElement).hidden = view !== current;
  for (const link of document.querySelectorAll("a")) link.ariaCurrent = link.hash === `#${current}` ? "page" : null;
  if (current === "play") return showGame();
  leaveGame();
  if (current === "design") await showDesign();
}

/** The library draws the icons too. Each names its request in `data-icon`. */
async function showIcons() {
  for (const element of document.querySelectorAll("[data-icon]")) {
    const [route, query] = String(element.getAttribute("data-icon")).split("?");
    const { body } = await request(route, new URLSearchParams(query));
    element.setAttribute(element instanceof HTMLLinkElement ? "href" : "src", URL.createObjectURL(body));
  }
}

// Only now does every button do something.
byId("starting", HTMLElement).remove();
document.querySelector("main")?.removeAttribute("inert");
addEventListener("addresschange", show);
await show();
await showIcons();
