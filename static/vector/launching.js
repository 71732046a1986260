// The launch panel.

import { h } from "../table/dom.js";
import { batteryCard } from "./battery-card.js";

/** @typedef {import("./types.js").Desk} Desk */

/** Before this phase's own stop, launches are ordered with the batteries. @param {Desk} desk */
export function launches(desk) {
  if (desk.view.phase !== "launch") return [];
  const batteries = desk.preview?.launch[desk.ship.id] ?? [];
  if (!batteries.length) return [h("p.muted", {}, "It has no missile battery ready.")];
  /** @type {{turret: number, target: string | null}[]} */
  const changes = desk.order("launch").changes ?? [];
  return batteries.map((battery) => {
    const others = changes.filter(({ turret }) => !battery.turrets.includes(turret));
    return batteryCard(desk, battery, {
      aim: (target) => desk.give("launch", { changes: [...others, { turret: battery.turrets[0], target }] }),
    });
  });
}
