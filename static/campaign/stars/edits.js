// The forms of the referee's edits that only a star campaign has.

import { same } from "../desk.js";
import { coded, named } from "../form.js";
import { reinforcements, where, whichShip } from "../referee.js";

const CREWS = coded(["green", "average", "veteran", "elite"]);
const TABLES = coded(["interior", "surface", "radiation", "critical"]);
const UNCHANGED = { value: "", label: "As it is" };

/** @param {import("../form.js").Form} form @param {string} label @param {string} yes @param {string} no */
function either(form, label, yes, no) {
  const picked = form.pick(label, [UNCHANGED, ...named([yes, no])]);
  return picked ? picked === yes : null;
}

/** @type {Record<string, import("../types.js").EditForm>} */
export const EDITS = {
  "Add ships"(form, desk) {
    const edit = { ...reinforcements(form, desk), crew: { quality: form.pick("Crew", CREWS, "average") } };
    form.note("To give a side another design, choose “See and play” under Seats, then Yards.");
    return edit;
  },
  "Damage a ship": (form, desk) => ({
    kind: "damage",
    ...whichShip(form, desk),
    hull: form.number("Hull points", { usual: 0, most: 1e9 }),
    rolls: form.number("Rolls for damage", { usual: 0, most: 20 }),
    table: form.pick("On the table", TABLES),
  }),
  "Mend or alter a ship"(form, desk) {
    const ship = whichShip(form, desk);
    const quality = form.pick("Crew", [UNCHANGED, ...CREWS]);
    if (quality) form.note("A new crew takes the place of any named people.");
    return {
      kind: "ship",
      ...ship,
      crew: quality ? { quality } : null,
      unrefined: either(form, "Fuel", "Unrefined", "Refined"),
      flawed: either(form, "Fatal flaw (secret)", "Flawed", "Sound"),
      overhaul_due: form.number("Overhaul due in week", { blank: "As it is", most: 5_000 }),
      mend: form.tick("Undo all damage"),
    };
  },
  "Rule on a world"(form, desk) {
    const at = where(form, desk);
    const { defences, permits_retrofits } =
      desk.view.worlds.find((/** @type {{at: import("../types.js").Hex}} */ each) => same(each.at, at)) ?? {};
    return {
      kind: "world",
      at,
      defence: form.number("Defence factor", { usual: defences?.defence ?? 0, most: 9 }),
      to_capitulate: form.number("Hits to make it yield", { usual: defences?.to_capitulate ?? 0, most: 1e6 }),
      to_destroy: form.number("Hits to raze its port", { usual: defences?.to_destroy ?? 10, least: 1, most: 1e6 }),
      permits_retrofits: form.tick("Retrofits are permitted here", permits_retrofits),
    };
  },
};
