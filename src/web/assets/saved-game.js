// The game in hand, which this browser keeps from one visit to the next.

import { recall, store } from "./dom.js";

/**
 * @typedef {object} SavedGame
 * @property {string} design The query of the board that it is played on.
 * @property {string} [moves] Its move file, once it has begun.
 * @property {number | null} roll The roll that is on the table.
 * @property {(number | null)[]} rolls What was rolled for each move, so that an undo rolls the same.
 * @property {string[] | null} bots Null until the seats are known.
 * @property {boolean} isUnderWay
 */

const KEY = "boardwright-game";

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
  return /** @type {SavedGame | null} */ (recall(KEY));
}

/**
 * @param {SavedGame} game
 * @returns {boolean} False where the browser lets a page store nothing.
 */
export function keep(game) {
  return store(KEY, game);
}
