// What stands beside the board: whose turn it is, the die, the moves so far, the seats and the rules.

import { byId, capitalised, make } from "./dom.js";

/** @import { Game, Move } from "./replies.js" */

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
 * @param {{ botsTurn: boolean, isStopped: boolean, stops: number, opening?: string | null }} state
 */
export function showTurn(game, bots, { botsTurn, isStopped, stops, opening }) {
  const isAlone = game.players.length - bots.length === 1 && !botsTurn && !game.winner;
  const player = game.result ? `${capitalised(game.result)}!` : `${capitalised(game.turn)}${isAlone ? " (you)" : ""}${game.rollsFor ? `, for ${game.rollsFor},` : ""}`;
  byId("status", HTMLElement).replaceChildren(disc(game.winner ?? game.turn), `${player} ${botsTurn && isStopped ? "waits, since the bots are stopped." : standing(game, botsTurn, stops)}`);
  // Every capture since a person's move stays in view, and one of a person's own piece comes first.
  const sinceAPerson = Math.max(0, game.history.findLastIndex(({ player }) => !bots.includes(player)));
  const news = game.history.slice(sinceAPerson).filter((move, index, all) => move.remark || index === all.length - 1);
  const hurts = (/** @type {Move} */ { remark }) => game.players.some((colour) => !bots.includes(colour) && remark.includes(`captures ${colour}`));
  const lines = [...news.filter(hurts), ...news.filter((move) => !hurts(move)).slice(-2)].map(describe);
  if (game.reason && !botsTurn) lines.splice(news.filter(hurts).length, 0, [`${capitalised(game.reason)}.`]);
  if (opening && game.history.every(({ player }) => bots.includes(player))) lines.push([opening]);
  byId("last-move", HTMLElement).replaceChildren(...lines.map((line) => make("li", {}, ...line)));
  showDie(game);
  const list = byId("moves", HTMLOListElement);
  list.replaceChildren(...game.history.toReversed().map((move) => make("li", {}, ...describe(move))));
  byId("opening", HTMLElement).textContent = opening ?? "";
  byId("whose-rules", HTMLElement).textContent = game.whoseRules ?? "";
}

/**
 * @param {Game} game
 * @param {boolean} botsTurn
 * @param {number} stops How many holes of a move have been picked.
 */
function standing({ winner, gloat, needsRoll, roll, bonus, choices, centre }, botsTurn, stops) {
  if (winner) return gloat ? `“${gloat}”` : "";
  if (botsTurn) return "is thinking…";
  if (needsRoll) return "to roll.";
  const lead = bonus ? `has a bonus of ${bonus}.` : roll ? `rolled a ${roll}.` : "to move.";
  return `${lead} ${choices[0]?.holes.length === 0 ? "Nothing can move." : stops > 1 ? "Jump on, or stop here." : stops ? "Now pick a hole." : "Pick a ringed piece."} ${centre ?? ""}`.trim();
}

/** @param {Move} move */
function describe({ player, roll, isBonus, path, remark }) {
  return [disc(player), `${capitalised(player)}${roll ? ` rolls ${roll}` : isBonus ? ", as a bonus" : ""}: ${path} `, make("strong", {}, remark)];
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

/**
 * @param {string} id Of the dialog.
 * @returns {Promise<boolean>} Whether the user agrees.
 */
export function askFirst(id) {
  const dialog = byId(id, HTMLDialogElement);
  for (const button of dialog.querySelectorAll("button")) button.onclick = () => dialog.close(button.value);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "yes")));
}
