// A test game on the previewed board. The server says what is legal; this only shows it.

import * as address from "./address.js";
import { ask, asProblem } from "./api.js";
import { byId, capitalised, make, problemBox, saveFile, showSvg } from "./dom.js";

/** @import { Design } from "./api.js" */

/**
 * @typedef {{ line: string, action: string, holes: string[] }} Choice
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
 * @property {Hole[]} spaces
 * @property {(Choice & { player: string, remark: string }) | null} last
 * @typedef {"look" | "roll" | "bot" | { play: string } | { undo: string[] }} Action
 */

/** Milliseconds before a bot moves: long enough to follow, shorter when only watching. */
const PAUSE = { playing: 450, watching: 120 };

const table = byId("table", HTMLElement);
const playerCount = byId("player-count", HTMLSelectElement);
const watchButton = byId("watch", HTMLButtonElement);

/** @type {Game | null} */
let game = null;
/** The game, track and house rules that `game` was started under. */
let rulesInForce = "";
/** @type {Map<string, string>} */
let settings = new Map();
let pitchesAcross = 16;
/** Between the two closest holes, in pitches. */
let spacing = 1;
/** @type {Set<string>} */
let bots = new Set();
/** @type {Map<string, HTMLButtonElement>} */
let buttons = new Map();
let picked = "";
let watching = false;
let botTimer = 0;
let newestRequest = 0;

export async function showGame() {
  const request = ++newestRequest;
  try {
    /** @type {Design} */
    const design = await ask("preview", address.design({ sheet: "play" }));
    if (request !== newestRequest) return;
    if (design.preview) {
      showSvg(byId("table-top", HTMLImageElement), design.preview.picture);
      pitchesAcross = design.preview.pitches_across;
    } else if (design.error) {
      return showProblem(design.error);
    }
    settings = new Map(design.settings);
    const rules = JSON.stringify(design.settings.filter(([name]) => name === "game" || name === "track" || name.startsWith("house-rules.")));
    if (rules === rulesInForce && game) await act("look");
    else await newGame(2);
    rulesInForce = rules;
  } catch (error) {
    showProblem(asProblem(error));
  }
}

export function leaveGame() {
  newestRequest += 1;
  clearTimeout(botTimer);
}

/** @param {import("./api.js").Problem} problem */
function showProblem(problem) {
  byId("play-problems", HTMLElement).replaceChildren(problemBox(problem, "error"));
}

/** @param {number} players */
async function newGame(players) {
  const earlier = game?.players.toSorted().join();
  game = null;
  watching = false;
  await act("look", players, earlier);
}

/**
 * @param {Action} action
 * @param {number} [players] For a new game.
 * @param {string} [earlierSeats] The last game's players, whose seats are kept if they play again.
 */
async function act(action, players, earlierSeats) {
  const request = ++newestRequest;
  clearTimeout(botTimer);
  const seed = crypto.getRandomValues(new Uint32Array(1))[0];
  try {
    /** @type {Game} */
    const next = await ask("game", address.design(), JSON.stringify({ moves: game?.moves, roll: game?.roll, players, seed, action }));
    if (request !== newestRequest) return;
    if (!game) seat(next, next.players.toSorted().join() === earlierSeats);
    game = next;
  } catch (error) {
    return showProblem(asProblem(error));
  }
  byId("play-problems", HTMLElement).replaceChildren();
  picked = "";
  render();
}

/**
 * @param {Game} fresh
 * @param {boolean} sameSeats
 */
function seat(fresh, sameSeats) {
  if (!sameSeats) bots = new Set(fresh.players.slice(1));
  const counts = Array.from({ length: fresh.mostPlayers - 1 }, (_, index) => new Option(String(index + 2)));
  playerCount.replaceChildren(...counts);
  playerCount.value = String(fresh.players.length);
  const seats = fresh.players.map((colour) => {
    const who = make("select", { id: `seat-${colour}` }, new Option("Person"), new Option("Bot", "Bot", false, bots.has(colour)));
    who.onchange = () => {
      if (who.value === "Bot") bots.add(colour);
      else bots.delete(colour);
      act("look");
    };
    return make("div", { className: "field" }, make("label", { htmlFor: who.id }, capitalised(colour)), who);
  });
  byId("seats", HTMLElement).replaceChildren(...seats);
  spacing = fresh.spaces.reduce((least, a) => Math.min(least, ...fresh.spaces.map((b) => (a === b ? least : Math.hypot(a.x - b.x, a.y - b.y)))), Infinity);
  for (const button of buttons.values()) button.remove();
  buttons = new Map(fresh.spaces.map(({ name }) => [name, make("button", { type: "button", value: name, onclick: () => touch(name) })]));
  table.append(...buttons.values());
}

