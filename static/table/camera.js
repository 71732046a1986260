// Where hexes fall on the screen. Hexes have a point at the top.

/** @typedef {import("./types.js").Hex} Hex */
/** @typedef {import("./types.js").Point} Point */

export const HEX_WIDTH = Math.sqrt(3);
const SMALLEST = 0.02;
const LARGEST = 70;
const LARGEST_FRAMED = 30;
const MARGIN = 42;

/** @param {Hex} hex @returns {Point} */
function flat([q, r]) {
  return { x: HEX_WIDTH * (q + r / 2), y: 1.5 * r };
}

/** @param {Point} a @param {Point} b */
export function apart(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/** @param {Hex} hex @param {Hex} step @param {number} [times] @returns {Hex} */
export function plus(hex, step, times = 1) {
  return [hex[0] + step[0] * times, hex[1] + step[1] * times];
}

export class Camera {
  width = 1;
  height = 1;
  /** Pixels from a hex's centre to its corner. */
  size = 20;
  centre = { x: 0, y: 0 };

  /** @param {Hex} hex @returns {Point} */
  point(hex) {
    const { x, y } = flat(hex);
    return {
      x: (x - this.centre.x) * this.size + this.width / 2,
      y: (y - this.centre.y) * this.size + this.height / 2,
    };
  }

  /** @param {Point} point @returns {Hex} */
  hexAt({ x, y }) {
    const origin = this.point([0, 0]);
    const r = Math.round((y - origin.y) / this.size / 1.5);
    return [Math.round((x - origin.x) / this.size / HEX_WIDTH - r / 2), r];
  }

  /** @param {Point} point */
  shows({ x, y }) {
    return x > 0 && y > 0 && x < this.width && y < this.height;
  }

  /** The corners of a hex, for a polygon. @param {Hex} hex */
  outline(hex) {
    const { x, y } = this.point(hex);
    const corners = [0, 1, 2, 3, 4, 5].map((nth) => (Math.PI / 3) * nth);
    return corners
      .map((a) => `${(x + this.size * Math.sin(a)).toFixed(1)},${(y + this.size * Math.cos(a)).toFixed(1)}`)
      .join(" ");
  }

  /** @param {number} dx @param {number} dy */
  pan(dx, dy) {
    this.centre = { x: this.centre.x - dx / this.size, y: this.centre.y - dy / this.size };
  }

  /** @param {number} factor @param {Point} about stays where it is */
  zoom(factor, about = { x: this.width / 2, y: this.height / 2 }) {
    const [dx, dy] = [about.x - this.width / 2, about.y - this.height / 2];
    this.pan(-dx, -dy);
    this.size = Math.max(SMALLEST, Math.min(LARGEST, this.size * factor));
    this.pan(dx, dy);
  }

  /**
   * @param {Hex[]} hexes
   * @param {number} covered pixels at the bottom that something else lies over
   * @param {number} share of the way to go, so that framing can glide
   * @returns {boolean} whether there is still some way to go
   */
  frame(hexes, covered, share) {
    if (!hexes.length) return false;
    const points = hexes.map(flat);
    const [xs, ys] = [points.map((p) => p.x), points.map((p) => p.y)];
    const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
    const across = (this.width - 2 * MARGIN) / (right - left + 2);
    const down = (this.height - covered - MARGIN) / (bottom - top + 2);
    const size = Math.max(SMALLEST, Math.min(LARGEST_FRAMED, across, down));
    const centre = { x: (left + right) / 2, y: (top + bottom) / 2 + covered / 2 / size };
    const far = apart(centre, this.centre) * size > 1 || Math.abs(size / this.size - 1) > 0.005;
    const part = far ? share : 1;
    this.size += (size - this.size) * part;
    this.pan((this.centre.x - centre.x) * part * this.size, (this.centre.y - centre.y) * part * this.size);
    return part < 1;
  }
}
