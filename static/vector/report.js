// The summing-up of a finished battle.

import { count } from "../table/controls.js";
import { h } from "../table/dom.js";
import { luckTable } from "../table/panels.js";
import { condition } from "./roster.js";

/**
 * @typedef {object} ShipReport
 * @property {string} name
 * @property {string} side
 * @property {string | null} fate
 * @property {import("./types.js").Figures} figures
 * @property {number} beam_attacks
 * @property {number} beam_hits
 * @property {number} missiles_launched
 * @property {number} missiles_shot_down
 * @property {number} sand_cast
 */
/** @typedef {{rounds: number, ships: ShipReport[], luck: import("../table/panels.js").Luck}} Report */

/** @param {Report} summary @param {(side: string) => string} sideClass */
export function report({ rounds, ships, luck }, sideClass) {
  const cards = ships.map((ship) => {
    const deeds = [
      ship.beam_attacks && `${count(ship.beam_hits, "hit")} from ${count(ship.beam_attacks, "beam attack")}`,
      ship.missiles_launched && `${count(ship.missiles_launched, "missile")} launched`,
      ship.missiles_shot_down && `${ship.missiles_shot_down} shot down`,
      ship.sand_cast && `${count(ship.sand_cast, "canister")} of sand cast`,
    ];
    return h(
      "div.card.piece",
      {},
      h(
        "span.spread",
        {},
        h("b", { class: sideClass(ship.side) }, ship.name),
        h("span.small", { class: ship.fate ? "bad" : "good" }, ship.fate ?? "in action"),
      ),
      condition(ship.figures),
      h("span.small", {}, deeds.filter(Boolean).join(" · ") || "Never fired"),
    );
  });
  return [
    h(
      "p.small.muted",
      {},
      `It lasted ${count(rounds, "round")}. The fog is lifted: the map shows every track, and the log every roll.`,
    ),
    luckTable(luck, sideClass),
    ...cards,
  ];
}
