// What is shown over the chart after a step: how it came out, before how it came about. The log has every roll.

import { count, grouped } from "../table/controls.js";
import { isNotable } from "./explain.js";

/** @typedef {import("../table/types.js").GameEvent} GameEvent */

const HEADLINES = new Set(["announcement", "ruled", "ended", "fate", "broke_off", "grounded"]);
const MOST_LINES = 50;

/** @param {GameEvent} event */
function isGunfire({ kind, type, ship, target }) {
  return kind === "attack" && ship && target && ["gun", "small_arms"].includes(type);
}

/** One line for all that one vessel's guns fired at another. @param {GameEvent[]} shots @param {(id: string) => string} name */
function salvo(shots, name) {
  const [first, hits] = [shots[0], shots.filter(({ hit }) => hit).length];
  if (shots.length === 1) return first;
  const [ship, target, fired] = [name(first.ship), name(first.target), count(shots.length, "shot")];
  const text = hits ? `${ship} hits ${target} with ${hits} of ${fired}.` : `${ship} misses ${target} with ${fired}.`;
  return { ...first, kind: "salvo", text, dice: [] };
}

/** @param {import("../table/types.js").Moment} moment */
export function news({ events, view }) {
  const name = (/** @type {string} */ id) => (view.ships[id] ?? view.contacts[id])?.name;
  const salvos = grouped(events.filter(isGunfire), ({ ship, target }) => `${ship} ${target}`);
  const [headlines, rest] = [true, false].map((first) =>
    events.filter((event) => HEADLINES.has(event.kind) === first && !isGunfire(event)),
  );
  const notable = [...headlines, ...salvos.map((shots) => salvo(shots, name)), ...rest].filter(isNotable);
  return notable.length ? notable.slice(0, MOST_LINES) : events;
}
