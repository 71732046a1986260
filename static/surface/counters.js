// The vessels on the chart.

import { h } from "../table/dom.js";
import { fannedOut } from "../table/labels.js";
import { SHAPES, WRECK } from "../table/sides.js";
import { plus } from "../table/viewport.js";
import { swing } from "./bearings.js";
import { AWAY } from "./words.js";

/** @typedef {import("./types.js").View} View */
/** @typedef {import("./types.js").Piece & Partial<Omit<import("./types.js").Contact, "aground">> & {gear?: any, condition?: any}} Piece */
/** @typedef {{piece: Piece, course: number, point: import("../table/types.js").Point}} Token */

const SHIP = "M0-13C4-8 4.5-4 4.5 2L3 11H-3L-4.5 2C-4.5-4-4-8 0-13Z";
const SKY_SHIP = "M0-13C4-8 4-5 4-2L10 4V7L3.5 5L2 11H-2L-3.5 5L-10 7V4L-4-2C-4-5-4-8 0-13Z";
/** Each with its bow to the north. @type {Record<string, string>} */
const HULLS = {
  ship: SHIP,
  boat: "M0-9C3-5 3.5-2 3.5 1L3 7H-3L-3.5 1C-3.5-2-3-5 0-9Z",
  sail: `${SHIP}M-8-4H8V-2H-8ZM-8 3H8V5H-8Z`,
  galley: "M0-13L3-6V8L0 12L-3 8V-6ZM-8-3H8V-1.5H-8ZM-8 1H8V2.5H-8ZM-8 5H8V6.5H-8Z",
  submarine: "M0-12C3-10 3-6 3 0L1.5 9L4 12H-4L-1.5 9L-3 0C-3-6-3-10 0-12Z",
  aircraft: "M0-9L1.5-4L11-2V1.5L1.5 1L1 6L4 8V10H-4V8L-1 6L-1.5 1L-11 1.5V-2L-1.5-4Z",
  airship: "M0-13C7-11 6 3 1.5 9L5 13H-5L-1.5 9C-6 3-7-11 0-13Z",
  liftwood: SKY_SHIP,
  kite: SKY_SHIP,
  grav: "M0-11L8 9L0 5L-8 9Z",
};
const GONE = new Set(["sunk", "crashed", "destroyed", "scuttled"]);

/** @param {View} view @returns {Piece[]} */
export function pieces(view) {
  return [...Object.values(view.ships), ...Object.values(view.contacts)].filter(({ fate }) => !AWAY.has(fate));
}

/** Each vessel where it is drawn at this instant. @param {import("../table/types.js").Scene} scene @param {import("./sea-chart.js").ChartCamera} camera @returns {Token[]} */
export function tokens({ from, moment, flashing, progress }, camera) {
  const earlier = new Map((from ? pieces(from.view) : []).map((piece) => [piece.id, piece]));
  const placed = (flashing ? [...earlier.values()] : pieces(moment.view)).map((piece) => {
    const was = earlier.get(piece.id) ?? piece;
    const point = camera.point(plus(was.at, plus(piece.at, was.at, -1), progress));
    return { piece, point, course: was.course + swing(was.course, piece.course) * Math.min(1, progress * 4) };
  });
  return fannedOut(placed, () => true);
}

/** @param {Piece} piece @param {number} course */
export function hull({ sheet }, course) {
  return h("path.hull", { d: HULLS[sheet.kind ?? "ship"], transform: `rotate(${course})` });
}

/** Any side but the viewer's wears its shape as a frame. @param {Token} token @param {string} side @param {boolean} selected */
export function counter({ piece, point, course }, side, selected) {
  const gear = piece.gear ?? piece;
  const afloat = !GONE.has(piece.fate ?? "");
  const state = piece.lost ? "ghost" : piece.fate ? "out" : piece.height < 0 ? "dived" : "";
  return h(
    "g.token",
    { class: `${side} ${state}`, transform: `translate(${point.x} ${point.y})`, "data-name": piece.name },
    (selected || Boolean(piece.lost)) && h("circle", { r: 19, class: selected ? "halo" : "doubt" }),
    afloat && side !== "side-0" && h("path.frame", { d: SHAPES[side], transform: "scale(1.8)" }),
    afloat && gear.nets && h("path.nets", { d: "M-8-9V9M8-9V9", transform: `rotate(${course})` }),
    afloat ? hull(piece, course) : h("path", { d: WRECK }),
    afloat &&
      Boolean(gear.balloons || gear.tether_mines || gear.drogue) &&
      h("path.cable", { d: `M0 0L11 ${gear.drogue ? 13 : -13}m-2.5 0a2.5 2.5 0 1 0 0-.1` }),
    afloat &&
      Boolean(piece.burning || piece.condition?.fire) &&
      h("path.flame", { d: "M-9-17C-2-10-5-5-9-5S-16-10-9-17Z" }),
  );
}

/** @param {Token} token @param {string} side */
export function label({ piece, point }, side) {
  const height = piece.height && !piece.fate ? ` ${piece.height > 0 ? "↑" : "↓"}${Math.abs(piece.height)}` : "";
  const text = `${piece.name}${height}${piece.layer || piece.lost ? " ?" : ""}`;
  return { text, point, class: `${side}${piece.fate || piece.lost ? " faded" : ""}` };
}
