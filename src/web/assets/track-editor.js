// The track editor: its tools, its undo, and what the library says of the track as it is drawn.

import * as address from "./address.js";
import { ask, asProblem, upload } from "./api.js";
import { chooseGame } from "./cards.js";
import { byId, make, onFiles, recall, store } from "./dom.js";
import { problemBox, smallButton } from "./problems.js";
import * as edit from "./track-draft.js";
import { drawTrack } from "./track-view.js";

/** @import { Problem } from "./api.js" */
/** @import { Draft, Hole, Place } from "./track-draft.js" */
/** @import { Photo } from "./track-view.js" */

/**
 * @typedef {Problem & { places: Place[] }} PlacedProblem
 * @typedef {{ draft: Draft, game: string, photo: Photo | null, unplaced: PlacedProblem | null, notes: string[] }} Work
 * @typedef {object} Verdict
 * @property {{ name: string, owner: string | null }[]} holes
 * @property {PlacedProblem | null} error
 * @property {PlacedProblem[]} warnings
 * @property {string} [setting]
 * @property {string[]} [span]
 * @property {number} [turnIn]
 * @property {string | null} [pitch]
 * @property {Problem} [measuredError]
 */

const KEY = "boardwright-track";
/** In pitches: how near a hole a touch has to be, to mean that hole. */
const REACH = 0.6;
/** @type {Record<string, Place>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

const dialog = byId("track-editor", HTMLDialogElement);
const canvas = /** @type {SVGSVGElement} */ (dialog.querySelector("svg"));
const seats = byId("track-seats", HTMLSelectElement);
const game = byId("track-game", HTMLSelectElement);
const startFrom = byId("track-start", HTMLSelectElement);
const centre = byId("track-centre", HTMLInputElement);
const measured = byId("track-measured", HTMLInputElement);

/** @type {Work} */
let work;
/** @type {Work[]} */
let past = [];
/** @type {Work[]} */
let future = [];
/** @type {Verdict | null} */
let verdict = null;
/** @type {Place | null} */
let cursor = null;
/**
 * The hole that is being moved, and the work as it was when it was picked up.
 * @type {{ hole: Hole, before: Work } | null}
 */
let held = null;
let reach = 9;
/**
 * The middle of the view, while it is zoomed in.
 * @type {Place | null}
 */
let focus = null;

const tool = () => /** @type {HTMLInputElement} */ (dialog.querySelector('[name="track-tool"]:checked')).value;

/** @param {string} words */
function say(words) {
  byId("track-status", HTMLElement).textContent = words;
}

/**
 * @param {Partial<Work>} changes
 * @param {Work} [before] What undo goes back to.
 */
function change(changes, before = work) {
  say("");
  past.push(before);
  future = [];
  return show({ ...work, ...changes });
}

/** @param {Work} next */
async function show(next) {
  const keepsNames = verdict?.holes.length === edit.holesOf(next.draft).length;
  [work, held, verdict] = [next, null, keepsNames ? verdict : null];
  // A photo may be too large for the browser to keep, and the holes matter more.
  if (!store(KEY, { ...work, startedFrom: ownTrack() })) store(KEY, { ...work, photo: null, startedFrom: ownTrack() });
  reach = 2 + Math.max(6, ...edit.holesOf(work.draft).flatMap(({ at }) => at.map(Math.abs)));
  Object.assign(seats, { value: String(work.draft.seats) });
  game.value = work.game;
  centre.checked = work.draft.centre;
  byId("track-undo", HTMLButtonElement).disabled = past.length === 0;
  byId("track-redo", HTMLButtonElement).disabled = future.length === 0;
  byId("track-use", HTMLButtonElement).disabled = true;
  byId("track-notes", HTMLElement).replaceChildren(...work.notes.map((note) => make("li", {}, note)));
  draw();
  const [asked, length] = [work, measured.value];
  const query = new URLSearchParams({ game: work.game, measured: length });
  /** @type {Verdict} */
  const answer = await ask("track", query, new Blob([JSON.stringify(work.draft)])).catch((error) => ({ holes: [], warnings: [], error: { ...asProblem(error), places: [] } }));
  if (asked === work && length === measured.value) showVerdict(answer);
}

/** The holes of the photo that the track has no place for, less those that have been given one. */
function unplaced() {
  const holes = edit.holesOf(work.draft);
  const places = work.unplaced?.places.filter((place) => holes.every(({ at }) => edit.distance(at, place) > REACH)) ?? [];
  const message = `the photo shows ${places.length} more ${places.length === 1 ? "hole" : "holes"}, ringed here, that the track has no place for`;
  return places.length > 0 ? [{ message, places }] : [];
}