/** @param {string} name */
function touch(name) {
  const move = game?.choices.find(({ holes }) => holes[0] === picked && holes.at(-1) === name);
  if (move) {
    act({ play: move.line });
  } else {
    picked = picked === name ? "" : name;
    render();
  }
}

function render() {
  if (!game) return;
  const hadFocus = table.contains(document.activeElement) || document.activeElement?.matches("#roll, #pass, body");
  watching &&= !game.winner;
  const botsTurn = !game.winner && (watching || bots.has(game.turn));
  const choices = botsTurn ? [] : game.choices;
  const mustPass = choices[0]?.holes.length === 0;
  renderHoles(game, choices);
  byId("status", HTMLElement).textContent = status(game, botsTurn, mustPass);
  const { last } = game;
  const played = last && `${game.count}. ${capitalised(last.player)}: ${last.action}`;
  byId("last-move", HTMLElement).textContent = last?.remark ? `${played} (${last.remark})` : played;
  Object.assign(byId("roll", HTMLButtonElement), { hidden: !game.usesDie || mustPass, disabled: botsTurn || !game.needsRoll });
  byId("pass", HTMLElement).hidden = !mustPass;
  byId("undo", HTMLButtonElement).disabled = game.count === 0;
  Object.assign(watchButton, { ariaPressed: String(watching), disabled: Boolean(game.winner) });
  clearTimeout(botTimer);
  if (botsTurn) botTimer = setTimeout(() => act("bot"), watching ? PAUSE.watching : PAUSE.playing);
  else if (hadFocus && game.count + Number(game.roll) > 0 && !picked) focusNextControl();
}

/** Keeps a keyboard player's place, when the control they used has been disabled. */
function focusNextControl() {
  const next = document.querySelector("#pass:not([hidden]), #roll:enabled:not([hidden])") ?? table.querySelector("button:enabled");
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });
}

/**
 * @param {Game} game
 * @param {Choice[]} choices
 */
function renderHoles({ spaces, last }, choices) {
  table.style.setProperty("--pitch", `${(100 * spacing) / pitchesAcross}%`);
  for (const { name, x, y, piece } of spaces) {
    const button = buttons.get(name);
    if (!button) continue;
    const movable = choices.some(({ holes }) => holes[0] === name);
    const target = choices.some(({ holes }) => holes[0] === picked && holes.at(-1) === name);
    const states = { space: true, piece, target, picked: name === picked, moved: piece && name === last?.holes.at(-1) };
    button.className = Object.entries(states).filter(([, on]) => on).map(([state]) => state).join(" ");
    button.disabled = !movable && !target;
    button.textContent = piece ? piece.charAt(0).toUpperCase() : "";
    button.ariaLabel = `${target ? "Move to " : ""}${name}, ${piece ?? "empty"}`;
    button.ariaPressed = movable ? String(name === picked) : null;
    button.style.setProperty("--paint", settings.get(`colors.${piece}`) ?? "");
    Object.assign(button.style, { left: `${50 + (100 * x) / pitchesAcross}%`, top: `${50 - (100 * y) / pitchesAcross}%` });
  }
}

/**
 * @param {Game} game
 * @param {boolean} botsTurn
 * @param {boolean} mustPass
 */
function status({ winner, gloat, turn, needsRoll, roll, bonus }, botsTurn, mustPass) {
  if (winner) return `${capitalised(winner)} wins!${gloat ? ` “${gloat}”` : ""}`;
  const player = capitalised(turn);
  if (botsTurn) return `${player} is thinking…`;
  if (needsRoll) return `${player} to roll.`;
  const lead = bonus ? `${player} has a bonus of ${bonus}.` : roll ? `${player} rolled a ${roll}.` : `${player} to move.`;
  return `${lead} ${mustPass ? "Nothing can move." : picked ? "Now pick a ringed hole." : "Pick a piece."}`;
}

byId("roll", HTMLElement).onclick = () => act("roll");
byId("pass", HTMLElement).onclick = () => act({ play: game?.choices[0]?.line ?? "" });
byId("undo", HTMLElement).onclick = () => {
  watching = false;
  act({ undo: [...bots] });
};
watchButton.onclick = () => {
  watching = !watching;
  act("look");
};
byId("new-game", HTMLElement).onclick = playerCount.onchange = () => newGame(Number(playerCount.value));
byId("save-game", HTMLElement).onclick = () => saveFile("game.txt", new Blob([game?.moves ?? ""], { type: "text/plain" }));
