// Everything that a scenario can say of one ship.

import { capital, words } from "../table/controls.js";
import { h } from "../table/dom.js";
import { button, choice, field, fold, grid, named, nameField, notes, tick, ticks, worded } from "./fields.js";
import { freeName } from "./renaming.js";

/** @typedef {import("./draft.js").Draft} Draft */
/** @typedef {import("./draft.js").Path} Path */
/** @typedef {import("./fields.js").Choices} Choices */

const MOST_TURRETS_SHOWN = 12;
/** @type {Record<string, string>} */
const STANDING = {
  range: "Range to keep",
  flee_at: "Flee below hull %",
  priority: "Target",
  guard: "Beams held for defence",
  missiles: "Launch missiles",
  regroup: "Regroup batteries to suit the target",
};

/** The values that a list or a mapping's keys may take. @param {Draft} draft @param {Path} path @returns {string[]} */
function allowed(draft, path) {
  const { items, propertyNames } = draft.shape(path);
  const kind = items ?? propertyNames;
  return (draft.kit.shapes[kind.$ref?.split("/").pop()] ?? kind).enum;
}

/** @param {Draft} draft @param {Path} ship */
function knowledge(draft, ship) {
  const enemies = draft.sides.filter((side) => side !== draft.sideOf(ship));
  const sides = new Set([...enemies, ...Object.keys(draft.given([...ship, "known_to"]) ?? {})]);
  return fold(
    "What others know of it",
    field(draft, [...ship, "known"], "Every side begins with it identified"),
    !draft.get([...ship, "known"]) &&
      [...sides].map((side) => field(draft, [...ship, "known_to", side], `To ${side} it is`, { hint: "Unseen" })),
    field(draft, [...ship, "silent"], "It begins running silent"),
    field(draft, [...ship, "transponder"], "Its transponder is on"),
  );
}

/** @param {Draft} draft @param {Path} ship @param {number} mounts */
function posts(draft, ship, mounts) {
  const allies = draft.each(["seats"]).filter((seat) => draft.sideOf(seat) === draft.sideOf(ship));
  /** @type {(usual: string) => Choices} */
  const holders = (usual) => [[undefined, usual], ...named(allies.map((seat) => draft.nameOf(seat))), ["", "Nobody"]];
  const first = Array.from({ length: Math.min(mounts, MOST_TURRETS_SHOWN) }, (_, nth) => String(nth + 1));
  const turrets = new Set([...first, ...Object.keys(draft.given([...ship, "turrets"]) ?? {})]);
  return fold(
    "Posts",
    h("p.muted.small.whole", {}, "To share this ship, add a seat on its side for each player."),
    allowed(draft, [...ship, "posts"]).map((post) =>
      choice(draft, [...ship, "posts", post], capital(post), holders("The ship's seat")),
    ),
    [...turrets].map((n) => choice(draft, [...ship, "turrets", n], `Turret ${n}`, holders("The gunner"))),
  );
}

/** @param {Draft} draft @param {Path} ship @param {number} [hull] */
function damage(draft, ship, hull) {
  const at = (/** @type {Path} */ ...keys) => [...ship, "damage", ...keys];
  return fold(
    "Damage",
    field(draft, at("hull_lost"), `Hull points lost${hull ? `, of ${hull.toLocaleString()}` : ""}`),
    field(draft, at("fuel_lost"), "Tons of fuel lost", { scale: 1000 }),
    field(draft, at("wounded"), "Wounded"),
    allowed(draft, at("lowered")).map((system) =>
      field(draft, at("lowered", system), `${capital(words(system))} down by`, { hint: "0" }),
    ),
    ticks(draft, at("disabled"), "Disabled", worded(allowed(draft, at("disabled")))),
    ticks(draft, at("wreckage"), "Wrecked", worded(allowed(draft, at("wreckage")))),
  );
}

