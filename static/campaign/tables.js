// The map and the last report as tables.

import { capital, count } from "../table/controls.js";
import { h } from "../table/dom.js";
import { mapTable } from "../table/panels.js";
import { figure, inventory, money } from "./figures.js";
import { sightings } from "./markers.js";
import { doing, whereabouts } from "./roster.js";

/** @typedef {import("./desk.js").Desk} Desk */
/** @typedef {import("../table/dom.js").Child} Child */

const MOST_PLACES = 60;

/** @param {string} caption @param {string[]} headings @param {Child[][]} rows */
function table(caption, headings, rows) {
  return h("div.scroll.listing", { tabindex: 0 }, mapTable(headings, rows, caption));
}

/** @param {string} label @param {() => void} choose */
function link(label, choose) {
  const onclick = (/** @type {Event} */ event) => {
    /** @type {Element} */ (event.currentTarget).closest("dialog")?.close();
    choose();
  };
  return h("button.plain", { onclick }, label);
}

/** @param {Desk} desk */
export function mapTables(desk) {
  const { board, theatre, view, fleet: inHand } = desk;
  const form = board.form("gazetteer");
  const near = board.at ?? inHand?.at ?? theatre.corners[0];
  const { headings, rows } = theatre.gazetteer(form.text("Search", { type: "search" }), near);
  const holders = new Map(view.sides.flatMap(({ name, holds }) => holds.map((at) => [String(at), name])));
  const places = rows
    .slice(0, MOST_PLACES)
    .map(({ at, cells: [name, ...cells] }) => [link(name, () => board.lookAt(at)), ...cells, holders.get(String(at))]);
  const fleets = desk.fleets.map((fleet) => [
    link(fleet.name, () => board.choose(fleet)),
    fleet.side,
    whereabouts(fleet, desk),
    `${count(fleet.ships.length, "ship")}, ${figure(fleet.tons)} t`,
    doing(fleet, desk)[0],
  ]);
  const seen = sightings(desk).map(({ at, side, ships, tons, turn }) => [
    link("Sighting", () => board.lookAt(at)),
    side,
    capital(theatre.label(at)),
    `${count(ships, "ship")}, about ${figure(tons)} t`,
    `Seen in ${theatre.turn} ${turn}`,
  ]);
  const shown = rows.length > MOST_PLACES ? `The ${MOST_PLACES} of ${figure(rows.length)} places` : "Places";
  return [
    h(
      "div.stack",
      {},
      table("Fleets and sightings", ["Name", "Side", "Where", "Size", "State"], [...fleets, ...seen]),
      form.fields(),
      table(`${shown} nearest to ${theatre.label(near)}`, [...headings, "Held by"], places),
    ),
  ];
}

/** @param {{battles: number, standings: Record<string, any>[]}} summary @param {Desk} desk */
export function report({ battles, standings }, desk) {
  /** @type {Record<string, (standing: Record<string, any>) => Child>} */
  const rows = {
    "Places held": ({ worlds }) => figure(worlds),
    Ships: ({ ships }) => figure(ships),
    "Their tons": ({ tons }) => figure(tons),
    Treasury: ({ credits }) => money(credits),
    "Battles won": ({ battles_won }) => figure(battles_won),
    "Tons destroyed or taken": ({ tally }) => figure(tally),
  };
  const cells = Object.entries(rows).map(([name, cell]) => [name, ...standings.map(cell)]);
  const used = standings.map(({ side, used }) =>
    h(
      "p.small",
      {},
      h("b", { class: desk.sideClass(side) }, side),
      ` burnt, fired or lost ${inventory(used, desk.view.measures) || "nothing"}.`,
    ),
  );
  return [table(`After ${count(battles, "battle")}`, ["", ...standings.map(({ side }) => side)], cells), ...used];
}
