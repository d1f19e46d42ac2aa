// The course of a game. The library says what is legal; the page only shows it, and keeps it.

import * as address from "./address.js";
import { allGames, ask, asProblem, nearestThatWorks, preview, upload } from "./api.js";
import { byId, onFiles, saveFile } from "./dom.js";
import { layTable, movesFrom, showHoles } from "./play-board.js";
import { askToDiscard, showRules, showSeats, showTurn } from "./play-view.js";
import { problemBox, smallButton } from "./problems.js";
import { freshGame, keep, restore } from "./saved-game.js";

/** @import { Design, Problem } from "./api.js" */
/** @import { Game } from "./play-view.js" */

/** @typedef {"look" | "roll" | "bot" | { play: string } | { undo: string[] }} Action */

/** Milliseconds before a bot moves. */
const PAUSE = { watching: 120, playing: 700, afterACapture: 1800 };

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
let picked = "";
let watching = false;
let isBusy = false;
let botTimer = 0;
let newestRequest = 0;

/**
 * Takes up the game in hand. One that is under way keeps its board and its rules, whatever has
 * become of the design.
 * @param {number} [players] For a new game.
 */
export async function showGame(players = game?.players.length ?? 2) {
  const request = ++newestRequest;
  clearTimeout(botTimer);
  [game, isBusy] = [null, false];
  showButtons();
  const wanted = await boardFor(address.design());
  const held = saved && saved.design !== String(wanted.query) ? await boardFor(new URLSearchParams(saved.design)) : wanted;
  if (request !== newestRequest) return;
  const isAlike = rulesOf(held.design) === rulesOf(wanted.design);
  const { query, design, error } = saved?.isUnderWay && !isAlike ? held : wanted;
  if (!design) return halt(error, showGame);
  saved = saved && (isAlike || saved.isUnderWay) ? { ...saved, design: String(query) } : freshGame(String(query));
  const notices = wanted.error ? [problemBox({ ...wanted.error, hint: "the design needs mending, so this is the nearest board that works" }, "warning")] : [];
  if (design !== wanted.design && wanted.design) {
    const notice = problemBox({ message: "the design has changed, and this game goes on as it began" }, "warning");
    notice.append(smallButton("Start a new game with the change", () => startAnew(() => showGame())));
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
  showRules(await ask("rules", query).catch(() => []));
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
  return JSON.stringify(design?.settings.filter(([name]) => /^(game|track|house-rules\..*)$/.test(name)));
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
  if (!saved) return;
  const [request, own] = [++newestRequest, saved];
  clearTimeout(botTimer);
  const rolls = (action === "roll" || action === "bot") && game?.needsRoll;
  const roll = rolls ? own.rolls[game?.count ?? 0] : own.roll;
  const seed = crypto.getRandomValues(new Uint32Array(1))[0];
  isBusy = true;
  try {
    /** @type {Game} */
    const next = await ask("game", new URLSearchParams(own.design), new Blob([JSON.stringify({ moves: own.moves, roll, players, seed, action })]));
    if (request !== newestRequest) return;
    const isNew = !game;
    game = next;
    own.bots ??= next.players.slice(1);
    if (isNew) showSeats(next, own.bots, reseat);
    remember(own, next);
  } catch (error) {
    if (request === newestRequest) halt(asProblem(error), () => act(action, players));
    return;
  } finally {
    if (request === newestRequest) isBusy = false;
  }
  byId("play-problems", HTMLElement).replaceChildren();
  picked = "";
  if (typeof action === "object" && "undo" in action && game.needsRoll) return act("roll");
  render();
}

/**
 * @param {import("./saved-game.js").SavedGame} own
 * @param {Game} now
 */
function remember(own, { moves, roll, count, winner, history }) {
  Object.assign(own, { moves, roll, isUnderWay: count > 0 && !winner });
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
  if (saved?.isUnderWay && !(await askToDiscard())) return showGame();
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
  const move = movesFrom(game, game.choices, picked).find(({ holes }) => holes.at(-1) === hole);
  if (move) return act({ play: move.line });
  picked = picked === hole ? "" : hole;
  render();
}

function render() {
  if (!game) return;
  const hadFocus = document.activeElement?.matches("#table button, #roll, body");
  watching &&= !game.winner;
  const botsTurn = isBotsTurn();
  showHoles(game, botsTurn ? [] : game.choices, picked, touch);
  showTurn(game, saved?.bots ?? [], { botsTurn, isPicked: Boolean(picked) });
  showButtons();
  clearTimeout(botTimer);
  const pause = watching ? PAUSE.watching : game.last?.remark ? PAUSE.afterACapture : PAUSE.playing;
  if (botsTurn) botTimer = setTimeout(() => act("bot"), pause);
  else if (hadFocus && game.count + Number(game.roll) > 0 && !picked) focusNextControl();
}

/** Rolling and passing share a button, so that nothing moves under a finger. */
function showButtons() {
  const canUndo = game?.history.some(({ player }) => !saved?.bots?.includes(player) || saved.bots.length === game?.players.length);
  if (game) rollButton.hidden = !game.usesDie && !mustPass();
  rollButton.textContent = mustPass() ? "Pass" : "Roll the die";
  rollButton.disabled = !mustPass() && (isBotsTurn() || !game?.needsRoll);
  byId("undo", HTMLButtonElement).disabled = !canUndo;
  byId("save-game", HTMLButtonElement).disabled = !saved?.moves;
  playerCount.disabled = !game;
  Object.assign(watchButton, { ariaPressed: String(watching), disabled: !game || Boolean(game.winner) });
}

/** Keeps a keyboard player's place, when the control they used has been disabled. */
function focusNextControl() {
  const next = document.querySelector("#roll:enabled:not([hidden])") ?? document.querySelector("#table button:enabled");
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });
}

