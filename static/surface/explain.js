// How the log sets out each kind of event.

import { sum } from "../table/controls.js";

/** @typedef {import("../table/types.js").GameEvent} GameEvent */

/** The manual's heading for each kind of event that has dice. @type {Record<string, string>} */
export const RULES = {
  spotted: "spotting",
  handling: "collisions-and-ramming",
  grounded: "grounding",
  attack: "fire",
  netted: "torpedoes",
  dropped: "devices",
  struck: "damage",
  severity: "damage",
  risked: "damage",
  chosen: "damage",
  mending: "damage-control",
  morale: "morale",
  abandoning: "abandoning-ship",
};
const ROUTINE = new Set(["moved", "struck", "severity", "chosen"]);

/** @param {GameEvent} event */
export function isNotable(event) {
  if (event.kind === "attack") return event.hit || !["gun", "small_arms"].includes(event.type);
  if (event.kind === "struck") return !event.excess;
  if (event.kind === "risked") return event.happened && event.hazard !== "passengers";
  if (event.kind === "morale") return !event.success || event.last;
  return !ROUTINE.has(event.kind);
}

/** @param {GameEvent} event */
export function isShot({ kind }) {
  return kind === "attack" || kind === "dropped";
}

/** @param {GameEvent} event */
export function explain({ kind, roll, die, needs, modifiers }) {
  const terms = sum(modifiers);
  const against = needs === null ? terms && ` ${terms}` : `; needed ${needs} or less${terms && ` (${terms})`}`;
  return { working: `Rolled ${roll} on D${die}${against}.`, rule: RULES[kind] ?? "tasks" };
}
