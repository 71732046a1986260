// A line battle on the battle screen: what is selected, and what a tap means.

import { h } from "../table/dom.js";
import { classOfSide } from "../table/sides.js";
import "./field.js";
import { entries, explain, isNotable } from "./log.js";
import { PHASES } from "./names.js";
import { ordersPanel } from "./orders.js";
import { ShipEditor } from "./referee.js";
import { report } from "./report.js";
import { chart, roster } from "./roster.js";

/** @typedef {import("../table/types.js").Moment} Moment */
/** @typedef {import("../table/types.js").GameEvent} GameEvent */
/** @typedef {import("./types.js").View} View */

export class LineBoard {
  phaseNames = PHASES;
  explain = explain;
  isNotable = isNotable;
  isShot = (/** @type {GameEvent} */ event) => event.kind === "volley";
  /** The squadron that is open in the roster. */
  inspected = "";
  #squadron = "";
  #ship = "";
  /** @type {Set<string>} */
  #unfolded = new Set();

  /** @param {import("../table/game.js").Game} game @param {() => void} changed */
  constructor(game, changed) {
    this.game = game;
    this.changed = changed;
    this.editor = new ShipEditor(game);
  }

  sideClass = (/** @type {string} */ side) => classOfSide(this.game.state, side);

  /** What is folded away is not drawn, since a round of a great battle has thousands of dice. @type {import("./types.js").Fold} */
  fold = (key, title, inside) => {
    const open = this.#unfolded.has(key);
    const onclick = () => {
      if (!this.#unfolded.delete(key)) this.#unfolded.add(key);
      this.changed();
    };
    const heading = h("button.heading", { "aria-expanded": open, onclick }, h("span", {}, title));
    return h("div.fold", { key }, heading, open && h("div.inside", {}, inside()));
  };

  /** @param {import("../table/types.js").GameState} state */
  opening(state) {
    return state.default_orders;
  }

  /** @returns {import("./types.js").Desk | null} */
  get desk() {
    const { state, draft } = this.game;
    if (!state || !draft) return null;
    /** @type {{view: View, choices: import("./types.js").Choices}} */
    const { view, choices } = state;
    const squadron =
      view.squadrons[this.#squadron in choices.squadrons ? this.#squadron : Object.keys(choices.squadrons)[0]];
    if (!squadron) return null;
    const ships = Object.values(view.ships).filter((each) => each.squadron === squadron.id && !each.fate);
    const ship = ships.find(({ id }) => id === this.#ship) ?? null;
    // A squadron of one ship is ordered as a squadron, until that ship is taken over.
    const alone = ships.length === 1 ? ships[0].id : "";
    /** @param {string} phase @param {boolean} [singly] */
    const subject = (phase, singly) => ship?.id ?? (singly || draft.orders[phase].ships?.[alone] ? alone : "");
    /** @param {string} phase */
    const order = (phase) => ({
      ...(phase === "combat" ? choices.doctrine : choices.posting),
      ...(draft.orders[phase].ships?.[subject(phase)] ?? this.#ordered(phase, squadron.id)),
    });
    /** @param {string} phase @param {Record<string, any>} changes */
    const give = (phase, changes) => {
      const single = subject(phase, "batteries" in changes);
      const part = single ? "ships" : "squadrons";
      const parts = { ...draft.orders[phase][part], [single || squadron.id]: { ...order(phase), ...changes } };
      draft.set(phase, { [part]: parts });
    };
    const menu = choices.squadrons[squadron.id];
    return {
      view,
      squadron,
      ships,
      ship,
      menu,
      choices,
      draft,
      preview: draft.preview,
      order,
      give,
      sideClass: this.sideClass,
    };
  }

  /** @param {string} phase @param {string} squadron */
  #ordered(phase, squadron) {
    const { state, draft } = this.game;
    return draft?.orders[phase].squadrons?.[squadron] ?? state?.default_orders[phase]?.squadrons[squadron];
  }

  /** @param {string} squadron @param {string} [ship] */
  select(squadron, ship = "") {
    [this.#squadron, this.#ship] = [squadron, ship];
    this.changed();
  }

  /** @param {string} squadron */
  inspect(squadron) {
    this.inspected = squadron;
    this.changed();
  }

  /** A tap on one's own squadron selects it, and one on the enemy's aims at it. @param {string} squadron @param {string} [ship] */
  tap(squadron, ship) {
    const { desk } = this;
    const ships = /** @type {import("./types.js").Ship[]} */ (Object.values(this.game.state?.view.ships ?? {}));
    this.inspect(squadron);
    if (!desk) return this.editor.tap(ship ?? ships.find((each) => each.squadron === squadron)?.id, []);
    // The first tap takes the squadron, so that a finger need not miss its ships.
    if (squadron in desk.choices.squadrons) return this.select(squadron, squadron === desk.squadron.id ? ship : "");
    if (desk.view.squadrons[squadron].side === desk.view.side || !desk.draft.orders.combat) return;
    const aimed = desk.order("combat").target;
    desk.give("combat", { target: (aimed === squadron && ship) || squadron });
  }

  /** @param {string} ship */
  release(ship) {
    const { draft } = this.game;
    for (const phase of Object.keys(PHASES)) {
      const ships = Object.entries(draft?.orders[phase]?.ships ?? {}).filter(([id]) => id !== ship);
      if (draft?.orders[phase]) draft.set(phase, { ships: Object.fromEntries(ships) });
    }
  }

  /** Give some of the selected squadron's orders to every other. @param {string} phase @param {string[]} fields */
  copy(phase, fields) {
    const { desk } = this;
    if (!desk) return;
    const same = Object.fromEntries(fields.map((field) => [field, desk.order(phase)[field]]));
    const squadrons = Object.keys(desk.choices.squadrons).map((id) => [id, { ...this.#ordered(phase, id), ...same }]);
    desk.draft.set(phase, { squadrons: Object.fromEntries(squadrons) });
  }

  /** @param {import("../table/types.js").Scene} scene */
  theatre(scene) {
    return h("line-field", { source: { board: this, scene } });
  }

  /** @param {Moment} moment */
  roster(moment) {
    return roster(moment.view, moment === this.game.state ? this.game.state?.choices.stocks : {}, this);
  }

  /** @param {Moment} moment */
  chart(moment) {
    return chart(moment.view);
  }

  orders() {
    const { desk } = this;
    return desk ? ordersPanel(desk, this) : [];
  }

  edits() {
    return this.game.state ? this.editor.panel(this.game.state) : [];
  }

  /** @param {GameEvent[]} events @returns {import("../table/dom.js").Child[]} */
  entries(events) {
    return entries(events, this);
  }

  /** @param {any} summary @returns {import("../table/dom.js").Child[]} */
  report(summary) {
    return report(summary, this.game.state?.view, this);
  }

  /** @param {Moment} moment */
  names(moment) {
    /** @type {View} */
    const { ships, squadrons, sides } = moment.view;
    const named = [
      ...Object.values(ships),
      ...Object.values(squadrons),
      ...sides.map((side) => ({ name: side, side })),
    ];
    const classes = new Map(sides.map((side) => [side, this.sideClass(side)]));
    /** @type {Map<string, string>} */
    const names = new Map();
    // A name that both sides have takes the colour of neither.
    for (const { name, side } of named) {
      const own = classes.get(side) ?? "";
      names.set(name, (names.get(name) ?? own) === own ? own : "");
    }
    return names;
  }
}
