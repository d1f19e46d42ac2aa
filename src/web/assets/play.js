// The course of a game. The library says what is legal; the page only shows it, and keeps it.

import * as address from "./address.js";
import { allGames, ask, asProblem, nearestThatWorks, preview, upload } from "./api.js";
import { chooseGame } from "./cards.js";
import { byId, onFiles, saveFile } from "./dom.js";
import { layTable, movesFrom, onward, showHoles } from "./play-board.js";
import { askFirst, showRules, showSeats, showTurn } from "./play-view.js";
import { problemBox, smallButton } from "./problems.js";
import { freshGame, isStale, keep, restore } from "./saved-game.js";

/** @import { Design, Problem } from "./api.js" */
/** @import { Game } from "./play-view.js" */

/** @typedef {"look" | "roll" | "bot" | "undo" | { play: string }} Action */

/** Milliseconds before a bot moves, and before a click after a roll can mean to pass. */
const PAUSE = { watching: 120, playing: 700, afterACapture: 1800, doubleClick: 500 };

const chosenGame = byId("chosen-game", HTMLSelectElement);
const playerCount = byId("player-count", HTMLSelectElement);
const rollButton = byId("roll", HTMLButtonElement);
const watchButton = byId("watch", HTMLButtonElement);

let saved = restore();
/**
 * As the library last described it. Null while there is no board to play on.
 * @type {Game | null}
 */
let game = null;
/**
 * The piece in hand, and each hole that it has hopped to so far.
 * @type {string[]}
 */
let path = [];
let rolledAt = -Infinity;
/**
 * The last game's seats, which the next keeps if it has the same players.
 * @type {{ players?: string[], bots: string[] | null } | null}
 */
let seating = saved;
let watching = false;
let isBusy = false;
let botTimer = 0;
let newestRequest = 0;

/**
 * Takes up the game in hand. One that has begun keeps its board and its rules, whatever has
 * become of the design.
 * @param {number} [players] For a new game.
 */
export async function showGame(players = game?.players.length ?? saved?.players?.length ?? 2) {
  const request = ++newestRequest;
  if (isStale()) [saved, watching] = [restore(), false];
  clearTimeout(botTimer);
  [game, isBusy] = [null, false];
  showButtons();
  const wanted = await boardFor(address.design());
  const held = saved && saved.design !== String(wanted.query) ? await boardFor(new URLSearchParams(saved.design)) : wanted;
  if (request !== newestRequest) return;
  const isAlike = rulesOf(held.design) === rulesOf(wanted.design);
  const hasBegun = saved?.isUnderWay || saved?.isWon;
  const { query, design, error } = hasBegun && !isAlike ? held : wanted;
  if (!design) return halt(error, showGame);
  saved = saved && (isAlike || hasBegun) ? { ...saved, design: String(query) } : freshGame(String(query));
  const notices = wanted.error ? [problemBox({ ...wanted.error, hint: "the design needs mending, so this is the nearest board that works" }, "warning")] : [];
  if (design !== wanted.design && wanted.design) {
    const notice = problemBox({ message: "the design has another board or other rules, and this game goes on as it began" }, "warning");
    notice.append(smallButton("Start a new game on the design", () => startAnew(() => showGame())));
    notices.push(notice);
  }
  byId("play-notices", HTMLElement).replaceChildren(...notices);
  layTable(design);
  const settings = new Map(design.settings);
  const [key, layout] = [settings.get("game"), settings.get("layout")];
  const boards = (await allGames()).flatMap((game) => game.layouts.map((it) => ({ ...it, key: game.key })));
  const offered = boards.filter((it) => it.label || (it.key === key && it.word === layout));
  chosenGame.replaceChildren(...offered.map((it) => new Option(it.name, `${it.key} ${it.word}`)), ...(layout ? [] : [new Option("Your own track", `${key} own`)]));
  chosenGame.value = `${key} ${layout ?? "own"}`;
  const seats = design.settings.filter(([name]) => /^colors\.(?!middle|ink)/.test(name)).length;
  await act("look", Math.min(players, seats));
}

export function leaveGame() {
  newestRequest += 1;
  clearTimeout(botTimer);
}

/**
 * The design as a paper board, or else the nearest one that works.
 * @param {URLSearchParams} asked
 * @returns {Promise<{ query: URLSearchParams, design: Design | null, error: Problem | null }>}
 */
