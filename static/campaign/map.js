// A campaign's map, whose hexes have flat tops and stand in columns.

import { h } from "../table/dom.js";
import { TableMap } from "../table/map.js";
import { plus, Viewport } from "../table/viewport.js";

/** @typedef {import("./types.js").Hex} Hex */
/** @typedef {import("../table/types.js").Point} Point */

export const HEX_HEIGHT = Math.sqrt(3);
/** Each lies across the edge from the corner of the same number to the next. @type {Hex[]} */
const NEIGHBOURS = [
  [1, 0],
  [0, 1],
  [-1, 1],
  [-1, 0],
  [0, -1],
  [1, -1],
];
const CORNERS = [0, 1, 2, 3, 4, 5, 6].map((nth) => [Math.cos((nth * Math.PI) / 3), Math.sin((nth * Math.PI) / 3)]);

/** @param {number} column @param {number} row @returns {Hex} */
export function place(column, row) {
  return [column, row - Math.floor((column + 1) / 2)];
}

/** @param {Hex} at */
export function columnAndRow([q, r]) {
  return [q, r + Math.floor((q + 1) / 2)];
}

/** @param {Hex} a @param {Hex} b */
export function distance([q, r], [otherQ, otherR]) {
  return Math.max(Math.abs(q - otherQ), Math.abs(r - otherR), Math.abs(q + r - otherQ - otherR));
}

/** @param {Hex} centre @param {number} radius @returns {Hex[]} */
export function disc(centre, radius) {
  const span = Array.from({ length: 2 * radius + 1 }, (_, nth) => nth - radius);
  return span.flatMap((q) => span.filter((r) => Math.abs(q + r) <= radius).map((r) => plus(centre, [q, r])));
}

/** For a path. @param {Point} point */
export function xy({ x, y }, across = 0, down = 0) {
  return `${(x + across).toFixed(1)} ${(y + down).toFixed(1)}`;
}

export class ColumnCamera extends Viewport {
  smallest = 0.8;
  largest = 90;
  largestFramed = 34;

  /** @param {Hex} hex @returns {Point} */
  flat([q, r]) {
    return { x: 1.5 * q, y: HEX_HEIGHT * (r + q / 2) };
  }

  /** @param {Point} point @returns {Hex} */
  hexAt(point) {
    const { x, y } = this.under(point);
    const q = Math.round(x / 1.5);
    const away = (/** @type {Hex} */ hex) => Math.hypot(this.flat(hex).x - x, this.flat(hex).y - y);
    return disc([q, Math.round(y / HEX_HEIGHT - q / 2)], 1).sort((a, b) => away(a) - away(b))[0];
  }

  /** Whether a point is on the screen, or near enough to slide into view. @param {Point} point */
  nears({ x, y }) {
    const margin = 60 + this.size;
    return x > -margin && y > -margin && x < this.width + margin && y < this.height + margin;
  }

  /** A path round a block of hexes. `top` is its first row. @param {Hex[]} top @param {number} rows */
  block(top, rows) {
    const down = Array.from({ length: rows }, (_, row) => row);
    /** @param {Hex[]} hexes @param {number[]} corners */
    const side = (hexes, corners) =>
      hexes.flatMap((hex) =>
        corners.map((nth) => xy(this.point(hex), CORNERS[nth][0] * this.size, CORNERS[nth][1] * this.size)),
      );
    const [left, right] = [top[0], top[top.length - 1]].map((first) => down.map((row) => plus(first, [0, row])));
    const bottom = top.map((hex) => plus(hex, [0, rows - 1]));
    return `M${[side(top, [4, 5]), side(right, [0, 1]), side(bottom.reverse(), [1, 2]), side(left.reverse(), [3, 4])].flat().join("L")}z`;
  }

  /** A path that fills some hexes, and one that runs round their edge. @param {Hex[]} hexes */
  region(hexes) {
    const inside = new Set(hexes.map(String));
    let [area, edge] = ["", ""];
    for (const hex of hexes) {
      const point = this.point(hex);
      if (!this.nears(point)) continue;
      const corners = CORNERS.map(([x, y]) => xy(point, x * this.size, y * this.size));
      area += `M${corners.join("L")}`;
      NEIGHBOURS.forEach((step, nth) => {
        if (!inside.has(String(plus(hex, step)))) edge += `M${corners[nth]}L${corners[nth + 1]}`;
      });
    }
    return { area, edge };
  }
}

/** A theatre fills whatever has hexes with `url(#hexes)`. @param {ColumnCamera} camera */
export function hexPattern(camera) {
  const { size } = camera;
  const { x, y } = camera.point([0, 0]);
  const half = HEX_HEIGHT / 2;
  const cell = `M1 0L.5 ${half}L1 ${HEX_HEIGHT}H2L2.5 ${half}L2 0H1M.5 ${half}H0M2.5 ${half}H3`;
  const tile = { id: "hexes", width: 3, height: HEX_HEIGHT, patternUnits: "userSpaceOnUse" };
  const patternTransform = `translate(${x} ${y}) scale(${size})`;
  return h("g.grid", {}, h("pattern", { ...tile, patternTransform }, h("path", { d: cell, "stroke-width": 1 / size })));
}

export class CampaignMap extends TableMap {
  camera = new ColumnCamera();
  help = "Map. Arrow keys move from hex to hex, with Shift they pan, plus and minus zoom, and F frames your fleets.";

  backdrop() {
    return hexPattern(this.camera);
  }
}

customElements.define("campaign-map", CampaignMap);
