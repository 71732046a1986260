// A sea's hexes and ports, found by place or by name.

import { columnAndRow, place } from "../map.js";

/** @typedef {import("../types.js").Hex} Hex */
/** @typedef {{name: string, hex: string, sells?: string[], dock?: boolean, income?: number}} Port */
/** @typedef {{rows: string, ports?: Port[]}} SeaMap */

export const [SEA, SHOAL, LAND] = [".", ":", "#"];
export const USUAL_WARES = ["fuel", "ammunition", "rations"];

/** @param {Hex} at */
export function numberOf(at) {
  return columnAndRow(at)
    .map((number) => String(number).padStart(2, "0"))
    .join("");
}

/** @param {string} number @returns {Hex} */
export function numbered(number) {
  return place(Number(number.slice(0, 2)), Number(number.slice(2)));
}

export class SeaChart {
  /** @param {SeaMap} map */
  constructor({ rows, ports = [] }) {
    this.rows = rows
      .split("\n")
      .map((line) => line.replace(/\s/g, ""))
      .filter(Boolean);
    this.ports = ports.map((port) => ({ sells: USUAL_WARES, dock: true, income: 0, ...port, at: numbered(port.hex) }));
    this.corners = [place(1, 1), place(this.rows[0].length, this.rows.length)];
    this.hexes = this.rows.flatMap((line, row) => [...line].map((_, column) => place(column + 1, row + 1)));
  }

  /** What is painted there, if it is on the map. @param {Hex} at @returns {string | undefined} */
  sign(at) {
    const [column, row] = columnAndRow(at);
    return this.rows[row - 1]?.[column - 1];
  }

  /** @param {Hex} at */
  port([q, r]) {
    return this.ports.find(({ at }) => at[0] === q && at[1] === r);
  }

  /** As the server words it. @param {Hex} at */
  label(at) {
    return this.port(at)?.name ?? `hex ${numberOf(at)}`;
  }

  /** @param {string} words a port's name or its start, or a hex's number @returns {Hex[]} */
  find(words) {
    const wanted = words.toLowerCase();
    const [, number] = wanted.match(/^(?:hex )?(\d{4})$/) ?? [];
    if (number && this.sign(numbered(number))) return [numbered(number)];
    return this.ports.filter(({ name }) => name.toLowerCase().startsWith(wanted)).map(({ at }) => at);
  }
}
