// The referee's tools for ships: pick one, pick what to do to it, and fill in the rest.

import { ask, refusal } from "../table/api.js";
import { capital, checkbox, menu, words } from "../table/controls.js";
import { h } from "../table/dom.js";
import { drawer } from "../table/referee.js";
import { OFF_THE_MAP } from "./names.js";

/** @typedef {import("./types.js").Ship & {favour: number}} Ship */
/** @typedef {import("./types.js").Hex} Hex */
/** @typedef {import("../table/types.js").GameState} GameState */
/** @typedef {{value: string, label: string}} Option */

const EDITS = {
  move: "Move it",
  damage: "Damage or repair it",
  mend: "Restore it to new",
  reveal: "Reveal it to a side",
  modifier: "Grant it a modifier",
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
const CREWS = ["green", "average", "veteran", "elite"];

/** @param {string[]} names @returns {Option[]} */
function named(names) {
  return names.map((name) => ({ value: name, label: name }));
}

export class ShipEditor {
  #ship = "";
  #kind = "move";
  /** @type {Record<string, string>} what has been typed or chosen for the edit in hand */
  #given = {};
  /** @type {Option[]} those in the shipyard */
  #designs = [];

  /** @param {import("../table/game.js").Game} game */
  constructor(game) {
    this.game = game;
  }

  /** The view, if it is the referee's own and can still be changed. */
  get #view() {
    const { state } = this.game;
    return state?.role === "referee" && !state.side && !state.finished ? state.view : null;
  }

  /** @param {string} ship */
  select(ship) {
    [this.#ship, this.#given] = [ship, {}];
    this.game.changed();
  }

  /** @param {string | undefined} ship under the finger @param {Hex} hex */
  tap(ship, hex) {
    if (ship && this.#view?.ships[ship]) this.select(ship);
    else if (this.#view) this.#give({ at: hex.join(", ") });
  }

  /** @param {GameState} state */
  panel(state) {
    /** @type {Ship[]} */
    const all = Object.values(state.view.ships);
    const ships = all.filter((ship) => ship.fate === "destroyed" || !OFF_THE_MAP.has(ship.fate));
    const ship = ships.find(({ id }) => id === this.#ship) ?? ships[0] ?? all[0];
    const kinds = Object.entries(EDITS).map(([value, label]) => ({ value, label }));
    const [fields, edit] = this.#form(state, ship);
    const apply = async (/** @type {MouseEvent} */ event) => {
      if (event.detail < 2 && (await this.game.act({ kind: "edit", edit: { kind: this.#kind, ...edit } })))
        this.select(ship.id);
    };
    const choose = (/** @type {string} */ kind) => {
      this.#kind = kind;
      if (kind === "add") this.#fetchDesigns();
      this.select(ship.id);
    };
    return [
      h(
        "section.stack",
        { "aria-label": "Change a ship" },
        h(
          "div.edit-fields",
          {},
          menu(
            "Ship",
            ship.id,
            ships.map(({ id, name, side }) => ({ value: id, label: `${name} (${side})` })),
            (id) => this.select(id),
          ),
          menu("What to do", this.#kind, kinds, choose),
          fields,
        ),
        h("button", { onclick: apply, "aria-disabled": this.game.busy }, "Apply"),
      ),
      drawer("Options", this.#options(state.view)),
    ];
  }

  /** @param {GameState} state @param {Ship} ship @returns {[import("../table/dom.js").Child[], object]} */
  #form(state, ship) {
    const seats = state.seats.map((seat) => seat.name);
    const others = [...new Set(state.seats.map((seat) => seat.side))].filter((side) => side !== ship.side);
    /** @type {Record<string, string>} */
    const given = {
      ...{ at: ship.at.join(", "), vector: ship.vector.join(", "), points: "1", system: "", name: "", crew: "average" },
      ...{
        design: "",
        side: others[0],
        detail: "2",
        modifier: String(ship.favour),
        seat: ship.posts.pilot || seats[0],
      },
      ...this.#given,
    };
    /** @param {string} name @param {string} label */
    const typed = (name, label) => {
      const oninput = (/** @type {Event} */ event) =>
        this.#give({ [name]: /** @type {HTMLInputElement} */ (event.target).value });
      return h("label.field.small", { key: name }, label, h("input", { value: given[name], maxlength: 60, oninput }));
    };
    /** @param {string} name @param {string} label @param {Option[]} options */
    const chosen = (name, label, options) =>
      h(
        "label.field.small",
        { key: name },
        label,
        menu(label, given[name], options, (value) => this.#give({ [name]: value })),
      );
    // What is no number goes as it was typed, and the server says what is wrong with it.
    const number = (/** @type {string} */ text) =>
      /^\s*[-+−]?\d+\s*$/.test(text) ? Number(text.replace("−", "-")) : text;
    const hex = (/** @type {string} */ text) =>
      text
        .trim()
        .split(/[,\s]+/)
        .map(number);
    const place = [typed("at", "Hex (or tap the map)"), typed("vector", "Vector")];
    const placed = { at: hex(given.at), vector: hex(given.vector) };
    const { id } = ship;
    switch (this.#kind) {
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
      case "modifier":
        return [[typed("modifier", "To all its checks")], { ship: id, modifier: number(given.modifier) }];
      case "hand":
        return [[chosen("seat", "To the seat", named(seats))], { ship: id, seat: given.seat }];
      case "add": {
        const fields = [
          chosen("design", "Design", [{ value: "", label: `Like ${ship.name}` }, ...this.#designs]),
          typed("name", "Name"),
          chosen("seat", "For the seat", named(seats)),
          ...place,
          chosen("crew", "Crew", named(CREWS)),
        ];
        return [
          fields,
          {
            ...(given.design ? { design: given.design } : { like: id }),
            name: given.name,
            seat: given.seat,
            crew: given.crew,
            ...placed,
          },
        ];
      }
      default:
        return [[], { ship: id }];
    }
  }

  /** @param {{options: object, switches: Record<string, boolean>}} view */
  #options({ options, switches }) {
    return Object.entries(switches).map(([name, on]) =>
      checkbox(capital(words(name)), on, (wanted) =>
        this.game.act({ kind: "edit", edit: { kind: "options", options: { ...options, [name]: wanted } } }),
      ),
    );
  }

  async #fetchDesigns() {
    try {
      /** @type {{designs: {id: string, name: string, tons: number}[]}} */
      const { designs } = await ask("GET", "/api/designs/");
      this.#designs = designs.map(({ id, name, tons }) => ({
        value: id,
        label: `${name}, ${tons.toLocaleString()} t`,
      }));
    } catch (error) {
      this.game.notice = refusal(error).message;
    }
    this.game.changed();
  }

  /** @param {Record<string, string>} values */
  #give(values) {
    this.#given = { ...this.#given, ...values };
    this.game.changed();
  }
}
