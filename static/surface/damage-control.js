// The damage-control panel: hands at the pumps, the fire and the rudder, and what will come of it.

import { capital, checkbox, count, menu, percent } from "../table/controls.js";
import { h } from "../table/dom.js";
import { amend, lay } from "./aiming.js";
import { within } from "./bearings.js";
import { dial } from "./dial.js";

/** @typedef {import("./types.js").Desk} Desk */
/** @typedef {import("./types.js").Job} Job */
/** @typedef {import("./types.js").Forecast} Forecast */

/** @type {Job[]} */
const JOBS = ["fire", "pumps", "rudder"];
const ORDERS = JOBS.flatMap((first) => {
  const rest = JOBS.filter((job) => job !== first);
  return [rest, rest.toReversed()].map((others) => [first, ...others]);
});

/** @param {Forecast} forecast */
export function verdict({ text, sinks_in, explodes_in, rudder }) {
  return h("b.forecast", { class: sinks_in || explodes_in ? "bad" : rudder === null ? "good" : "warn" }, capital(text));
}

/** @param {string} label @param {Job[]} jobs @param {(jobs: Job[]) => void} set */
function priorityMenu(label, jobs, set) {
  const options = [...new Set([...ORDERS, jobs].map(String))].map((value) => ({
    value,
    label: value ? `Hands go to ${value.replaceAll(",", ", ")}` : "Hands stand idle",
  }));
  return menu(label, String(jobs), options, (value) => set(/** @type {Job[]} */ (value ? value.split(",") : [])));
}

/**
 * With so many hands at one job. The other parties give up the difference, or take it on.
 * @param {Forecast} forecast @param {Record<Job, number>} hands @param {Job} job @param {number} number
 */
function moved({ free, wanted }, hands, job, number) {
  const next = { ...hands, [job]: number };
  for (const other of JOBS.filter((each) => each !== job).sort((a, b) => hands[b] - hands[a])) {
    const spare = free - JOBS.reduce((total, each) => total + next[each], 0);
    next[other] = within(next[other] + spare, 0, wanted[other]);
  }
  // Hands go to a job only as far as it needs them. So unless the player has cut the fire party, a new fire is fought.
  return next.fire < wanted.fire ? next : { ...next, fire: free };
}

/** @param {Desk} desk */
export function damagePanel(desk) {
  const { guns, ship } = desk;
  const forecast = guns?.plan?.forecast;
  if (!guns || !forecast || !desk.choices.forecasts[ship.id]) return [];
  const { order } = guns;
  const { free, wanted } = forecast;
  const hands = { ...forecast.hands };
  for (const job of desk.draft.previewIsCurrent ? [] : JOBS)
    hands[job] = Math.min(wanted[job], order.hands?.[job] ?? hands[job]);
  const results = {
    fire:
      ship.condition.fire &&
      (forecast.fire ? `it will be ${forecast.fire} of ${ship.figures.fire_limit}` : "it is put out"),
    pumps:
      ship.condition.flooding && (forecast.flooding ? `${forecast.flooding} a turn floods in` : "the water is held"),
    rudder: ship.condition.rudder && `${percent(forecast.rudder ?? 0)} to mend`,
  };
  const dials = JOBS.filter((job) => results[job]).map((job) => {
    const max = Math.min(free, wanted[job]);
    // A hand that no other job wants would only stand idle.
    const elsewhere = JOBS.reduce((total, each) => total + (each === job ? 0 : wanted[each]), 0);
    const scale = { value: hands[job], min: within(free - elsewhere, 0, Math.min(max, hands[job])), max };
    const text = `${count(hands[job], "hand")}: ${results[job]}`;
    return dial(capital(job), { ...scale, text }, (to) => amend(desk, { hands: moved(forecast, hands, job, to) }));
  });
  const idle = free - JOBS.reduce((total, job) => total + hands[job], 0);
  const short = JOBS.some((job) => hands[job] < wanted[job]) && !idle && Boolean(guns.plan?.shots.length);
  return [
    h(
      "p.spread",
      { role: "status" },
      verdict(forecast),
      h("span.small.muted", {}, `${count(free, "hand")}, ${idle} idle`),
    ),
    ...dials,
    short && h("button", { onclick: () => lay(desk, { shots: [] }) }, "Silence the guns, and send their crews"),
    Object.keys(order.hands ?? {}).length > 0 &&
      h("button", { onclick: () => amend(desk, { hands: {} }) }, "Share the hands out by priority"),
    priorityMenu("Priorities this turn", order.priorities ?? (order.doctrine ?? ship.doctrine).hands, (priorities) =>
      amend(desk, { priorities, hands: {} }),
    ),
    abandonment(desk),
  ];
}

/** @param {Desk} desk @returns {import("../table/dom.js").Child} */
function abandonment(desk) {
  const label = "Abandon ship. Once committed and resolved, it cannot be taken back";
  return (
    desk.guns?.choice.abandon &&
    checkbox(label, Boolean(desk.guns.order.abandon), (abandon) =>
      amend(desk, { abandon, shots: undefined, drops: undefined }),
    )
  );
}

/** What the gunners and the spare hands do on every later turn. @param {Desk} desk */
export function doctrinePanel(desk) {
  const doctrine = desk.guns?.order.doctrine ?? desk.ship.doctrine;
  const { release, priority, least_chance, hands } = doctrine;
  const set = (/** @type {Partial<import("./types.js").Doctrine>} */ change) =>
    amend(desk, { doctrine: { ...doctrine, ...change } });
  /** @param {Record<string, string>} labels */
  const options = (labels) => Object.entries(labels).map(([value, label]) => ({ value, label }));
  const releases = {
    all: "Fire everything at will",
    guns: "Guns at will; the rest on my order",
    none: "Fire only on my order",
  };
  const priorities = {
    easiest: "At the easiest target",
    nearest: "At the nearest target",
    largest: "At the largest target",
  };
  return [
    menu("Weapons free", release, options(releases), (release) => set({ release })),
    menu("Choice of target", priority, options(priorities), (priority) => set({ priority })),
    dial(
      "Keep torpedoes and bombs",
      { value: least_chance, min: 0, max: 100, step: 5, text: `below ${least_chance}%` },
      (least_chance) => set({ least_chance }),
    ),
    priorityMenu("Standing priorities", hands, (hands) => set({ hands })),
    desk.choices.forecasts[desk.ship.id] ? null : abandonment(desk),
  ];
}
