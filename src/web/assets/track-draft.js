// A track as it is being drawn, and each edit to it. Only the bottom player's holes are kept, in
// pitches with y up; the other seats follow. An edit gives a new draft, and leaves the old one for undo.

/**
 * @typedef {[number, number]} Place
 * @typedef {"way" | "safe" | "home"} Role
 * @typedef {{ seats: number, way: Place[], safe: Place[], home: Place[], centre: boolean, shortcuts: Place[] }} Draft
 * @typedef {{ role: Role | "centre", index: number, seat: number, at: Place }} Hole
 */

/** In pitches: places this near each other are one. */
const SAME_PLACE = 0.1;
/** In pitches: how far a hole is drawn to a whole step from a neighbour. */
const PULL = 0.22;

/**
 * @param {Place} a
 * @param {Place} b
 */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => number} cost
 */
export const least = (items, cost) => items.reduce((best, item) => (cost(item) < cost(best) ? item : best), items[0]);

/**
 * Clockwise by so many seats.
 * @param {Place} place
 * @param {number} by
 * @param {Draft} draft
 * @returns {Place}
 */
function turned([x, y], by, { seats }) {
  const angle = (-2 * Math.PI * by) / seats;
  const rounded = (/** @type {number} */ value) => Math.round(value * 1e6) / 1e6 + 0;
  return [rounded(x * Math.cos(angle) - y * Math.sin(angle)), rounded(x * Math.sin(angle) + y * Math.cos(angle))];
}

/** @param {Draft} draft */
const seatsOf = (draft) => Array.from({ length: draft.seats }, (_, seat) => seat);

/**
 * Every hole of every seat, in the order that the library names them.
 * @param {Draft} draft
 * @returns {Hole[]}
 */
export function holesOf(draft) {
  const share = (/** @type {Role} */ role, /** @type {number} */ seat) => draft[role].map((at, index) => ({ role, index, seat, at: turned(at, seat, draft) }));
  /** @type {Hole} */
  const centre = { role: "centre", index: 0, seat: 0, at: [0, 0] };
  return [
    ...seatsOf(draft).flatMap((seat) => share("way", seat)),
    ...seatsOf(draft).flatMap((seat) => [...share("safe", seat), ...share("home", seat)]),
    ...(draft.centre ? [centre] : []),
  ];
}

/**
 * @param {Draft} draft
 * @param {Hole} hole
 */
export function isShortcut(draft, { role, index }) {
  return role === "way" && draft.shortcuts.some((at) => distance(at, draft.way[index]) < SAME_PLACE);
}

/**
 * One pitch from a neighbour, in a heading that suits the seats; or else on the grid of half pitches.
 * @param {Draft} draft
 * @param {Place} place
 * @param {Hole | null} moving
 * @returns {Place}
 */
export function snapped(draft, place, moving) {
  const headings = [8, 12, 8, 20, 12][draft.seats - 2];
  const isOther = (/** @type {Hole} */ { role, index }) => role !== moving?.role || index !== moving.index;
  const near = holesOf(draft).filter((hole) => isOther(hole) && distance(hole.at, place) < 1.5);
  const steps = near.flatMap(({ at }) => Array.from({ length: headings }, (_, heading) => {
    const [x, y] = turned([0, headings === 8 && heading % 2 ? Math.SQRT2 : 1], heading, { ...draft, seats: headings });
    return /** @type {Place} */ ([at[0] + x, at[1] + y]);
  }));
  const step = least(steps, (at) => distance(at, place));
  return step && distance(step, place) < PULL ? step : [Math.round(2 * place[0]) / 2, Math.round(2 * place[1]) / 2];
}

/**
 * @param {Draft} draft
 * @param {Hole} hole
 * @param {Place} to
 * @returns {Draft}
 */
export function moved(draft, hole, to) {
  if (hole.role === "centre") return draft;
  const at = turned(to, -hole.seat, draft);
  const shortcuts = isShortcut(draft, hole) ? [...toggledShortcut(draft, hole).shortcuts, at] : draft.shortcuts;
  return { ...draft, shortcuts, [hole.role]: draft[hole.role].with(hole.index, at) };
}

/**
 * @param {Draft} draft
 * @param {Hole} hole
 * @returns {Draft}
 */
export function removed(draft, hole) {
  if (hole.role === "centre") return { ...draft, centre: false, shortcuts: [] };
  const { shortcuts } = isShortcut(draft, hole) ? toggledShortcut(draft, hole) : draft;
  return { ...draft, shortcuts, [hole.role]: draft[hole.role].toSpliced(hole.index, 1) };
}

