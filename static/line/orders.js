// The orders panel: the whole fleet's fire, and then one squadron's or one ship's orders.

import { added, capital, count, percent } from "../table/controls.js";
import { h } from "../table/dom.js";
import { doctrine } from "./doctrine.js";
import { buttons, fields, pick } from "./fields.js";
import { about, batteries, STATIONS } from "./names.js";

/** @typedef {import("./types.js").Desk} Desk */
/** @typedef {import("./fields.js").Choice} Choice */

/** @type {Choice[]} */
const FALL_BACK = [
  [0, "Never"],
  [1, "When it cannot fire"],
  [25, "Under 25% strength"],
  [50, "Under 50% strength"],
  [75, "Under 75% strength"],
  [100, "At any loss of strength"],
];

/** @param {Desk} desk @param {import("./board.js").LineBoard} board */
export function ordersPanel(desk, board) {
  const { orders } = desk.draft;
  const both = orders.formation && orders.combat;
  return [
    h(
      "h2",
      {},
      both ? "Formation and fire" : orders.formation ? "Form the line" : "Give fire orders",
      h("span.small.muted", {}, ` round ${desk.view.round} of ${desk.view.round_limit}`),
    ),
    outlook(desk),
    orders.formation && range(desk),
    chooser(desk, board),
    orders.formation && posting(desk),
    orders.combat &&
      h("section.stack", { class: both && "phase", "aria-label": "Doctrine" }, doctrine(desk, board.fold)),
    everyone(desk, board),
  ];
}

/** @param {Desk} desk */
function outlook({ preview, draft }) {
  if (!preview) return h("p.outlook.muted", {}, "Working out the odds…");
  const total = (/** @type {"batteries" | "hits" | "through"} */ key) => preview.fire.reduce((n, p) => n + p[key], 0);
  const out = Object.values(preview.toll).reduce((a, b) => a + b, 0) / 100;
  const inLine = Object.values(preview.stations).filter((station) => station === "line").length;
  if (!inLine)
    return h(
      "p.outlook.warn",
      {},
      "You have no ship in the line. Unless an ally holds it, the enemy will break through.",
    );
  const lead = draft.orders.combat ? "" : `${count(inLine, "ship")} in the line. `;
  if (!preview.fire.length) return h("p.outlook.warn", {}, `${lead}Nothing fires at the enemy line as it now stands.`);
  return h(
    "p.outlook",
    { class: !draft.previewIsCurrent && "muted" },
    `${lead}${batteries(total("batteries"))} should score `,
    h("b", {}, `${about(total("hits"))} hits`),
    `, get about ${about(total("through"))} through, and take ${out < 1.5 ? `${percent(out)} of a ship's strength` : `the strength of ${about(out)} ships`}.`,
  );
}

/** @param {Desk} desk */
function range({ view, draft, choices, preview }) {
  const initiative = preview && `Initiative: 2D${added(preview.initiative)}.`;
  if (view.round === 1) return h("p.small.muted", {}, "The battle opens at long range.");
  if (!view.admiral) return h("p.small.muted", {}, "The first seat of your side picks the range.");
  /** @type {Choice[]} */
  const ranges = [
    [null, `Best (${choices.best_range})`],
    ["long", "Long"],
    ["short", "Short"],
  ];
  return h(
    "div.stack",
    {},
    buttons("Range", draft.orders.formation.range ?? null, ranges, (wanted) =>
      draft.set("formation", { range: wanted }),
    ),
    h("p.small.muted", {}, `The range that you pick if you win. ${initiative ?? ""}`),
  );
}

/** @param {Desk} desk @param {import("./board.js").LineBoard} board */
function chooser({ view, squadron, ships, ship, choices, draft }, board) {
  const ids = Object.keys(choices.squadrons);
  const apart = (/** @type {string} */ id) => Object.values(draft.orders).some((order) => order?.ships?.[id]);
  /** @type {Choice[]} */
  const single = ships.map(({ id, name, figures }) => [id, `${apart(id) ? "● " : ""}${name} (${figures.strength}%)`]);
  const next = ids[(ids.indexOf(squadron.id) + 1) % ids.length];
  const taken = ships.filter(({ id }) => apart(id)).length;
  return h(
    "div.stack.phase",
    {},
    h(
      "div.pair",
      {},
      pick(
        "Squadron",
        squadron.id,
        ids.map((id) => [id, view.squadrons[id].name]),
        (id) => board.select(id),
      ),
      (ships.length > 1 || taken > 0) &&
        pick("Orders for", ship?.id, [[undefined, `All ${ships.length}`], ...single], (id) =>
          board.select(squadron.id, id),
        ),
      ids.length > 1 && h("button", { onclick: () => board.select(next), "aria-label": "Next squadron" }, "Next"),
    ),
    ship && apart(ship.id)
      ? h(
          "p.spread.small",
          {},
          h("span.muted", {}, `${ship.name} has orders of its own.`),
          h("button.chip", { onclick: () => board.release(ship.id) }, "Return it to the squadron"),
        )
      : ship
        ? h("p.small.muted", {}, `${ship.name} follows its squadron until you change something here.`)
        : taken > 0 && h("p.small.muted", {}, `${count(taken, "ship has", "ships have")} separate orders, marked ●.`),
  );
}

/** @param {Desk} desk */
function posting(desk) {
  const { order, buttons, choice, tick } = fields(desk, "formation");
  const { menu, preview, choices } = desk;
  const ships = desk.ship ? [desk.ship] : desk.ships;
  const where = Object.keys(STATIONS).flatMap((station) => {
    const number = ships.filter((ship) => preview?.stations[ship.id] === station).length;
    return number ? [`${number} ${station === "line" || station === "reserve" ? `in the ${station}` : station}`] : [];
  });
  return h(
    "section.stack",
    { "aria-label": "Station" },
    buttons(
      "Station",
      "station",
      menu.stations.map((station) => [station, STATIONS[station]]),
    ),
    order.station === "line" && choice("Fall back", "fall_back", FALL_BACK),
    order.station === "line" &&
      ships.some((ship) => choices.stocks[ship.id]?.full) &&
      tick("Also when it is out of missiles", "when_empty"),
    menu.bombards.length > 0 && h("p.small.muted", {}, "From the reserve, it can bombard while others hold the line."),
    where.length > 0 && h("p.small.muted", {}, `${capital(where.join(", "))}.`),
  );
}

/** @param {Desk} desk @param {import("./board.js").LineBoard} board */
function everyone({ choices, ship, draft }, board) {
  if (ship || Object.keys(choices.squadrons).length < 2) return null;
  return h(
    "div.row.phase",
    {},
    draft.orders.formation &&
      h(
        "button.chip",
        { onclick: () => board.copy("formation", ["fall_back", "when_empty"]) },
        "All squadrons fall back like this",
      ),
    draft.orders.combat && [
      h(
        "button.chip",
        { onclick: () => board.copy("combat", ["target", "spread", "defence", "warheads"]) },
        "All squadrons aim like this",
      ),
      h(
        "button.chip",
        { onclick: () => board.copy("combat", ["break_off", "pursue", "save_cripples"]) },
        "All break off or pursue like this",
      ),
    ],
  );
}
