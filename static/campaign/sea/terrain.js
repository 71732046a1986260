// Sea, shoal, land and ports. The coasts are traced once, and only moved and scaled as the view changes.

import { h } from "../../table/dom.js";
import { ColumnCamera, xy } from "../map.js";
import { LAND, SHOAL } from "./chart.js";

/** @typedef {import("./chart.js").SeaChart} SeaChart */

const TRACED_SIZE = 10;
const PLANE = 1e5;
const GRID_FROM = 5;

/** @type {WeakMap<SeaChart, Record<string, {area: string, edge: string}>>} */
const traced = new WeakMap();

/** @param {SeaChart} chart */
function coasts(chart) {
  const known = traced.get(chart);
  if (known) return known;
  const middle = PLANE / 2 / TRACED_SIZE;
  const camera = Object.assign(new ColumnCamera(), { width: PLANE, height: PLANE, size: TRACED_SIZE });
  camera.centre = { x: middle, y: middle };
  const of = (/** @type {string} */ sign) => camera.region(chart.hexes.filter((at) => chart.sign(at) === sign));
  const paths = { sea: camera.region(chart.hexes), shoal: of(SHOAL), land: of(LAND) };
  traced.set(chart, paths);
  return paths;
}

/** @param {SeaChart} chart @param {import("../types.js").Camera} camera */
export function terrain(chart, camera) {
  const [{ sea, shoal, land }, { size }] = [coasts(chart), camera];
  const [first, last] = chart.corners.map((at) => camera.point(at));
  const transform = `translate(${xy(camera.point([0, 0]))}) scale(${size / TRACED_SIZE})`;
  const ports = chart.ports.map(({ at, name }) => {
    const { x, y } = camera.point(at);
    const radius = Math.max(3, size * 0.34);
    return h(
      "g.port",
      {},
      h("circle", { cx: x, cy: y, r: radius }),
      h("text", { x, y: y + radius + 9, "font-size": Math.max(11, Math.min(15, size * 0.5)) }, name),
    );
  });
  const grid = `M${xy(first, -size / 2, -size / 2)}H${last.x + size / 2}V${last.y + size / 2}H${first.x - size / 2}z`;
  return [
    h(
      "g.waters",
      { transform },
      h("path.sea", { d: sea.area }),
      h("path.shoal", { d: shoal.area }),
      h("path.land", { d: land.area }),
      h("path.coast", { d: land.edge }),
    ),
    size >= GRID_FROM && h("path", { d: grid, fill: "url(#hexes)", opacity: 0.6 }),
    h("g", {}, ports),
  ];
}
