// The choice of where a side's ships go if they jump out of a battle.

import { count, menu } from "../../table/controls.js";
import { h } from "../../table/dom.js";
import { same } from "../desk.js";

/** @typedef {import("../types.js").Hex} Hex */
/** @typedef {{meeting: string, chosen: Hex | null, worlds: {at: Hex, place: string, parsecs: number, for_all: boolean}[]}} Havens */

const LABEL = "If you jump out, make for";

/** @param {import("../types.js").Meeting} meeting @param {import("../desk.js").Desk} desk */
export function havenMenu({ id }, { view, board }) {
  const havens = /** @type {Havens[]} */ (view.havens).find(({ meeting }) => meeting === id);
  if (!havens?.worlds.length) return null;
  const { worlds, chosen } = havens;
  const options = worlds.map(({ place, parsecs, for_all }, nth) => ({
    value: String(nth),
    label: `${place}, ${count(parsecs, "parsec")}${for_all ? "" : ", too far for some"}`,
  }));
  const choose = (/** @type {string} */ nth) => {
    const edit = { kind: "haven", seat: view.seat, meeting: id, to: worlds[Number(nth)]?.at ?? null };
    board.game.act({ kind: "edit", edit });
  };
  const value = String(worlds.findIndex(({ at }) => same(at, chosen)));
  const captains = { value: "-1", label: "Wherever is safest" };
  return h("label.field", {}, h("span.small.muted", {}, LABEL), menu(LABEL, value, [captains, ...options], choose));
}
