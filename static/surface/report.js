// The summing-up of a finished action.

import { count } from "../table/controls.js";
import { h } from "../table/dom.js";
import { luckTable } from "../table/panels.js";
import { buoyancy, heading } from "./roster.js";
import { AWAY, classOf } from "./words.js";

/** @typedef {{id: string, cause: string, broken: boolean, shots: number, hits: number, casualties: number, saved: number, spent: Record<string, number>}} VesselReport */

/**
 * @param {{rounds: number, ships: VesselReport[], luck: import("../table/panels.js").Luck}} summary
 * @param {import("./types.js").View} view
 * @param {(side: string) => string} sideClass
 */
export function report({ rounds, ships, luck }, view, sideClass) {
  const cards = ships.map(({ id, cause, broken, shots, hits, casualties, saved, spent }) => {
    const ship = view.ships[id];
    const deeds = shots ? `${count(hits, "hit")} from ${count(shots, "shot")}` : "Never fired";
    const stores = Object.entries(spent).map(([what, number]) => `${what} ${number.toLocaleString()}`);
    const toll = [
      cause && `Cause: ${cause}`,
      casualties && count(casualties, "casualty", "casualties"),
      saved && `${saved} saved`,
    ];
    return h(
      "div.card.piece",
      {},
      heading(ship, broken ? "broke off" : "in action", sideClass(ship.side)),
      (!ship.fate || AWAY.has(ship.fate)) && buoyancy(ship),
      h("span.small.muted", {}, classOf(ship)),
      h("span.small", {}, deeds, stores.length > 0 && ` · spent: ${stores.join(", ")}`),
      toll.some(Boolean) && h("span.small.warn", {}, toll.filter(Boolean).join(" · ")),
    );
  });
  const lifted = "The fog is lifted: the chart shows every track, and the log every roll.";
  return [
    h("p.small.muted", {}, `It lasted ${count(rounds, "turn")}. ${lifted}`),
    luckTable(luck, sideClass),
    ...cards,
  ];
}
