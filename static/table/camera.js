// Where hexes fall on the screen. Hexes have a point at the top, and `size` is the pixels from centre to corner.

import { apart, plus, Viewport } from "./viewport.js";

export { apart, plus } from "./viewport.js";

/** @typedef {import("./types.js").Hex} Hex */
/** @typedef {import("./types.js").Point} Point */

export const HEX_WIDTH = Math.sqrt(3);

export class Camera extends Viewport {
  /** @param {Hex} hex @returns {Point} */
  flat([q, r]) {
    return { x: HEX_WIDTH * (q + r / 2), y: 1.5 * r };
  }

  /** @param {Point} point @returns {Hex} */
  hexAt(point) {
    const { x, y } = this.under(point);
    const r = y / 1.5;
    const corner = /** @type {Hex} */ ([Math.floor(x / HEX_WIDTH - r / 2), Math.floor(r)]);
    const around = [0, 1, 2, 3].map((n) => plus(corner, [n % 2, n >> 1]));
    return around.toSorted((a, b) => apart(this.point(a), point) - apart(this.point(b), point))[0];
  }

  /** The corners of a hex, for a polygon. @param {Hex} hex */
  outline(hex) {
    const { x, y } = this.point(hex);
    const corners = [0, 1, 2, 3, 4, 5].map((nth) => (Math.PI / 3) * nth);
    return corners
      .map((a) => `${(x + this.size * Math.sin(a)).toFixed(1)},${(y + this.size * Math.cos(a)).toFixed(1)}`)
      .join(" ");
  }
}
