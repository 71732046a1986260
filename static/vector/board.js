// A vector battle on the battle screen: what is selected, and what taps and keys mean.

import { apart, plus } from "../table/camera.js";
import { briefing } from "../table/panels.js";
import { classOfSide } from "../table/sides.js";
import { explain, isNotable, isShot } from "./explain.js";
import { aimAt } from "./grouping.js";
import { launchAt } from "./launching.js";
import { extent, layers, tokens } from "./map.js";
import { OFF_THE_MAP, PHASES } from "./names.js";
import { nothingToOrder, ordersPanel } from "./orders.js";
import { counterOf, nudged, steer, steerBy } from "./plotting.js";
import { ShipEditor } from "./referee.js";
import { report } from "./report.js";
import { chart, roster } from "./roster.js";

/** @typedef {import("../table/types.js").Scene} Scene */
/** @typedef {import("../table/types.js").Moment} Moment */
/** @typedef {import("../table/types.js").Point} Point */
/** @typedef {import("../table/camera.js").Camera} Camera */
/** @typedef {import("./types.js").View} View */
/** @typedef {import("./types.js").Desk} Desk */
/** @typedef {import("./types.js").Hex} Hex */

const FINGER = 20;
/** Hexes under the first size cannot be told apart by a tap, which zooms to the second. */
const [TOO_SMALL, CLOSE_UP] = [5, 16];

/** @param {import("../table/types.js").GameState} state @param {string} ship */
const listsOnlyTheNearest = ({ view, choices }, ship) =>
  Object.keys(choices.ranges[ship]).length < Object.keys(view.contacts).length;

export class VectorBoard {
  phaseNames = PHASES;
  explain = explain;
  isNotable = isNotable;
  isShot = isShot;
  #selected = "";
  /** @type {Desk["picked"]} */
  #picked = null;
  #pickedAt = 0;

  /** @param {import("../table/game.js").Game} game @param {() => void} changed */
  constructor(game, changed) {
    this.game = game;
    this.changed = changed;
    this.editor = new ShipEditor(game);
  }

  sideClass = (/** @type {string} */ side) => classOfSide(this.game.state, side);

  /** @param {import("../table/types.js").GameState} state */
  opening({ default_orders, choices }) {
    const phases = Object.entries(default_orders);
    return Object.fromEntries(phases.map(([phase, orders]) => [phase, { ...orders, ...choices.carried[phase] }]));
  }

