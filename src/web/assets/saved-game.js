// The game in hand, which this browser keeps from one visit to the next, and shares among its tabs.

import { recall, store } from "./dom.js";

/**
 * @typedef {object} SavedGame
 * @property {string} design The address of the board that it is played on.
 * @property {string} [moves] Its move file, once the seats are known.
 * @property {number | null} roll The roll that is on the table.
 * @property {Record<string, number[]>} rolls Each player's so far, so that an undo rolls the same.
 * @property {string[] | null} bots Null until the seats are known.
 * @property {string[]} [players]
 * @property {string | null} [opening] How the starter was chosen.
 * @property {boolean} isUnderWay Whether there is a move or a roll to lose.
 * @property {boolean} isChosen Whether somebody has done more than look at it.
 */

export const KEY = "boardwright-game";

export class Shelf {
  /** What this tab last read or wrote. */
  #known = "null";

  /** @returns {SavedGame | null} */
  restore() {
    const game = recall(KEY);
    this.#known = JSON.stringify(game);
    return /** @type {SavedGame | null} */ (game);
  }

  /** Whether another tab has kept a game since. */
  isStale() {
    return ![this.#known, "null"].includes(JSON.stringify(recall(KEY)));
  }

  /**
   * @param {SavedGame} game
   * @returns {boolean} False where the browser lets a page store nothing.
   */
  keep(game) {
    const isKept = store(KEY, game);
    if (isKept) this.#known = JSON.stringify(game);
    return isKept;
  }
}

/**
 * @param {string} design
 * @param {boolean} isChosen
 * @param {string} [moves]
 * @returns {SavedGame}
 */
export function freshGame(design, isChosen, moves) {
  return { design, moves, roll: null, rolls: {}, bots: null, isUnderWay: moves !== undefined, isChosen };
}
