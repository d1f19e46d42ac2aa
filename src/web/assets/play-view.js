// What stands beside the board: whose turn it is, the die, the moves so far, the seats and the rules.

import { byId, capitalised, make } from "./dom.js";

/**
 * @typedef {{ line: string, holes: string[] }} Choice
 * @typedef {Choice & { player: string, roll: number | null, path: string, remark: string }} Move
 * @typedef {{ name: string, x: number, y: number, piece: string | null }} Hole
 * @typedef {object} Game
 * @property {string} moves The move file so far.
 * @property {number} count
 * @property {string[]} players
 * @property {number} mostPlayers
 * @property {string} turn
 * @property {string | null} winner
 * @property {string | null} gloat
 * @property {boolean} usesDie
 * @property {boolean} needsRoll
 * @property {number | null} roll
 * @property {number | null} bonus
 * @property {Choice[]} choices
 * @property {string[]} interchangeable
 * @property {Hole[]} holes
 * @property {Move[]} history
 * @property {Move | null} last
 */

/** The cells of a three by three grid that have a pip, for each face. */
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @param {string} colour */
function disc(colour) {
  const element = make("span", { className: "disc" });
  element.style.setProperty("--paint", `var(--${colour})`);
  return element;
}

/**
 * @param {Game} game
 * @param {string[]} bots
 * @param {{ botsTurn: boolean, isPicked: boolean }} state
 */
export function showTurn(game, bots, { botsTurn, isPicked }) {
  const isAlone = game.players.length - bots.length === 1 && !botsTurn && !game.winner;
  const player = `${capitalised(game.winner ?? game.turn)}${isAlone ? " (you)" : ""}`;
  byId("status", HTMLElement).replaceChildren(disc(game.winner ?? game.turn), `${player} ${standing(game, botsTurn, isPicked)}`);
  // A capture stays in view until a person has moved again.
  const sinceAPerson = Math.max(0, game.history.findLastIndex(({ player }) => !bots.includes(player)));
  const news = game.history.slice(sinceAPerson).filter((move, index, all) => move.remark || index === all.length - 1);
  byId("last-move", HTMLElement).replaceChildren(...news.slice(-2).map((move) => make("li", {}, ...describe(move))));
  showDie(game);
  const list = byId("moves", HTMLOListElement);
  list.replaceChildren(...game.history.toReversed().map((move) => make("li", {}, ...describe(move))));
}

/**
 * @param {Game} game
 * @param {boolean} botsTurn
 * @param {boolean} isPicked
 */
function standing({ winner, gloat, needsRoll, roll, bonus, choices }, botsTurn, isPicked) {
  if (winner) return `wins!${gloat ? ` “${gloat}”` : ""}`;
  if (botsTurn) return "is thinking…";
  if (needsRoll) return "to roll.";
  const lead = bonus ? `has a bonus of ${bonus}.` : roll ? `rolled a ${roll}.` : "to move.";
  return `${lead} ${choices[0]?.holes.length === 0 ? "Nothing can move." : isPicked ? "Now pick a hole." : "Pick a ringed piece."}`;
}

/** @param {Move} move */
function describe({ player, roll, path, remark }) {
  return [disc(player), `${capitalised(player)}${roll ? ` rolls ${roll}` : ""}: ${path} `, make("strong", {}, remark)];
}

/**
 * The roll on the table; or else the last one, faded.
 * @param {Game} game
 */
function showDie({ usesDie, roll, history, turn }) {
  const last = history.findLast((move) => move.roll);
  const face = roll ?? last?.roll ?? 0;
  const die = byId("die", HTMLElement);
  Object.assign(die, { hidden: !usesDie, className: roll ? "" : "spent", ariaLabel: face ? `The die shows ${face}` : "The die" });
  die.style.setProperty("--paint", `var(--${roll ? turn : (last?.player ?? turn)})`);
  die.replaceChildren(...Array.from({ length: 9 }, (_, cell) => make("span", { className: PIPS[face].includes(cell) ? "pip" : "" })));
}

/**
 * @param {Game} game
 * @param {string[]} bots
 * @param {(bots: string[]) => void} reseat
 */
export function showSeats({ players, mostPlayers }, bots, reseat) {
  const count = byId("player-count", HTMLSelectElement);
  count.replaceChildren(...Array.from({ length: mostPlayers - 1 }, (_, index) => new Option(String(index + 2))));
  count.value = String(players.length);
  const selects = players.map((colour) => make("select", { id: `seat-${colour}` }, new Option("Person"), new Option("Bot", "Bot", false, bots.includes(colour))));
  const seats = byId("seats", HTMLElement);
  seats.replaceChildren(...players.map((colour, seat) => make("div", { className: "field" }, make("label", { htmlFor: selects[seat].id }, disc(colour), capitalised(colour)), selects[seat])));
  seats.onchange = () => reseat(players.filter((_, seat) => selects[seat].value === "Bot"));
}

/** @param {[string, string[]][]} sections */
export function showRules(sections) {
  const parts = sections.flatMap(([heading, points]) => [make("h3", {}, heading), make("ul", {}, ...points.map((point) => make("li", {}, point)))]);
  byId("rules", HTMLElement).replaceChildren(...parts);
}

/** @returns {Promise<boolean>} Whether the user lets the game in hand go. */
export function askToDiscard() {
  const dialog = byId("discard", HTMLDialogElement);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "discard")));
}

for (const button of byId("discard", HTMLElement).querySelectorAll("button")) {
  button.onclick = () => byId("discard", HTMLDialogElement).close(button.value);
}