async function boardFor(asked) {
  const query = new URLSearchParams(asked);
  query.set("sheet", "play");
  const { design, error } = await preview(query);
  return error ? { query, design: null, error, ...(await nearestThatWorks(query, error)) } : { query, design, error };
}

/** @param {Design | null} design */
function rulesOf(design) {
  return JSON.stringify(design?.settings.filter(([name]) => /^(game|layout|track|house-rules\..*)$/.test(name)));
}

/**
 * @param {Problem | null} problem
 * @param {() => void} retry
 */
function halt(problem, retry) {
  const box = problemBox(problem ?? asProblem(null), "error");
  box.append(smallButton("Try again", () => retry()));
  byId("play-problems", HTMLElement).replaceChildren(box);
  byId("status", HTMLElement).textContent = game ? "The game has paused." : "There is no board to play on.";
}

/**
 * @param {Action} action
 * @param {number} [players] For a new game.
 */
async function act(action, players) {
  if (isStale()) return showGame();
  if (!saved) return;
  const [request, own] = [++newestRequest, saved];
  clearTimeout(botTimer);
  const rolls = (action === "roll" || action === "bot") && game?.needsRoll;
  const roll = rolls ? own.rolls[game?.count ?? 0] : own.roll;
  const seed = crypto.getRandomValues(new Uint32Array(1))[0];
  isBusy = true;
  try {
    /** @type {Game} */
    const next = await ask("game", new URLSearchParams(own.design), new Blob([JSON.stringify({ moves: own.moves, bots: own.bots, roll, players, seed, action })]));
    if (request !== newestRequest) return;
    if (isStale()) return showGame();
    own.opening ??= next.opening;
    if (!own.bots) {
      // Nothing moves by itself in a game whose file does not say who is a bot.
      own.bots = next.bots ?? (own.moves ? [] : usualBots(next.players));
      own.moves = next.moves;
      return await act("look");
    }
    if (!game) showSeats(next, own.bots, reseat);
    if (next.rules) showRules(next.rules);
    game = next;
    remember(own, next);
  } catch (error) {
    if (request === newestRequest) halt(asProblem(error), () => act(action, players));
    return;
  } finally {
    if (request === newestRequest) isBusy = false;
  }
  byId("play-problems", HTMLElement).replaceChildren();
  path = [];
  if (action === "roll") rolledAt = performance.now();
  if (action === "undo" && game.needsRoll) return act("roll");
  render();
}

/** @param {string[]} players */
function usualBots(players) {
  const isAlike = String(seating?.players?.toSorted()) === String(players.toSorted());
  return seating?.bots && (isAlike || seating.bots.length === 0) ? seating.bots : players.slice(1);
}

/**
 * @param {import("./saved-game.js").SavedGame} own
 * @param {Game} now
 */
function remember(own, { moves, players, roll, count, winner, history }) {
  seating = Object.assign(own, { moves, players, roll, isUnderWay: count > 0 && !winner, isWon: Boolean(winner) });
  [...history, { roll }].forEach((move, index) => (own.rolls[index] = move.roll ?? own.rolls[index] ?? null));
  byId("not-kept", HTMLElement).hidden = keep(own);
}

/** @param {string[]} bots */
function reseat(bots) {
  if (saved) saved.bots = bots;
  act("look");
}

/** @param {() => void} start Called once the game in hand is gone. */
async function startAnew(start) {
  clearTimeout(botTimer);
  if (isStale()) saved = restore();
  if (saved?.isUnderWay && !(await askFirst("discard"))) return showGame();
  [saved, watching] = [null, false];
  start();
}

function isBotsTurn() {
  return Boolean(game && !game.winner && (watching || saved?.bots?.includes(game.turn)));
}

function mustPass() {
  return !isBotsTurn() && game?.choices[0]?.holes.length === 0;
}

/** @param {string} hole */
function touch(hole) {
  if (!game || isBusy) return;
  const move = movesFrom(game, game.choices, path[0]).find(({ holes }) => holes.at(-1) === hole);
  const isNextHop = onward(game, path).includes(hole);
  if (move && hole === path.at(-1)) return endTheChain();
  if (isNextHop) path.push(hole);
  // A hop that another could follow waits for that, or for a second tap.
  if (isNextHop && onward(game, path).length === 0) return endTheChain();
  if (move && !isNextHop) return act({ play: move.line });
  if (!isNextHop) path = path[0] === hole ? [] : [hole];
  render();
}

