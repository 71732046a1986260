// The star map as Traveller draws it. The nearer the view, the more it shows; each kind of symbol is one path.

import { h } from "../../table/dom.js";
import { HEX_HEIGHT, place, xy } from "../map.js";
import { COLUMNS, numberOf, ROWS, SUBSECTOR_COLUMNS, SUBSECTOR_ROWS } from "./chart.js";
import { basesOf, hasWater, isPopulous } from "./codes.js";

/** @typedef {import("../types.js").Camera} Camera */
/** @typedef {import("./chart.js").World} World */
/** @typedef {import("../../table/types.js").Point} Point */
/** @typedef {{world: World, point: Point}} Shown */

/** The size of a hex, in pixels from centre to corner, from which each thing is drawn. */
const FROM = { lanes: 2.5, subsectors: 4, zones: 6, grid: 7, symbols: 13, names: 18, profiles: 46 };
const LETTER_WIDTH = 0.55;
/** In a hex's size. The next world in the same line is three away. */
const WIDEST_NAME = 2.85;
const STAR = [0, 1, 2, 3, 4].map((nth) => [Math.sin((nth * 4 * Math.PI) / 5), -Math.cos((nth * 4 * Math.PI) / 5)]);
const TRIANGLE = [
  [0, -0.9],
  [0.9, 0.7],
  [-0.9, 0.7],
];
const ROCKS = [
  [-0.12, -0.08],
  [0.08, -0.12],
  [0.14, 0.06],
  [-0.02, 0.02],
  [-0.1, 0.13],
];

/** @param {import("./chart.js").Chart} chart @param {import("../types.js").View} view @param {Camera} camera */
export function terrain(chart, view, camera) {
  const { size } = camera;
  /** @type {Shown[]} */
  const shown = [];
  for (const world of chart.worlds) {
    const point = camera.point(world.at);
    if (camera.nears(point)) shown.push({ world, point });
  }
  /** Dots, as strokes of no length with round ends. @param {string} kind @param {(world: World) => unknown} test */
  const dots = (kind, test, /** @type {number} */ width, offsets = [[0, 0]]) => {
    const points = shown.filter(({ world }) => test(world));
    const d = points.flatMap(({ point }) => offsets.map(([x, y]) => `M${xy(point, x * size, y * size)}h0`)).join("");
    return h("path.dots", { class: kind, d, "stroke-width": width, opacity: Math.min(1, 0.2 + size / 12) });
  };
  const detailed = size >= FROM.symbols;
  const isBelt = (/** @type {World} */ { uwp }) => detailed && uwp[1] === "0";
  const width = Math.max(1.6, size * (detailed ? 0.34 : 0.42));
  const { lines, names } = borders(chart, camera);
  return [
    ...lines,
    size >= FROM.lanes && lanes(chart, camera),
    size >= FROM.zones && zones(shown, size, "amber"),
    size >= FROM.zones && zones(shown, size, "red"),
    dots("dry", (world) => !isBelt(world) && !hasWater(world), width),
    dots("wet", (world) => !isBelt(world) && hasWater(world), width),
    detailed && dots("dry", isBelt, size * 0.09, ROCKS),
    detailed && dots("dry", (world) => world.gas_giants, Math.max(2.5, size * 0.14), [[0.42, -0.36]]),
    detailed && bases(shown, size),
    names,
    size >= FROM.zones && h("g", {}, lettering(shown, view, size)),
  ];
}

/** @param {import("./chart.js").Chart} chart @param {Camera} camera */
function borders(chart, camera) {
  const { size } = camera;
  /** @param {import("./chart.js").Block[]} blocks @param {number} columns @param {number} rows */
  const boxes = (blocks, columns, rows) =>
    blocks
      .map(({ left, top, name }) => {
        const { x, y } = camera.point([0, 0]);
        const corner = { x: x + 1.5 * size * (left + 0.5), y: y + HEX_HEIGHT * size * (top + 0.25) };
        return { ...corner, width: 1.5 * size * columns, height: HEX_HEIGHT * size * rows, name, left, top };
      })
      .filter(
        ({ x, y, width, height }) =>
          x < 2 * camera.width && y < 2 * camera.height && x + width > -camera.width && y + height > -camera.height,
      );
  const [subsectors, sectors] = [
    boxes(chart.subsectors, SUBSECTOR_COLUMNS, SUBSECTOR_ROWS),
    boxes(chart.sectors, COLUMNS, ROWS),
  ];
  /** Along the hexes' edges where they are drawn, and straight where they are not. @param {typeof sectors} all @param {number} columns @param {number} rows */
  const outline = (all, columns, rows) =>
    all
      .map(({ left, top, width, height, ...corner }) => {
        if (size < FROM.grid) return `M${xy(corner)}h${width}v${height}h${-width}z`;
        return camera.block(
          Array.from({ length: columns }, (_, nth) => place(left + 1 + nth, top + 1)),
          rows,
        );
      })
      .join("");
  const named = size >= FROM.symbols ? [] : size >= FROM.subsectors ? subsectors : sectors;
  const names = named.map(({ x, y, width, height, name }) =>
    h(
      "text.region",
      { x: x + width / 2, y: y + height / 2, "font-size": width / Math.max(8, name.length * 0.8) },
      name,
    ),
  );
  const fill = size >= FROM.grid ? "url(#hexes)" : "none";
  return {
    lines: [
      size >= FROM.subsectors &&
        h("path.subsectors", { d: outline(subsectors, SUBSECTOR_COLUMNS, SUBSECTOR_ROWS), fill }),
      chart.sectors.length > 1 && h("path.sectors", { d: outline(sectors, COLUMNS, ROWS) }),
    ],
    names: h("g", {}, names),
  };
}

