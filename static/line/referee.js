// The referee's edits to a line battle.

import { h } from "../table/dom.js";
import { number, PieceEditor } from "../table/piece-editor.js";
import { buttons } from "./fields.js";
import { FACTORS, STATIONS } from "./names.js";

const SYSTEMS = FACTORS.filter(([value]) => value !== "agility").map(([value, label]) => ({ value, label }));
const PLACES = Object.entries(STATIONS).map(([value, label]) => ({ value, label }));

export class ShipEditor extends PieceEditor {
  edits = {
    station: "Move it",
    damage: "Damage or repair it",
    mend: "Restore it to new",
    restock: "Fill its stores",
    modifier: "Grant it a modifier",
    flaw: "Give it a flaw",
    hand: "Hand it to a seat",
    add: "Add a ship",
    remove: "Remove it",
  };
  kind = "station";

  /** @type {PieceEditor["form"]} */
  form = (state, ship) => {
    const { given, typed, chosen } = this.fields({ station: ship.station, points: "1", system: "computer" });
    const now = { seat: state.view.squadrons[ship.squadron].seat, favour: state.view.interiors[ship.id]?.favour ?? 0 };
    const { id } = ship;
    switch (this.kind) {
      case "station":
        return [[chosen("station", "To", PLACES)], { ship: id, station: given.station }];
      case "damage": {
        const fields = [typed("points", "Points (negative repairs)"), chosen("system", "To", SYSTEMS)];
        return [fields, { ship: id, points: number(given.points), system: given.system }];
      }
      default:
        return this.usualForms(state, ship, now, { modified: "To its throws to hit" })[this.kind] ?? [[], { ship: id }];
    }
  };

  /** @param {any} view */
  options(view) {
    const setRange = (/** @type {string} */ range) => this.game.act({ kind: "edit", edit: { kind: "range", range } });
    /** @type {import("./fields.js").Choice[]} */
    const ranges = [
      ["long", "Long range"],
      ["short", "Short range"],
    ];
    return [
      buttons("Range", view.engagements[0].range, ranges, setRange),
      h("div", {}, super.options({ options: view.options, switches: this.game.state?.choices.switches })),
    ];
  }
}
