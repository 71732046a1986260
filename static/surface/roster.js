// The lists of vessels and contacts, and the chart as a table.

import { capital } from "../table/controls.js";
import { h } from "../table/dom.js";
import { gauge, mapTable, rosterSection } from "../table/panels.js";
import { bearing, range } from "./bearings.js";
import { verdict } from "./damage-control.js";
import { AWAY, classOf, degrees, distance, inPeril, level, motion, rigged, signs, troubles } from "./words.js";

/** @typedef {import("./types.js").View} View */
/** @typedef {import("./types.js").Craft} Craft */
/** @typedef {import("./types.js").Contact} Contact */
/** @typedef {import("./types.js").Piece} Piece */

/** @param {unknown[]} parts @param {string} tone */
function listed(parts, tone) {
  return parts.length > 0 && h("span.small", { class: tone }, capital(parts.join(" · ")));
}

/** @param {Piece} piece @param {string} aside @param {string} side */
export function heading({ name, fate }, aside, side) {
  const tone = fate ? (AWAY.has(fate) ? "good" : "bad") : "muted";
  return h("span.spread", {}, h("b", { class: side }, name), h("span.small", { class: tone }, fate ?? aside));
}

/** A watercraft has a bar for each row, since each that fills costs it speed. @param {Craft} craft */
export function buoyancy({ figures: { rows, row, ceiling }, condition: { flotation = 0 } }) {
  if (ceiling || rows !== 3) return h("span.rows", {}, gauge("Lift", rows * row - flotation, rows * row));
  const bars = [3, 2, 1].map((nth) => gauge(`Flotation row ${nth}`, Math.min(row, nth * row - flotation), row));
  return h("span.rows", {}, bars);
}

/**
 * @param {View} view
 * @param {import("./types.js").Choices | null} choices
 * @param {import("./types.js").Desk | null} desk
 * @param {{select: (id: string) => void, target: (id: string) => void, sideClass: (side: string) => string}} board
 */
export function roster(view, choices, desk, { select, target, sideClass }) {
  const shipCard = (/** @type {Craft} */ ship) => {
    const forecast = desk?.preview?.fire[ship.id]?.forecast ?? choices?.forecasts?.[ship.id];
    const commanded = desk?.fleet.includes(ship);
    return h(
      `${commanded ? "button" : "div"}.card.piece`,
      commanded ? { onclick: () => select(ship.id), "aria-pressed": ship === desk?.ship } : {},
      heading(ship, ship.sheet.role ?? "", sideClass(ship.side)),
      !ship.fate && [
        buoyancy(ship),
        listed([motion(ship), ...rigged(ship.gear), ...(ship.tug ? ["under tow"] : [])], "muted"),
        listed(troubles(ship), "warn"),
        forecast && inPeril(ship) && h("span.small", {}, verdict(forecast)),
      ],
    );
  };
  const contactCard = (/** @type {Contact} */ contact) => {
    const from = desk?.ship.at;
    const where = from ? `${distance(range(from, contact.at))} at ${degrees(bearing(from, contact.at))}` : "";
    const live = desk && !contact.fate && !contact.lost;
    return h(
      `${live ? "button" : "div"}.card.piece`,
      live ? { onclick: () => target(contact.id) } : {},
      heading(contact, contact.lost ? `lost in turn ${contact.lost}` : where, sideClass(contact.side)),
      !contact.fate && [
        listed([classOf(contact), motion(contact), ...rigged(contact)], "muted"),
        listed(signs(contact), "warn"),
      ],
    );
  };
  const rank = (/** @type {Contact} */ { fate, lost }) => (fate ? 2 : lost ? 1 : 0);
  const [ships, contacts] = [Object.values(view.ships), Object.values(view.contacts).sort((a, b) => rank(a) - rank(b))];
  const nobody = view.side ? "None in sight." : "None that every side knows of.";
  const others = ships.filter(({ side }) => side !== view.side);
  const goals = view.goals.length
    ? view.goals.map(([{ side }, text]) => (side === view.side ? text : `${side}: ${text}`))
    : ["Be the last side in action."];
  const weather = `Turn ${view.round} of ${view.round_limit}. Visibility: ${view.options.visibility ?? "clear"}. Open water is ${view.chart.depth.toLocaleString()} m deep.`;
  return [
    rosterSection("Goals", [...goals.map((text) => h("p.small", {}, text)), h("p.small.muted", {}, weather)]),
    rosterSection("Your vessels", ships.filter(({ seat }) => seat === view.seat).map(shipCard)),
    rosterSection(
      "Contacts",
      contacts.length || others.length ? contacts.map(contactCard) : [h("p.small.muted", {}, nobody)],
    ),
    rosterSection("Allies", ships.filter(({ side, seat }) => side === view.side && seat !== view.seat).map(shipCard)),
    rosterSection(view.side ? "Opponents" : "Vessels", others.map(shipCard)),
  ];
}

/** @param {View} view */
export function chartTable({ ships, contacts, chart }) {
  const place = (/** @type {number[]} */ [east, north]) => `${east} E, ${north} N`;
  const vessels = [...Object.values(ships), ...Object.values(contacts)].map((piece) => {
    const { name, side, at, course, speed, height, fate } = piece;
    const state = fate ?? ("lost" in piece && piece.lost ? "contact lost" : "in action");
    return [name, side, place(at), degrees(course), `${speed} km/h`, level(height), state];
  });
  const shoals = chart.shoals.map(({ name, depth, outline }) => {
    const what = depth ? `${depth} m of water` : "land";
    return [name || capital(what), "", outline.map(place).join("; "), "", "", "", what];
  });
  return mapTable(["Name", "Side", "Place, in metres", "Course", "Speed", "Height", "State"], [...vessels, ...shoals]);
}