/** @param {Verdict} answer */
function showVerdict(answer) {
  verdict = answer;
  const { error, warnings, span, pitch, measuredError } = answer;
  const boxes = [...(error ? [problemBox({ ...error, line: null }, "error")] : []), ...[...warnings, ...unplaced()].map((warning) => problemBox(warning, "warning"))];
  byId("track-problems", HTMLElement).replaceChildren(...boxes);
  byId("track-span", HTMLElement).textContent = span ? `On the real board, from hole ${span[0]} to hole ${span[1]}` : "One distance on the real board";
  byId("track-pitch", HTMLElement).replaceChildren(measuredError ? problemBox(measuredError, "error") : pitch ? `The holes are ${pitch} apart.` : "Measure from middle to middle. Without it, the pitch stays as it is.");
  byId("track-use", HTMLButtonElement).disabled = Boolean(error || measuredError);
  draw();
}

function draw() {
  const faulty = [verdict?.error ?? [], verdict?.warnings ?? [], unplaced()].flat().flatMap(({ places }) => places);
  const { draft, photo } = work;
  drawTrack(canvas, { draft, photo, names: verdict?.holes ?? [], turnIn: verdict?.turnIn ?? null, faulty, span: verdict?.span ?? [], cursor, reach, focus });
}

/** @param {Place} place */
function holeAt(place) {
  const nearest = edit.least(edit.holesOf(work.draft), ({ at }) => edit.distance(at, place));
  return nearest && edit.distance(nearest.at, place) < REACH ? nearest : null;
}

/** @param {Place} place */
function snapped(place) {
  const loose = edit.least(work.unplaced?.places ?? [], (at) => edit.distance(at, place));
  if (loose && edit.distance(loose, place) < REACH) return loose;
  return byId("track-snap", HTMLInputElement).checked ? edit.snapped(held?.before.draft ?? work.draft, place, held?.hole ?? null) : place;
}

/** @param {Place} place */
function apply(place) {
  const [{ draft, photo }, hole, chosen] = [work, holeAt(place), tool()];
  say("");
  if (chosen === "way" || chosen === "safe" || chosen === "home") {
    if (hole?.role !== chosen) change({ draft: edit.added(hole ? edit.removed(draft, hole) : draft, chosen, hole?.at ?? snapped(place)) });
  } else if (!hole) say("There is no hole there.");
  else if (chosen === "move") held = { hole, before: work };
  else if (chosen === "remove") change({ draft: edit.removed(draft, hole) });
  else if (hole.role !== "way") say("Choose a hole of the way that everyone shares.");
  else if (chosen === "shortcut") change({ draft: edit.toggledShortcut(draft, hole) });
  else if (chosen === "entry") change({ draft: edit.withEntry(draft, hole) });
  else if (hole.index === 1) say("Play runs that way already.");
  else if (hole.index !== draft.way.length - 1) say("Choose one of the two holes beside an entry.");
  else {
    const needsAnEntry = !verdict?.error;
    change({ draft: edit.reversed(draft), photo: photo && { ...photo, isMirrored: !photo.isMirrored }, unplaced: null });
    say(`The rules run clockwise, so the board is now shown as its mirror image.${needsAnEntry ? " Next, use Entry on the hole just past a safe row." : ""}`);
  }
}

/** @param {Place} place */
function carry(place) {
  if (held) work = { ...work, draft: edit.moved(held.before.draft, held.hole, place) };
  draw();
}

function drop() {
  if (held && held.before !== work) change({}, held.before);
  held = null;
}

/**
 * @param {Work[]} from
 * @param {Work[]} to
 */
function travel(from, to) {
  const next = from.pop();
  if (!next) return;
  to.push(held?.before ?? work);
  show(next);
}

/**
 * @param {PointerEvent} event
 * @returns {Place}
 */
