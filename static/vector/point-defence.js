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
  const alongside = Object.values(view.contacts).filter(({ at, ramming }) => ramming && String(at) === String(ship.at));
  if (!salvos.length && !alongside.length)
    return view.phase === "point_defence" ? [h("p.muted", {}, "No missiles are attacking it this round.")] : [];
  const set = (/** @type {object} */ change) => desk.give("point_defence", { ...order, ...change });
  const attacking = salvos.map(({ missiles, bonus }) => `a salvo of ${missiles}${bonus ? ` (+${bonus})` : ""}`);
  return [
    salvos.length > 0 && h("p.small", {}, `Attacking: ${attacking.join(", ")}.`),
    alongside.length > 0 && h("p.small", {}, `Ramming in its hex: ${alongside.map((c) => c.name).join(", ")}.`),
    checkbox("Held beams shoot at missiles and rammers", order.beams ?? true, (beams) => set({ beams })),
    salvos.length > 0 &&
      alongside.length > 0 &&
      checkbox("Rammers first", order.rammers_first ?? false, (rammers_first) => set({ rammers_first })),
    checkbox("Cast any sand that is left", order.sand ?? true, (sand) => set({ sand })),
    ...(desk.preview?.point_defence[ship.id] ?? []).map((battery) => batteryCard(desk, battery, {})),
  ];
}
