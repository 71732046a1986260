// What the screen calls things.

/** @type {Record<string, string>} */
export const PHASES = {
  detection: "Detect",
  maneuver: "Maneuver",
  movement: "Move",
  fire: "Fire",
  point_defence: "Point defence",
  launch: "Launch",
  repair: "Repair",
};

/** @type {Record<string, string>} */
export const SENSORS = { aesa: "AESA", pesa: "PESA", radscanner: "Radscanner" };

export const BEST = "best";

/** The fates of ships that are nowhere on the map, not even as wrecks. @type {Set<string | null | undefined>} */
export const AWAY = new Set(["jumped", "aboard", "inbound"]);
export const OFF_THE_MAP = new Set([...AWAY, "destroyed"]);