function placeOf({ clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(canvas.getScreenCTM()?.inverse());
  return [x, -y];
}

/**
 * Where a finger came down. A hole stays put until it has gone some way from there.
 * @type {Place | null}
 */
let pressed = null;

canvas.onpointerdown = (event) => {
  drop();
  [cursor, pressed] = [null, placeOf(event)];
  canvas.setPointerCapture(event.pointerId);
  apply(pressed);
};
canvas.onpointermove = (event) => {
  if (held && pressed && (held.before !== work || edit.distance(pressed, placeOf(event)) > 0.2)) carry(snapped(placeOf(event)));
};
canvas.onpointerup = canvas.onpointercancel = () => {
  pressed = null;
  drop();
};

canvas.onkeydown = (event) => {
  const holes = edit.holesOf(work.draft);
  const at = cursor ?? holes[0]?.at ?? [0, 0];
  const under = holeAt(at);
  const index = holes.findIndex((hole) => under && edit.distance(hole.at, under.at) === 0);
  const step = event.shiftKey ? 0.05 : 0.5;
  cursor = at;
  if (event.key in ARROWS) cursor = [at[0] + step * ARROWS[event.key][0], at[1] + step * ARROWS[event.key][1]];
  else if (event.key === "n" || event.key === "p") cursor = held ? at : (holes.at((index + (event.key === "n" ? 1 : -1)) % holes.length)?.at ?? at);
  else if (event.key === "Enter" || event.key === " ") (held ? drop : apply)(at);
  else if ((event.key === "Delete" || event.key === "Backspace") && under) change({ draft: edit.removed(work.draft, under) });
  else return;
  event.preventDefault();
  if (event.key in ARROWS || event.key === "n" || event.key === "p") {
    const there = cursor;
    const name = verdict?.holes[holes.findIndex((hole) => edit.distance(hole.at, there) < 0.3)]?.name;
    say(held ? "Moving. Press Enter to put the hole down." : name ? `Hole ${name}.` : "No hole.");
    carry(there);
  } else draw();
};

dialog.onkeydown = (event) => {
  if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z" || event.target === measured) return;
  event.preventDefault();
  if (event.shiftKey) travel(future, past);
  else travel(past, future);
};
byId("track-undo", HTMLElement).onclick = () => travel(past, future);
byId("track-redo", HTMLElement).onclick = () => travel(future, past);
seats.onchange = () => change({ draft: edit.reseated(work.draft, Number(seats.value)) });
byId("track-zoom", HTMLElement).onclick = () => {
  const { way, safe, home } = work.draft;
  const share = [...way, ...safe, ...home];
  const middle = (/** @type {0 | 1} */ axis) => (Math.min(0, ...share.map((at) => at[axis])) + Math.max(0, ...share.map((at) => at[axis]))) / 2;
  focus = focus ? null : [middle(0), middle(1)];
  byId("track-zoom", HTMLElement).ariaPressed = String(Boolean(focus));
  draw();
};
game.onchange = () => change({ game: game.value });
centre.onchange = () => change({ draft: { ...work.draft, centre: centre.checked, shortcuts: centre.checked ? work.draft.shortcuts : [] } });
measured.oninput = () => show(work);

onFiles(byId("track-photo", HTMLInputElement), async ([file]) => {
  const problems = byId("track-start-problems", HTMLElement);
  problems.replaceChildren(make("p", {}, "Tracing…"));
  try {
    /** @type {Omit<Work, "draft"> & { track: Draft | null, layout: string }} */
    const { track, layout, ...rest } = await upload("trace", new URLSearchParams({ name: file.name }), file);
    problems.replaceChildren();
    if (track) return change({ ...rest, draft: track });
    const useTheStar = () => {
      chooseGame(rest.game, layout);
      dialog.close();
    };
    problems.append(problemBox({ message: "this is a star, which is built in, so there is no track to draw" }, "warning"), smallButton("Use that star", useTheStar));
  } catch (error) {
    problems.replaceChildren(problemBox(asProblem(error), "error"));
  }
});

/** What in the design says where its holes go. Work that began from another design is not resumed. */
function ownTrack() {
  const design = address.design();
  return JSON.stringify([address.currentGame(), design.get("layout"), design.get("track")]);
}

byId("track-use", HTMLElement).onclick = () => {
  const pitch = verdict?.pitch;
  chooseGame(work.game, "");
  address.change({ layout: "", track: verdict?.setting ?? "", ...(pitch ? { pitch, size: "", pages: "" } : {}) });
  store(KEY, { ...work, startedFrom: ownTrack() });
  dialog.close();
};
byId("track-close", HTMLElement).onclick = () => dialog.close();

byId("edit-track", HTMLElement).onclick = async () => {
  /** @type {{ own: Draft | null, builtIn: { label: string, game: string, track: Draft }[] }} */
  const { own, builtIn } = await ask("tracks", address.design());
  const fresh = (/** @type {{ game: string, track: Draft }} */ { game, track }) => ({ draft: track, game, photo: null, unplaced: null, notes: [] });
  startFrom.replaceChildren(new Option("Choose…", ""), ...builtIn.map(({ label }, index) => new Option(label, String(index))));
  startFrom.onchange = () => {
    if (startFrom.value) change(fresh(builtIn[Number(startFrom.value)]));
    startFrom.value = "";
  };
  const kept = /** @type {(Work & { startedFrom: string }) | null} */ (recall(KEY));
  const isResumed = kept?.startedFrom === ownTrack();
  // Work from another design is one undo away, so it is never lost.
  [past, future, cursor] = [isResumed || !kept ? past : [...past, kept], [], null];
  dialog.showModal();
  show(kept && isResumed ? kept : fresh(own ? { game: address.currentGame(), track: own } : builtIn[0]));
};
