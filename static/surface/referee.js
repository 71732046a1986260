// The referee's edits to vessels in a surface action.

import { capital, menu } from "../table/controls.js";
import { named, number, pair, PieceEditor } from "../table/piece-editor.js";

/** @typedef {import("../table/types.js").GameState} GameState */

const EDITS = {
  move: "Move it",
  damage: "Damage it",
  mend: "Mend it",
  reveal: "Reveal it to a side",
  modifier: "Grant it a modifier",
  hand: "Hand it to a seat",
  add: "Add a vessel",
  remove: "Remove it",
};
const RESULTS = "waterline cargo crew fire rudder engine fuel ammunition pumps gun radio sight".split(" ");
/** What each repair puts right. With none, the vessel is as new. @type {Record<string, object | null>} */
const REPAIRS = {
  "Restore it to new": null,
  "Stop the leak": { flooding: 0 },
  "Pump it dry": { flooding: 0, flotation: 0 },
  "Put out the fire": { fire: 0 },
  "Mend engine and rudder": { engine: false, rudder: false },
  "Refill its magazines": { ammunition_spent: {} },
};
const VISIBILITY = { clear: "A clear day", haze: "Haze or rain", night: "Night or fog" };

export class VesselEditor extends PieceEditor {
  edits = EDITS;
  library = "vessels";

  /** @param {any} view */
  options(view) {
    const weathers = Object.entries(VISIBILITY).map(([value, label]) => ({ value, label }));
    const set = (/** @type {string} */ visibility) => this.setOptions({ ...view.options, visibility });
    return [menu("Visibility", view.options.visibility ?? "clear", weathers, set), ...super.options(view)];
  }

  /** @param {GameState} state @param {import("./types.js").Craft} ship @returns {[import("../table/dom.js").Child[], object]} */
  form = (state, ship) => {
    const others = [...new Set(state.seats.map((seat) => seat.side))].filter((side) => side !== ship.side);
    const { given, typed, chosen } = this.fields({
      ...{ at: ship.at.join(", "), course: `${ship.course}`, speed: `${ship.speed}`, height: `${ship.height}` },
      ...{ result: RESULTS[0], points: "1", repair: "Restore it to new", side: others[0] },
    });
    const place = [
      typed("at", "East, north (or tap)"),
      typed("course", "Course"),
      typed("speed", "Speed, km/h"),
      typed("height", "Height, m (− is depth)"),
    ];
    const placed = {
      at: pair(given.at),
      course: number(given.course),
      speed: number(given.speed),
      height: number(given.height),
    };
    const results = RESULTS.map((value) => ({ value, label: capital(value) }));
    const usual = this.usualForms(state, ship, ship, { modified: "To all its tasks", design: "Sheet", crewed: false });
    const repair = REPAIRS[given.repair];
    /** @type {Record<string, [import("../table/dom.js").Child[], object]>} */
    const forms = {
      ...usual,
      move: [place, placed],
      damage: [
        [chosen("result", "Result", results), typed("points", "Excess penetration")],
        { result: given.result, points: number(given.points) },
      ],
      mend: [
        [chosen("repair", "Repair", named(Object.keys(REPAIRS)))],
        { condition: repair ? { ...ship.condition, ...repair } : {} },
      ],
      reveal: [[chosen("side", "To the side", named(others))], { side: given.side }],
      add: [[...usual.add[0], ...place], { ...usual.add[1], ...placed }],
      remove: [[], {}],
    };
    const [fields, edit] = forms[this.kind];
    return [fields, this.kind === "add" ? edit : { ship: ship.id, ...edit }];
  };
}
