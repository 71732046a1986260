// Both fleets by squadron, and the ships and figures of the one that is being looked at.

import { capital, count, words } from "../table/controls.js";
import { h } from "../table/dom.js";
import { gauge, mapTable, rosterSection } from "../table/panels.js";
import { armament, bySquadron, damage, FACTORS, STATIONS, strength } from "./names.js";

/** @typedef {import("./types.js").Ship} Ship */
/** @typedef {import("./types.js").View} View */
/** @typedef {Record<string, import("./types.js").Stock>} Stocks */

const MOST_LISTED = 100;

/** @param {View} view @param {Stocks} stocks @param {import("./board.js").LineBoard} board */
export function roster(view, stocks, board) {
  const squadrons = [...bySquadron(view)];
  const sides = [...view.sides].sort((a, b) => Number(b === view.side) - Number(a === view.side));
  return sides.map((side) => {
    const own = squadrons.filter(([id]) => view.squadrons[id].side === side);
    const ships = own.flatMap(([, each]) => each);
    const fighting = ships.filter((ship) => !ship.fate && ship.figures.fights).length;
    const cards = own.map(([id, each]) => card(view, id, each, stocks, board));
    return rosterSection(`${side}: ${fighting} of ${ships.length} can fire`, cards);
  });
}

/** Such as "3 crippled, 1 destroyed". @param {Ship[]} ships */
function losses(ships) {
  /** @type {Map<string, number>} */
  const tally = new Map();
  for (const { fate, figures } of ships) {
    const state = fate ?? (figures.strength ? "" : "crippled");
    if (state) tally.set(state, (tally.get(state) ?? 0) + 1);
  }
  return [...tally].map(([state, number]) => (ships.length > 1 ? `${number} ${state}` : capital(state))).join(", ");
}

/** @param {Ship[]} ships @param {Stocks} stocks */
function ammunition(ships, stocks) {
  const held = ships.flatMap((ship) => (!ship.fate && stocks[ship.id]?.full ? [stocks[ship.id]] : []));
  const total = (/** @type {"missiles" | "nuclear"} */ kind) => held.reduce((sum, stock) => sum + stock[kind], 0);
  const nuclear = total("nuclear") ? ` (${total("nuclear").toLocaleString()} nuclear)` : "";
  return held.length > 0 && `${count(total("missiles"), "missile")}${nuclear}`;
}

/** @param {View} view @param {string} id @param {Ship[]} ships @param {Stocks} stocks @param {import("./board.js").LineBoard} board */
function card(view, id, ships, stocks, board) {
  const [{ name, side }, design] = [view.squadrons[id], view.classes[ships[0].design]];
  const open = board.inspected === id;
  const [lost, held] = [losses(ships), ammunition(ships, stocks)];
  return h(
    "div",
    { key: id },
    h(
      "button.card.piece",
      { "aria-expanded": open, class: open && "chosen", onclick: () => board.inspect(open ? "" : id) },
      h(
        "span.spread",
        {},
        h("b", { class: board.sideClass(side) }, name),
        h("span.muted.small", {}, `${ships.length} × ${design.tons.toLocaleString()} t`),
      ),
      gauge("Strength", strength(ships), 100),
      lost && h("span.small.warn", {}, lost),
      held && h("span.small.muted", {}, held),
    ),
    open && h("div.particulars.small", {}, sheet(design), shipList(view, ships, stocks)),
  );
}

/** @param {import("./types.js").ShipClass} design */
function sheet({ name, tech_level, built }) {
  const factors = FACTORS.filter(([key]) => built[key]).map(([key, label]) => `${label}\u00a0${built[key]}`);
  return [
    h("p", {}, `${name} class, TL${tech_level}`),
    h("p.muted", {}, factors.join(" · ")),
    h("p", {}, armament(built)),
  ];
}

/** @param {View} view @param {Ship[]} ships @param {Stocks} stocks */
function shipList(view, ships, stocks) {
  const weakest = ships.length > MOST_LISTED ? [...ships].sort((a, b) => strength([a]) - strength([b])) : ships;
  const rows = weakest.slice(0, MOST_LISTED).map((ship) => {
    const notes = ship.fate ? [] : [...damage(view, ship), ammunition([ship], stocks)].filter(Boolean);
    const standing = ship.fate ? words(ship.fate) : `${ship.station} · ${ship.figures.strength}%`;
    return h(
      "li",
      { key: ship.id },
      h("span.spread", {}, h("b", {}, ship.name), h("span", { class: !strength([ship]) && "warn" }, standing)),
      h("span.muted", {}, notes.join(", ")),
    );
  });
  return [h("ul.ships", {}, rows), ships.length > MOST_LISTED && h("p.muted", {}, `The ${MOST_LISTED} weakest.`)];
}

/** @param {View} view */
export function chart(view) {
  const rows = [...bySquadron(view)].map(([id, ships]) => [
    view.squadrons[id].name,
    view.squadrons[id].side,
    ...Object.keys(STATIONS).map((at) => ships.filter((ship) => !ship.fate && ship.station === at).length),
    `${strength(ships)}%`,
    losses(ships),
  ]);
  return mapTable(["Squadron", "Side", ...Object.values(STATIONS), "Strength", "Losses"], rows);
}
