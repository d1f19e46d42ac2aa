// Asking the library, which holds all the geometry and all the rules.

import { saveFile } from "./dom.js";
import { kept } from "./kept-files.js";
import { NO_ANSWER, send } from "./transport.js";

/** @import { Problem, Replies } from "./replies.js" */

/** The requests that letter the board, and so take its list and its font. */
const DRAWN = ["preview", "review", "download", "warnings", "save", "table"];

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
 * @param {URLSearchParams} asked
 * @param {Blob} [body]
 */
export async function request(route, asked, body) {
  const query = new URLSearchParams(asked);
  if (DRAWN.includes(route)) {
    const [list, font] = [await kept("list", query), await kept("font", query)];
    if (list) query.set("list-bytes", String(new Blob([list]).size));
    if (list || font) body = new Blob([list ?? "", font ?? ""]);
  }
  const reply = await send({ route, query: String(query), body });
  if (!reply.ok) throw new Refusal(JSON.parse(await reply.body.text()).error);
  return reply;
}

/**
 * @template {keyof Replies} Route
 * @param {Route} route
 * @param {URLSearchParams} [query]
 * @param {unknown} [body] A Blob, or something to send as JSON.
 * @returns {Promise<Replies[Route]>}
 */
export async function ask(route, query = new URLSearchParams(), body = undefined) {
  const blob = body === undefined || body instanceof Blob ? body : new Blob([JSON.stringify(body)]);
  return JSON.parse(await (await request(route, query, blob)).body.text());
}

/** What the library offers. */
export const start = ask("start");

/**
 * @template {keyof Replies} Route
 * @param {Route} route
 * @param {URLSearchParams} query
 * @param {File} file
 * @returns {Promise<Replies[Route]>}
 */
export async function upload(route, query, file) {
  const most = new Map((await start).limits).get(route) ?? 0;
  if (file.size > most) throw new Refusal({ message: `the file is over the limit of ${most >> 20} MB` });
  // A browser will not read a file that has changed since it was chosen.
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Refusal({ message: "the file has changed or moved since you chose it", hint: "choose it again" });
  });
  return ask(route, new URLSearchParams([...query, ["file", file.name]]), new Blob([bytes]));
}

/**
 * @param {string} route
 * @param {URLSearchParams} query
 */
export async function download(route, query) {
  const { name, body } = await request(route, query);
  saveFile(name ?? "board", body);
}
