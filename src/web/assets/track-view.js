// Draws a track that is being edited, over its photo. The drawing's y runs down, and a place's up.

import { holesOf, isShortcut } from "./track-draft.js";

/** @import { Draft, Place } from "./track-draft.js" */

/**
 * @typedef {{ address: string, area: [number, number, number, number], isMirrored?: boolean }} Photo
 * @typedef {object} Scene
 * @property {Draft} draft
 * @property {Photo | null} photo
 * @property {{ name: string, owner: string | null }[]} names For each hole, if the library has named this draft.
 * @property {number | null} turnIn The way's hole that the bottom player's safe row leads from.
 * @property {Place[]} faulty
 * @property {string[]} span The names of the two holes to measure between.
 * @property {Place | null} cursor
 * @property {number} reach From the centre to the edge of the view, in pitches.
 * @property {Place | null} focus The middle of a view that is zoomed in on one seat.
 */

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {string} [text]
 */
function shape(tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.textContent = text;
  return element;
}

/**
 * @param {Place} place
 * @param {number} r
 * @param {string} kind
 */
const circle = ([x, y], r, kind) => shape("circle", { cx: x, cy: -y, r, class: kind });

/** @param {Place[]} places */
const points = (places) => places.map(([x, y]) => `${x},${-y}`).join(" ");

/**
 * @param {Element} svg
 * @param {Scene} scene
 */
export function drawTrack(svg, { draft, photo, names, turnIn, faulty, span, cursor, reach, focus }) {
  const holes = holesOf(draft);
  const way = holes.filter(({ role }) => role === "way").map(({ at }) => at);
  const [[x, y], half] = [focus ?? [0, 0], focus ? 0.6 * reach : reach];
  svg.setAttribute("viewBox", `${x - half} ${-y - half} ${2 * half} ${2 * half}`);
  svg.classList.toggle("over-photo", Boolean(photo));

  // The photo stays in place, since decoding it again for each move would flicker.
  const [picture, layer] = svg.children;
  const [x0, y0, x1, y1] = photo?.area ?? [0, 0, 0, 0];
  const frame = { x: x0, y: -y1, width: x1 - x0, height: y1 - y0, transform: `scale(${photo?.isMirrored ? -1 : 1} 1)`, href: photo?.address ?? "data:," };
  for (const [name, value] of Object.entries(frame)) if (picture.getAttribute(name) !== String(value)) picture.setAttribute(name, String(value));

  const lines = Array.from({ length: 2 * Math.floor(reach) + 1 }, (_, index) => index - Math.floor(reach));
  const grid = shape("path", { class: "grid", d: lines.map((at) => `M${at} ${-reach}V${reach}M${-reach} ${at}H${reach}`).join("") });
  const safeRows = Array.from({ length: draft.seats }, (_, seat) => {
    const from = turnIn === null ? [] : [way[(turnIn + seat * draft.way.length) % way.length]];
    const row = holes.filter((hole) => hole.role === "safe" && hole.seat === seat).map(({ at }) => at);
    return shape("polyline", { class: "line", points: points([...from, ...row]) });
  });
  const marks = holes.flatMap((hole, index) => {
    const { name = "", owner = null } = names[index] ?? {};
    const isStarred = hole.role === "centre" || isShortcut(draft, hole);
    const kind = `hole ${owner ?? ""} ${isStarred ? "starred" : ""} ${span.includes(name) ? "measured" : ""}`;
    const ring = circle(hole.at, 0.38, kind);
    ring.setAttribute("data-name", name);
    return [ring, shape("text", { x: hole.at[0], y: -hole.at[1] }, name)];
  });
  layer.replaceChildren(
    grid,
    shape("polygon", { class: "line", points: points(way) }),
    ...safeRows,
    ...marks,
    ...faulty.map((at) => circle(at, 0.52, "faulty")),
    ...(cursor ? [circle(cursor, 0.6, "cursor")] : []),
  );
}
