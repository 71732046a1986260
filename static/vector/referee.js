// The referee's edits to ships in a vector battle.

import { capital, words } from "../table/controls.js";
import { named, number, pair, PieceEditor } from "../table/piece-editor.js";
import { OFF_THE_MAP } from "./names.js";

/** @typedef {import("./types.js").Ship & {favour: number}} Ship */
/** @typedef {import("../table/types.js").GameState} GameState */

const EDITS = {
  move: "Move it",
  damage: "Damage or repair it",
  mend: "Restore it to new",
  reveal: "Reveal it to a side",
  modifier: "Grant it a modifier",
  flaw: "Give it a flaw",
  hand: "Hand it to a seat",
  add: "Add a ship",
  remove: "Remove it",
};
const SYSTEMS = [
  "maneuver",
  "jump",
  "power_plant",
  "computer",
  "armor",
  "meson_screen",
  "nuclear_damper",
  "black_globe",
];
const DETAILS = ["Detected", "Classified", "Identified"];

export class ShipEditor extends PieceEditor {
  edits = EDITS;

  /** @param {import("./types.js").View} view */
  pieces(view) {
    return Object.values(view.ships).filter((ship) => ship.fate === "destroyed" || !OFF_THE_MAP.has(ship.fate));
  }

  /** @param {GameState} state @param {Ship} ship @returns {[import("../table/dom.js").Child[], object]} */
  form = (state, ship) => {
    const others = [...new Set(state.seats.map((seat) => seat.side))].filter((side) => side !== ship.side);
    const { given, typed, chosen } = this.fields({
      ...{ at: ship.at.join(", "), vector: ship.vector.join(", ") },
      ...{ points: "1", system: "", side: others[0], detail: "2" },
    });
    const now = { seat: ship.posts.pilot || state.seats[0].name, favour: ship.favour };
    const usual = this.usualForms(state, ship, now, { modified: "To all its checks" });
    const place = [typed("at", "Hex (or tap the map)"), typed("vector", "Vector")];
    const placed = { at: pair(given.at), vector: pair(given.vector) };
    const { id } = ship;
    switch (this.kind) {
      case "move":
        return [place, { ship: id, ...placed }];
      case "damage": {
        const systems = [
          { value: "", label: "Hull" },
          ...SYSTEMS.map((value) => ({ value, label: capital(words(value)) })),
        ];
        const fields = [typed("points", "Points (negative repairs)"), chosen("system", "To", systems)];
        return [fields, { ship: id, points: number(given.points), system: given.system || null }];
      }
      case "reveal": {
        const details = DETAILS.map((label, nth) => ({ value: String(nth), label }));
        const fields = [chosen("side", "To the side", named(others)), chosen("detail", "As", details)];
        return [fields, { ship: id, side: given.side, detail: Number(given.detail) }];
      }
      case "add":
        return [[...usual.add[0], ...place], { ...usual.add[1], ...placed }];
      default:
        return usual[this.kind] ?? [[], { ship: id }];
    }
  };
}
