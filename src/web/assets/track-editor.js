// The track editor. Each tap is an edit to the design, which the library makes; this only draws.

import { ask, asProblem, start, upload } from "./api.js";
import { change, design, edit, endRun } from "./current-design.js";
import { byId, make, onFiles } from "./dom.js";
import { keep, kept } from "./kept-files.js";
import { Latest } from "./latest.js";
import { problemBox } from "./problems.js";
import { distance, drawTrack, frameFor } from "./track-view.js";

/** @import { Photo, Place, Scene } from "./replies.js" */
/** @import { Frame } from "./track-view.js" */

/** In pitches: how near a hole a touch has to be to mean it, and how far a finger may slide in a tap. */
const [REACH, SLIDE] = [0.6, 0.25];
/** @type {Record<string, Place>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

const dialog = byId("track-editor", HTMLDialogElement);
const canvas = /** @type {SVGSVGElement} */ (dialog.querySelector("svg"));
const seats = byId("track-seats", HTMLSelectElement);
const game = byId("track-game", HTMLSelectElement);
const startFrom = byId("track-start", HTMLSelectElement);
const centre = byId("track-centre", HTMLInputElement);
const measured = byId("track-measured", HTMLInputElement);

const state = {
  scene: /** @type {Scene | null} */ (null),
  photo: /** @type {Photo | undefined} */ (undefined),
  /** What tracing said. It names holes, so it holds only for the track that it gave. */
  notes: { track: /** @type {string | null} */ (null), said: /** @type {string[]} */ ([]) },
  /** The hole that has been picked up. */
  held: /** @type {Place | null} */ (null),
  /** Where the keyboard points, or where a held hole is being dragged. */
  cursor: /** @type {Place | null} */ (null),
  /** Where a finger or the mouse came down. */
  pressed: /** @type {Place | null} */ (null),
  frame: /** @type {Frame | null} */ (null),
  isZoomed: false,
  latest: new Latest(),
};

export const isEditing = () => dialog.open;

const tool = () => /** @type {HTMLInputElement} */ (dialog.querySelector('[name="track-tool"]:checked')).value;

/** @param {string} words */
function say(words) {
  byId("track-status", HTMLElement).textContent = words;
}

export async function showTrack() {
  if (!dialog.open) return;
  const [isLatest, query] = [state.latest.begin(), design()];
  dialog.ariaBusy = "true";
  const photo = await kept("photo", query);
  const scene = await ask("track", query, photo?.loose ?? []).catch((error) => {
    byId("track-problems", HTMLElement).replaceChildren(problemBox(asProblem(error), "error"));
  });
  if (!isLatest()) return;
  dialog.ariaBusy = null;
  if (!scene) return;
  if (photo?.picture?.address !== state.photo?.picture?.address) state.frame = null;
  Object.assign(state, { scene, photo, held: null });
  if (scene.holes.length === 0 && tool() === "move") /** @type {HTMLElement} */ (dialog.querySelector('[value="way"]')).click();
  byId("track-advice", HTMLElement).hidden = !(scene.error && photo);
  [seats.value, game.value, centre.checked] = [String(scene.seats), scene.game, scene.centre];
  const { error, warnings, measure } = scene;
  byId("track-problems", HTMLElement).replaceChildren(...(error ? [problemBox(error, "error")] : []), ...warnings.map((warning) => problemBox(warning, "warning")));
  byId("track-use", HTMLButtonElement).disabled = measured.disabled = Boolean(error);
  const notes = state.notes.track === query.get("track") ? state.notes.said : [];
  byId("track-notes", HTMLElement).replaceChildren(...notes.map((note) => make("li", {}, note)));
  byId("track-span", HTMLElement).textContent = measure ? `On the real board, from hole ${measure.from} to hole ${measure.to}` : "One distance on the real board";
  // What was typed has become the design's pitch, and may no longer be between the same holes.
  if (document.activeElement !== measured) measured.value = "";
  const [span, step] = measure?.lengths ?? [];
  byId("track-pitch", HTMLElement).textContent = `Measure from middle to middle.${span ? ` In the design it is ${span}, and the holes are ${step} apart.` : ""}`;
  draw();
}

function draw() {
  if (!state.scene) return;
  state.frame = frameFor(state.scene, state.frame);
  drawTrack(canvas, state.scene, state.frame, state);
}

/** @param {Place} place */
const holeAt = (place) => state.scene?.holes.toSorted((a, b) => distance(a.at, place) - distance(b.at, place)).find(({ at }) => distance(at, place) < REACH);

const snap = () => ({ loose: state.photo?.loose ?? [], line: byId("track-snap", HTMLInputElement).checked });

