// Shows the view that the address names.

import "./check.js";
import { showDesign } from "./design.js";
import { byId } from "./dom.js";
import { leaveGame, showGame } from "./play.js";

const VIEWS = ["design", "play", "check"];

function show() {
  const current = VIEWS.find((view) => location.hash === `#${view}`) ?? "design";
  for (const view of VIEWS) byId(`view-${view}`, HTMLElement).hidden = view !== current;
  for (const link of document.querySelectorAll("a")) link.ariaCurrent = link.hash === `#${current}` ? "page" : null;
  if (current === "design") showDesign();
  if (current === "play") showGame();
  else leaveGame();
}

addEventListener("addresschange", show);
show();
