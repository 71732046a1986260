// The words for a line battle's things.

import { count, words } from "../table/controls.js";
import { WEAPONS } from "../table/weapons.js";

/** @typedef {import("./types.js").Ship} Ship */
/** @typedef {import("./types.js").View} View */

export const PHASES = { formation: "Formation", combat: "Fire" };
/** @type {Record<string, string>} */
export const STATIONS = { line: "Line", reserve: "Reserve", aboard: "Aboard", adrift: "Adrift" };
export const FACTORS = /** @type {const} */ ([
  ["computer", "Computer"],
  ["agility", "Agility"],
  ["maneuver", "Maneuver"],
  ["jump", "Jump"],
  ["power_plant", "Power plant"],
  ["armor", "Armour"],
  ["meson_screen", "Meson screen"],
  ["nuclear_damper", "Damper"],
  ["black_globe", "Black globe"],
]);

export const ALL_WEAPONS = Object.keys(WEAPONS);
const DIGITS = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ";

/** @param {string} weapon */
export function weaponName(weapon, nuclear = false) {
  return nuclear ? `Nuclear ${WEAPONS[weapon].toLowerCase()}` : WEAPONS[weapon];
}

/** As the USP has it, such as "Meson guns E". @param {{weapon: string, factor?: number, nuclear?: boolean}} battery */
export function rated({ weapon, factor = 0, nuclear }) {
  return `${weaponName(weapon, nuclear)}\u00a0${DIGITS[factor]}`;
}

/** @param {import("./types.js").Figures} figures */
export function armament(figures) {
  return figures.batteries.map(([weapon, factor, n]) => `${n}\u00a0×\u00a0${rated({ weapon, factor })}`).join(" · ");
}

/** @param {number} number */
export function batteries(number) {
  return count(number, "battery", "batteries");
}

/** An expected number, to no more places than mean anything. @param {number} number */
export function about(number) {
  return number.toLocaleString("en", { maximumFractionDigits: number < 1 ? 2 : number < 10 ? 1 : 0 });
}

/** @param {View} view @returns {Map<string, Ship[]>} */
export function bySquadron(view) {
  const squadrons = new Map(Object.keys(view.squadrons).map((id) => [id, /** @type {Ship[]} */ ([])]));
  for (const ship of Object.values(view.ships)) squadrons.get(ship.squadron)?.push(ship);
  return new Map([...squadrons].filter(([, ships]) => ships.length));
}

/** The mean of them all, with those that have gone at nothing. @param {Ship[]} ships */
export function strength(ships) {
  return Math.ceil(ships.reduce((total, ship) => total + (ship.fate ? 0 : ship.figures.strength), 0) / ships.length);
}

/** How a ship differs from its class. @param {View} view @param {Ship} ship */
export function damage(view, { design, figures }) {
  const { built } = view.classes[design];
  const guns = (/** @type {typeof built} */ each) => each.batteries.reduce((total, bank) => total + bank[2], 0);
  const working = figures.crewed && figures.fuel > 0;
  const weakened = working && String(figures.batteries) !== String(built.batteries);
  return [
    !figures.crewed && "crew lost",
    ...figures.wreckage.filter((part) => part !== "computer").map((part) => `${words(part)} out`),
    figures.fuel < 100 && `fuel ${figures.fuel}%`,
    ...FACTORS.map(([key, label]) => figures[key] < built[key] && `${label.toLowerCase()} ${figures[key]}`),
    weakened && (guns(figures) < guns(built) ? `${guns(figures)} of ${batteries(guns(built))}` : "weapons hit"),
  ].filter((note) => note !== false);
}
