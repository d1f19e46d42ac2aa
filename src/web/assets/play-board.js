// The board on the Play screen: a button for each hole, over the finished board's picture.

import { byId, make, showSvg } from "./dom.js";

/** @import { Choice, Game, Table } from "./replies.js" */

/** @typedef {Game["holes"][0]} Hole */

/** In pixels. */
const FINGERTIP = 36;

const table = byId("table", HTMLElement);

const holeButtons = () => [...table.querySelectorAll("button")];

/** @param {Table} board */
export function layTable({ picture, pitchesAcross, paints }) {
  showSvg(byId("table-top", HTMLImageElement), picture);
  table.dataset.pitchesAcross = String(pitchesAcross);
  for (const [colour, paint] of paints) byId("view-play", HTMLElement).style.setProperty(`--${colour}`, paint);
  for (const button of holeButtons()) button.remove();
}

/**
 * The moves of the piece in a hole. Any piece at home can make a move from home.
 * @param {Game} game
 * @param {Choice[]} choices
 * @param {string} hole
 */
export function movesFrom({ interchangeable }, choices, hole) {
  const starts = interchangeable.includes(hole) ? interchangeable : [hole];
  return choices.filter(({ holes }) => starts.includes(holes[0]));
}

/**
 * Where one more jump leads, other than back over the way that the piece has come.
 * @param {Game} game
 * @param {string[]} path
 */
export function onward({ hops }, path) {
  return hops[path[0]]?.[path[path.length - 1]]?.filter((hole) => !path.includes(hole)) ?? [];
}

/**
 * @param {Game} game
 * @param {Choice[]} choices Those that a person may make now.
 * @param {string[]} path The piece in hand, and its hops so far.
 * @param {(hole: string) => void} touch
 */
export function showHoles(game, choices, path, touch) {
  const [picked, stop] = [path[0], path.at(-1)];
  if (holeButtons().length === 0) placeButtons(game.holes);
  const buttons = new Map(holeButtons().map((button) => [button.value, button]));
  const targets = path.length > 1 ? [stop, ...onward(game, path)] : movesFrom(game, choices, picked).map(({ holes }) => holes.at(-1));
  for (const { name, piece: held } of game.holes) {
    const piece = name === stop ? game.turn : name === picked ? null : held;
    const button = buttons.get(name);
    if (!button) continue;
    const [movable, target] = [movesFrom(game, choices, name).length > 0, targets.includes(name)];
    const states = { space: true, piece, movable, target, picked: name === stop, moved: piece && name === game.last?.holes.at(-1) };
    button.className = Object.entries(states).filter(([, on]) => on).map(([state]) => state).join(" ");
    button.disabled = !movable && !target;
    button.textContent = piece ? piece.charAt(0).toUpperCase() : "";
    button.ariaLabel = `${target ? "Move to " : ""}${name}, ${piece ?? "empty"}`;
    button.ariaPressed = movable ? String(name === picked) : null;
    button.style.setProperty("--paint", `var(--${piece})`);
    button.onclick = () => touch(name);
  }
}

// A fingertip is wider than a hole on a phone, so a tap between holes takes the nearest that can be used.
table.onclick = ({ target, clientX, clientY }) => {
  if (target instanceof HTMLButtonElement) return;
  const away = (/** @type {HTMLElement} */ button) => {
    const { x, y, width, height } = button.getBoundingClientRect();
    return Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY);
  };
  const buttons = holeButtons().sort((a, b) => away(a) - away(b));
  const isSquarelyOn = buttons[0] && away(buttons[0]) < buttons[0].offsetWidth / 2;
  const nearest = buttons.find(({ disabled }) => !disabled);
  if (nearest && !isSquarelyOn && away(nearest) < Math.max(FINGERTIP, nearest.offsetWidth)) nearest.click();
};

/** @param {Hole[]} holes */
function placeButtons(holes) {
  const nearest = (/** @type {Hole} */ hole) => Math.min(...holes.filter((other) => other !== hole).map(({ x, y }) => Math.hypot(x - hole.x, y - hole.y)));
  // A wide border, as on an oblong board, is cropped so that the holes stay large enough to tap.
  const needed = 2.2 + 2 * Math.max(...holes.flatMap(({ x, y }) => [Math.abs(x), Math.abs(y)]));
  const pitchesAcross = Number(table.dataset.pitchesAcross);
  const inView = pitchesAcross > 1.15 * needed ? needed : pitchesAcross;
  table.style.setProperty("--zoom", String(pitchesAcross / inView));
  table.style.setProperty("--pitch", `${(100 * Math.min(...holes.map(nearest))) / inView}%`);
  for (const { name, x, y } of holes) {
    const button = make("button", { type: "button", value: name });
    Object.assign(button.style, { left: `${50 + (100 * x) / inView}%`, top: `${50 - (100 * y) / inView}%` });
    table.append(button);
  }
}
