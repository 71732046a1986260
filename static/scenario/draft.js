// The scenario being written. Its values are reached by path, and the server says what is wrong with them.

import { ask, refusal } from "../table/api.js";

/** @typedef {(string | number)[]} Path */
/** @typedef {import("../table/types.js").Problem} Problem */
/** @typedef {{problems: Problem[], designs: Record<string, {title: string, hull: number, mounts: number}>, courses: Record<string, import("../table/types.js").Hex[]>, goals: string[]}} Checked */

const CHECK_AFTER_MS = 200;
const MOST_UNDONE = 100;

export class Draft {
  /** @type {Path | null} the ship, world or goal in hand */
  selected = null;
  /** @type {Checked} */
  checked = { problems: [], designs: {}, courses: {}, goals: [] };
  checking = false;
  /** @type {string[]} */
  past = [];
  #lastEdit = "";
  #timer = 0;

  /** @param {any} kit the scenario, its schema and the server's words @param {() => void} changed */
  constructor(kit, changed) {
    this.kit = kit;
    this.scenario = kit.scenario;
    this.changed = changed;
  }

  get text() {
    return JSON.stringify(this.scenario);
  }

  /** The schema of the value at a path. @param {Path} path */
  shape(path) {
    const resolved = (/** @type {any} */ node) => {
      const given = { ...node, ...node.anyOf?.find((/** @type {any} */ each) => each.type !== "null") };
      return { ...this.kit.shapes[given.$ref?.split("/").pop()], ...given };
    };
    return path.reduce(
      (shape, step) => resolved(shape.properties?.[step] ?? (shape.items || shape.additionalProperties)),
      this.kit.shapes.VectorScenario,
    );
  }

  /** @param {Path} path @returns {any} */
  given(path) {
    return path.reduce((value, step) => value?.[step], this.scenario);
  }

  /** What is given, or else the default. @param {Path} path @returns {any} */
  get(path) {
    return this.given(path) ?? this.shape(path).default;
  }

  /** @param {Path} path @returns {Path[]} */
  each(path) {
    return (this.given(path) ?? []).map((/** @type {any} */ _, /** @type {number} */ nth) => [...path, nth]);
  }

  get ships() {
    return this.each(["seats"]).flatMap((seat) => this.each([...seat, "ships"]));
  }

  /** @returns {string[]} */
  get sides() {
    return [...new Set(this.each(["seats"]).map((seat) => this.sideOf(seat)))];
  }

  /** @param {Path} path of a seat, or of anything in one @returns {string} */
  sideOf(path) {
    const seat = this.given(path.slice(0, 2));
    return seat.side ?? seat.name;
  }

  /** @param {Path} path */
  nameOf(path) {
    return /** @type {string} */ (this.given([...path, "name"]));
  }

  /** @param {Path} path */
  isSelected(path) {
    return path.join() === this.selected?.join();
  }

  /** @param {Path | null} path */
  select(path) {
    this.selected = path;
    this.changed();
  }

  /** @param {string} what a run of edits to one thing is undone as one @param {() => void} act */
  edit(what, act) {
    if (!what || what !== this.#lastEdit) this.past = [...this.past.slice(-MOST_UNDONE), this.text];
    this.#lastEdit = what;
    act();
    this.check();
  }

  /** @param {Path} path @param {any} value undefined takes the key away */
  set(path, value) {
    this.edit(path.join(), () => this.put(path, value));
  }

  /** Within an edit. @param {Path} path @param {any} value */
  put(path, value) {
    const holder = path.slice(0, -1).reduce((above, step) => (above[step] ??= {}), this.scenario);
    if (value === undefined) delete holder[path[path.length - 1]];
    else holder[path[path.length - 1]] = value;
  }

  /** @param {Path} list @param {any} item @returns {Path} */
  add(list, item) {
    const items = this.given(list) ?? [];
    this.edit("", () => this.put(list, [...items, item]));
    return [...list, items.length];
  }

  /** A design or crew goes with the last ship that uses it. @param {Path} path */
  remove(path) {
    const used = (/** @type {string} */ key) => this.ships.map((ship) => this.given([...ship, key]));
    this.edit("", () => {
      const before = { design: used("design"), crew: used("crew") };
      this.given(path.slice(0, -1)).splice(path.at(-1), 1);
      for (const [key, names] of Object.entries(before)) {
        const left = new Set(used(key));
        for (const name of names) if (!left.has(name)) delete this.scenario[`${key}s`]?.[name];
      }
      if (path[0] !== "worlds" || path.length === 2) this.selected = null;
    });
  }

  undo() {
    this.scenario = JSON.parse(this.past.pop() ?? this.text);
    this.#lastEdit = "";
    if (this.selected && !this.given(this.selected)) this.selected = null;
    this.check();
  }

  /** @param {Path} path */
  problemsUnder(path) {
    return this.checked.problems.filter(({ subject }) => `${subject}.`.startsWith(`${path.join(".")}.`));
  }

  check() {
    this.checking = true;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(async () => {
      const sent = this.text;
      const checked = await ask("POST", "/api/scenarios/check/", this.scenario).catch((error) => ({
        problems: refusal(error).problems,
      }));
      if (sent !== this.text) return;
      this.checked = { courses: {}, goals: [], ...checked, designs: { ...this.checked.designs, ...checked.designs } };
      this.checking = false;
      this.changed();
    }, CHECK_AFTER_MS);
    this.changed();
  }
}
