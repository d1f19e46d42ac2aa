// The one design. The address is its only copy, so reload, Back and bookmarks all work. The library
// makes each edit to it, and every edit can be undone.

import { ask, asProblem } from "./api.js";
import { byId, capitalised, recall, spokenList, store } from "./dom.js";

/** @import { Changes, Edited } from "./replies.js" */

const KEY = "boardwright-undo";
const MOST_STEPS = 200;

const state = {
  /** @type {string[]} */
  past: [],
  /** @type {string[]} */
  future: [],
  now: location.search.slice(1),
  /** Undo outlasts a reload. */
  ...(/** @type {object | null} */ (recall(KEY, "sessionStorage"))),
  /** The field that is being typed in, and the design before that began. */
  run: /** @type {{ name: string, from: string } | null} */ (null),
  /** @type {Promise<unknown>} */
  queue: Promise.resolve(),
};

/** @param {Record<string, string>} [extra] Added for one request. */
export function design(extra = {}) {
  return new URLSearchParams([...new URLSearchParams(state.now), ...Object.entries(extra)]);
}

/** Resolves once every edit so far has been made. */
export async function settled() {
  for (let queue; queue !== state.queue;) await (queue = state.queue);
}

/**
 * @template T
 * @param {() => Promise<T> | T} work
 */
function inTurn(work) {
  const done = state.queue.then(work);
  state.queue = done.catch(() => {});
  return done;
}

/**
 * One step of Undo. So is a whole run of typing in one field: each keystroke edits the design as
 * it was before the run, so that half a value sets nothing aside for good.
 * @param {(from: URLSearchParams) => Promise<Edited>} editing
 * @param {string} [run] The field's name.
 */
export function change(editing, run = "") {
  return inTurn(async () => {
    const goesOn = state.run?.name === run;
    const from = goesOn ? String(state.run?.from) : state.now;
    const edited = await editing(new URLSearchParams(from));
    if (edited.design !== state.now) {
      if (!goesOn) state.past.push(state.now);
      Object.assign(state, { future: [], run: run ? { name: run, from } : null });
      history[goesOn ? "replaceState" : "pushState"](null, "", `?${edited.design}${location.hash}`);
    }
    arrive(edited);
    return edited;
  });
}

/**
 * As `change`, for an edit whose refusal has no place of its own on the page.
 * @param {unknown} request
 * @param {string} [run]
 */
export function edit(request, run) {
  return change((from) => ask("edit", from, request), run).catch((error) => tell(`${capitalised(asProblem(error).message)}.`));
}

/** @param {Changes} changes */
export const set = (changes) => edit({ set: changes });

export function endRun() {
  inTurn(() => (state.run = null));
}

/** Takes the address as the page finds it, which is a step of its own if a link led here. */
export function open() {
  return inTurn(async () => {
    const found = location.search.slice(1);
    const unchanged = { design: found, setAside: [], remark: null };
    const edited = found ? await ask("edit", new URLSearchParams(found), "open").catch(() => unchanged) : unchanged;
    if (edited.design !== found) history.replaceState(null, "", `?${edited.design}${location.hash}`);
    follow(edited);
  });
}

/**
 * The browser's own Back and Forward move along the same steps as Undo and Redo.
 * @param {Edited} edited
 */
function follow(edited) {
  if (edited.design === state.now) return arrive(edited);
  const { past, future, now } = state;
  if (edited.design === past.at(-1)) Object.assign(state, { past: past.slice(0, -1), future: [...future, now] });
  else Object.assign(state, { past: [...past, now], future: edited.design === future.at(-1) ? future.slice(0, -1) : [] });
  state.run = null;
  arrive(edited);
}

/** @param {"past" | "future"} way */
function travel(way) {
  return inTurn(() => {
    const next = state[way].pop();
    if (next === undefined) return;
    state[way === "past" ? "future" : "past"].push(state.now);
    state.run = null;
    history.replaceState(null, "", `?${next}${location.hash}`);
    arrive({ design: next, setAside: [], remark: null });
  });
}

/** @param {Edited} edited */
function arrive({ design, setAside, remark }) {
  Object.assign(state, { now: design, past: state.past.slice(-MOST_STEPS) });
  store(KEY, { past: state.past, future: state.future, now: state.now }, "sessionStorage");
  for (const [name, steps] of Object.entries({ undo: state.past, redo: state.future })) {
    for (const button of document.querySelectorAll(`button.${name}`)) button.toggleAttribute("disabled", steps.length === 0);
  }
  tell([remark, setAside.length > 0 && `Set aside: ${spokenList(setAside)}.`].filter(Boolean).join(" "), setAside.length > 0);
  dispatchEvent(new Event("designchange"));
}

/** @param {string} words */
function tell(words, offersUndo = false) {
  for (const id of ["notice-words", "track-status"]) byId(id, HTMLElement).textContent = words;
  byId("notice", HTMLElement).classList.toggle("silent", !words);
  byId("notice-undo", HTMLElement).hidden = !offersUndo;
}

for (const button of document.querySelectorAll(".undo")) button.addEventListener("click", () => travel("past"));
for (const button of document.querySelectorAll(".redo")) button.addEventListener("click", () => travel("future"));
byId("notice-close", HTMLElement).onclick = () => tell("");

// A field that is being typed in has the browser's own undo.
addEventListener("keydown", (event) => {
  const isTyped = event.target instanceof Element && event.target.matches("textarea, input:not([type])");
  if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z" || isTyped || byId("view-design", HTMLElement).hidden) return;
  event.preventDefault();
  travel(event.shiftKey ? "future" : "past");
});

addEventListener("popstate", () => inTurn(() => follow({ design: location.search.slice(1), setAside: [], remark: null })));
