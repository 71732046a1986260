// What lies under the vessels: the sea with its graticule, coasts and shoals, and the marks that goals name.

import { h } from "../table/dom.js";
import { line, ring } from "../table/marks.js";
import { within } from "./bearings.js";
import { distance } from "./words.js";

/** @typedef {import("./types.js").View} View */
/** @typedef {import("../table/types.js").Point} Point */
/** @typedef {import("./sea-chart.js").ChartCamera} ChartCamera */

/** The depths at which the shading steps. */
const SHADES = [1, 5, 10, 30];
/** The pixels by which a label is put below its point. */
const BELOW = 22;

/** @param {View} view */
export function marks({ goals }) {
  return goals.map(([goal]) => goal).filter(({ objective }) => objective === "reach");
}

/** @param {View} view @param {ChartCamera} camera @param {number} needs metres of water, for the selected vessel */
export function water(view, camera, needs) {
  const { width, height, shoals } = view.chart;
  const { x, y } = camera.point([0, height]);
  const sea = { x, y, width: camera.pixels(width), height: camera.pixels(height) };
  const deepestFirst = shoals.toSorted((a, b) => (b.depth ?? 0) - (a.depth ?? 0));
  return [
    h("rect.sea", sea),
    ...deepestFirst.map(({ depth = 0, outline }) =>
      h("path.shoal", {
        d: `M${outline.map((place) => camera.xy(place)).join("L")}Z`,
        class: `shade-${SHADES.filter((step) => depth >= step).length}${depth && depth < needs ? " foul" : ""}`,
      }),
    ),
    graticule(view.chart, camera),
    ...marks(view).map(({ at, radius }) =>
      h("g.haven", {}, ring(camera.point(at), camera.pixels(radius), ""), h("text.label", camera.point(at), "Goal")),
    ),
  ];
}

/** Only the lines that are near the screen. @param {import("./types.js").Chart} chart @param {ChartCamera} camera */
function graticule({ width, height }, camera) {
  const { square } = camera;
  const [west, north] = camera.placeAt({ x: -camera.width / 2, y: -camera.height / 2 });
  const [east, south] = camera.placeAt({ x: camera.width * 1.5, y: camera.height * 1.5 });
  const [left, right] = [within(west, 0, width), within(east, 0, width)];
  const [bottom, top] = [within(south, 0, height), within(north, 0, height)];
  let d = "";
  for (let x = Math.ceil(left / square) * square; x < right; x += square)
    d += `M${camera.xy([x, bottom])}L${camera.xy([x, top])}`;
  for (let y = Math.ceil(bottom / square) * square; y < top; y += square)
    d += `M${camera.xy([left, y])}L${camera.xy([right, y])}`;
  return h("path.graticule", { d });
}

/** @param {ChartCamera} camera */
export function scaleBar(camera) {
  const end = { x: 14 + camera.pixels(camera.square), y: 18 };
  return h("g.scale", {}, line({ x: 14, y: 18 }, end, ""), h("text.label", { x: 14, y: 31 }, distance(camera.square)));
}

/** The stretches of a line across the screen that lie inside an outline. @param {Point[]} outline @param {number} y @param {number} width */
function stretches(outline, y, width) {
  const crossings = outline.flatMap((a, nth) => {
    const b = outline[(nth + 1) % outline.length];
    return a.y > y === b.y > y ? [] : [within(a.x + ((b.x - a.x) * (y - a.y)) / (b.y - a.y), 0, width)];
  });
  crossings.sort((a, b) => a - b);
  return crossings.flatMap((x, nth) =>
    nth % 2 ? [] : [{ x: (x + crossings[nth + 1]) / 2, y, wide: crossings[nth + 1] - x }],
  );
}

/** Each shoal's name and depth, where as much of it as is on the screen is wide. @param {View} view @param {ChartCamera} camera */
export function soundings({ chart }, camera) {
  return chart.shoals.flatMap(({ name, depth, outline }) => {
    const points = outline.map((place) => camera.point(place));
    const ys = points.map(({ y }) => within(y, 0, camera.height));
    const [top, bottom] = [Math.min(...ys), Math.max(...ys)];
    // A bank is named near its rim, since land often stands in the middle of it.
    const shares = depth ? [0.15, 0.85] : [0.5, 0.3, 0.7];
    const found = shares.flatMap((share) => stretches(points, top + share * (bottom - top), camera.width));
    const [widest] = found.sort((a, b) => b.wide - a.wide);
    const text = [name, depth && `${depth} m`].filter(Boolean).join(", ");
    if (!text || !widest?.wide || bottom === top) return [];
    return [{ text, point: { x: widest.x, y: widest.y - BELOW }, class: "sounding" }];
  });
}
