// A surface action on the battle screen: what is selected, and what taps, drags and keys mean.

import { h, remembered } from "../table/dom.js";
import { briefing } from "../table/panels.js";
import { classOfSide } from "../table/sides.js";
import { apart } from "../table/viewport.js";
import { aimAt } from "./aiming.js";
import { tokens } from "./counters.js";
import { explain, isNotable, isShot } from "./explain.js";
import { extent, layers } from "./layers.js";
import { news } from "./news.js";
import { ordersPanel } from "./orders.js";
import { VesselEditor } from "./referee.js";
import { report } from "./report.js";
import { chartTable, roster } from "./roster.js";
import { handle, nudge, plotted, standBy, steer, steers } from "./steering.js";
import { PHASES } from "./words.js";

/** @typedef {import("../table/types.js").Scene} Scene */
/** @typedef {import("../table/types.js").Moment} Moment */
/** @typedef {import("../table/types.js").Point} Point */
/** @typedef {import("./sea-chart.js").ChartCamera} ChartCamera */
/** @typedef {import("./types.js").View} View */
/** @typedef {import("./types.js").Desk} Desk */

const FINGER = 20;
const IDLE =
  "You have no vessel to give orders to, but the enemy does not know it. Commit to let the others go on, or choose “Leave it to the computer” under More.";

/** A tap on a fan that is too small to plot in zooms in on it. @param {Desk} desk @param {ChartCamera} camera @param {Point} at */
function zoomedIn({ ship, helm }, camera, at) {
  const [middle, fan] = [camera.point(ship.at), camera.pixels(helm?.choice.limits.most_run ?? 0)];
  if (!fan || fan > 2 * FINGER || apart(middle, at) > 2 * FINGER) return false;
  camera.pan(camera.width / 2 - middle.x, camera.height / 2 - middle.y);
  camera.zoom(Math.min(camera.width, camera.height) / 3 / fan);
  return true;
}

export class SurfaceBoard {
  map = "sea-chart";
  roundName = "Turn";
  phaseNames = PHASES;
  explain = explain;
  isNotable = isNotable;
  isShot = isShot;
  news = news;
  #selected = "";
  /** @type {import("./types.js").Focus} */
  #focus = {};
  #focusedAt = 0;
  /** Dragging a plot changes neither of these, and in a great fleet they are most of the page. */
  #roster = remembered();
  #table = remembered();

  /** @param {import("../table/game.js").Game} game @param {() => void} changed */
  constructor(game, changed) {
    this.game = game;
    this.changed = changed;
    this.editor = new VesselEditor(game);
  }

  sideClass = (/** @type {string} */ side) => classOfSide(this.game.state, side);

  /** Each vessel is named with an empty order, so that the preview shows what its standing orders would do. @param {import("../table/types.js").GameState} state */
  opening({ default_orders, choices }) {
    const blank = (/** @type {string} */ phase) => Object.keys(choices[phase] ?? {}).map((id) => [id, {}]);
    return Object.fromEntries(Object.keys(default_orders).map((phase) => [phase, Object.fromEntries(blank(phase))]));
  }

