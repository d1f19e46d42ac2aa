// Draws a track that is being edited, over its photo. The drawing's y runs down, and a place's up.

/** @import { Photo, Place, Scene } from "./replies.js" */

/**
 * @param {Place} a
 * @param {Place} b
 */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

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

/** @typedef {{ reach: number, middle: Place }} Frame How far the whole view reaches, and the middle of the close one. */

/** @param {Scene} scene */
const faultyIn = ({ error, warnings }) => [error ?? [], warnings].flat().flatMap(({ places }) => places);

/**
 * The last frame stays while it holds every hole, so that the board keeps still between taps.
 * @param {Scene} scene
 * @param {Frame | null} last
 * @returns {Frame}
 */
export function frameFor(scene, last) {
  const furthest = Math.max(6, ...[...scene.holes.map(({ at }) => at), ...faultyIn(scene)].flat().map(Math.abs));
  if (last && furthest < last.reach) return last;
  const middle = (/** @type {0 | 1} */ axis) => (Math.min(0, ...scene.share.map((at) => at[axis])) + Math.max(0, ...scene.share.map((at) => at[axis]))) / 2;
  return { reach: furthest + 2, middle: [middle(0), middle(1)] };
}

/**
 * @param {Element} svg
 * @param {Scene} scene
 * @param {Frame} frame
 * @param {{ photo?: Photo, held: Place | null, cursor: Place | null, isZoomed: boolean }} view
 */
export function drawTrack(svg, scene, { reach, middle }, { photo, held, cursor, isZoomed }) {
  const { holes, lines } = scene;
  const [x, y, half] = isZoomed ? [...middle, 0.6 * reach] : [0, 0, reach];
  svg.setAttribute("viewBox", `${x - half} ${-y - half} ${2 * half} ${2 * half}`);
  svg.classList.toggle("over-photo", Boolean(photo?.picture));

  // The photo stays in place, since decoding it again for each move would flicker.
  const [picture, layer] = svg.children;
  const [x0, y0, x1, y1] = photo?.picture?.area ?? [0, 0, 0, 0];
  const place = { x: x0, y: -y1, width: x1 - x0, height: y1 - y0, href: photo?.picture?.address ?? "data:," };
  for (const [name, value] of Object.entries(place)) if (picture.getAttribute(name) !== String(value)) picture.setAttribute(name, String(value));

  const rules = Array.from({ length: 2 * Math.floor(reach) + 1 }, (_, index) => index - Math.floor(reach));
  const marks = holes.flatMap(({ name, at, owner, isStarred, isMeasured }) => {
    const ring = circle(at, 0.38, `hole ${owner ?? ""} ${isStarred ? "starred" : ""} ${isMeasured ? "measured" : ""}`);
    ring.setAttribute("data-name", name);
    return [ring, shape("text", { x: at[0], y: -at[1] }, name)];
  });
  layer.replaceChildren(
    shape("path", { class: "grid", d: rules.map((at) => `M${at} ${-reach}V${reach}M${-reach} ${at}H${reach}`).join("") }),
    shape("path", { class: "line", d: lines.map(([from, to]) => `M${from[0]} ${-from[1]}L${to[0]} ${-to[1]}`).join("") }),
    ...marks,
    ...faultyIn(scene).map((at) => circle(at, 0.52, "faulty")),
    ...[held, cursor].flatMap((at) => (at ? [circle(at, 0.6, "cursor")] : [])),
  );
}
