// Figures and states in a sailor's words.

import { count } from "../table/controls.js";

/** @typedef {import("./types.js").Piece} Piece */
/** @typedef {import("./types.js").Craft} Craft */
/** @typedef {import("./types.js").Contact} Contact */

export const PHASES = { plot: "Plot", fire: "Fire" };
/** The fates of a vessel that is no longer on the chart. @type {Set<string | null>} */
export const AWAY = new Set(["left", "arrived"]);

const [WHOLE, TENTHS, HUNDREDTHS] = [0, 1, 2].map(
  (maximumFractionDigits) => new Intl.NumberFormat("en", { maximumFractionDigits }).format,
);

/** @param {number} metres */
export function distance(metres) {
  if (Math.round(metres) < 1000) return `${WHOLE(metres)}\u00a0m`;
  return `${(metres < 10_000 ? HUNDREDTHS : TENTHS)(metres / 1000)}\u00a0km`;
}

/** @param {number} course */
export function degrees(course) {
  return `${String(course).padStart(3, "0")}°`;
}

/** @param {number} height */
export function level(height) {
  return height ? `${WHOLE(Math.abs(height))}\u00a0m\u00a0${height > 0 ? "up" : "down"}` : "on the surface";
}

/** @param {Piece & {layer?: number[] | null}} piece */
export function motion({ course, speed, height, layer }) {
  const where = layer ? `${layer.join("–")}\u00a0m\u00a0down` : height && level(height);
  return [degrees(course), speed ? `${speed}\u00a0km/h` : "stopped", where].filter(Boolean).join(" · ");
}

/** @param {Piece} piece */
export function classOf({ sheet }) {
  return `${sheet.role || sheet.name}, ${TENTHS(Number(sheet.tonnes))}\u00a0t`;
}

/** What it has out. @param {import("./types.js").Gear} gear */
export function rigged({ nets, balloons, tether_mines, drogue, ping }) {
  return [
    nets && "nets out",
    balloons && `balloons to ${balloons}\u00a0m`,
    tether_mines && `mines to ${tether_mines}\u00a0m`,
    drogue && `drogue at ${drogue}\u00a0m`,
    ping && "pinging",
  ].filter(Boolean);
}

/** Its forecast says more than its troubles do. @param {Craft} craft */
export function inPeril({ condition }) {
  return Boolean(condition.flooding || condition.fire);
}

/** @param {Craft} craft */
export function troubles({ condition, figures, sheet, aground, stuck_fast, broken, abandoning }) {
  const guns = Object.values(condition.mounts_lost ?? {}).reduce((total, lost) => total + lost, 0);
  return [
    abandoning ? "being abandoned" : broken && "broken off",
    stuck_fast ? "stuck fast" : aground && `aground for ${count(aground, "move")}`,
    condition.flooding && `leak ${condition.flooding}`,
    condition.fire && `fire ${condition.fire} of ${figures.fire_limit}`,
    condition.engine ? "engine dead" : !figures.powered && "no power",
    condition.rudder && "rudder jammed",
    condition.masts_lost && `${count(condition.masts_lost, "mast")} lost`,
    condition.pumps_lost && `${count(condition.pumps_lost, "pump")} lost`,
    guns && `${count(guns, "mount")} lost`,
    condition.sensors_lost?.length && `${count(condition.sensors_lost.length, "sensor")} lost`,
    condition.casualties && `${condition.casualties} of ${sheet.crew ?? 1} crew lost`,
  ].filter(Boolean);
}

/** @param {Contact} contact */
export function signs({ burning, rows_gone, aground, broken }) {
  const lying = ["", "low in the water", "decks awash"][Math.min(2, rows_gone)];
  return [broken && "broken off", burning && "burning", lying, aground && "aground"].filter(Boolean);
}