/** @param {Place} at */
function touch(at) {
  if (state.held) {
    edit({ track: { move: { from: state.held, to: at, snap: snap() } } });
    state.held = null;
  } else if (tool() === "move") {
    state.held = holeAt(at)?.at ?? null;
    say(state.held ? "Now tap where it goes." : "There is no hole there.");
  } else edit({ track: { touch: { tool: tool(), at, snap: snap() } } });
  draw();
}

/**
 * @param {PointerEvent} event
 * @returns {Place}
 */
function placeOf({ clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(canvas.getScreenCTM()?.inverse());
  return [x, -y];
}

// Nothing happens until the pointer lifts, so that a finger can scroll. Only a mouse or a pen drags.
canvas.onpointerdown = (event) => {
  Object.assign(state, { cursor: null, pressed: placeOf(event) });
};
canvas.onpointermove = (event) => {
  if (!state.pressed || (!state.cursor && distance(state.pressed, placeOf(event)) < SLIDE)) return;
  const dragged = event.pointerType !== "touch" && tool() === "move" && holeAt(state.pressed);
  Object.assign(state, dragged ? { held: dragged.at, cursor: placeOf(event) } : { pressed: null });
  draw();
};
canvas.onpointerup = (event) => {
  const isMeant = state.pressed;
  Object.assign(state, { cursor: null, pressed: null });
  if (isMeant) touch(placeOf(event));
};
canvas.onpointercancel = () => {
  state.pressed = null;
};

canvas.onkeydown = (event) => {
  const holes = state.scene?.holes ?? [];
  const at = state.cursor ?? holes[0]?.at ?? [0, 0];
  const index = holes.findIndex((hole) => hole === holeAt(at));
  const step = event.shiftKey ? 0.05 : 0.5;
  state.cursor = at;
  if (event.key in ARROWS) state.cursor = [at[0] + step * ARROWS[event.key][0], at[1] + step * ARROWS[event.key][1]];
  else if (event.key === "n" || event.key === "p") state.cursor = holes.at((index + (event.key === "n" ? 1 : -1)) % holes.length)?.at ?? at;
  else if (event.key === "Enter" || event.key === " ") touch(at);
  else if (event.key === "Delete" || event.key === "Backspace") edit({ track: { touch: { tool: "remove", at, snap: snap() } } });
  else return;
  event.preventDefault();
  const name = holeAt(state.cursor)?.name;
  if (state.held) say("Moving. Press Enter to put the hole down.");
  else if (state.cursor !== at) say(name ? `Hole ${name}.` : "No hole.");
  draw();
};

/** @param {File} file */
export async function tracePhoto(file) {
  const problems = byId("track-start-problems", HTMLElement);
  problems.replaceChildren(make("p", {}, "Tracing…"));
  try {
    await change(async (from) => {
      const { edited, hasTrack, photo, notes } = await upload("trace", from, file);
      state.notes = { track: new URLSearchParams(edited.design).get("track"), said: notes };
      if (hasTrack) return { ...edited, design: `${edited.design}&photo=${await keep("photo", photo)}` };
      dialog.close();
      return { ...edited, remark: `${notes[0]} It is built in, so there is no track to draw.` };
    });
    problems.replaceChildren();
  } catch (error) {
    problems.replaceChildren(problemBox(asProblem(error), "error"));
  }
}

for (const { index, fullName, isRace } of (await start).layouts) if (isRace) startFrom.add(new Option(fullName, String(index)));
startFrom.onchange = () => {
  state.frame = null;
  edit({ layout: Number(startFrom.value) });
  startFrom.value = "";
};
seats.onchange = () => edit({ track: { seats: Number(seats.value) } });
game.onchange = () => edit({ game: game.value });
centre.onchange = () => edit({ track: { centre: centre.checked } });
measured.oninput = () => {
  const request = measured.value.trim() ? { track: { measured: measured.value } } : "open";
  change((from) => ask("edit", from, request), "track-measured").catch((error) => {
    byId("track-pitch", HTMLElement).replaceChildren(problemBox(asProblem(error), "error"));
  });
};
measured.onblur = endRun;
byId("track-tools", HTMLElement).onchange = () => {
  state.held = null;
  draw();
};
byId("track-zoom", HTMLElement).onclick = () => {
  Object.assign(state, { isZoomed: !state.isZoomed, frame: null });
  byId("track-zoom", HTMLElement).ariaPressed = String(state.isZoomed);
  draw();
};
onFiles(byId("track-photo", HTMLInputElement), ([file]) => tracePhoto(file));

byId("track-use", HTMLElement).onclick = async () => {
  if (!state.scene?.isTheDesigns) await edit({ track: "use" });
  dialog.close();
};
byId("track-close", HTMLElement).onclick = () => dialog.close();
byId("edit-track", HTMLElement).onclick = () => {
  Object.assign(state, { cursor: null, frame: null });
  say("");
  dialog.showModal();
  showTrack();
};
