// A campaign in the frame of the battle screen: what is chosen, and what taps and keys mean.

import { capital, toggle } from "../table/controls.js";
import { h } from "../table/dom.js";
import { apart } from "../table/viewport.js";
import { battles } from "./battles.js";
import { Desk } from "./desk.js";
import { fleetPage } from "./fleet.js";
import { Form } from "./form.js";
import { CampaignMap, disc } from "./map.js";
import { cursor, drawn, holdings, range, routes, sites, stopsOf, tokens } from "./markers.js";
import { papers } from "./papers.js";
import { placePage } from "./place.js";
import { editPage } from "./referee.js";
import { roster } from "./roster.js";
import { orphans, summaryPage, warningsOf } from "./summary.js";
import { mapTables, report } from "./tables.js";

/** @typedef {import("../table/types.js").Scene} Scene */
/** @typedef {import("../table/types.js").Moment} Moment */
/** @typedef {import("../table/types.js").GameEvent} GameEvent */
/** @typedef {import("./types.js").Camera} Camera */
/** @typedef {import("./types.js").Hex} Hex */

const FINGER = 13;
/** The least size of a hex, in pixels, at which the map opens. */
const LEGIBLE = 19;
const SURROUNDINGS = 2;
const PAGE_MARGIN = 12;
const RECENT_TURNS = 8;
const BATTLE_NEWS = new Set(["decided", "befell", "changed_hands", "seized"]);
const ROUTINE = new Set(["accounts", "formed", "sailed", "transferred", "refuelled", "jumped", "arrived"]);

export class CampaignBoard {
  map = "campaign-map";
  phaseNames = { orders: "Orders" };
  /** The fleet in hand. */
  chosen = { side: "", name: "" };
  /** The hex in hand. @type {Hex | null} */
  at = null;
  #tab = "";
  /** @type {Map<string, Map<string, any>>} */
  #entered = new Map();
  /** @type {{desk: Desk, from: unknown[]} | null} */
  #kept = null;

  /** @param {import("../table/game.js").Game} game @param {() => void} changed @param {import("./types.js").Theatre} theatre */
  constructor(game, changed, theatre) {
    this.game = game;
    this.changed = changed;
    this.setting = theatre;
    this.roundName = capital(theatre.turn);
    game.recent = RECENT_TURNS;
    this.explain = theatre.explain;
  }

  /** @param {Moment} moment */
  desk(moment = /** @type {Moment} */ (this.game.state)) {
    const { state, draft } = this.game;
    const from = [moment, state, draft, draft?.orders, draft?.preview];
    if (!this.#kept || this.#kept.from.some((part, nth) => part !== from[nth]))
      this.#kept = { desk: new Desk(this, moment), from };
    return this.#kept.desk;
  }

  /** A form whose entries last from one drawing to the next. @param {string} name */
  form(name) {
    const entered = this.#entered.get(name) ?? new Map();
    this.#entered.set(name, entered);
    return new Form(entered, this.changed);
  }

  /** @param {import("./types.js").Fleet} fleet */
  choose({ side, name, at }) {
    this.chosen = { side, name };
    this.#turnTo("Fleet", at);
  }

  /** @param {Hex} at */
  lookAt(at) {
    this.at = at;
    this.#turnTo("Place", at);
  }

  /** The referee's form stays open, since it takes its fleet and place from the map. @param {string} tab @param {Hex} at */
  #turnTo(tab, at) {
    if (this.#tab !== "Edit") this.#open(tab);
    const map = document.querySelector(this.map);
    if (map instanceof CampaignMap) map.show(at);
    this.changed();
  }

  /** A page opens at its top, past any notices that stand above the tabs. @param {string} tab */
  #open(tab) {
    this.#tab = tab;
    this.changed();
    queueMicrotask(() => {
      const [tabs, page] = [".pages", ".pages + *"].map((selector) => document.querySelector(selector));
      const body = tabs?.parentElement;
      if (!body || !page) return;
      const down =
        page.getBoundingClientRect().top - body.getBoundingClientRect().top - tabs.clientHeight - PAGE_MARGIN;
      if (down < 0 || down > body.clientHeight / 4) body.scrollTop += down;
    });
  }

  /** @param {import("../table/types.js").GameState} state */
  opening({ default_orders }) {
    return default_orders;
  }

  /** @param {GameEvent} event */
  isNotable = (event) => !ROUTINE.has(event.kind) && !event.dice.length;
  isShot = () => false;

  /** A battle's end may have let the turn go on at once, so its result is news still, and comes first. @param {Moment} moment */
  news({ step, round, events }) {
    const since = this.game.log.filter((event) => event.step === step - 1 && event.round === round - 1);
    const results = [...since, ...events].filter(({ kind }) => BATTLE_NEWS.has(kind));
    return [...results, ...events.filter(({ kind }) => !BATTLE_NEWS.has(kind) && kind !== "accounts")];
  }

