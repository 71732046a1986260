// One moment of a campaign as the panels see it, and the changes that they make to the draft.

import { classOfSide } from "../table/sides.js";
import { total } from "./figures.js";

/** @typedef {import("./types.js").Fleet} Fleet */
/** @typedef {import("./types.js").Force} Force */
/** @typedef {import("./types.js").Task} Task */
/** @typedef {import("./types.js").Hex} Hex */
/** @typedef {{fleet: string, ships: string[]}} Forming */

/** The server's words for each task that it has described, so that a queue reads right while a preview is awaited. */
const wordsOfTasks = new Map();

/** @param {Hex | null} a @param {Hex | null} b */
export function same(a, b) {
  return a !== null && b !== null && a[0] === b[0] && a[1] === b[1];
}

/** @param {Task} a @param {Task} b */
export function alike(a, b) {
  return JSON.stringify(a) === JSON.stringify(b);
}

export class Desk {
  /** @param {import("./board.js").CampaignBoard} board @param {import("../table/types.js").Moment} moment */
  constructor(board, moment) {
    const { game, setting: theatre } = board;
    const live = moment === game.state;
    this.board = board;
    this.theatre = theatre;
    this.turn = moment.round;
    /** @type {import("./types.js").View} */
    this.view = moment.view;
    this.force = this.view.forces.find(({ side }) => side === this.view.side);
    this.draft = live ? game.draft : null;
    this.choices = live ? game.state?.choices : null;
    this.preview = this.draft?.preview;
    /** @type {Record<string, any>} */
    this.orders = this.draft?.orders.orders ?? {};
    this.fleets = this.view.forces.flatMap((force) => this.#fleetsOf(force));
  }

  /** The one in hand. @returns {Fleet | undefined} */
  get fleet() {
    const { side, name } = this.board.chosen;
    return (
      this.fleets.find((fleet) => fleet.side === side && fleet.name === name) ??
      this.fleets.find((fleet) => fleet.commander === this.view.seat) ??
      this.fleets.find((fleet) => this.commands(fleet)) ??
      this.fleets[0]
    );
  }

  /** @param {Fleet} fleet */
  commands(fleet) {
    return Boolean(this.draft && fleet.choices && !fleet.choices.why_not);
  }

  /** @param {string} side */
  sideClass(side) {
    return classOfSide(this.board.game.state, side);
  }

  /** @param {string} side */
  forceOf(side) {
    return /** @type {Force} */ (this.view.forces.find((force) => force.side === side));
  }

  /** @param {Task} task @returns {string} */
  wordsFor(task) {
    return wordsOfTasks.get(JSON.stringify(task)) ?? "…";
  }

  /** @param {Force} force @returns {Fleet[]} */
  #fleetsOf(force) {
    const { side } = force;
    for (const { tasks, task_words } of force.fleets) note(tasks, task_words);
    if (force !== this.force || !this.choices) return force.fleets.map((fleet) => ({ ...fleet, side }));
    const known = new Map(force.fleets.map((fleet) => [fleet.name, fleet]));
    const berths = new Map(force.fleets.flatMap((fleet) => fleet.ships.map((ship) => [ship.name, { ship, fleet }])));
    return [...(this.preview ? Object.keys(this.preview.fleets) : known.keys())].flatMap((name) => {
      const choices = this.preview?.choices?.[name] ?? this.choices.fleets[name];
      /** @type {import("./types.js").Forecast | undefined} */
      const forecast = this.preview?.fleets[name] ?? choices?.forecast;
      const aboard = forecast?.ships.flatMap((ship) => berths.get(ship) ?? []) ?? [];
      const origin = known.get(name) ?? aboard[0]?.fleet;
      if (!origin) return [];
      const ships = forecast ? aboard.map(({ ship }) => ship) : origin.ships;
      const splitOff = !known.has(name) && ships.length !== origin.ships.length;
      const fleet = { ...origin, ...(splitOff && { tasks: [], course: [], repeat: false, halted: null }) };
      if (this.orders.form?.length) Object.assign(fleet, sums(ships, force));
      const order = this.orders.fleets?.[name];
      for (const key of ["stance", "press_on", "commander"])
        Reflect.set(fleet, key, order?.[key] ?? Reflect.get(fleet, key));
      if (order?.tasks) [fleet.tasks, fleet.repeat] = [order.tasks, Boolean(order.repeat)];
      if (forecast && this.draft?.previewIsCurrent) note(fleet.tasks, forecast.task_words);
      return [{ ...fleet, halted: order ? null : fleet.halted, name, side, ships, forecast, choices }];
    });
  }

  /** @param {Record<string, any>} changes to the seat's orders */
  set(changes) {
    this.draft?.set("orders", changes);
    this.orders = this.draft?.orders.orders ?? {};
  }

  /** @param {Fleet} fleet @param {Record<string, any>} changes */
  order({ name }, changes) {
    this.set({ fleets: { ...this.orders.fleets, [name]: { ...this.orders.fleets?.[name], ...changes } } });
  }

  /** @param {Fleet} fleet @param {Task[]} tasks */
  queue(fleet, tasks, repeat = fleet.repeat) {
    this.order(fleet, { tasks, repeat: repeat && tasks.length > 0 });
  }

  /** Take back what the draft says of a fleet. @param {Fleet} fleet */
  forget({ name }) {
    this.#reform(this.orders.form ?? [], (each) => (each === name ? null : each));
  }

  /** @param {Fleet} from @param {string[]} ships @param {string} fleet new, or one to join */
  form(from, ships, fleet) {
    const emptied = ships.length === from.ships.length;
    const heir = this.fleets.some(({ name }) => name === fleet) ? null : fleet;
    this.#reform([...(this.orders.form ?? []), { fleet, ships }], (name) =>
      emptied && name === from.name ? heir : name,
    );
  }

  /** Form only these fleets, and drop the orders of any that there will then not be. @param {Forming[]} form */
  keepTo(form) {
    const left = new Set([...form.map(({ fleet }) => fleet), ...(this.force?.fleets ?? []).map(({ name }) => name)]);
    this.#reform(form, (name) => (left.has(name) ? name : null));
  }

  /** @param {Forming[]} form @param {(name: string) => string | null} heirOf the fleet that a fleet's order goes to */
  #reform(form, heirOf) {
    const orders = Object.entries(this.orders.fleets ?? {}).map(([name, order]) => [heirOf(name), order]);
    this.set({ form, fleets: Object.fromEntries(orders.filter(([name]) => name)) });
  }
}

/** @param {Task[]} tasks @param {string[]} words */
function note(tasks, words) {
  if (tasks.length === words.length) tasks.forEach((task, nth) => wordsOfTasks.set(JSON.stringify(task), words[nth]));
}

/** @param {import("./types.js").Ship[]} ships @param {Force} force */
function sums(ships, { designs }) {
  return {
    tons: ships.reduce((sum, ship) => sum + designs[ship.design].tons, 0),
    stocks: total(ships.map((ship) => ship.stocks)),
    full: total(ships.map((ship) => designs[ship.design].full)),
  };
}
