// The course of a game. The library says what is legal; the page only shows it, and keeps it.

import { ask, asProblem, start, upload } from "./api.js";
import { design } from "./current-design.js";
import { byId, onFiles, saveFile } from "./dom.js";
import { Latest } from "./latest.js";
import { layTable, movesFrom, onward, showHoles } from "./play-board.js";
import { askFirst, showRules, showSeats, showTurn } from "./play-view.js";
import { problemBox, smallButton } from "./problems.js";
import { freshGame, KEY, Shelf } from "./saved-game.js";

/** @import { Game, Problem, Table } from "./replies.js" */
/** @import { SavedGame } from "./saved-game.js" */

/** @typedef {"look" | "roll" | "bot" | "undo" | { play: string }} Action */

/** Milliseconds before a bot moves, and before a click after a roll can mean to pass. */
const PAUSE = { watching: 120, playing: 700, afterACapture: 1800, doubleClick: 500 };

const chosenGame = byId("chosen-game", HTMLSelectElement);
const playerCount = byId("player-count", HTMLSelectElement);
const rollButton = byId("roll", HTMLButtonElement);
const watchButton = byId("watch", HTMLButtonElement);
const { layouts } = await start;
const shelf = new Shelf();

const state = {
  saved: shelf.restore(),
  /** As the library last described it. Null while there is no board to play on. */
  game: /** @type {Game | null} */ (null),
  /** The piece in hand, and each hole that it has hopped to so far. */
  path: /** @type {string[]} */ ([]),
  /** The last game, whose seats the next keeps if it has the same players. */
  earlier: /** @type {SavedGame | null} */ (null),
  /** Who moves by themselves: the bots, everyone, or nobody. */
  automatic: /** @type {"bots" | "all" | "none"} */ ("bots"),
  rolledAt: -Infinity,
  isBusy: false,
  botTimer: 0,
  latest: new Latest(),
};

/** @param {string} address */
const tableFor = (address) => ask("table", new URLSearchParams(address));

/**
 * Takes up the game in hand. It keeps its board and its rules, whatever has become of the design,
 * unless it has only been looked at.
 * @param {{ players?: number, isFollowing?: boolean }} [how] The players of a new game, and whether another tab has the lead.
 */
export async function showGame({ players, isFollowing = false } = {}) {
  const isLatest = leaveGame();
  if (shelf.isStale()) state.saved = shelf.restore();
  Object.assign(state, { game: null, isBusy: false });
  showButtons();
  const { saved } = state;
  try {
    const wanted = await tableFor(String(design()));
    const held = saved && saved.design !== wanted.design ? await tableFor(saved.design).catch(() => wanted) : wanted;
    if (!isLatest()) return;
    // The bare address is no choice of a board.
    const isKept = saved?.isChosen || saved?.isUnderWay || isFollowing || design().size === 0;
    const table = isKept && (held.rules !== wanted.rules || design().size === 0) ? held : wanted;
    if (!saved || table.rules !== held.rules) replaceGame(freshGame(table.design, false));
    else if (!isFollowing) saved.design = table.design;
    showTable(table, wanted);
    await act("look", Math.min(players ?? state.earlier?.players?.length ?? 2, table.paints.length));
  } catch (error) {
    if (isLatest()) halt(asProblem(error), showGame);
  }
}

/**
 * @param {Table} table
 * @param {Table} wanted The design's.
 */
function showTable(table, wanted) {
  const notices = wanted.error && table === wanted ? [problemBox({ ...wanted.error, hint: "the design needs mending, so this is the nearest board that works" }, "warning")] : [];
  if (table.rules !== wanted.rules && design().size > 0) {
    const notice = problemBox({ message: "the design has another board or other rules, and this game goes on as it began" }, "warning");
    notice.append(smallButton("Start a new game on the design", () => startAnew(freshGame(wanted.design, true))));
    notices.push(notice);
  }
  byId("play-notices", HTMLElement).replaceChildren(...notices);
  layTable(table);
  chosenGame.replaceChildren(...layouts.map(({ name, index }) => new Option(name, String(index))), ...(table.layout === null ? [new Option(table.name, "own")] : []));
  chosenGame.value = String(table.layout ?? "own");
}

export function leaveGame() {
  clearTimeout(state.botTimer);
  return state.latest.begin();
}

/**
 * @param {Problem} problem
 * @param {() => void} retry
 */
function halt(problem, retry) {
  const box = problemBox(problem, "error");
  box.append(smallButton("Try again", () => retry()));
  byId("play-problems", HTMLElement).replaceChildren(box);
  byId("status", HTMLElement).textContent = state.game ? "The game has paused." : "There is no board to play on.";
}