/** @param {import("./chart.js").Chart} chart @param {Camera} camera */
function lanes(chart, camera) {
  const near = chart.lanes
    .map((ends) => ends.map((at) => camera.point(at)))
    .filter((ends) => ends.some((end) => camera.nears(end)));
  const d = near.map(([from, to]) => `M${xy(from)}L${xy(to)}`).join("");
  return h("path.lanes", { d, "stroke-width": Math.max(1, camera.size / 12) });
}

/** An arc that is open below, where the name goes. @param {Shown[]} shown @param {number} size @param {string} zone */
function zones(shown, size, zone) {
  const radius = size * (size >= FROM.profiles ? 0.61 : 0.72);
  const [across, down] = [radius * 0.96, radius * 0.28];
  const arcs = shown
    .filter(({ world }) => world.zone === zone)
    .map(({ point }) => `M${xy(point, -across, down)}A${radius} ${radius} 0 1 1 ${xy(point, across, down)}`);
  return h("path.zone", { class: zone, d: arcs.join(""), "stroke-width": Math.max(1, size / 18) });
}

/** A star for a navy's or an army's base, and a triangle for any other. @param {Shown[]} shown @param {number} size */
function bases(shown, size) {
  const radius = Math.max(2.6, size * 0.13);
  /** @param {Point} point @param {number[][]} shape @param {number} down */
  const symbol = (point, shape, down) =>
    `M${shape.map(([x, y]) => xy(point, x * radius - 0.44 * size, y * radius + down * size)).join("L")}z`;
  const symbols = shown.flatMap(({ world, point }) =>
    basesOf(world).map(({ armed }) => (armed ? symbol(point, STAR, -0.3) : symbol(point, TRIANGLE, 0.06))),
  );
  return h("path.bases", { d: symbols.join("") });
}

/** @param {Shown[]} shown @param {import("../types.js").View} view @param {number} size */
function lettering(shown, view, size) {
  const capitals = new Set(view.sides.map(({ capital }) => String(capital)));
  /** @type {Set<string>} */
  const razed = new Set(view.razed.map(String));
  /** @param {string} kind @param {number} fontSize @param {number} down @param {Shown[]} some @param {(world: World) => string} textOf */
  const each = (kind, fontSize, down, some, textOf) =>
    h(
      "g",
      { class: kind, "font-size": fontSize.toFixed(1) },
      some.map(({ world, point: { x, y } }) => {
        const text = textOf(world);
        const squeezed = size >= FROM.names && text.length * fontSize * LETTER_WIDTH > size * WIDEST_NAME;
        const fit = squeezed && { textLength: (size * WIDEST_NAME).toFixed(), lengthAdjust: "spacingAndGlyphs" };
        const capital = capitals.has(String(world.at)) && "capital";
        return h("text", { x: x.toFixed(1), y: (y + down).toFixed(1), class: capital, ...fit }, text);
      }),
    );
  const named = size >= FROM.names ? shown : shown.filter(({ world }) => capitals.has(String(world.at)));
  const [full, nameSize] = [size >= FROM.profiles, Math.max(9, Math.min(15, size * 0.3))];
  const nameOf = (/** @type {World} */ world) => (isPopulous(world) ? world.name.toUpperCase() : world.name);
  const portOf = (/** @type {World} */ { at, uwp }) => (razed.has(String(at)) ? "✕" : uwp[0]);
  return [
    each("world-names", nameSize, Math.max(9, size * (full ? 0.6 : 0.52)), named, nameOf),
    size >= FROM.symbols && each("starports", Math.max(8, size * 0.3), -size * 0.42, shown, portOf),
    full && each("profiles", size * 0.18, size * 0.33, shown, ({ uwp }) => uwp),
    full && each("profiles", size * 0.17, -size * 0.74, shown, ({ at }) => numberOf(at)),
  ];
}
