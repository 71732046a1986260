// The referee's edits to a line battle.

import { h } from "../table/dom.js";
import { FLAWS, named, number, PieceEditor } from "../table/piece-editor.js";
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
    flaw: "Give it a fatal flaw",
    hand: "Hand it to a seat",
    add: "Add a ship",
    remove: "Remove it",
  };
  kind = "station";

  /** @type {PieceEditor["form"]} */
  form = (state, ship) => {
    const seats = named(state.seats.map((seat) => seat.name));
    const { given, typed, chosen } = this.fields({
      ...{ station: ship.station, points: "1", system: "computer", name: "", crew: "average", design: "" },
      ...{
        flaw: "",
        modifier: String(state.view.interiors[ship.id]?.favour ?? 0),
        seat: state.view.squadrons[ship.squadron].seat,
      },
    });
    const { id } = ship;
    switch (this.kind) {
      case "station":
        return [[chosen("station", "To", PLACES)], { ship: id, station: given.station }];
      case "damage": {
        const fields = [typed("points", "Points (negative repairs)"), chosen("system", "To", SYSTEMS)];
        return [fields, { ship: id, points: number(given.points), system: given.system }];
      }
      case "modifier":
        return [[typed("modifier", "To its throws to hit")], { ship: id, modifier: number(given.modifier) }];
      case "flaw":
        return [[chosen("flaw", "Its flexible batteries, in secret", FLAWS)], { ship: id, flawed: !given.flaw }];
      case "hand":
        return [[chosen("seat", "To the seat", seats)], { ship: id, seat: given.seat }];
      case "add": {
        const fields = [
          chosen("design", "Design", [{ value: "", label: `Like ${ship.name}` }, ...this.designs]),
          typed("name", "Name"),
          chosen("seat", "For the seat", seats),
          chosen("crew", "Crew", named(["green", "average", "veteran", "elite"])),
        ];
        const model = given.design ? { design: given.design } : { like: id };
        return [fields, { ...model, name: given.name, seat: given.seat, crew: given.crew }];
      }
      default:
        return [[], { ship: id }];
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
