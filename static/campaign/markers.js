// What the war puts on the map: holdings, ranges, routes, fleets, sightings and battles.

import { count, grouped } from "../table/controls.js";
import { h } from "../table/dom.js";
import { ring } from "../table/marks.js";
import { SHAPES } from "../table/sides.js";
import { same } from "./desk.js";
import { disc, xy } from "./map.js";

/** @typedef {import("./desk.js").Desk} Desk */
/** @typedef {import("./types.js").Fleet} Fleet */
/** @typedef {import("./types.js").Hex} Hex */
/** @typedef {import("./types.js").Camera} Camera */
/** @typedef {import("../table/types.js").Point} Point */
/** @typedef {{point: Point, side: string, fleets: Fleet[], text: string, title: string, stale: boolean}} Token */

/** Where the tokens of one hex stand, so as to leave its middle clear. */
const STATIONS = [
  [0.78, 0.02],
  [-0.8, 0.1],
  [0.5, -0.8],
  [-0.5, -0.8],
  [0.5, 0.9],
  [-0.5, 0.9],
];
const SMALLEST_LABELLED = 13;
const SWORDS = "M-6-6L6 6M6-6L-6 6M-6 2L-2 6M6 2L2 6";

/** @param {Desk} desk @param {Camera} camera */
export function holdings(desk, camera) {
  return desk.view.sides.map(({ name, holds }) => {
    const { area, edge } = camera.region(holds);
    return h("g.holding", { class: desk.sideClass(name) }, h("path.area", { d: area }), h("path.edge", { d: edge }));
  });
}

/** @param {Desk} desk @param {Camera} camera */
export function range({ fleet, theatre }, camera) {
  if (!fleet?.choices || fleet.bound_for) return null;
  const { now, most } = theatre.reach(fleet);
  const [within, furthest] = [now, most].map((radius) =>
    camera.region(radius ? disc(fleet.at, radius).filter(theatre.covers) : []),
  );
  return h(
    "g.range",
    {},
    h("path.area", { d: within.area }),
    h("path.furthest", { d: furthest.edge }),
    h("path.edge", { d: within.edge }),
  );
}

/** The stops ahead of a fleet. @param {Fleet} fleet @returns {{to: Hex, refuel: unknown, arrives?: number, way?: Hex[]}[]} */
export function stopsOf({ forecast, course, bound_for }) {
  const stops = forecast?.route ?? course;
  return bound_for && !same(bound_for, stops[0]?.to ?? null) ? [{ to: bound_for, refuel: null }, ...stops] : stops;
}

/** @param {Desk} desk @param {Camera} camera */
export function routes(desk, camera) {
  const inHand = desk.fleet;
  return desk.fleets.map((fleet) => {
    const stops = stopsOf(fleet);
    if (!stops.length) return null;
    const points = [fleet.at, ...stops.map(({ to }) => to)].map((at) => camera.point(at));
    const track = [fleet.at, ...stops.flatMap(({ to, way }) => way ?? [to])];
    const radius = Math.max(4, camera.size * 0.27);
    const marks = stops.map(({ arrives }, nth) => {
      const { x, y } = points[nth + 1];
      const dated = arrives && (camera.size > SMALLEST_LABELLED || nth === stops.length - 1);
      const text = `${desk.theatre.turn[0].toUpperCase()}${arrives}`;
      return [
        ring({ x, y }, radius, stops[nth + 1]?.refuel ? "fuel" : ""),
        dated && h("text.label", { x: x - radius - 3 - 3 * text.length, y: y + 1 }, text),
      ];
    });
    return h(
      "g.route",
      { class: `${desk.sideClass(fleet.side)}${fleet === inHand ? " in-hand" : ""}` },
      h("path", { d: `M${track.map((at) => xy(camera.point(at))).join("L")}` }),
      fleet === inHand && marks.flat(),
    );
  });
}

