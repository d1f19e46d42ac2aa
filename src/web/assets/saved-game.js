// The game in hand, which this browser keeps from one visit to the next, and shares among its tabs.

import { recall, store } from "./dom.js";

/**
 * @typedef {object} SavedGame
 * @property {string} design The query of the board that it is played on.
 * @property {string} [moves] Its move file, once it has begun.
 * @property {number | null} roll The roll that is on the table.
 * @property {(number | null)[]} rolls What was rolled for each move, so that an undo rolls the same.
 * @property {string[] | null} bots Null until the seats are known.
 * @property {string[]} [players]
 * @property {string | null} [opening] How the starter was chosen.
 * @property {boolean} isUnderWay
 * @property {boolean} [isWon]
 */

const KEY = "boardwright-game";
/** What this tab last read or wrote. */
let known = "null";

/**
 * @param {string} design
 * @param {string} [moves]
 * @returns {SavedGame}
 */
export function freshGame(design, moves) {
  return { design, moves, roll: null, rolls: [], bots: null, isUnderWay: moves !== undefined };
}

/** @returns {SavedGame | null} */
export function restore() {
  const game = recall(KEY);
  known = JSON.stringify(game);
  return /** @type {SavedGame | null} */ (game);
}

/** Whether another tab has kept a game since. */
export function isStale() {
  return ![known, "null"].includes(JSON.stringify(recall(KEY)));
}

/**
 * @param {SavedGame} game
 * @returns {boolean} False where the browser lets a page store nothing.
 */
export function keep(game) {
  const isKept = store(KEY, game);
  if (isKept) known = JSON.stringify(game);
  return isKept;
}
