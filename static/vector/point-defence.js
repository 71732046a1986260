// The point defence panel.

import { checkbox } from "../table/controls.js";
import { h } from "../table/dom.js";
import { batteryCard } from "./battery-card.js";

/** @typedef {import("./types.js").Desk} Desk */

/** @param {Desk} desk */
export function pointDefence(desk) {
  const { view, ship } = desk;
  const order = desk.order("point_defence");
  const salvos = view.salvos.filter((salvo) => salvo.attacking && salvo.target === ship.id);
  if (!salvos.length)
    return view.phase === "point_defence" ? [h("p.muted", {}, "No missiles are attacking it this round.")] : [];
  const set = (/** @type {object} */ change) => desk.give("point_defence", { ...order, ...change });
  return [
    h("p.small", {}, `Attacking: ${salvos.map((salvo) => `a salvo of ${salvo.missiles}`).join(", ")}.`),
    checkbox("Held beams shoot at the missiles", order.beams ?? true, (beams) => set({ beams })),
    checkbox("Cast any sand that is left", order.sand ?? true, (sand) => set({ sand })),
    ...(desk.preview?.point_defence[ship.id] ?? []).map((battery) => batteryCard(desk, battery, {})),
  ];
}
