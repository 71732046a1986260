// The map of a surface action: metres east and north.

import { TableMap } from "../table/map.js";
import { Viewport } from "../table/viewport.js";
import { along, within } from "./bearings.js";

/** @typedef {import("./types.js").Place} Place */
/** @typedef {import("../table/types.js").Point} Point */

const UNIT = 100;
const EDGE = 2_000_000;
const LEAST_SQUARE = 70;
const SQUARES = [10, 100, 1_000, 10_000, 100_000].flatMap((metres) => [metres, 2 * metres, 5 * metres]);

export class ChartCamera extends Viewport {
  largest = 400;
  largestFramed = 40;

  /** @param {Place} place */
  flat([east, north]) {
    return { x: east / UNIT, y: -north / UNIT };
  }

  /** @param {Point} point @returns {Place} */
  placeAt(point) {
    const { x, y } = this.under(point);
    return [Math.round(within(x * UNIT, -EDGE, EDGE)), Math.round(within(-y * UNIT, -EDGE, EDGE))];
  }

  /** @param {number} metres */
  pixels(metres) {
    return (metres / UNIT) * this.size;
  }

  /** The metres between the lines of the graticule. */
  get square() {
    return SQUARES.find((metres) => this.pixels(metres) >= LEAST_SQUARE) ?? SQUARES[SQUARES.length - 1];
  }

  /** For a path. @param {Place} place */
  xy(place) {
    const { x, y } = this.point(place);
    return `${x.toFixed(1)} ${y.toFixed(1)}`;
  }

  /**
   * The outline of what lies between two courses and two distances from a place.
   * @param {Place} at @param {number} from @param {number} to @param {number} near @param {number} far
   */
  sector(at, from, to, near, far) {
    const middle = (from + to) / 2;
    /** In two halves, since one arc cannot make a circle. @param {number} metres @param {number} end @param {number} way */
    const sweep = (metres, end, way) => {
      const arc = `A${this.pixels(metres)} ${this.pixels(metres)} 0 0 ${way} `;
      return `${arc}${this.xy(along(at, middle, metres))}${arc}${this.xy(along(at, end, metres))}`;
    };
    const back = `${to - from < 360 ? "L" : "M"}${this.xy(along(at, to, near))}`;
    return `M${this.xy(along(at, from, far))}${sweep(far, to, 1)}${back}${sweep(near, from, 0)}Z`;
  }
}

export class SeaChart extends TableMap {
  camera = new ChartCamera();
  help =
    "Chart. Left and right arrows turn the vessel, up and down change its speed, plus and minus zoom, and F frames every vessel.";
}

customElements.define("sea-chart", SeaChart);