  /** @returns {Desk | null} */
  get desk() {
    const { state, draft } = this.game;
    if (!state || !draft) return null;
    const [{ view, choices }, { orders, preview }] = [state, draft];
    const fleet = Object.values(/** @type {View} */ (view).ships).filter(
      ({ id }) => (orders.plot && choices.plot[id]) || (orders.fire && choices.fire[id]),
    );
    const ship = fleet.find(({ id }) => id === this.#selected) ?? fleet[0];
    if (!ship) return null;
    const { id } = ship;
    const [plot, fire] = [orders.plot && choices.plot[id], orders.fire && choices.fire[id]];
    return {
      ...{ view, ship, fleet, choices, draft, preview },
      helm: plot ? { choice: plot, order: orders.plot[id] ?? {}, passage: preview?.plot[id] } : null,
      guns: fire ? { choice: fire, order: orders.fire[id] ?? {}, plan: preview?.fire[id] } : null,
      give: (phase, order) => draft.set(phase, { [id]: order }),
      focus: this.#focusedAt === state.step ? this.#focus : {},
      attend: (focus) => {
        [this.#focus, this.#focusedAt] = [focus, state.step];
        this.changed();
      },
      sideClass: this.sideClass,
    };
  }

  get selected() {
    return this.desk?.ship.id ?? this.editor.selected;
  }

  select = (/** @type {string} */ id) => {
    [this.#selected, this.#focus] = [id, {}];
    this.changed();
  };

  /** A tap on a contact aims at it or, with no fire to order, shows its arcs. */
  target = (/** @type {string} */ id) => {
    const { desk } = this;
    if (desk?.guns && !desk.guns.choice.held) aimAt(desk, id);
    else desk?.attend(desk.focus.contact === id ? {} : { contact: id });
  };

  /** @param {Moment} moment */
  roster(moment) {
    const live = moment === this.game.state;
    const [choices, desk] = live ? [this.game.state?.choices, this.desk] : [null, null];
    const depends = [moment.view, choices, desk?.ship, desk?.guns && desk.preview];
    return this.#roster(depends, () => roster(moment.view, choices, desk, this));
  }

  /** @param {Moment} moment */
  chart(moment) {
    return this.#table([moment.view], () => chartTable(moment.view));
  }

  orders() {
    const { desk } = this;
    if (!desk) return [h("p.muted", {}, IDLE)];
    return [briefing(desk.view), ...ordersPanel(desk, this.select)];
  }

  edits() {
    return this.game.state ? this.editor.panel(this.game.state) : [];
  }

  /** @param {any} summary */
  report(summary) {
    return report(summary, this.game.state?.view, this.sideClass);
  }

  /** @param {Moment} moment */
  names({ view }) {
    const named = [...Object.values(view.ships), ...Object.values(view.contacts)];
    return new Map(named.map(({ name, side }) => [name, this.sideClass(side)]));
  }

  /** @param {Scene} scene */
  extent(scene) {
    return extent(scene, scene.live ? this.desk : null, this.game);
  }

  /** @param {Scene} scene @param {ChartCamera} camera */
  layers(scene, camera) {
    return layers(scene, camera, scene.live ? this.desk : null, this);
  }

  /** @param {Scene} scene @param {ChartCamera} camera @param {Point} at */
  tap(scene, camera, at) {
    if (!scene.live) return;
    const [{ desk }, place] = [this, camera.placeAt(at)];
    const [near] = tokens(scene, camera)
      .filter(({ piece, point }) => apart(point, at) < FINGER && !(desk && (piece.fate || piece.lost)))
      .sort((a, b) => apart(a.point, at) - apart(b.point, at));
    const id = near?.piece.id;
    if (!desk) this.editor.tap(id, place);
    else if ((!id || id === desk.ship.id) && zoomedIn(desk, camera, at)) return;
    else if (desk.fleet.some((ship) => ship.id === id)) this.select(id);
    else if (desk.view.contacts[id]) this.target(id);
    else if (!desk.helm) return;
    else if (!steers(desk.helm.order) && plotted(desk).helm.stance === "passage") standBy(desk, { waypoint: place });
    else steer(desk, { toward: place });
  }

  /** @param {Scene} scene @param {ChartCamera} camera @param {Point} at */
  grab(scene, camera, at) {
    const { desk } = this;
    if (!scene.live || !desk?.helm || apart(camera.point(handle(desk).at), at) > FINGER) return null;
    return (/** @type {Point} */ to) => steer(desk, { toward: camera.placeAt(to) });
  }

  /** @param {[number, number]} arrow */
  nudge(arrow) {
    const { desk } = this;
    if (desk?.helm) nudge(desk, arrow);
    return Boolean(desk?.helm);
  }
}