/** @param {Draft} draft @param {Path} ship */
function flight(draft, ship) {
  const arrival = [...ship, "arrival"];
  const others = draft.ships.filter((each) => draft.sideOf(each) === draft.sideOf(ship) && !draft.isSelected(each));
  return fold(
    "Carrier, drives and jump",
    choice(draft, [...ship, "aboard"], "Aboard", [
      [undefined, "No ship"],
      ...named(others.map((s) => draft.nameOf(s))),
    ]),
    field(draft, [...ship, "squadron"], "Squadron", { hint: "None" }),
    field(draft, [...ship, "thrust"], "G for each drive number", { scale: 1000 }),
    field(draft, [...ship, "cargo"], "Tons of freight", { hint: "Half the hold" }),
    field(draft, [...ship, "unrefined"], "Its fuel is unrefined"),
    field(draft, [...ship, "flawed"], "Its flexible batteries have a fatal flaw"),
    tick("It arrives by jump", Boolean(draft.given(arrival)), (on) =>
      draft.set(arrival, on ? { round: 2 } : undefined),
    ),
    draft.given(arrival) && [
      field(draft, [...arrival, "round"], "In round"),
      field(draft, [...arrival, "parsecs"], "From parsecs"),
      field(draft, [...arrival, "running"], "A running jump: it comes out on its vector"),
    ],
  );
}

/** @param {Draft} draft @param {Path} ship */
function standingOrders(draft, ship) {
  const fields = ["helm", "doctrine"].map((part) =>
    Object.keys(draft.shape([...ship, part]).properties).map((key) =>
      field(draft, [...ship, part, key], STANDING[key] ?? capital(words(key))),
    ),
  );
  return fold("Standing orders", fields);
}

/** @param {Draft} draft @param {Path} ship */
function duplicate(draft, ship) {
  const given = structuredClone(draft.given(ship));
  const taken = draft.ships.map((each) => draft.nameOf(each));
  const twin = { ...given, name: freeName(given.name, taken), at: [given.at[0] - 1, given.at[1] + 2] };
  draft.select(draft.add(ship.slice(0, -1), twin));
}

/** @param {Draft} draft @param {Path} ship @param {import("./board.js").Board} board */
export function shipForm(draft, ship, board) {
  const { designs = {}, crews = {} } = draft.scenario;
  const facts = draft.checked.designs[draft.given(ship).design];
  /** @type {(own: Record<string, {name?: string}>) => Choices} */
  const byName = (own) => Object.entries(own).map(([key, { name }]) => [key, name || key]);
  const arrows = (/** @type {"at" | "vector"} */ key, /** @type {string} */ label) =>
    h(
      "button",
      { "aria-pressed": board.arrows === key, onclick: () => ((board.arrows = key), draft.changed()) },
      label,
    );
  return [
    h("div.spread", {}, h("h2", {}, draft.nameOf(ship)), h("span.muted.small", {}, facts?.title)),
    h("div.stack", {}, notes(draft, ship, true)),
    grid(
      nameField(draft, [...ship, "name"], "Name"),
      choice(draft, [...ship, "crew"], "Crew", [...worded(draft.kit.qualities), ...byName(crews)]),
      choice(draft, [...ship, "design"], "Design", [...byName(designs), ...Object.entries(draft.kit.stock)], {
        wide: true,
      }),
      field(draft, [...ship, "at"], "Position"),
      field(draft, [...ship, "vector"], "Vector"),
    ),
    h("div.row.small", {}, "On the map, move its", arrows("at", "position"), arrows("vector", "vector counter")),
    knowledge(draft, ship),
    posts(draft, ship, facts?.mounts ?? 0),
    standingOrders(draft, ship),
    damage(draft, ship, facts?.hull),
    flight(draft, ship),
    h(
      "div.row",
      {},
      button("Duplicate", () => duplicate(draft, ship)),
      button("Remove ship", () => draft.remove(ship)),
    ),
  ];
}
