// Which part of a plane the screen shows, and at what scale.

/** @typedef {[number, number]} Place in the game's own coordinates */
/** @typedef {import("./types.js").Point} Point */

const MARGIN = 42;
/** The strip down the right side that the map's buttons stand in. */
const BUTTONS = 36;

/** @param {Point} a @param {Point} b */
export function apart(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/** @param {Place} place @param {Place} step @param {number} [times] @returns {Place} */
export function plus(place, step, times = 1) {
  return [place[0] + step[0] * times, place[1] + step[1] * times];
}

/** A map with coordinates of its own extends this, with its `flat` and its limits. */
export class Viewport {
  width = 1;
  height = 1;
  /** Pixels to one unit of the plane. */
  size = 20;
  centre = { x: 0, y: 0 };
  smallest = 0.02;
  largest = 70;
  largestFramed = 30;

  /** Where a place lies on the plane, whose y runs down the screen. @param {Place} place @returns {Point} */
  flat([x, y]) {
    return { x, y };
  }

  /** @param {Place} place @returns {Point} */
  point(place) {
    const { x, y } = this.flat(place);
    return {
      x: (x - this.centre.x) * this.size + this.width / 2,
      y: (y - this.centre.y) * this.size + this.height / 2,
    };
  }

  /** The point of the plane under a point of the screen. @param {Point} point @returns {Point} */
  under({ x, y }) {
    return {
      x: (x - this.width / 2) / this.size + this.centre.x,
      y: (y - this.height / 2) / this.size + this.centre.y,
    };
  }

  /** @param {Point} point */
  shows({ x, y }) {
    return x > 0 && y > 0 && x < this.width && y < this.height;
  }

  /** @param {number} dx @param {number} dy */
  pan(dx, dy) {
    this.centre = { x: this.centre.x - dx / this.size, y: this.centre.y - dy / this.size };
  }

  /** @param {number} factor @param {Point} about stays where it is */
  zoom(factor, about = { x: this.width / 2, y: this.height / 2 }) {
    const [dx, dy] = [about.x - this.width / 2, about.y - this.height / 2];
    this.pan(-dx, -dy);
    this.size = Math.max(this.smallest, Math.min(this.largest, this.size * factor));
    this.pan(dx, dy);
  }

  /**
   * @param {Place[]} places
   * @param {number} covered pixels at the bottom that something else lies over
   * @param {number} share of the way to go, so that framing can glide
   * @returns {boolean} whether there is still some way to go
   */
  frame(places, covered, share) {
    if (!places.length) return false;
    const points = places.map((place) => this.flat(place));
    const [xs, ys] = [points.map((p) => p.x), points.map((p) => p.y)];
    const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
    const across = (this.width - 2 * MARGIN - BUTTONS) / (right - left + 2);
    const down = (this.height - covered - MARGIN) / (bottom - top + 2);
    const size = Math.max(this.smallest, Math.min(this.largestFramed, across, down));
    const centre = { x: (left + right) / 2 + BUTTONS / 2 / size, y: (top + bottom) / 2 + covered / 2 / size };
    const far = apart(centre, this.centre) * size > 1 || Math.abs(size / this.size - 1) > 0.005;
    const part = far ? share : 1;
    this.size += (size - this.size) * part;
    this.pan((this.centre.x - centre.x) * part * this.size, (this.centre.y - centre.y) * part * this.size);
    return part < 1;
  }
}
