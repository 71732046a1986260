// The referee's tools for pieces: pick one, pick what to do to it, and fill in the rest. A board gives the edits.

import { ask, refusal } from "./api.js";
import { capital, checkbox, menu, words } from "./controls.js";
import { h } from "./dom.js";
import { drawer } from "./referee.js";

/** @typedef {import("./types.js").GameState} GameState */
/** @typedef {import("./dom.js").Child} Child */
/** @typedef {{value: string, label: string}} Option */

/** For the edit that gives a starship a fatal flaw. @type {Option[]} */
const FLAWS = [
  { value: "", label: "Have a fatal flaw" },
  { value: "none", label: "Are sound" },
];

const CREWS = ["green", "average", "veteran", "elite"];

/** @param {string[]} names @returns {Option[]} */
export function named(names) {
  return names.map((name) => ({ value: name, label: name }));
}

/** What is no number goes as it was typed, and the server says what is wrong with it. @param {string} text */
export function number(text) {
  return /^\s*[-+−]?\d+\s*$/.test(text) ? Number(text.replace("−", "-")) : text;
}

/** @param {string} text such as "3, -4" */
export function pair(text) {
  return text
    .trim()
    .split(/[,\s]+/)
    .map(number);
}

/** A ruleset extends this with its `edits`, `pieces` and `form`. */
export class PieceEditor {
  /** @type {Record<string, string>} the words for each kind of edit */
  edits = {};
  /** The shipyard's list from which a piece can be added. */
  library = "designs";
  /** @type {Option[]} */
  designs = [];
  kind = "move";
  selected = "";
  /** @type {Record<string, string>} what has been typed or chosen for the edit in hand */
  #given = {};

  /** @param {import("./game.js").Game} game */
  constructor(game) {
    this.game = game;
  }

  /** Those that can be picked. @param {any} view @returns {{id: string, name: string, side: string}[]} */
  pieces(view) {
    return Object.values(view.ships);
  }

  /** The fields of the edit in hand, and the edit that they make. @type {(state: GameState, piece: any) => [Child[], object]} */
  form = () => [[], {}];

  /** @param {any} view @returns {Child[]} */
  options({ options, switches }) {
    return Object.entries(switches).map(([name, on]) =>
      checkbox(capital(words(name)), on, (wanted) => this.setOptions({ ...options, [name]: wanted })),
    );
  }

  /** @param {object} options */
  setOptions(options) {
    return this.game.act({ kind: "edit", edit: { kind: "options", options } });
  }

  /** @param {string} piece */
  select(piece) {
    [this.selected, this.#given] = [piece, {}];
    this.game.changed();
  }

  /** @param {string | undefined} piece under the finger @param {number[]} place */
  tap(piece, place) {
    const { state } = this.game;
    if (state?.role !== "referee" || state.side || state.finished) return;
    if (piece && state.view.ships[piece]) this.select(piece);
    else this.#give({ at: place.join(", ") });
  }

  /** @param {Record<string, string>} usual what each field holds until it is changed */
  fields(usual) {
    const given = { ...usual, ...this.#given };
    /** @param {string} name @param {string} label @param {Child} control */
    const field = (name, label, control) => h("label.field.small", { key: name }, label, control);
    /** @param {string} name @param {string} label */
    const typed = (name, label) => {
      const oninput = (/** @type {Event} */ event) =>
        this.#give({ [name]: /** @type {HTMLInputElement} */ (event.target).value });
      return field(name, label, h("input", { value: given[name], maxlength: 60, oninput }));
    };
    /** @param {string} name @param {string} label @param {Option[]} options */
    const chosen = (name, label, options) =>
      field(
        name,
        label,
        menu(label, given[name], options, (value) => this.#give({ [name]: value })),
      );
    return { given, typed, chosen };
  }

  /**
   * The forms of the edits that rulesets have in common.
   * @param {GameState} state
   * @param {{id: string, name: string}} piece
   * @param {{seat: string, favour: number}} now its seat, and the modifier that it has been granted
   * @param {{modified: string, design?: string, crewed?: boolean}} wording `crewed` is for a starship
   * @returns {Record<string, [Child[], object]>}
   */
  usualForms(state, { id, name }, { seat, favour }, { modified, design = "Design", crewed = true }) {
    const blank = { design: "", name: "", flaw: "", crew: "average" };
    const { given, typed, chosen } = this.fields({ ...blank, seat, modifier: String(favour) });
    const seats = named(state.seats.map((each) => each.name));
    return {
      modifier: [[typed("modifier", modified)], { ship: id, modifier: number(given.modifier) }],
      flaw: [[chosen("flaw", "Its flexible batteries", FLAWS)], { ship: id, flawed: !given.flaw }],
      hand: [[chosen("seat", "To the seat", seats)], { ship: id, seat: given.seat }],
      add: [
        [
          chosen("design", design, [{ value: "", label: `Like ${name}` }, ...this.designs]),
          typed("name", "Name"),
          chosen("seat", "For the seat", seats),
          crewed && chosen("crew", "Crew", named(CREWS)),
        ],
        {
          ...(given.design ? { design: given.design } : { like: id }),
          ...(crewed && { crew: given.crew }),
          name: given.name,
          seat: given.seat,
        },
      ],
    };
  }

  /** @param {GameState} state */
  panel(state) {
    const pieces = this.pieces(state.view);
    const piece = pieces.find(({ id }) => id === this.selected) ?? pieces[0] ?? Object.values(state.view.ships)[0];
    const kinds = Object.entries(this.edits).map(([value, label]) => ({ value, label }));
    const [fields, edit] = this.form(state, piece);
    const apply = async (/** @type {MouseEvent} */ event) => {
      if (event.detail < 2 && (await this.game.act({ kind: "edit", edit: { kind: this.kind, ...edit } })))
        this.select(piece.id);
    };
    const choose = (/** @type {string} */ kind) => {
      this.kind = kind;
      if (kind === "add") this.#fetchDesigns();
      this.select(piece.id);
    };
    const names = pieces.map(({ id, name, side }) => ({ value: id, label: `${name} (${side})` }));
    return [
      h(
        "section.stack",
        { "aria-label": "Change a ship" },
        h(
          "div.edit-fields",
          {},
          menu("Ship", piece.id, names, (id) => this.select(id)),
          menu("What to do", this.kind, kinds, choose),
          fields,
        ),
        h("button", { onclick: apply, "aria-disabled": this.game.busy }, "Apply"),
      ),
      drawer("Options", this.options(state.view)),
    ];
  }

  async #fetchDesigns() {
    try {
      /** @type {{id: string, name: string, tons?: number, role: string}[]} */
      const listed = (await ask("GET", `/api/${this.library}/`))[this.library];
      this.designs = listed.map(({ id, name, tons, role }) => ({
        value: id,
        label: [name, tons ? `${tons.toLocaleString()} t` : role].filter(Boolean).join(", "),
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
