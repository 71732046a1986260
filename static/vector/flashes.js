// A step's shots as they play out. The stylesheet animates them.

import { h } from "../table/dom.js";

/**
 * @param {import("../table/types.js").Moment} moment
 * @param {Map<string, import("./map.js").Token>} byId
 * @param {(side: string) => string} sideClass
 */
export function flashes({ events, step }, byId, sideClass) {
  /** @type {Map<string, import("../table/dom.js").Description>} One of each kind between any two pieces. */
  const drawn = new Map();
  /** @type {Map<string, number>} */
  const lost = new Map();
  for (const event of events) {
    const [ship, target] = [byId.get(event.ship), byId.get(event.target)];
    if (event.kind === "attack" && ship && target) {
      const names = `${sideClass(ship.piece.side)} ${event.hits ? "" : "miss"}`;
      const ends = { x1: ship.point.x, y1: ship.point.y, x2: target.point.x, y2: target.point.y };
      drawn.set(`${event.ship} ${event.target} ${names}`, h("line.beam", { ...ends, pathLength: 1, class: names }));
    }
    if (event.hits && target)
      drawn.set(`hit ${event.target}`, h("circle.burst", { cx: target.point.x, cy: target.point.y, r: 20 }));
    if (["point_defence", "fired_on_rammer", "absorbed"].includes(event.kind) && ship) {
      drawn.set(
        `guard ${event.ship}`,
        h("circle.guard", { cx: ship.point.x, cy: ship.point.y, r: 26, class: sideClass(ship.piece.side) }),
      );
    }
    if (event.kind === "hull_hit") lost.set(event.ship, (lost.get(event.ship) ?? 0) + event.points);
  }
  const tolls = [...lost].map(([id, points]) => {
    const point = byId.get(id)?.point;
    return point && h("text.toll", { x: point.x, y: point.y - 18 }, `−${points.toLocaleString()}`);
  });
  return h("g", { key: step }, [...drawn.values()], tolls);
}
