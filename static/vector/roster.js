// The lists of ships, contacts and salvos.

import { capital, count, grouped } from "../table/controls.js";
import { h } from "../table/dom.js";
import { gauge, mapTable, rosterSection } from "../table/panels.js";
import { WEAPONS } from "../table/weapons.js";
import { AWAY, OFF_THE_MAP, SENSORS } from "./names.js";

/** @typedef {import("./types.js").View} View */
/** @typedef {import("./types.js").Ship} Ship */
/** @typedef {import("./types.js").Contact} Contact */
/** @typedef {import("./types.js").Salvo} Salvo */
/** @typedef {import("./types.js").Desk} Desk */
/** @typedef {import("./types.js").Choices} Choices */

/** @param {import("./types.js").Figures} figures */
export function condition({ hull, full_hull, missiles, sand, damage }) {
  const stores = [
    `Hull ${Math.max(0, hull).toLocaleString()}`,
    missiles && `Missiles ${missiles.toLocaleString()}`,
    sand && `Sand ${sand.toLocaleString()}`,
  ];
  return [
    gauge("Hull", hull, full_hull),
    h("span.small.muted", {}, stores.filter(Boolean).join(" · ")),
    damage.length > 0 && h("span.small.warn", {}, capital(damage.join(" · "))),
  ];
}

/**
 * @param {View} view
 * @param {Choices | null} choices
 * @param {Desk | null} desk
 * @param {{select: (id: string) => void, target: (id: string) => void, sideClass: (side: string) => string}} board
 */
export function roster(view, choices, desk, { select, target, sideClass }) {
  const commanded = Object.values(desk?.choices.ships ?? {}).flat();
  /** @param {string} id @param {(() => void) | null} onclick @param {import("../table/dom.js").Children[]} lines */
  const card = (id, onclick, ...lines) =>
    onclick
      ? h("button.card.piece", { onclick, "aria-pressed": view.ships[id] && id === desk?.ship.id }, ...lines)
      : h("div.card.piece", {}, ...lines);
  /** @param {Ship | Contact} piece @param {string} aside */
  const heading = (piece, aside) =>
    h(
      "span.spread",
      {},
      h("b", { class: sideClass(piece.side) }, piece.name),
      h("span.small", { class: piece.fate && !AWAY.has(piece.fate) ? "bad" : "muted" }, piece.fate ?? aside),
    );

  const whereabouts = (/** @type {Ship} */ { landed, mooring }) => {
    const partner = mooring && (view.ships[mooring.partner] ?? view.contacts[mooring.partner]).name;
    const text = landed
      ? `Landed on ${landed}`
      : partner && `${mooring.complete ? "Docked" : "Docking"} with ${partner}`;
    return text && h("span.small", {}, text);
  };

  const shipCard = (/** @type {Ship} */ ship) =>
    card(
      ship.id,
      commanded.includes(ship.id) ? () => select(ship.id) : null,
      heading(ship, `${ship.profile.tons.toLocaleString()} t · ${(ship.figures.acceleration * ship.thrust) / 1000} G`),
      whereabouts(ship),
      !OFF_THE_MAP.has(ship.fate) && condition(ship.figures),
    );

  const contactCard = (/** @type {Contact} */ contact) => {
    const range = desk?.choices.ranges[desk.ship.id]?.[contact.id];
    const where = contact.lost
      ? `lost in round ${contact.lost}`
      : typeof range === "number"
        ? count(range, "hex", "hexes")
        : "";
    const holding = desk?.ship.holds[contact.id]?.map((sensor) => SENSORS[sensor]).join(", ");
    return card(
      contact.id,
      desk && !OFF_THE_MAP.has(contact.fate) ? () => target(contact.id) : null,
      heading(contact, where),
      contact.ramming && h("span.small.bad", {}, "Ramming this round"),
      !OFF_THE_MAP.has(contact.fate) && [
        contact.identified && gauge("Hull", contact.identified.hull_percent, 100),
        h(
          "span.small.muted",
          {},
          [...knownFacts(contact), holding && `on your sensors (${holding})`].filter(Boolean).join(" · "),
        ),
      ],
    );
  };

  const salvoNews = (/** @type {Salvo} */ salvo) => {
    const mark = salvo.target && ((view.ships[salvo.target] ?? view.contacts[salvo.target])?.name ?? "a salvo");
    const threatened = (choices?.threats[salvo.id] ?? []).map((id) => view.ships[id].name);
    if (salvo.attacking) return `Diving at ${mark} this round`;
    if (threatened.length) return `Can reach ${threatened.join(", ")} next round`;
    return `${mark ? `Homing on ${mark}` : "In flight"}, with ${count(salvo.rounds_left, "burn")} left`;
  };

  const salvoCard = (/** @type {Salvo[]} */ alike) => {
    const [{ id, side }] = alike;
    const missiles = alike.reduce((total, salvo) => total + salvo.missiles, 0);
    return card(
      id,
      null,
      h(
        "span.spread",
        {},
        h("b", { class: sideClass(side) }, count(missiles, "missile")),
        h("span.small.muted", {}, count(alike.length, "salvo")),
      ),
      h("span.small", { class: side === view.side ? "muted" : "warn" }, salvoNews(alike[0])),
    );
  };

  const ships = Object.values(view.ships);
  const isMine = (/** @type {Ship} */ ship) => Object.values({ ...ship.posts, ...ship.turrets }).includes(view.seat);
  const contacts = Object.values(view.contacts);
  const lifted = ships.filter((ship) => ship.side !== view.side);
  return [
    rosterSection(
      "Goals",
      view.goals.map(([, text]) => h("p.small", {}, text)),
    ),
    rosterSection("Your ships", ships.filter(isMine).map(shipCard)),
    rosterSection(
      "Contacts",
      contacts.length || lifted.length
        ? contacts.map(contactCard)
        : [
            h(
              "p.small.muted",
              {},
              view.side ? "None yet. Close the range, with AESA on." : "None that every side knows of.",
            ),
          ],
    ),
    rosterSection("Salvos", grouped(view.salvos, (salvo) => salvo.side + salvoNews(salvo)).map(salvoCard)),
    rosterSection("Allies", ships.filter((ship) => ship.side === view.side && !isMine(ship)).map(shipCard)),
    rosterSection(view.side ? "Opponents" : "Ships", lifted.map(shipCard)),
  ];
}

/** @param {Contact} contact */
function knownFacts({ classified, identified, computer }) {
  const weapons = Object.entries(identified?.weapons ?? {}).filter(([, left]) => left);
  return [
    classified ? `${classified.tons.toLocaleString()} t ${classified.class_name}` : "Class unknown",
    identified && `${identified.acceleration} G · armour ${identified.armor}`,
    computer !== null && `Model/${computer}`,
    ...weapons.map(([weapon, left]) => `${WEAPONS[weapon].toLowerCase()}\u00a0${left}`),
  ];
}

/** The map as a table, for a screen reader. @param {View} view */
export function chart(view) {
  const pieces = [
    ...[...Object.values(view.ships), ...Object.values(view.contacts)].map((piece) => ({
      ...piece,
      state: piece.fate ?? ("lost" in piece && piece.lost ? "contact lost" : "in action"),
    })),
    ...view.salvos.map((salvo) => ({
      ...salvo,
      name: `Salvo of ${salvo.missiles}`,
      state: salvo.attacking ? "attacking" : "in flight",
    })),
  ];
  return mapTable(
    ["Name", "Side", "Hex", "Vector", "State"],
    pieces.map(({ name, side, at, vector, state }) => [name, side, at.join(", "), vector.join(", "), state]),
  );
}
