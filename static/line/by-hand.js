// One ship's batteries, each of which can be regrouped and aimed by hand.

import { count } from "../table/controls.js";
import { h } from "../table/dom.js";
import { RULES, targetPicker } from "./fields.js";
import { rated } from "./names.js";

/** @typedef {import("./types.js").Battery} Battery */
/** @typedef {import("./fields.js").Choice} Choice */

const MOST_OF_A_WEAPON = 12;

/** @param {Battery} a @param {Battery} b */
function overlap(a, b) {
  return a.weapon === b.weapon && a.turrets.some((turret) => b.turrets.includes(turret));
}

/** @param {import("./types.js").Desk} desk */
export function byHand(desk) {
  const { preview, menu, ships } = desk;
  const ship = desk.ship ?? (ships.length === 1 ? ships[0] : null);
  if (!ship) return h("p.small.muted", {}, "Pick one ship of the squadron above, to aim its batteries by hand.");
  if (!desk.draft.orders.combat.ships?.[ship.id])
    return h("button", { onclick: () => desk.give("combat", { batteries: [] }) }, `Take over ${ship.name}`);
  /** @type {Battery[]} */
  const taken = desk.order("combat").batteries;
  const laid = [...(preview?.batteries[ship.id] ?? [])].sort((a, b) => b.turrets[0] - a.turrets[0]).reverse();

  /** @param {Battery[]} before @param {Battery[]} after */
  function change(before, after) {
    const kept = taken.filter((battery) => !before.some((old) => overlap(old, battery)));
    const given = after.map(({ weapon, turrets, target = null }) => ({ weapon, turrets, target }));
    desk.give("combat", { batteries: [...kept, ...given] });
  }

  /** @param {Battery} battery */
  function row(battery) {
    const like = laid.filter(({ weapon }) => weapon === battery.weapon);
    const own = taken.find((each) => overlap(each, battery));
    const place = like.indexOf(battery);
    // Those that follow the doctrine are all alike, so a few stand for the rest.
    if (!own && like.slice(0, place).filter((b) => !taken.some((each) => overlap(each, b))).length >= MOST_OF_A_WEAPON)
      return null;
    const { turrets } = battery;
    const [next, attacks] = [like[place + 1], menu.weapons.includes(battery.weapon)];
    const target = own ? own.target : attacks ? "best" : null;
    const flexible = battery.weapon in menu.groupings;
    const half = Math.ceil(turrets.length / 2);
    const halves = [turrets.slice(0, half), turrets.slice(half)].map((some) => ({ ...battery, turrets: some, target }));
    const name = `${rated(battery)}, mount${turrets.length > 1 ? "s from" : ""} ${turrets[0]}`;
    const aim = (/** @type {any} */ at) => change([battery], at === undefined ? [] : [{ ...battery, target: at }]);
    const others = /** @type {Choice[]} */ ([[undefined, "By doctrine"], [null, "Keep for defence"], ...RULES]);
    const joined = next && { ...battery, turrets: [...turrets, ...next.turrets], target };
    return h(
      "div.card.battery",
      { key: `${battery.weapon} ${turrets[0]}`, class: own && "chosen" },
      h(
        "p.spread",
        {},
        h(
          "span",
          {},
          h("b", {}, rated(battery)),
          h(
            "span.small.muted.mounts",
            {},
            ` ${turrets.length > 1 ? count(turrets.length, "turret") : `mount ${turrets[0]}`}`,
          ),
        ),
        h(
          "span.row.chips",
          {},
          flexible && turrets.length > 1 && h("button.chip", { onclick: () => change([battery], halves) }, "Halve"),
          flexible && joined && h("button.chip", { onclick: () => change([battery, next], [joined]) }, "Join next"),
        ),
      ),
      battery.why_idle && h("p.small.warn", {}, `It ${battery.why_idle}.`),
      attacks && h("div.pair", {}, targetPicker(desk, name, own?.target, others, aim)),
    );
  }

  return ship.figures.batteries.length ? laid.map(row) : h("p.small.muted", {}, "None of its batteries works.");
}
