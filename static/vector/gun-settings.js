// What the gunnery chief sets once and leaves: the black globe and the standing orders.

import { checkbox, menu } from "../table/controls.js";
import { h } from "../table/dom.js";
import { settings } from "./grouping.js";

/** @typedef {import("./types.js").Desk} Desk */

const FULLY_ON = 10;

/** @type {Record<"priority" | "guard" | "missiles", [string, Record<string, string>]>} */
const DOCTRINE = {
  priority: [
    "The best target is",
    { easiest: "the easiest to hit", nearest: "the nearest", weakest: "the most damaged", largest: "the largest" },
  ],
  guard: ["Against missiles, hold", { none: "no beams", enough: "enough beams", all: "all beams" }],
  missiles: ["Launch at the best target", { in_reach: "once in reach", sure: "with a burn to spare", never: "never" }],
};

/** A menu with its label beside it. @type {(...given: Parameters<typeof menu>) => import("../table/dom.js").Description} */
export function labelled(label, value, options, set) {
  return h("p.row.small", {}, h("span.muted", {}, label), menu(label, value, options, set));
}

/** @param {Desk} desk */
export function globeSetting(desk) {
  const { ship } = desk;
  const { globe } = desk.choices.fire[ship.id];
  if (!globe) return null;
  const order = desk.order("fire");
  const options = globe.settings.map((tenths) => ({
    value: String(tenths),
    label: tenths === FULLY_ON ? "fully on: blind and adrift" : tenths ? `flickering, ${tenths}0% on` : "off",
  }));
  return h(
    "div.stack",
    {},
    labelled("Black globe", String(order.globe ?? ship.globe), options, (tenths) =>
      desk.give("fire", { ...order, globe: Number(tenths) }),
    ),
    h(
      "p.small",
      { class: 2 * ship.stored >= globe.capacity ? "warn" : "muted" },
      `The capacitors hold ${ship.stored.toLocaleString()} of ${globe.capacity.toLocaleString()} energy points. `,
      "Overfilling them destroys the ship.",
    ),
  );
}

/** @param {Desk} desk */
export function standingOrders(desk) {
  const order = desk.order("fire");
  /** @type {import("./gun-types.js").Doctrine} */
  const doctrine = order.doctrine ?? desk.ship.doctrine;
  const set = (/** @type {object} */ change) => desk.give("fire", { ...order, doctrine: { ...doctrine, ...change } });
  const menus = Object.entries(DOCTRINE).map(([field, [label, values]]) =>
    labelled(
      label,
      doctrine[/** @type {keyof typeof DOCTRINE} */ (field)],
      Object.entries(values).map(([value, text]) => ({ value, label: text })),
      (value) => set({ [field]: value }),
    ),
  );
  const standing = desk.preview?.fire[desk.ship.id]?.standing;
  const follow = () => desk.give("fire", { ...standing, ...settings(desk) });
  return h(
    "details.phase",
    {},
    h("summary.caption", {}, "Standing orders for the guns"),
    h(
      "div.stack",
      {},
      menus,
      checkbox("Regroup to suit the target", doctrine.regroup, (regroup) => set({ regroup })),
      h("button", { onclick: follow, disabled: !standing }, "Follow them now"),
    ),
  );
}
