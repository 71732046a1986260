// The end of a battle: each fleet's losses and luck, each squadron's gunnery, and on down to the single throw.

import { capital, count, grouped, words } from "../table/controls.js";
import { h } from "../table/dom.js";
import { luckTable } from "../table/panels.js";
import { totals, volleys } from "./log.js";
import { bySquadron } from "./names.js";

/** @typedef {import("./board.js").LineBoard} LineBoard */
/** @typedef {import("./types.js").Ship} Ship */
/** @typedef {{batteries: number, hits: number, expected_hits: number, through: number, results: number}} Gunnery */
/** @typedef {{fate: string, killed_by: string | null, missiles: number}} ShipReport */
/** @typedef {{rounds: number, ships: Record<string, ShipReport>, sides: Record<string, Gunnery>, squadrons: Record<string, Record<string, Gunnery>>}} Report */

/** @param {Report} summary @param {import("./types.js").View} view @param {LineBoard} board */
export function report(summary, view, board) {
  const squadrons = [...bySquadron(view)];
  const fleets = view.sides.map((side) => {
    const own = squadrons.filter(([id]) => view.squadrons[id].side === side);
    const ships = own.flatMap(([, each]) => each);
    const missiles = ships.reduce((total, { id }) => total + summary.ships[id].missiles, 0);
    const folds = own.map(([id, each]) => {
      const title = [h("b", {}, view.squadrons[id].name), h("span.muted", {}, ` ${fates(each, summary)}`)];
      return board.fold(`report ${id}`, title, () => squadron(id, each, summary, board));
    });
    return h(
      "section.card.stack",
      { "aria-label": `${side} report` },
      h("h3", { class: board.sideClass(side) }, side),
      h("p", {}, `${capital(fates(ships, summary))}.`, missiles > 0 && ` ${count(missiles, "missile")} spent.`),
      h("div", {}, folds),
    );
  });
  const luck = Object.entries(summary.sides).map(([side, { batteries, hits, expected_hits }]) => [
    side,
    { checks: batteries, passed: hits, expected: expected_hits },
  ]);
  return [
    ...fleets,
    h("h3.caption", {}, `Throws to hit in ${count(summary.rounds, "round")}`),
    luckTable(Object.fromEntries(luck), board.sideClass),
  ];
}

/** @param {Ship[]} ships @param {Report} summary */
function fates(ships, summary) {
  const alike = grouped(ships, ({ id }) => summary.ships[id].fate);
  return alike
    .map((like) => `${ships.length > 1 ? `${like.length} ` : ""}${words(summary.ships[like[0].id].fate)}`)
    .join(", ");
}

/** @param {string} id @param {Ship[]} ships @param {Report} summary @param {LineBoard} board */
function squadron(id, ships, summary, board) {
  const rows = Object.entries(summary.squadrons[id]).map(([weapon, { batteries, hits, through, results }]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, capital(weapon)),
      [batteries, hits, through, results].map((cell) => h("td.number", {}, cell.toLocaleString())),
    ),
  );
  const heads = ["Fired", "Hits", "Through", "Damage"].map((title) => h("th.number", { scope: "col" }, title));
  const killed = grouped(
    ships.filter((ship) => summary.ships[ship.id].killed_by),
    (ship) => summary.ships[ship.id].killed_by ?? "",
  );
  const fired = board.game.log.filter((event) => event.kind === "volley" && event.squadron === id);
  return [
    rows.length > 0 && h("table.gunnery", {}, h("thead", {}, h("tr", {}, h("td"), heads)), h("tbody", {}, rows)),
    ...killed.map((like) =>
      h(
        "p.small.muted",
        {},
        `Lost to ${summary.ships[like[0].id].killed_by}: ${like.map(({ name }) => name).join(", ")}.`,
      ),
    ),
    ...grouped(fired, (volley) => String(volley.round)).map((round) =>
      board.fold(`report ${id} ${round[0].round}`, `Round ${round[0].round}: ${totals(round)}`, () =>
        volleys(round, board),
      ),
    ),
  ];
}
