// Plain marks on a map.

import { h } from "./dom.js";

/** @typedef {import("./types.js").Point} Point */

/** @param {Point} a @param {Point} b @param {string} names @param {Record<string, any>} [more] */
export function line(a, b, names, more = {}) {
  return h("line", { x1: a.x, y1: a.y, x2: b.x, y2: b.y, class: names, ...more });
}

/** @param {Point} point @param {number} r @param {string} names */
export function ring(point, r, names) {
  return h("circle", { cx: point.x, cy: point.y, r, class: names });
}
