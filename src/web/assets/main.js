// Shows the view that the address names.

import { request, upload } from "./api.js";
import { checkAll, showCheck } from "./check.js";
import { open } from "./current-design.js";
import { openDesign, showDesign } from "./design.js";
import { byId } from "./dom.js";
import { setNames } from "./form.js";
import { loadNames } from "./names.js";
import { leaveGame, openGame, showGame } from "./play.js";
import { isEditing, showTrack, tracePhoto } from "./track-editor.js";

const VIEWS = ["design", "play", "check"];

async function show() {
  const current = VIEWS.find((view) => location.hash === `#${view}`) ?? "design";
  for (const view of VIEWS) byId(`view-${view}`, HTMLElement).hidden = view !== current;
  for (const link of document.querySelectorAll("a")) link.ariaCurrent = link.hash === `#${current}` ? "page" : null;
  if (current === "play") return showGame();
  leaveGame();
  showTrack();
  await (current === "design" ? showDesign() : showCheck());
}

/** The library draws the icons too. Each names its request in `data-icon`. */
async function showIcons() {
  for (const element of document.querySelectorAll("[data-icon]")) {
    const [route, query] = String(element.getAttribute("data-icon")).split("?");
    const { body } = await request(route, new URLSearchParams(query));
    element.setAttribute(element instanceof HTMLLinkElement ? "href" : "src", URL.createObjectURL(body));
  }
}

// A file dropped anywhere goes to the tab that it is for. Left to the browser, it would replace the page.
const drop = byId("drop", HTMLElement);
addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  drop.classList.add("over");
});
addEventListener("dragleave", () => drop.classList.remove("over"));
addEventListener("drop", async (event) => {
  const dropped = [...(event.dataTransfer?.files ?? [])];
  if (dropped.length === 0) return;
  event.preventDefault();
  drop.classList.remove("over");
  if (isEditing()) return tracePhoto(dropped[0]);
  if (event.target instanceof Element && event.target.closest('[data-section="batch"]')) return loadNames(dropped[0]);
  const view = dropped.length > 1 ? "check" : String(await upload("kind", new URLSearchParams(), dropped[0]).catch(() => "check"));
  location.hash = view;
  if (view === "design") openDesign(dropped[0]);
  else if (view === "play") openGame(dropped[0]);
  else checkAll(dropped);
});

// A link may carry its list of names.
const address = new URL(location.href);
const names = address.searchParams.get("names");
address.searchParams.delete("names");
if (names) history.replaceState(null, "", address);
await open();
if (names) await setNames(names);

// Only now does every button do something.
byId("starting", HTMLElement).remove();
document.querySelector("main")?.removeAttribute("inert");
addEventListener("designchange", show);
await show();
await showIcons();
