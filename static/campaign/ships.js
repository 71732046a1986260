// A fleet's ships, and moving them from one fleet to another.

import { capital } from "../table/controls.js";
import { h } from "../table/dom.js";
import { drawer } from "../table/referee.js";
import { same } from "./desk.js";
import { figure, inventory } from "./figures.js";
import { named } from "./form.js";

/** @typedef {import("./desk.js").Desk} Desk */
/** @typedef {import("./types.js").Fleet} Fleet */

/** @param {Desk} desk @param {Fleet} fleet */
export function shipList(desk, fleet) {
  const { designs } = desk.forceOf(fleet.side);
  const cards = fleet.ships.map((ship) =>
    h(
      "div.card.piece",
      { key: ship.name, role: "group", "aria-label": ship.name },
      h("span.spread", {}, h("b", {}, ship.name), h("span.small.muted", {}, `${figure(designs[ship.design].tons)} t`)),
      h("span.small", {}, [ship.design, `${ship.crew} crew`, ...desk.theatre.remarks(ship, desk)].join(" · ")),
      h("span.small.muted", {}, inventory(ship.stocks, desk.view.measures)),
      ship.status && h("span.small.good", {}, capital(ship.status)),
      ship.damage?.length ? h("span.small.warn", {}, capital(ship.damage.join(" · "))) : null,
    ),
  );
  const damaged = fleet.ships.filter(({ damage }) => damage?.length).length;
  return drawer(damaged ? `Ships (${damaged} damaged)` : "Ships", cards);
}

/** @param {Desk} desk @param {Fleet} fleet */
export function organiser(desk, fleet) {
  const form = desk.board.form(`forming of ${fleet.name}`);
  const own = desk.fleets.filter(({ side }) => side === fleet.side);
  const here = own.filter((each) => each !== fleet && !each.bound_for && same(each.at, fleet.at));
  const all = fleet.ships.map(({ name }) => name);
  const ticked = all.length > 1 ? form.ticks("Ships to move (none ticked means all)", named(all)) : [];
  const ships = ticked.length ? ticked : all;
  const joined = form.pick("Into", [{ value: "", label: "A new fleet" }, ...named(here.map(({ name }) => name))]);
  const name = joined || form.text("New name");
  if (!name) form.faults.push("Give the fleet a name.");
  else if (!joined && own.some((each) => each.name === name)) form.faults.push(`There is a fleet called ${name}.`);
  const whole = ships.length === all.length;
  const label = joined ? (whole ? "Merge" : "Move the ships") : whole ? "Rename" : "Split off";
  return drawer(
    "Split, merge or rename",
    form.whole(label, () => {
      desk.form(fleet, ships, name);
      desk.board.choose({ ...fleet, name });
      form.clear();
    }),
  );
}