/**
 * @param {string} name
 * @param {string} [layout]
 */
async function changeGame(name, layout) {
  const usual = (await allGames()).find(({ key }) => key === name)?.layouts[0].word;
  address.chooseGame(name, layout === usual ? undefined : layout);
  showGame();
}

/** @param {File} file A move file. */
async function openGame(file) {
  const design = new URLSearchParams(saved?.design ?? "");
  try {
    /** @type {{ moves: string, board: string | null }} */
    const { moves, board } = await upload("open-game", design, file);
    await startAnew(() => {
      saved = freshGame(board ?? String(design), moves);
      const usual = new URLSearchParams(board ?? "");
      if (board) changeGame(String(usual.get("board")).split("-")[0], usual.get("layout") ?? undefined);
      else showGame();
    });
  } catch (error) {
    byId("open-problems", HTMLElement).replaceChildren(problemBox(asProblem(error), "error"));
  }
}

rollButton.onclick = () => isBusy || act(mustPass() ? { play: game?.choices[0].line ?? "" } : "roll");
byId("undo", HTMLElement).onclick = () => {
  watching = false;
  act({ undo: saved?.bots ?? [] });
};
watchButton.onclick = () => {
  watching = !watching;
  act("look");
};
byId("new-game", HTMLElement).onclick = playerCount.onchange = () => {
  const [players, earlier] = [Number(playerCount.value) || 2, saved];
  const isSameSeats = players === game?.players.length && byId("play-notices", HTMLElement).childElementCount === 0;
  startAnew(() => {
    if (earlier && isSameSeats) saved = { ...freshGame(earlier.design), bots: earlier.bots };
    showGame(players);
  });
};
chosenGame.onchange = () => {
  const [name, layout] = chosenGame.value.split(" ");
  startAnew(() => changeGame(name, layout));
};
byId("save-game", HTMLElement).onclick = () => saveFile("game.txt", new Blob([saved?.moves ?? ""], { type: "text/plain" }));
onFiles(byId("open-game", HTMLInputElement), ([file]) => {
  byId("open-problems", HTMLElement).replaceChildren();
  openGame(file);
});
