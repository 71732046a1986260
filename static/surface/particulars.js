// A vessel's sheet in brief, as far as the player knows it.

import { capital, count, words } from "../table/controls.js";
import { h } from "../table/dom.js";
import { inSight } from "./bearings.js";
import { classOf, distance } from "./words.js";

/** @typedef {import("./types.js").Desk} Desk */

/** @param {import("./types.js").Piece} piece @param {Desk} desk @param {string[]} more */
function brief(piece, { choices, sideClass }, more) {
  const { armor = {}, weapons = [], speed = 0 } = piece.sheet;
  const plates = Object.entries(armor).map(([place, points]) => `${place} ${points}`);
  const arms = weapons.map(({ name, count = 1 }, nth) => {
    const [short] = choices.coverage[piece.id]?.[nth].bands ?? [];
    return `${count} × ${name}${short ? `, short range ${distance(short)}` : ""}`;
  });
  const lines = [
    `${classOf(piece)}, ${speed} km/h at best`,
    `Armour: ${plates.join(", ") || "none"}`,
    ...more,
    ...arms,
  ];
  return h(
    "div.card.battery.small",
    {},
    h("b", { class: sideClass(piece.side) }, piece.name),
    lines.map((line) => h("p.muted", {}, line)),
  );
}

/** The selected vessel's, and that of the contact in focus or else the nearest. @param {Desk} desk */
export function particulars(desk) {
  const { ship, view, focus, guns } = desk;
  const { sensors, pumps, crew, mines, drogues, balloons, fuel } = ship.figures;
  const stores = [
    `${count(crew, "hand")}, ${ship.sheet.quality ?? "trained"}`,
    pumps && count(pumps, "pump"),
    Number(fuel) && `${Math.round(Number(fuel)).toLocaleString()} t of fuel`,
    mines && count(mines, "tether mine"),
    drogues && count(drogues, "drogue"),
    balloons && count(balloons, "balloon"),
    ...sensors.map(words),
  ];
  const contact = view.contacts[focus.contact ?? guns?.order.target ?? ""] ?? inSight(view, ship.at)[0];
  return [brief(ship, desk, [capital(stores.filter(Boolean).join(" · "))]), contact && brief(contact, desk, [])];
}