/** One for each side in a hex. @param {Desk} desk @param {Camera} camera @param {import("../table/types.js").Scene} scene @returns {Token[]} */
export function tokens(desk, camera, { from, progress }) {
  /** @param {{at: Hex, bound_for: Hex | null}} fleet @returns {Hex} */
  const where = ({ at, bound_for }) => (bound_for ? [(at[0] + bound_for[0]) / 2, (at[1] + bound_for[1]) / 2] : at);
  /** @type {import("./types.js").Force[]} */
  const earlier = from?.view.forces ?? [];
  const fleets = grouped(desk.fleets, (fleet) => `${where(fleet)} ${fleet.side}`).map((together) => {
    const [{ side, name }] = together;
    const was = earlier.find((force) => force.side === side)?.fleets.find((fleet) => fleet.name === name);
    const title = together.map((fleet) => fleet.name).join(", ");
    const text = together.length > 1 ? String(together.length) : "";
    return { at: where(together[0]), was: was && where(was), side, fleets: together, text, title, stale: false };
  });
  const sighted = sightings(desk).map(({ at, side, turn, ships }) => {
    const title = `${count(ships, "ship")} of ${side}, seen in ${desk.theatre.turn} ${turn}`;
    const stale = turn < desk.turn - 1;
    const inSight = !stale && fleets.some((own) => same(own.at, at));
    const text = inSight ? "" : `${desk.theatre.turn[0].toUpperCase()}${turn}`;
    return { at, was: undefined, side, fleets: [], text, title, stale };
  });
  return grouped([...fleets, ...sighted], ({ at }) => String(at)).flatMap((stack) =>
    stack.map(({ at, was = at, ...token }, nth) => {
      const { x, y } = camera.point([was[0] + (at[0] - was[0]) * progress, was[1] + (at[1] - was[1]) * progress]);
      const [across, down] = STATIONS[nth % STATIONS.length].map((share) => share * Math.max(camera.size, 9));
      const between = token.fleets[0]?.bound_for && stack.length === 1;
      return { ...token, point: between ? { x, y } : { x: x + across, y: y + down } };
    }),
  );
}

/** Those not known to be out of date, newest first. Someone who sees every fleet needs none. @param {Desk} desk */
export function sightings({ view }) {
  return view.lifted ? [] : view.sightings.filter(({ gone }) => !gone).sort((a, b) => b.turn - a.turn);
}

/** @param {Token[]} all @param {Desk} desk @param {Camera} camera */
export function drawn(all, desk, camera) {
  const [scale, inHand] = [Math.max(0.62, Math.min(1.1, camera.size / 34)), desk.fleet];
  return all
    .filter(({ point }) => camera.nears(point))
    .map(({ point, side, fleets, text, title, stale }) =>
      h(
        "g.token",
        { class: `${desk.sideClass(side)}${stale ? " ghost" : ""}`, transform: `translate(${xy(point)})` },
        h("title", {}, title),
        inHand && fleets.includes(inHand) && h("circle", { r: 14 * scale }),
        h("path", { d: SHAPES[desk.sideClass(side)], transform: `scale(${scale})` }),
        text && camera.size > SMALLEST_LABELLED && h("text.label", { y: -9 * scale - 7 }, text),
      ),
    );
}

/** @param {Desk} desk @param {Camera} camera */
export function sites({ view }, camera) {
  const battles = view.meetings
    .filter(({ open }) => open)
    .map(({ at, place }) =>
      h(
        "g.clash",
        { transform: `translate(${xy(camera.point(at))})` },
        h("title", {}, `The battle of ${place}`),
        h("circle", { r: 10 }),
        h("path", { d: SWORDS }),
      ),
    );
  const side = Math.max(3, camera.size * 0.16);
  const depots = view.forces.flatMap((force) => force.depots).map(({ at }) => camera.point(at));
  const crates = depots.map(
    (point) => `M${xy(point, camera.size * 0.33, camera.size * 0.1)}h${side}v${side}h${-side}z`,
  );
  return [h("path.depots", { d: crates.join("") }), ...battles];
}

/** @param {Hex | null} at @param {Camera} camera */
export function cursor(at, camera) {
  return at && h("path.cursor", { d: camera.region([at]).edge });
}