function endTheChain() {
  return act({ play: path.join("-") });
}

function render() {
  if (!game) return;
  const hadFocus = document.activeElement?.matches("#table button, #roll, body");
  watching &&= !game.winner;
  const botsTurn = isBotsTurn();
  showHoles(game, botsTurn ? [] : game.choices, path, touch);
  showTurn(game, saved?.bots ?? [], { botsTurn, stops: path.length, opening: saved?.opening });
  showButtons();
  clearTimeout(botTimer);
  const pause = watching ? PAUSE.watching : game.last?.remark ? PAUSE.afterACapture : PAUSE.playing;
  if (botsTurn) botTimer = setTimeout(() => act("bot"), pause);
  else if (hadFocus && game.count + Number(game.roll) > 0 && path.length === 0) focusNextControl();
}

/** Rolling and passing share a button, so that nothing moves under a finger. */
function showButtons() {
  const canUndo = game?.history.some(({ player }) => !saved?.bots?.includes(player) || saved.bots.length === game?.players.length);
  const isMidChain = path.length > 1;
  if (game) rollButton.hidden = !game.usesDie && !mustPass() && !isMidChain;
  rollButton.textContent = isMidChain ? "Stop here" : mustPass() ? "Pass" : "Roll the die";
  rollButton.disabled = !isMidChain && !mustPass() && (isBotsTurn() || !game?.needsRoll);
  byId("undo", HTMLButtonElement).disabled = !canUndo;
  byId("save-game", HTMLButtonElement).disabled = !saved?.moves;
  playerCount.disabled = byId("table", HTMLElement).inert = !game;
  Object.assign(watchButton, { textContent: watching ? "Stop" : "Watch bots", disabled: !game || Boolean(game.winner) });
}

/** Keeps a keyboard player's place, when the control they used has been disabled. */
function focusNextControl() {
  const next = document.querySelector("#roll:enabled:not([hidden])") ?? document.querySelector("#table button:enabled");
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });
}

/**
 * @param {string} name
 * @param {string} layout
 */
async function changeGame(name, layout) {
  const usual = (await allGames()).find(({ key }) => key === name)?.layouts[0].word;
  chooseGame(name, layout === usual ? "" : layout);
  showGame();
}

/** @param {File} file A move file. */
export async function openGame(file) {
  const design = new URLSearchParams(saved?.design ?? address.design());
  byId("open-problems", HTMLElement).replaceChildren();
  try {
    /** @type {{ moves: string, board: string | null }} */
    const { moves, board } = await upload("open-game", design, file);
    await startAnew(() => {
      saved = freshGame(board ?? String(design), moves);
      showGame();
    });
  } catch (error) {
    byId("open-problems", HTMLElement).replaceChildren(problemBox(asProblem(error), "error"));
  }
}

rollButton.onclick = () => {
  if (isBusy) return;
  if (path.length > 1) endTheChain();
  else if (!mustPass()) act("roll");
  else if (performance.now() - rolledAt > PAUSE.doubleClick) act({ play: game?.choices[0].line ?? "" });
};
byId("undo", HTMLElement).onclick = () => {
  watching = false;
  act("undo");
};
watchButton.onclick = async () => {
  const isSomebodys = saved?.isUnderWay && game?.history.some(({ player }) => !saved?.bots?.includes(player));
  watching = !watching && (!isSomebodys || (await askFirst("hand-over")));
  act("look");
};
byId("new-game", HTMLElement).onclick = playerCount.onchange = () => {
  const players = Number(playerCount.value) || 2;
  startAnew(() => showGame(players));
};
chosenGame.onchange = () => {
  const [name, layout] = chosenGame.value.split(" ");
  startAnew(() => changeGame(name, layout));
};
byId("save-game", HTMLElement).onclick = () => saveFile("game.txt", new Blob([saved?.moves ?? ""], { type: "text/plain" }));
onFiles(byId("open-game", HTMLInputElement), ([file]) => openGame(file));
// A tab that was left open takes up whatever has been played in another.
addEventListener("focus", () => location.hash === "#play" && isStale() && showGame());
