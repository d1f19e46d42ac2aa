// Talking to the server, which holds all the geometry and all the rules.

import { saveFile } from "./dom.js";

/**
 * @typedef {{ setting: string, value: string }} Change
 * @typedef {{ message: string, hint?: string | null, setting?: string | null, fix?: Change[], line?: number | null }} Problem
 * @typedef {{ name: string, about: string, formats: string[] }} Sheet
 * @typedef {object} Preview
 * @property {string} summary
 * @property {string} sheet
 * @property {string} picture
 * @property {string} finished
 * @property {string} page_breaks
 * @property {number} pages
 * @property {string[]} tips
 * @property {string} paper
 * @property {number} pitches_across
 * @property {string | null} cross_section
 * @typedef {object} Design
 * @property {string} like The built-in board that it is most like.
 * @property {[string, string][]} settings Those that apply, each with its value in force.
 * @property {Sheet[]} sheets
 * @property {Preview | null} preview
 * @property {Problem[]} warnings
 * @property {Problem | null} error
 */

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
  if (error instanceof Refusal) return error.problem;
  return { message: "Boardwright did not answer", hint: "check that it is still running, and that any file is not too large" };
}

/**
 * @param {string} route
 * @param {URLSearchParams} query
 * @param {BodyInit} [body]
 */
async function request(route, query, body) {
  const response = await fetch(`/api/${route}?${query}`, body === undefined ? {} : { method: "POST", body });
  if (!response.ok) throw new Refusal((await response.json()).error);
  return response;
}

/**
 * @template T
 * @param {string} route
 * @param {URLSearchParams} query
 * @param {BodyInit} [body]
 * @returns {Promise<T>}
 */
export async function ask(route, query, body) {
  return (await request(route, query, body)).json();
}

/**
 * @param {string} route
 * @param {URLSearchParams} query
 */
export async function download(route, query) {
  const response = await request(route, query);
  const name = response.headers.get("content-disposition")?.split("''")[1] ?? "board";
  saveFile(decodeURIComponent(name), await response.blob());
}
