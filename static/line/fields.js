// The controls from which a squadron's orders are made.

import { checkbox, menu, toggle } from "../table/controls.js";
import { h } from "../table/dom.js";
import { bySquadron } from "./names.js";

/** @typedef {import("./types.js").Desk} Desk */
/** @typedef {[any, string]} Choice a value and its words */

/** @type {Choice[]} */
export const RULES = [
  ["best", "The best target"],
  ["largest", "The largest ships"],
  ["smallest", "The smallest ships"],
];

/** A menu of values of any type. One that was given through the API is added to it. @param {string} label @param {any} value @param {Choice[]} choices @param {(value: any) => void} set */
export function pick(label, value, choices, set) {
  const all = choices.some(([each]) => each === value) ? choices : [...choices, [value, String(value)]];
  const options = all.map(([, words], nth) => ({ value: String(nth), label: words }));
  const chosen = String(all.findIndex(([each]) => each === value));
  return menu(label, chosen, options, (nth) => set(all[Number(nth)][0]));
}

/** @param {string} label @param {import("../table/dom.js").Children} control */
export function labelled(label, control) {
  return h("div.setting", { key: label }, h("span.muted", { "aria-hidden": true }, label), h("div.pair", {}, control));
}

/** Controls for the fields of one phase's order. @param {Desk} desk @param {string} phase */
export function fields(desk, phase) {
  const order = desk.order(phase);
  const setter = (/** @type {string} */ field) => (/** @type {any} */ value) => desk.give(phase, { [field]: value });
  return {
    order,
    /** @param {string} label @param {string} field @param {Choice[]} choices */
    choice: (label, field, choices) => labelled(label, pick(label, order[field], choices, setter(field))),
    /** @param {string} label @param {string} field */
    tick: (label, field) => checkbox(label, order[field], setter(field)),
    /** @param {string} label @param {string} field @param {Choice[]} choices */
    buttons: (label, field, choices) => buttons(label, order[field], choices, setter(field)),
  };
}

/** @param {string} label @param {any} value @param {Choice[]} choices @param {(value: any) => void} set */
export function buttons(label, value, choices, set) {
  const each = choices.map(([choice, words]) => toggle(words, choice === value, () => set(choice)));
  return h("div.row.options", { role: "group", "aria-label": label }, each);
}

/**
 * An enemy squadron or a rule, and then one ship of the squadron if it is wanted.
 * @param {Desk} desk @param {string} label @param {any} value @param {Choice[]} others @param {(target: any) => void} set
 */
export function targetPicker({ view }, label, value, others, set) {
  const squadron = view.ships[value]?.squadron ?? value;
  const enemies = [...bySquadron(view)]
    .map(([id, ships]) => ({ id, ships: ships.filter((ship) => !ship.fate || ship.id === value) }))
    .filter(({ id, ships }) => view.squadrons[id].side !== view.side && (ships.length || id === squadron));
  /** @type {Choice[]} */
  const named = enemies.map(({ id, ships }) => {
    const inLine = ships.some((ship) => ship.station === "line");
    return [id, `${view.squadrons[id].name}${inLine ? "" : " (not in the line)"}`];
  });
  const ships = enemies.find(({ id }) => id === squadron)?.ships ?? [];
  /** @type {Choice[]} */
  const single = ships.map(({ id, name, figures }) => [id, `${name} (${figures.strength}%)`]);
  return [
    pick(label, squadron, [...others, ...named], set),
    (ships.length > 1 || squadron !== value) && pick(`${label}: ship`, value, [[squadron, "Any ship"], ...single], set),
  ];
}
