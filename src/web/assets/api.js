// Asking the library, which holds all the geometry and all the rules.

import { saveFile } from "./dom.js";
import { NO_ANSWER, send } from "./transport.js";

/**
 * @typedef {{ setting: string, value: string }} Change
 * @typedef {{ label: string, changes: Change[] }} Offer
 * @typedef {{ message: string, hint?: string | null, setting?: string | null, offers?: Offer[], line?: number | null }} Problem
 * @typedef {{ name: string, about: string, formats: string[] }} Sheet
 * @typedef {object} Preview
 * @property {string} summary
 * @property {string} sheet
 * @property {string} picture
 * @property {string} finished
 * @property {string} page_breaks
 * @property {number} pages
 * @property {boolean} has_back
 * @property {number} panels
 * @property {string} paper
 * @property {number} pitches_across
 * @property {string | null} cross_section
 * @typedef {object} Design
 * @property {string} like The built-in board that it is most like.
 * @property {[string, string][]} settings Those that apply, each with its value in force.
 * @property {[string, string][]} shown The lengths among them, as people read them.
 * @property {Sheet[]} sheets
 * @property {string | null} madeFor
 * @property {{ sheet: string, format: string }} kit
 * @property {Preview | null} preview
 * @property {Problem[]} warnings
 * @property {Problem | null} error
 * @property {Problem | null} machineError What stops its machine files only.
 */

/** The requests that letter the board, and so take its font. */
const DRAWN = ["preview", "tips", "download", "warnings", "save"];

/**
 * The fonts chosen since the page was opened, by their files' names. An address holds only the name.
 * @type {Map<string, Blob>}
 */
export const fonts = new Map();

class Refusal extends Error {
  /** @param {Problem} problem */
  constructor(problem) {
    super(problem.message);
    this.problem = problem;
  }
}

/**
 * @param {unknown} error
 * @returns {Problem}
 */
export function asProblem(error) {
  return error instanceof Refusal ? error.problem : NO_ANSWER;
}

/**
 * @param {string} route
 * @param {URLSearchParams} query
 * @param {Blob} [body]
 */
export async function request(route, query, body) {
  const font = DRAWN.includes(route) ? fonts.get(query.get("font") ?? "") : undefined;
  const reply = await send({ route, query: String(query), body: body ?? font });
  if (!reply.ok) throw new Refusal(JSON.parse(await reply.body.text()).error);
  return reply;
}

/**
 * @template T
 * @param {string} route
 * @param {URLSearchParams} [query]
 * @param {Blob} [body]
 * @returns {Promise<T>}
 */
export async function ask(route, query = new URLSearchParams(), body = undefined) {
  return JSON.parse(await (await request(route, query, body)).body.text());
}

/**
 * @template T
 * @param {string} route
 * @param {URLSearchParams} query
 * @param {File} file
 * @returns {Promise<T>}
 */
export async function upload(route, query, file) {
  const most = new Map(/** @type {[string, number][]} */ (await ask("limits"))).get(route) ?? 0;
  if (file.size > most) throw new Refusal({ message: `the file is over the limit of ${most >> 20} MB` });
  // A browser will not read a file that has changed since it was chosen.
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Refusal({ message: "the file has changed or moved since you chose it", hint: "choose it again" });
  });
  return ask(route, query, new Blob([bytes]));
}

/**
 * @param {string} route
 * @param {URLSearchParams} query
 */
export async function download(route, query) {
  const { name, body } = await request(route, query);
  saveFile(name ?? "board", body);
}

/**
 * A design that is refused may still come with its settings.
 * @param {URLSearchParams} query
 * @returns {Promise<{ design: Design | null, error: Problem | null }>}
 */
export async function preview(query) {
  try {
    const design = /** @type {Design} */ (await ask("preview", query));
    return { design, error: design.error };
  } catch (error) {
    return { design: null, error: asProblem(error) };
  }
}

/**
 * The nearest design that works, found by leaving out each setting that is to blame.
 * @param {URLSearchParams} refused
 * @param {Problem} error
 * @returns {Promise<{ query: URLSearchParams, design: Design } | null>}
 */
export async function nearestThatWorks(refused, error) {
  if (!error.setting || !refused.has(error.setting)) return null;
  const query = new URLSearchParams(refused);
  query.delete(error.setting);
  const next = await preview(query);
  if (next.error) return nearestThatWorks(query, next.error);
  return next.design && { query, design: next.design };
}

/** @typedef {{ key: string, name: string, isRace: boolean, layouts: { word: string, label: string | null, name: string }[] }} GameInfo */

/** @type {Promise<GameInfo[]> | undefined} */
let games;

export function allGames() {
  return (games ??= ask("games"));
}
