// Edits to a fire order. Whether the result is legal, and what it gives, is for the server's preview to say.

import { SAND } from "./battery-card.js";

/** @typedef {import("./types.js").Desk} Desk */
/** @typedef {import("./types.js").BatteryOrder} BatteryOrder */

/** The order's batteries one by one, even if it names a preset. @param {Desk} desk @returns {BatteryOrder[]} */
function batteries(desk) {
  const previewed = desk.preview?.fire[desk.ship.id]?.batteries ?? [];
  return (
    desk.order("fire").batteries ??
    previewed.map(({ weapon, turrets, ordered_at }) => ({ weapon, turrets, target: ordered_at }))
  );
}

/** What an order says besides its batteries and their targets. @param {Desk} desk */
export function settings(desk) {
  const { priority, globe, doctrine } = desk.order("fire");
  return { priority, globe, doctrine };
}

/** @param {Desk} desk @param {BatteryOrder[]} regrouped */
function declare(desk, regrouped) {
  desk.pick(null);
  desk.give("fire", {
    ...settings(desk),
    batteries: regrouped.filter((battery) => battery.turrets.length),
  });
}

/** @param {Desk} desk */
export function customise(desk) {
  declare(desk, batteries(desk));
}

/** @param {Desk} desk @param {string} grouping */
export function usePreset(desk, grouping) {
  const { target, batteries: custom } = desk.order("fire");
  desk.pick(null);
  desk.give("fire", {
    ...settings(desk),
    grouping,
    target: custom ? custom.find((/** @type {BatteryOrder} */ b) => b.target)?.target : target,
  });
}

/** @param {Desk} desk @param {string} weapon @param {number[]} turrets one of each battery @param {string | null} target */
export function aim(desk, weapon, turrets, target) {
  const chosen = new Set(turrets);
  const change = target === SAND ? { target: null, sand: true } : { target, sand: false };
  const isChosen = (/** @type {BatteryOrder} */ b) =>
    b.weapon === weapon && b.turrets.some((turret) => chosen.has(turret));
  declare(
    desk,
    batteries(desk).map((battery) => (isChosen(battery) ? { ...battery, ...change } : battery)),
  );
}

/** Aim the picked turret's battery, or else every battery that can fire on the contact. @param {Desk} desk @param {string} target */
export function aimAt(desk, target) {
  const { picked, choices, ship } = desk;
  if (choices.fire[ship.id].turrets.length) return desk.give("fire", { target });
  if (picked) return aim(desk, picked.weapon, [picked.turret], target);
  const attacking = choices.fire[ship.id].weapons.filter(({ targets }) => targets);
  const able = attacking.filter(({ targets }) => !targets?.[target]?.why_not);
  const order = desk.order("fire");
  // If nothing can fire on it the order is given anyway, so that the server says why.
  if (!able.length || (!order.batteries && able.length === attacking.length)) {
    if (!order.batteries) return desk.give("fire", { ...order, target });
    able.push(...attacking);
  }
  declare(
    desk,
    batteries(desk).map((battery) =>
      able.some(({ weapon }) => weapon === battery.weapon) && !battery.sand ? { ...battery, target } : battery,
    ),
  );
}

/**
 * Move the picked turret's weapons.
 * @param {Desk} desk
 * @param {number | "alone" | "idle"} where a turret of the battery to join
 */
export function movePicked(desk, where) {
  if (!desk.picked) return;
  const { weapon, turret } = desk.picked;
  const before = batteries(desk);
  const home = before.findIndex((battery) => battery.weapon === weapon && battery.turrets.includes(turret));
  const after = before.map((battery) => {
    if (battery.weapon !== weapon) return battery;
    const others = battery.turrets.filter((number) => number !== turret);
    const joins = typeof where === "number" && others.includes(where);
    return { ...battery, turrets: joins ? [...others, turret].sort((a, b) => a - b) : others };
  });
  if (where === "alone")
    after.splice(home + 1 || after.length, 0, { weapon, turrets: [turret], target: before[home]?.target ?? null });
  declare(desk, after);
}

/** Deal turrets into batteries of one size. @param {Desk} desk @param {string} weapon @param {number[]} turrets @param {number} size */
export function deal(desk, weapon, turrets, size) {
  const before = batteries(desk);
  const isDealt = (/** @type {BatteryOrder} */ b) => b.weapon === weapon && turrets.includes(b.turrets[0]);
  const place = Math.max(0, before.findIndex(isDealt));
  const target = before.find(isDealt)?.target ?? null;
  const dealt = Array.from({ length: Math.ceil(turrets.length / size) }, (_, nth) => ({
    weapon,
    turrets: turrets.slice(nth * size, (nth + 1) * size),
    target,
  }));
  declare(desk, before.filter((battery) => !isDealt(battery)).toSpliced(place, 0, ...dealt));
}
