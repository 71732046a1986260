// The forms of the tasks that every theatre has, and the fields that a theatre's own forms share.

import { same } from "./desk.js";
import { goodsIn } from "./figures.js";
import { coded, named } from "./form.js";

/** @typedef {import("./desk.js").Desk} Desk */
/** @typedef {import("./types.js").Fleet} Fleet */
/** @typedef {import("./form.js").Form} Form */

/** @param {Form} form @param {Fleet} fleet */
export function whichShips(form, { ships }) {
  const options = named(ships.map(({ name }) => name));
  return ships.length > 1 ? form.ticks("Only these ships (none ticked means all)", options) : [];
}

/** @param {Form} form @param {Desk} desk @param {string} good @param {{blank?: string, least?: number}} limits */
export function howMuch(form, { view }, good, limits) {
  const { unit, per_unit } = view.measures[good];
  return form.number(unit ? `Amount in ${unit}` : "Amount", { ...limits, scale: per_unit });
}

/** One end of a transfer. Any fleet may be named, since the two may meet later. @param {Desk} desk @param {Fleet} fleet */
function parties(desk, fleet) {
  const others = desk.fleets.filter((each) => each !== fleet && each.side === fleet.side);
  const here = others.filter(({ at }) => same(at, fleet.at));
  /** @type {[string, object][]} */
  const all = [
    ["This fleet", {}],
    ["The depot", { depot: true }],
  ];
  for (const { name } of [fleet, ...here].flatMap(({ ships }) => ships)) all.push([name, { ship: name }]);
  for (const { name } of others) all.push([`Fleet: ${name}`, { fleet: name }]);
  return all.map(([label, party]) => ({ label, value: JSON.stringify(party) }));
}

/** @type {Record<string, import("./types.js").TaskForm>} */
export const COMMON_TASKS = {
  "Load, unload or transfer"(form, desk, fleet) {
    const [good, ends] = [form.pick("Goods", goodsIn(desk.view.measures)), parties(desk, fleet)];
    const [source, target] = [form.pick("From", ends), form.pick("To", ends, ends[1].value)];
    if (source === target) form.faults.push("The goods must go from one place to another.");
    const amount = howMuch(form, desk, good, { blank: "All that fits" });
    form.note("A depot is made wherever goods are first unloaded.");
    return { do: "transfer", good, amount, source: JSON.parse(source), target: JSON.parse(target) };
  },
  Wait: (form, { theatre }) => ({
    do: "wait",
    turns: form.number(`How many ${theatre.turn}s`, { usual: 1, least: 1, most: 1_000 }),
  }),
  "Change stance"(form, { choices }) {
    const stance = form.pick("Stance", coded(Object.keys(choices.stances)));
    form.note(choices.stances[stance]);
    return { do: "stance", stance };
  },
};
