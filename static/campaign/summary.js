// The page of the orders panel for the side as a whole.

import { capital, checkbox, count } from "../table/controls.js";
import { h } from "../table/dom.js";
import { facts, money } from "./figures.js";
import { isQueued, take } from "./offers.js";
import { papers } from "./papers.js";

/** @typedef {import("./desk.js").Desk} Desk */

/** A battle or the referee may take ships away after they were given orders. @param {Desk} desk */
export function orphans(desk) {
  const { orders, fleets, force, draft } = desk;
  if (!draft?.previewIsCurrent) return null;
  const ships = new Set(force?.fleets.flatMap((fleet) => fleet.ships.map(({ name }) => name)));
  /** @type {import("./desk.js").Forming[]} */
  const forms = orders.form ?? [];
  const lost = Object.keys(orders.fleets ?? {}).filter((name) => !fleets.some((fleet) => fleet.name === name));
  if (!lost.length && forms.every((each) => each.ships.every((name) => ships.has(name)))) return null;
  const form = forms
    .map((each) => ({ ...each, ships: each.ships.filter((name) => ships.has(name)) }))
    .filter((each) => each.ships.length);
  return h(
    "div.notice.spread",
    {},
    h("span", {}, "Some of your orders are for ships that you no longer have."),
    h("button", { onclick: () => desk.keepTo(form) }, "Drop them"),
  );
}

/** @param {Desk} desk @param {"restock" | "repair"} which */
function forEveryFleet(desk, which) {
  const due = desk.fleets.flatMap((fleet) => {
    const offer = desk.commands(fleet) && fleet.choices?.[which];
    return offer && !offer.why_not && !isQueued(fleet, offer) ? [{ fleet, offer }] : [];
  });
  const price = due.reduce((sum, { offer }) => sum + offer.price, 0);
  const onclick = () => due.forEach(({ fleet, offer }) => take(desk, fleet, offer));
  return h(
    "button.card.piece.offer",
    { onclick, "aria-disabled": !due.length },
    h("b", {}, `${capital(which)} every fleet`),
    h("span.small.muted", {}, due.length ? `${count(due.length, "fleet")} · ${money(price)}` : "None to do"),
  );
}

/** @param {Desk} desk */
export function warningsOf({ preview, fleets }) {
  const halted = fleets.filter((fleet) => fleet.halted).map(({ name }) => `${name} is waiting for orders.`);
  const foreseen = fleets.flatMap(({ name, forecast }) => forecast?.warnings.map((text) => `${name}: ${text}`) ?? []);
  return [...halted, ...(preview?.warnings ?? []), ...foreseen];
}

/** @param {Desk} desk */
export function summaryPage(desk) {
  const { force, preview, orders, theatre, view } = desk;
  if (!force) return [];
  /** @type {import("./desk.js").Forming[]} */
  const forms = orders.form ?? [];
  return [
    h(
      "div.stack.alerts",
      {},
      warningsOf(desk).map((warning) => h("p.notice.small", {}, warning)),
    ),
    facts([
      ["Treasury", money(force.credits)],
      ["Income", money(force.income)],
      ["Upkeep", money(force.upkeep)],
      ["These orders", preview && money(preview.price)],
      [
        `After this ${theatre.turn}`,
        preview && h("b", { class: preview.credits < 0 && "bad" }, money(preview.credits)),
      ],
    ]),
    desk.fleets.length > 1 && h("div.edit-fields", {}, forEveryFleet(desk, "restock"), forEveryFleet(desk, "repair")),
    forms.length > 0 &&
      h(
        "div.stack",
        {},
        forms.map(({ fleet, ships }) => h("p.small", {}, `${count(ships.length, "ship")} to ${fleet}`)),
        h("button", { onclick: () => desk.keepTo(forms.slice(0, -1)) }, "Take back the last of these"),
      ),
    checkbox("Leave my battles to the computer captains", orders.delegate ?? view.delegated, (delegate) =>
      desk.set({ delegate }),
    ),
    h("div.row", {}, papers(desk.board.game, "a.button")),
  ];
}
