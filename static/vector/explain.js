// How the log sets out each kind of event.

import { added, sum } from "../table/controls.js";
import { FLIGHT_RULES } from "./flight-events.js";

/** @typedef {import("../table/types.js").GameEvent} GameEvent */

/** The manual's heading for each kind of event that has dice. @type {Record<string, string>} */
export const RULES = {
  ...FLIGHT_RULES,
  detected: "detection",
  tactics: "maneuver",
  attack: "direct-fire",
  dodge: "direct-fire",
  defence: "defences",
  hull_hit: "damage",
  damage: "damage",
  point_defence: "point-defence",
  evasion: "point-defence",
  strike: "point-defence",
  fired_on_rammer: "point-defence",
  jinked: "counter-missiles",
  intercepted: "counter-missiles",
  bombarded: "bombardment",
  site_defence: "bombardment",
  flaw: "software-and-the-fatal-flaw",
  leadership: "repair",
  work: "repair",
  accident: "repair",
};
const ROUTINE = new Set(["tactics", "moved", "grouped", "evasion", "leadership", "work", "reloaded", "burnt_out"]);
const ROUTINE_GUNNERY = new Set(["jinked", "guided", "expended"]);
/** Rolls of two dice, which must come to what they need or more. */
const THROWS = new Set(["defence", "bombarded", "site_defence"]);

/** @param {GameEvent} event */
export function isNotable(event) {
  if (event.kind === "dodge") return event.avoided > 0;
  if (event.kind === "defence") return event.stopped;
  if (event.kind === "repaired") return event.finished;
  return !ROUTINE.has(event.kind) && !ROUTINE_GUNNERY.has(event.kind);
}

/** @param {GameEvent} event */
export function isShot(event) {
  return ["attack", "strike", "point_defence", "fired_on_rammer"].includes(event.kind);
}

/** @param {GameEvent} event */
export function explain(event) {
  const rolled = `Rolled ${event.dice.reduce((total, die) => total + die)}`;
  const terms = sum(event.modifiers);
  let working = `${rolled}${added(event.modifiers)}.`;
  if (event.kind === "hull_hit") working = `${rolled} × ${event.multiplier}${added(event.modifiers)}.`;
  else if (THROWS.has(event.kind)) working = `${rolled}${added(event.modifiers)}; needed ${event.needs} or more.`;
  else if (event.needs !== null) working = `${rolled}; needed ${event.needs} or less = ${terms}.`;
  return { working, rule: RULES[event.kind] ?? "checks" };
}