  /** @param {Moment} moment */
  names(moment) {
    const desk = this.desk(moment);
    const all = desk.fleets.map(({ name }) => name);
    const unique = desk.fleets.filter(({ name }) => all.indexOf(name) === all.lastIndexOf(name));
    const named = [...desk.view.sides.map(({ name }) => ({ name, side: name })), ...unique];
    return new Map(named.map(({ name, side }) => [name, desk.sideClass(side)]));
  }

  /** @param {Moment} moment */
  roster(moment) {
    return roster(this.desk(moment));
  }

  /** The hex in hand is read out as it changes. The whole map is on the Table sheet. */
  chart() {
    return h("p", { role: "status" }, this.at ? capital(this.setting.label(this.at)) : "");
  }

  sheets = { Table: (/** @type {Moment} */ moment) => mapTables(this.desk(moment)) };

  links() {
    return papers(this.game, "a.wide-only");
  }

  orders() {
    const desk = this.desk();
    const pages = { Fleet: fleetPage, Place: placePage, ...this.setting.tabs, Side: summaryPage };
    return [battles(desk), orphans(desk), ...this.#tabbed(desk, pages, { Side: warningsOf(desk).length })];
  }

  edits() {
    const desk = this.desk();
    return [battles(desk), ...this.#tabbed(desk, { Fleet: fleetPage, Place: placePage, Edit: editPage })];
  }

  /** @param {Desk} desk @param {Record<string, (desk: Desk) => import("./types.js").Child[]>} pages @param {Record<string, number>} warnings by page */
  #tabbed(desk, pages, warnings = {}) {
    const wanted = this.#tab || (this.setting.firstPage?.(desk.view) ?? "");
    const open = wanted in pages ? wanted : "Fleet";
    const tabs = Object.keys(pages).map((name) => {
      const title = warnings[name] ? `Warnings: ${warnings[name]}` : null;
      return toggle(name, name === open, () => this.#open(name), {
        "data-warnings": warnings[name] || null,
        title,
        "aria-label": name,
      });
    });
    return [
      h("div.segments.pages", { role: "group", "aria-label": "Pages" }, tabs),
      h("div.stack", { key: open }, pages[open](desk)),
    ];
  }

  /** @param {any} summary */
  report(summary) {
    return [...report(summary, this.desk()), h("div.row", {}, papers(this.game, "a.button"))];
  }

  /** The most that can be read: the whole map, or else every fleet, or else the one in hand. @param {Scene} scene @param {Camera} camera */
  extent({ moment }, camera) {
    const { fleets, fleet } = this.desk(moment);
    if (!fleet) return this.setting.corners;
    const about = (/** @type {import("./types.js").Fleet} */ each) => [
      ...disc(each.at, SURROUNDINGS),
      ...stopsOf(each).map(({ to }) => to),
    ];
    const { legible = LEGIBLE } = this.setting;
    const trial = /** @type {Camera} */ (Object.assign(Object.create(camera), { largestFramed: legible }));
    const fits = (/** @type {Hex[]} */ hexes) => {
      trial.frame(hexes, camera.height / 5, 1);
      return trial.size > legible - 0.1;
    };
    return [this.setting.corners, fleets.flatMap(about)].find(fits) ?? about(fleet);
  }

  /** @param {Scene} scene @param {Camera} camera */
  layers(scene, camera) {
    const desk = this.desk(scene.moment);
    return [
      h("g", {}, holdings(desk, camera)),
      range(desk, camera),
      h("g.terrain", {}, this.setting.terrain(desk.view, camera)),
      h("g", {}, routes(desk, camera)),
      cursor(this.at, camera),
      h("g", {}, sites(desk, camera)),
      h("g", {}, drawn(tokens(desk, camera, scene), desk, camera)),
    ];
  }

  /** A tap on a stack of fleets goes through them. @param {Scene} scene @param {Camera} camera @param {import("../table/types.js").Point} point */
  tap(scene, camera, point) {
    const [desk, hex] = [this.desk(scene.moment), camera.hexAt(point)];
    const reach = Math.min(FINGER, apart(camera.point(hex), point) + (camera.size < FINGER ? FINGER : 0));
    const [token] = tokens(desk, camera, scene)
      .filter((each) => each.fleets.length && apart(each.point, point) < reach)
      .sort((a, b) => apart(a.point, point) - apart(b.point, point));
    if (!token) return void (this.setting.covers(hex) && this.lookAt(hex));
    this.choose(token.fleets[(token.fleets.findIndex((each) => each === desk.fleet) + 1) % token.fleets.length]);
  }

  grab() {
    return null;
  }

  /** Left and right keep to one row, which zigzags. @param {Hex} step */
  nudge([across, down]) {
    const [q, r] = this.at ?? this.desk().fleet?.at ?? this.setting.corners[0];
    /** @type {Hex} */
    const next = [q + across, r + down + Math.floor((q + 1) / 2) - Math.floor((q + across + 1) / 2)];
    if (this.setting.covers(next)) this.lookAt(next);
    return true;
  }
}