  /** @returns {Desk | null} */
  get desk() {
    const { state, draft } = this.game;
    if (!state || !draft) return null;
    /** @type {import("./types.js").Choices} */
    const choices = draft.preview?.choices ?? state.choices;
    const commanded = Object.values(choices.ships).flat();
    const ship = state.view.ships[commanded.includes(this.#selected) ? this.#selected : commanded[0]];
    if (!ship) return null;
    return {
      view: state.view,
      ship,
      choices,
      draft,
      preview: draft.preview,
      order: (phase) => draft.orders[phase]?.[ship.id] ?? {},
      give: (phase, order) => draft.set(phase, { [ship.id]: order }),
      picked: this.#pickedAt === state.step ? this.#picked : null,
      pick: (picked) => {
        [this.#picked, this.#pickedAt] = [picked, state.step];
        this.changed();
      },
      sideClass: this.sideClass,
    };
  }

  select = (/** @type {string} */ id) => {
    [this.#selected, this.#picked] = [id, null];
    this.changed();
  };

  /** A tap on a contact aims at it or, with no fire to order, steers by it. */
  target = (/** @type {string} */ id) => {
    const { desk } = this;
    if (!desk || OFF_THE_MAP.has(desk.view.contacts[id].fate)) return;
    const attackable = desk.choices.fire[desk.ship.id]?.weapons.some(
      ({ targets }) => targets && (targets[id] || !desk.view.contacts[id].fate),
    );
    if (desk.view.phase === "launch") launchAt(desk, id);
    else if (desk.draft.orders.fire && attackable) aimAt(desk, id);
    else if (desk.draft.orders.maneuver && desk.choices.maneuver[desk.ship.id]?.intents.length) steerBy(desk, id);
  };

  /** @param {Moment} moment */
  roster(moment) {
    const live = moment === this.game.state;
    return roster(moment.view, live ? this.game.state?.choices : null, live ? this.desk : null, this);
  }

  /** @param {Moment} moment */
  chart(moment) {
    return chart(moment.view);
  }

  orders() {
    const { desk } = this;
    const { state } = this.game;
    if (state && desk && listsOnlyTheNearest(state, desk.ship.id)) desk.draft.focusOn(desk.ship.id);
    return state ? [briefing(state.view), ...(desk ? ordersPanel(desk, state, this.select) : [nothingToOrder()])] : [];
  }

  edits() {
    return this.game.state ? this.editor.panel(this.game.state) : [];
  }

  /** @param {any} summary */
  report(summary) {
    return report(summary, this.sideClass);
  }

  /** @param {Scene} scene */
  extent(scene) {
    return extent(scene, scene.live ? this.desk : null, this.game);
  }

  /** @param {Scene} scene @param {Camera} camera */
  layers(scene, camera) {
    return layers(scene, camera, scene.live ? this.desk : null, this.game, this.sideClass);
  }

  /** @param {Moment} moment */
  names(moment) {
    /** @type {View} */
    const { ships, contacts } = moment.view;
    const named = [...Object.values(ships), ...Object.values(contacts)];
    // A sentence gives the side after a name that two ships share.
    const forms = (/** @type {{name: string, side: string}} */ { name, side }) => [name, `${name} (${side})`];
    return new Map(named.flatMap((ship) => forms(ship).map((name) => [name, this.sideClass(ship.side)])));
  }

  /** The hexes to which the selected ship's counter may go. */
  get #reach() {
    const { desk } = this;
    return (desk?.draft.orders.maneuver && desk.choices.maneuver[desk.ship.id]?.reach) || [];
  }

  /** @param {Camera} camera @param {Point} at @returns {{hex: Hex, off: number} | undefined} */
  #nearestInReach(camera, at) {
    return this.#reach.map((hex) => ({ hex, off: apart(camera.point(hex), at) })).sort((a, b) => a.off - b.off)[0];
  }

  /** @param {Scene} scene @param {Camera} camera @param {Point} at */
  tap(scene, camera, at) {
    const { desk } = this;
    if (!scene.live) return;
    if (desk?.order("maneuver").intent === "go_to") return steer(desk, { intent: "go_to", to: camera.hexAt(at) });
    const ships = tokens(scene, camera).filter((token) => token.kind !== "salvo");
    const [near] = ships
      .filter((t) => apart(t.point, at) < FINGER)
      .sort((a, b) => apart(a.point, at) - apart(b.point, at));
    if (!desk) return this.editor.tap(near?.piece.id, camera.hexAt(at));
    const nearest = this.#nearestInReach(camera, at);
    const hex = nearest && nearest.off <= camera.size ? nearest.hex : null;
    const onToken = near && (!hex || apart(near.point, at) < FINGER / 2);
    const id = onToken ? near.piece.id : "";
    if (id !== desk.ship.id && desk.view.ships[id]) this.select(id);
    else if (desk.view.contacts[id] && (!hex || desk.view.phase === "fire")) this.target(id);
    else if (hex && camera.size < TOO_SMALL) {
      const middle = camera.point(plus(desk.ship.at, desk.ship.vector));
      camera.pan(camera.width / 2 - middle.x, camera.height / 2 - middle.y);
      camera.zoom(CLOSE_UP / camera.size);
    } else if (hex) steer(desk, { to: hex });
  }

  /** @param {Scene} scene @param {Camera} camera @param {Point} at */
  grab(scene, camera, at) {
    const { desk } = this;
    if (!scene.live || !desk || !this.#reach.length || apart(camera.point(counterOf(desk, desk.ship)), at) > FINGER) {
      return null;
    }
    return (/** @type {Point} */ to) => {
      const hex = this.#nearestInReach(camera, to)?.hex;
      if (hex && String(hex) !== String(desk.order("maneuver").to)) steer(desk, { to: hex });
    };
  }

  /** @param {Hex} step */
  nudge(step) {
    const { desk } = this;
    if (!desk || !this.#reach.length) return false;
    const to = nudged(desk, step);
    if (to) steer(desk, { to });
    return true;
  }
}
