// What lies under the vessels: the sea with its graticule, coasts and shoals, and the marks that goals name.

import { h } from "../table/dom.js";
import { line, ring } from "../table/marks.js";
import { within } from "./bearings.js";
import { distance } from "./words.js";

/** @typedef {import("./types.js").View} View */
/** @typedef {import("./types.js").Place} Place */
/** @typedef {import("./sea-chart.js").ChartCamera} ChartCamera */

/** The depths at which the shading steps. */
const SHADES = [1, 5, 10, 30];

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

/** @param {View} view @param {ChartCamera} camera */
export function scaleBar({ chart }, camera) {
  const end = { x: 14 + camera.pixels(camera.square), y: 18 };
  const text = `${distance(camera.square)} · open water ${chart.depth.toLocaleString()} m deep`;
  return h("g.scale", {}, line({ x: 14, y: 18 }, end, ""), h("text.label", { x: 14, y: 31 }, text));
}

/** Each shoal's name and depth, in the middle of as much of it as is on the screen. @param {View} view @param {ChartCamera} camera */
export function soundings({ chart }, camera) {
  return chart.shoals.flatMap(({ name, depth, outline }) => {
    const points = outline.map((place) => camera.point(place)).filter((point) => camera.shows(point));
    const mean = (/** @type {"x" | "y"} */ axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
    const text = [name, depth && `${depth} m`].filter(Boolean).join(", ");
    return text && points.length > 1 ? [{ text, point: { x: mean("x"), y: mean("y") - 22 }, class: "sounding" }] : [];
  });
}