/**
 * @param {Game} game
 * @param {string} player
 */
const rollsOf = ({ history }, player) => history.flatMap((move) => (move.player === player && move.roll ? [move.roll] : []));

/**
 * @param {Action} action
 * @param {number} [players] For a new game.
 * @returns {Promise<void>}
 */
async function act(action, players) {
  if (shelf.isStale()) return showGame({ isFollowing: true });
  const { saved, game } = state;
  if (!saved) return;
  const isLatest = leaveGame();
  const rolls = (action === "roll" || action === "bot") && game?.needsRoll;
  const roll = rolls ? saved.rolls[game.turn]?.[rollsOf(game, game.turn).length] : saved.roll;
  const seed = crypto.getRandomValues(new Uint32Array(1))[0];
  state.isBusy = true;
  try {
    const next = await ask("game", new URLSearchParams(saved.design), { moves: saved.moves, bots: saved.bots, roll, players, seed, action });
    if (!isLatest()) return;
    if (shelf.isStale()) return showGame({ isFollowing: true });
    saved.opening ??= next.opening;
    if (!saved.bots) {
      // Nothing moves by itself in a game whose file does not say who is a bot.
      Object.assign(saved, { bots: next.bots ?? (saved.moves ? [] : usualBots(next.players)), moves: next.moves });
      return await act("look");
    }
    if (!game) showSeats(next, saved.bots, reseat);
    if (next.rules) showRules(next.rules);
    Object.assign(state, { game: next, path: [], isBusy: false });
    remember(saved, next);
  } catch (error) {
    if (!isLatest()) return;
    state.isBusy = false;
    return halt(asProblem(error), () => act(action, players));
  }
  byId("play-problems", HTMLElement).replaceChildren();
  if (action === "roll") state.rolledAt = performance.now();
  if (action === "undo" && state.game?.needsRoll) return act("roll");
  render();
}

/** @param {string[]} players */
function usualBots(players) {
  const { earlier } = state;
  const isAlike = String(earlier?.players?.toSorted()) === String(players.toSorted());
  return earlier?.bots && (isAlike || earlier.bots.length === 0) ? earlier.bots : players.slice(1);
}

/**
 * @param {SavedGame} saved
 * @param {Game} game
 */
function remember(saved, game) {
  const { moves, players, roll, count, winner, turn } = game;
  const hasBegun = count > 0 || Boolean(roll);
  const rolls = players.map((player) => {
    const rolled = [...rollsOf(game, player), ...(roll && player === turn ? [roll] : [])];
    return [player, [...rolled, ...(saved.rolls[player]?.slice(rolled.length) ?? [])]];
  });
  Object.assign(saved, { moves, players, roll, rolls: Object.fromEntries(rolls), isUnderWay: hasBegun && !winner, isChosen: saved.isChosen || hasBegun });
  byId("not-kept", HTMLElement).hidden = shelf.keep(saved);
}

/** @param {string[]} bots */
function reseat(bots) {
  Object.assign(state.saved ?? {}, { bots, isChosen: true });
  state.automatic = "bots";
  act("look");
}

/** @param {SavedGame} fresh */
function replaceGame(fresh) {
  Object.assign(state, { earlier: state.saved?.players ? state.saved : state.earlier, saved: fresh, automatic: "bots" });
}

/**
 * @param {SavedGame} fresh
 * @param {number} [players]
 */
async function startAnew(fresh, players) {
  leaveGame();
  if (shelf.isStale()) state.saved = shelf.restore();
  if (state.saved?.isUnderWay && !(await askFirst("discard"))) return showGame();
  shelf.restore();
  replaceGame(fresh);
  return showGame({ players });
}

function isAllBots() {
  return state.automatic === "all" || state.saved?.bots?.length === state.game?.players.length;
}

function isBotsTurn() {
  const { game, saved, automatic } = state;
  return Boolean(game && !game.winner && (automatic === "all" || saved?.bots?.includes(game.turn)));
}

function mustPass() {
  return !isBotsTurn() && state.game?.choices[0]?.holes.length === 0;
}

/** @param {string} hole */
function touch(hole) {
  const { game, path } = state;
  if (!game || state.isBusy) return;
  const move = movesFrom(game, game.choices, path[0]).find(({ holes }) => holes.at(-1) === hole);
  const isNextHop = onward(game, path).includes(hole);
  if (move && hole === path.at(-1)) return endTheChain();
  if (isNextHop) path.push(hole);
  // A hop that another could follow waits for that, or for a second tap.
  if (isNextHop && onward(game, path).length === 0) return endTheChain();
  if (move && !isNextHop) return act({ play: move.line });
  if (!isNextHop) state.path = path[0] === hole ? [] : [hole];
  render();
}

