// The forms of the tasks and the referee's edits that only a sea campaign has.

import { coded } from "../form.js";
import { reinforcements, whichShip } from "../referee.js";
import { howMuch } from "../tasks.js";

const WARES = coded(["cargo", "fuel", "ammunition", "rations"]);

/** @type {import("../types.js").Theatre["moves"]} */
export function moves(form, _desk, _fleet, to) {
  const replenish = form.tick("Slow to half speed and pass stores from the holds whenever a ship is low");
  return { "Sail here": { do: "sail", to, replenish } };
}

/** @type {Record<string, import("../types.js").TaskForm>} */
export const TASKS = {
  Replenish: () => ({ do: "replenish" }),
  "Load the holds"(form, desk) {
    const good = form.pick("Goods", WARES);
    return { do: "load", good, amount: howMuch(form, desk, good, { blank: "All that fits" }) };
  },
  "Land freight": (form) => ({
    do: "unload",
    good: form.pick("Goods", [{ value: "", label: "Everything in the holds" }, ...WARES]) || null,
  }),
  "Repair in dock": () => ({ do: "dock" }),
};

/** @type {Record<string, import("../types.js").EditForm>} */
export const EDITS = {
  "Add ships": reinforcements,
  "Damage a ship": (form, desk) => ({
    kind: "damage",
    ...whichShip(form, desk),
    flotation: form.number("Flotation or lift lost", { blank: "0", most: 1e9 }) ?? 0,
    engine: form.tick("Wreck its engine"),
  }),
  "Mend a ship": (form, desk) => ({ kind: "ship", ...whichShip(form, desk) }),
};
