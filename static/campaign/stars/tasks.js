// The forms of a star fleet's tasks.

import { capital } from "../../table/controls.js";
import { same } from "../desk.js";
import { goodsIn, money } from "../figures.js";
import { coded, named } from "../form.js";
import { distance } from "../map.js";
import { sightings } from "../markers.js";
import { howMuch, whichShips } from "../tasks.js";

/** @typedef {import("../desk.js").Desk} Desk */
/** @typedef {import("../types.js").Fleet} Fleet */
/** @typedef {import("../types.js").TaskForm} TaskForm */
/** @typedef {import("../form.js").Form} Form */

const MOST_AVOIDED = 100;
const SOURCES = ["depot", "refined", "unrefined", "ocean", "gas_giant"];
const PROGRAMS = ["target", "launch", "gunner_interact", "anti_missile"];

/** @type {import("../types.js").Theatre["moves"]} */
export function moves(form, desk, fleet, to) {
  const hostile = new Set(desk.view.sides.filter((side) => side.hostile).map(({ name }) => name));
  const dangers = sightings(desk).filter(({ side, armed }) => armed && hostile.has(side));
  const wary = form.tick("Stop nowhere that armed enemies were seen");
  const avoid = wary ? dangers.slice(0, MOST_AVOIDED).map(({ at }) => at) : [];
  const unrefined = form.tick("Take unrefined fuel to save time, and risk a misjump");
  const running = form.tick("Make running jumps, to arrive inbound");
  const [jump, reach] = [{ do: "jump", to, running }, fleet.choices?.reach ?? 0];
  const [here, inPort] = [same(to, fleet.at), !fleet.bound_for && reach > 0];
  return {
    "Travel here": { do: "travel", to, unrefined, avoid, running },
    ...(inPort && distance(to, fleet.at) <= reach && { [here ? "Micro-jump" : "Jump on the fuel aboard"]: jump }),
    ...(!here &&
      distance(to, fleet.at) <= (fleet.choices?.reach_dropping ?? 0) && {
        "Drop tanks and jump": { ...jump, drop_tanks: true },
      }),
  };
}

/** @param {string} task @returns {TaskForm} */
function forShips(task) {
  return (form, _, fleet) => ({ do: task, ships: whichShips(form, fleet) });
}

/** @param {Form} form @param {Desk} desk @param {import("../types.js").Ship[]} ships */
function flexibility(form, { force }, ships) {
  const fixed = new Set(ships.flatMap(({ design }) => force?.designs[design].fixed ?? []));
  if (!fixed.size) form.faults.push("There are no fixed batteries to make flexible.");
  return {
    weapons: form.ticks("Only these weapons (none ticked means all)", coded([...fixed])),
    programs: form.ticks("Programs beyond those that they need", coded(PROGRAMS)),
  };
}

/** @type {Record<string, TaskForm>} */
export const TASKS = {
  Buy(form, desk, fleet) {
    /** @type {{good: string, price: number, why_not: string | null}[]} */
    const wares = fleet.choices?.wares ?? [];
    const good = form.pick("Goods", goodsIn(desk.view.measures));
    const to_depot = form.pick("Into", named(["The fleet", "The depot"])) === "The depot";
    const amount = howMuch(form, desk, good, to_depot ? {} : { blank: "All that fits" });
    const [ware, { unit }] = [wares.find((each) => each.good === good), desk.view.measures[good]];
    const price = ware && `${money(ware.price)} ${unit ? `a ${unit.replace(/s$/, "")}` : "each"}.`;
    form.note(ware ? `${capital(fleet.place)}: ${ware.why_not ?? price}` : "");
    return { do: "buy", good, amount, to_depot, ships: to_depot ? [] : whichShips(form, fleet) };
  },
  "Sell cargo": (form, desk, fleet) => ({
    do: "sell",
    amount: howMuch(form, desk, "cargo", { blank: "All" }),
    ships: whichShips(form, fleet),
  }),
  "Take on freight and passengers": forShips("hire"),
  Refuel: (form) => ({
    do: "refuel",
    source: form.pick("From", [{ value: "", label: "The best source" }, ...coded(SOURCES)]) || null,
  }),
  Restock: forShips("restock"),
  Repair: forShips("repair"),
  "Buy drop tanks": forShips("fit_tanks"),
  Overhaul: forShips("overhaul"),
  Refit: (form, { force }, fleet) => ({
    do: "refit",
    design: form.pick("To the design", named(Object.keys(force?.designs ?? {}))),
    ships: whichShips(form, fleet),
  }),
  "Retrofit at a yard": (form, desk, fleet) => ({
    do: "retrofit",
    ships: whichShips(form, fleet),
    ...flexibility(form, desk, fleet.ships),
  }),
  "Retrofit by the crew"(form, desk, { ships }) {
    const names = ships.map(({ name }) => name);
    const ship = form.pick("Ship", named(names));
    const donors = [{ value: "", label: "Bought" }, ...named(names.filter((name) => name !== ship))];
    return {
      do: "crew_retrofit",
      ship,
      salvage: form.pick("Parts", donors) || null,
      for_speed: form.number("Spare skill spent on speed", { usual: 0, most: 6 }),
      write_software: form.tick("Write the software, and risk a fatal flaw"),
      ...flexibility(form, desk, [ships[names.indexOf(ship)]]),
    };
  },
  Bombard: (form) => ({ do: "bombard", raze: form.tick("Go on until the starport is destroyed") }),
  "Lay up": forShips("lay_up"),
  Recommission: forShips("recommission"),
  "Sell ships"(form, _, fleet) {
    const ships = form.ticks("Ships to sell", named(fleet.ships.map(({ name }) => name)));
    if (!ships.length) form.faults.push("Tick the ships to sell.");
    return { do: "sell_ships", ships };
  },
};