/**
 * The hole goes to the seat, and the place in the list, where it makes the shortest detour.
 * @param {Draft} draft
 * @param {Role} role
 * @param {Place} place
 * @returns {Draft}
 */
export function added(draft, role, place) {
  const list = draft[role];
  /** @type {Place} */
  const anchor = draft.way[0] ?? [0, -9];
  const detour = (/** @type {{ at: Place, index: number }} */ { at, index }) => {
    if (list.length === 0) return distance(at, anchor);
    if (role === "home") return index === list.length ? distance(at, list[0]) : Infinity;
    const before = list[index - 1];
    const after = list[index] ?? (role === "way" ? turned(list[0], 1, draft) : undefined);
    // The entry stays first, and a safe row starts at its outer end.
    if (role === "way" && !before) return Infinity;
    if (!before || !after) return distance(at, before ?? after) + 0.01 * (before ? 1 : -1) * (Math.hypot(...at) - Math.hypot(...(before ?? after)));
    return distance(before, at) + distance(at, after) - distance(before, after) + 0.01 * distance(before, at);
  };
  const ways = seatsOf(draft).flatMap((seat) => Array.from({ length: list.length + 1 }, (_, index) => ({ at: turned(place, -seat, draft), index })));
  const { at, index } = least(ways, detour);
  return { ...draft, [role]: list.toSpliced(index, 0, at) };
}

/**
 * A shortcut needs a centre to lead to, so it brings one.
 * @param {Draft} draft
 * @param {Hole} hole Of the way.
 * @returns {Draft}
 */
export function toggledShortcut(draft, hole) {
  const own = draft.way[hole.index];
  if (!isShortcut(draft, hole)) return { ...draft, centre: true, shortcuts: [...draft.shortcuts, own] };
  return { ...draft, shortcuts: draft.shortcuts.filter((at) => distance(at, own) >= SAME_PLACE) };
}

/**
 * The way from this hole on, or from its counterpart that is nearest the bottom player's safe row.
 * @param {Draft} draft
 * @param {number} index
 * @param {1 | -1} direction
 * @returns {Draft}
 */
function restarted(draft, index, direction) {
  const whole = holesOf(draft).filter(({ role }) => role === "way");
  const firsts = seatsOf(draft).map((seat) => seat * draft.way.length + index);
  const first = least(firsts, (at) => distance(whole[at].at, draft.safe[0] ?? draft.way[0]));
  const share = draft.way.map((_, step) => whole[(whole.length + first + direction * step) % whole.length]);
  return { ...draft, way: share.map(({ at }) => at), shortcuts: share.filter((hole) => isShortcut(draft, hole)).map(({ at }) => at) };
}

/**
 * @param {Draft} draft
 * @param {Hole} hole Of the way.
 */
export const withEntry = (draft, hole) => restarted(draft, hole.index, 1);

/**
 * The rules run clockwise, so a board that runs the other way is copied as its mirror image.
 * @param {Draft} draft
 * @returns {Draft}
 */
export function reversed(draft) {
  const { way, safe, home, shortcuts } = restarted(draft, 0, -1);
  const mirrored = (/** @type {Place[]} */ holes) => holes.map(([x, y]) => /** @type {Place} */ ([0 - x, y]));
  return { ...draft, way: mirrored(way), safe: mirrored(safe), home: mirrored(home), shortcuts: mirrored(shortcuts) };
}

/**
 * Each seat's share is fanned in or out to its new angle, and scaled to keep its closest holes apart.
 * @param {Draft} draft
 * @param {number} seats
 * @returns {Draft}
 */
export function reseated(draft, seats) {
  const mapped = (/** @type {Draft} */ from, /** @type {(at: Place) => Place} */ move) =>
    ({ ...from, seats, way: from.way.map(move), safe: from.safe.map(move), home: from.home.map(move), shortcuts: from.shortcuts.map(move) });
  const fanned = mapped(draft, ([x, y]) => {
    // Clockwise from the bottom. A share starts a little before that, and spans at most half a turn.
    const angle = ((Math.atan2(-x, -y) + 2.5 * Math.PI) % (2 * Math.PI) - Math.PI / 2) * (draft.seats / seats);
    return [-Math.hypot(x, y) * Math.sin(angle), -Math.hypot(x, y) * Math.cos(angle)];
  });
  const places = holesOf(fanned).map(({ at }) => at);
  const gaps = places.flatMap((at, index) => places.slice(0, index).map((other) => distance(at, other)));
  const closest = least(gaps.filter((gap) => gap >= SAME_PLACE), (gap) => gap) ?? 1;
  return mapped(fanned, ([x, y]) => [x / closest, y / closest]);
}