function endTheChain() {
  return act({ play: state.path.join("-") });
}

function render() {
  const { game, saved, path } = state;
  if (!game) return;
  const hadFocus = document.activeElement?.matches("#table button, #roll, body");
  if (game.winner) state.automatic = "bots";
  const [botsTurn, isStopped] = [isBotsTurn(), state.automatic === "none"];
  showHoles(game, botsTurn ? [] : game.choices, path, touch);
  showTurn(game, saved?.bots ?? [], { botsTurn, isStopped, stops: path.length, opening: saved?.opening });
  showButtons();
  clearTimeout(state.botTimer);
  const pause = state.automatic === "all" ? PAUSE.watching : game.last?.remark ? PAUSE.afterACapture : PAUSE.playing;
  if (botsTurn && !isStopped) state.botTimer = setTimeout(() => act("bot"), pause);
  else if (hadFocus && game.count + Number(game.roll) > 0 && path.length === 0) focusNextControl();
}

/** Rolling, passing and stopping share a button that is always there, so that nothing moves under a finger. */
function showButtons() {
  const { game, saved, path, automatic } = state;
  const isMidChain = path.length > 1;
  const canUndo = game?.history.some(({ player }) => !saved?.bots?.includes(player) || isAllBots());
  rollButton.textContent = mustPass() ? "Pass" : game?.usesDie === false ? "Stop here" : "Roll the die";
  rollButton.disabled = !game || (!isMidChain && !mustPass() && (isBotsTurn() || !game.needsRoll));
  byId("undo", HTMLButtonElement).disabled = !game || !(canUndo || isMidChain);
  byId("save-game", HTMLButtonElement).disabled = !saved?.moves;
  playerCount.disabled = byId("table", HTMLElement).inert = !game;
  const isRunning = game && isAllBots() && automatic !== "none" && !game.winner;
  Object.assign(watchButton, { textContent: isRunning ? "Stop" : "Watch bots", disabled: !game || Boolean(game.winner) });
}

/** Keeps a keyboard player's place, when the control they used has been disabled. */
function focusNextControl() {
  const next = document.querySelector("#roll:enabled") ?? document.querySelector("#table button:enabled");
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });
}

const boardInHand = () => new URLSearchParams(state.saved?.design ?? design());

/** @param {File} file A move file. */
export async function openGame(file) {
  byId("open-problems", HTMLElement).replaceChildren();
  try {
    const { moves, design } = await upload("open-game", boardInHand(), file);
    await startAnew(freshGame(design, true, moves));
  } catch (error) {
    byId("open-problems", HTMLElement).replaceChildren(problemBox(asProblem(error), "error"));
  }
}

function stopTheBots() {
  state.automatic = state.saved?.bots?.length === state.game?.players.length ? "none" : "bots";
}

rollButton.onclick = () => {
  if (state.isBusy) return;
  if (state.path.length > 1) endTheChain();
  else if (!mustPass()) act("roll");
  else if (performance.now() - state.rolledAt > PAUSE.doubleClick) act({ play: state.game?.choices[0].line ?? "" });
};
byId("undo", HTMLElement).onclick = () => {
  if (state.path.length > 1) {
    state.path.pop();
    return render();
  }
  stopTheBots();
  act("undo");
};
watchButton.onclick = async () => {
  const { saved, game, automatic } = state;
  const isSomebodys = game?.history.some(({ player }) => !saved?.bots?.includes(player));
  if (isAllBots() && automatic !== "none") stopTheBots();
  else if (!isSomebodys || (await askFirst("hand-over"))) state.automatic = "all";
  act("look");
};
byId("new-game", HTMLElement).onclick = playerCount.onchange = () => startAnew(freshGame(String(boardInHand()), true), Number(playerCount.value) || 2);
chosenGame.onchange = async () => {
  const edited = await ask("edit", boardInHand(), { layout: Number(chosenGame.value) }).catch(() => null);
  if (edited) startAnew(freshGame(edited.design, true));
};
byId("save-game", HTMLElement).onclick = () => saveFile("game.txt", new Blob([state.saved?.moves ?? ""], { type: "text/plain" }));
onFiles(byId("open-game", HTMLInputElement), ([file]) => openGame(file));
// A tab that was left open follows whatever is played in another.
addEventListener("storage", ({ key }) => key === KEY && location.hash === "#play" && shelf.isStale() && showGame({ isFollowing: true }));
