// The star map's worlds, found by place or by name.

import { grouped } from "../../table/controls.js";
import { columnAndRow, place } from "../map.js";

/** @typedef {import("../types.js").Hex} Hex */
/** @typedef {{at: Hex, name: string, uwp: string, gas_giants?: number | null, belts?: number, bases?: string, zone?: string, allegiance?: string, remarks?: string, stars?: string}} World */
/** @typedef {{name: string, worlds: World[], x?: number, y?: number, subsectors?: Record<string, string>, lanes?: [Hex, Hex][]}} Sector */
/** A block of the map, by its first column and row less one. @typedef {{left: number, top: number, name: string}} Block */

export const [COLUMNS, ROWS, SUBSECTOR_COLUMNS, SUBSECTOR_ROWS] = [32, 40, 8, 10];

/** @param {number} number @param {number} size */
function within(number, size) {
  return ((number % size) + size) % size;
}

/** Its four digits within its own sector. @param {Hex} at */
export function numberOf(at) {
  const [column, row] = columnAndRow(at);
  return String(100 * (within(column - 1, COLUMNS) + 1) + within(row - 1, ROWS) + 1).padStart(4, "0");
}

/** @param {number[]} numbers @param {number} size @returns {number[]} where each block starts that the numbers span */
function blocks(numbers, size) {
  const [first, last] = [Math.min(...numbers), Math.max(...numbers)].map((number) => Math.floor((number - 1) / size));
  return Array.from({ length: last - first + 1 }, (_, nth) => (first + nth) * size);
}

/** @param {Sector} sector @returns {Block[]} */
function subsectorsOf({ worlds, subsectors = {} }) {
  const spots = worlds.map(({ at }) => columnAndRow(at));
  const [columns, rows] = [spots.map(([column]) => column), spots.map(([, row]) => row)];
  return blocks(columns, SUBSECTOR_COLUMNS).flatMap((left) =>
    blocks(rows, SUBSECTOR_ROWS).map((top) => {
      const letter = "ABCDEFGHIJKLMNOP"[
        within(left, COLUMNS) / SUBSECTOR_COLUMNS + (4 * within(top, ROWS)) / SUBSECTOR_ROWS
      ];
      return { left, top, name: subsectors[letter] ?? "" };
    }),
  );
}

/** @param {Hex} at @param {Block[]} all @param {number} columns @param {number} rows */
function blockAt(at, all, columns, rows) {
  const [column, row] = columnAndRow(at);
  return all.find(({ left, top }) => left < column && column <= left + columns && top < row && row <= top + rows);
}

export class Chart {
  /** @param {{sectors: Sector[]}} map */
  constructor({ sectors }) {
    this.worlds = sectors.flatMap(({ worlds }) => worlds);
    this.lanes = sectors.flatMap(({ lanes = [] }) => lanes);
    this.subsectors = sectors.flatMap(subsectorsOf);
    /** @type {Block[]} */
    this.sectors = grouped(sectors, ({ x = 0, y = 0 }) => `${x},${y}`).map(([{ x = 0, y = 0, name }]) => ({
      left: x * COLUMNS,
      top: y * ROWS,
      name,
    }));
    this.byPlace = new Map(this.worlds.map((world) => [String(world.at), world]));
    const namesakes = grouped(this.worlds, ({ name }) => name).filter((alike) => alike.length > 1);
    this.repeated = new Set(["", ...namesakes.map(([{ name }]) => name)]);
    const [lefts, tops] = [this.subsectors.map(({ left }) => left), this.subsectors.map(({ top }) => top)];
    this.corners = [
      place(Math.min(...lefts) + 1, Math.min(...tops) + 1),
      place(Math.max(...lefts) + SUBSECTOR_COLUMNS, Math.max(...tops) + SUBSECTOR_ROWS),
    ];
  }

  /** @param {Hex} at */
  world(at) {
    return this.byPlace.get(String(at));
  }

  /** @param {Hex} at */
  covers(at) {
    return Boolean(blockAt(at, this.subsectors, SUBSECTOR_COLUMNS, SUBSECTOR_ROWS));
  }

  /** @param {Hex} at */
  address(at) {
    const sector = blockAt(at, this.sectors, COLUMNS, ROWS);
    return sector && this.sectors.length === 1 ? numberOf(at) : `${sector?.name ?? "uncharted"} ${numberOf(at)}`;
  }

  /** As the server words it. @param {Hex} at */
  label(at) {
    const world = this.world(at);
    if (world && !this.repeated.has(world.name)) return world.name;
    return `${world ? world.name || "an unnamed world" : "deep space"} (${this.address(at)})`;
  }

  /** @param {string} words a name or its start, a hex's number, or a label @returns {Hex[]} */
  find(words) {
    const wanted = words.toLowerCase();
    const [, column, row] = wanted.match(/(\d\d)(\d\d)\)?$/)?.map(Number) ?? [];
    const numbered = column <= COLUMNS && row <= ROWS && column * row > 0 ? this.sectors : [];
    const hexes = numbered
      .map(({ left, top }) => place(left + column, top + row))
      .filter((at) => this.covers(at))
      .filter((at) => [numberOf(at), this.address(at), this.label(at)].some((each) => each.toLowerCase() === wanted));
    const named = this.worlds.filter(({ name }) => name.toLowerCase().startsWith(wanted));
    return hexes.length ? hexes : named.sort((a, b) => a.name.length - b.name.length).map(({ at }) => at);
  }
}
