// A turn's fire as it plays out, and the scars of its move. The stylesheet animates them.

import { h } from "../table/dom.js";
import { line, ring } from "../table/marks.js";

/** @typedef {import("../table/types.js").Moment} Moment */

const MOST_HARMS = 2;

/** @param {Moment} moment @param {Map<string, import("./counters.js").Token>} byId @param {(side: string) => string} sideClass */
export function flashes({ events, step }, byId, sideClass) {
  /** @type {Map<string, import("../table/dom.js").Description>} One of each kind between any two vessels. */
  const drawn = new Map();
  /** @type {Map<string, Set<string>>} */
  const harms = new Map();
  for (const event of events) {
    const [ship, target] = [byId.get(event.ship), byId.get(event.target)];
    if (event.kind === "damaged") harms.set(event.ship, (harms.get(event.ship) ?? new Set()).add(event.harm));
    if (!target || !(event.kind === "attack" || event.kind === "dropped")) continue;
    const hit = Boolean(event.hit || event.amount);
    const names = `beam ${ship && sideClass(ship.piece.side)} ${hit ? "" : "miss"} ${event.type}`;
    if (ship)
      drawn.set(`${event.ship} ${event.target} ${names}`, line(ship.point, target.point, names, { pathLength: 1 }));
    drawn.set(`${hit} ${event.target}`, ring(target.point, hit ? 20 : 26, hit ? "burst" : "guard splash"));
  }
  const tolls = [...harms].map(([id, kinds]) => {
    const point = byId.get(id)?.point;
    return point && h("text.toll", { x: point.x, y: point.y - 22 }, [...kinds].slice(0, MOST_HARMS).join(", "));
  });
  return h("g", { key: step }, [...drawn.values()], tolls);
}

/** Where vessels collided or grounded in the last move. @param {Moment} moment @param {import("./sea-chart.js").ChartCamera} camera */
export function impacts({ events }, camera) {
  return events
    .filter(({ kind }) => kind === "collided" || kind === "grounded")
    .map(({ at }) => h("path.impact", { d: `M${camera.xy(at)}m-14 0h28m-14-14v28m-10-24l20 20m0-20l-20 20` }));
}
