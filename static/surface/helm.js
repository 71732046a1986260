// The plot panel: course, speed and height, what they would run into, and the gear.

import { capital, checkbox, menu, toggle } from "../table/controls.js";
import { h } from "../table/dom.js";
import { compass, inSight, range, swing } from "./bearings.js";
import { dial } from "./dial.js";
import { adjust, limitsOf, plotted, rerig, standBy, steer, steers } from "./steering.js";
import { degrees, distance, level } from "./words.js";

/** @typedef {import("./types.js").Desk} Desk */

/** @type {Record<string, string>} */
const STANCES = {
  steady: "Holds its course and speed, and keeps off shoals.",
  stop: "Slows to a stop.",
  engage: "Seeks the enemy, keeps the range and uses its devices.",
  escort: "Keeps station on your largest vessel, and hunts submarines.",
  passage: "Makes for your goal. Tap the chart to set a waypoint instead.",
  flee: "Runs for the edge of the chart.",
};
const RANGES = [100, 200, 500, 1_000, 2_000, 3_000, 5_000, 8_000, 12_000, 20_000];
const HEIGHT_STEP = 10;

/** @param {Desk} desk */
export function helmPanel(desk) {
  if (!desk.helm) return [];
  const { held } = desk.helm.choice;
  return [
    held && h("p.notice", {}, held),
    ...dials(desk),
    ...outlook(desk),
    quarry(desk),
    ...gear(desk),
    ...stances(desk),
    arcsShown(desk),
  ];
}

/** @param {Desk} desk */
function dials(desk) {
  const { ship, helm } = desk;
  const [{ course, speed, height }, limits] = [plotted(desk), limitsOf(desk)];
  const turn = swing(ship.course, course);
  const way = turn ? `${Math.abs(turn)}° to ${turn > 0 ? "starboard" : "port"}` : "straight on";
  const track = helm?.passage?.track ?? [ship.at];
  const run = distance(range(track[0], track[track.length - 1]));
  const levels = Object.entries(helm?.choice.levels ?? {});
  return [
    dial("Course", { value: turn, min: -limits.turn, max: limits.turn, text: `${degrees(course)}, ${way}` }, (by) =>
      adjust(desk, { course: compass(ship.course + by) }),
    ),
    dial(
      "Speed",
      { value: speed, min: limits.least_speed, max: limits.most_speed, text: `${speed} km/h, making ${run}` },
      (speed) => adjust(desk, { speed }),
    ),
    limits.lowest < limits.highest &&
      dial(
        limits.lowest < 0 ? "Depth" : "Height",
        { value: height, min: limits.lowest, max: limits.highest, step: HEIGHT_STEP, text: level(height) },
        (height) => rerig(desk, { height }),
      ),
    levels.length > 0 &&
      h(
        "div.row.options",
        {},
        levels.map(([name, to]) => toggle(name, to === height, () => rerig(desk, { height: to }))),
      ),
  ];
}

/** What the plot would run into. @param {Desk} desk */
function outlook({ helm, view, choices }) {
  const { dangers = [], reaches, water = 0, needs_water = 0 } = helm?.passage ?? {};
  const hunted = view.contacts[helm?.order.ram ?? helm?.order.over ?? ""];
  const end = helm?.passage?.track.at(-1);
  const gaps = Object.entries(choices.ahead).map(([id, at]) => ({ id, metres: end ? range(end, at) : 0 }));
  const [nearest] = gaps.sort((a, b) => a.metres - b.metres);
  const facts = [
    end && nearest && `It ends ${distance(nearest.metres)} from ${view.contacts[nearest.id].name}, if that holds on.`,
    needs_water > 0 &&
      view.chart.shoals.length > 0 &&
      `It needs ${needs_water} m of water, and will have ${water.toLocaleString()} m.`,
  ].filter(Boolean);
  return [
    h(
      "div.stack",
      { role: "status" },
      dangers.map(({ text, fatal }) => h("p.notice", { class: fatal && "bad" }, text)),
      hunted && reaches && h("p.small.good", {}, `It meets ${hunted.name}, if that holds on.`),
      hunted && reaches === false && h("p.small.warn", {}, `${hunted.name} is out of reach if it holds on.`),
    ),
    facts.length > 0 && h("p.small.muted", {}, facts.join(" ")),
  ];
}

/** Steering for a contact, wherever it goes. @param {Desk} desk */
function quarry(desk) {
  const { view, helm, focus } = desk;
  const contacts = inSight(view, desk.ship.at);
  if (!helm || helm.choice.held || !contacts.length) return null;
  const { order, choice } = helm;
  const wanted = [order.ram ?? order.over, focus.contact];
  const chosen = wanted.find((id) => contacts.some((contact) => contact.id === id)) ?? contacts[0].id;
  const options = contacts.map(({ id, name }) => ({
    value: id,
    label: choice.quarries.includes(id) ? name : `${name} (far)`,
  }));
  const choose = (/** @type {string} */ id) => {
    desk.attend({ contact: id });
    if (order.ram || order.over) steer(desk, order.ram ? { ram: id } : { over: id });
  };
  /** @param {string} label @param {"ram" | "over"} key @param {string} title */
  const button = (label, key, title) =>
    toggle(
      label,
      Boolean(order[key]),
      () => (order[key] ? adjust(desk, { course: plotted(desk).course }) : steer(desk, { [key]: chosen })),
      { title },
    );
  return h(
    "div.steering",
    {},
    menu("Contact to steer for", chosen, options, choose),
    button("Ram", "ram", "Steer into it, wherever it goes"),
    button("Pass over", "over", "Pass directly over or under it, to drop on it or catch it with a cable"),
  );
}

/** @param {Desk} desk */
function stances(desk) {
  const { stance, range, waypoint } = plotted(desk).helm;
  const byHand = steers(desk.helm?.order ?? {});
  const ranges = [...new Set([...RANGES, range ?? RANGES[0]])].map((metres) => ({
    value: String(metres),
    label: `Engage at ${distance(metres)}`,
  }));
  const forAll = () => {
    const helm = plotted(desk).helm;
    const fleet = desk.fleet.filter(({ id }) => desk.choices.plot[id]);
    desk.draft.set(
      "plot",
      Object.fromEntries(fleet.map(({ id }) => [id, { gear: desk.draft.orders.plot[id]?.gear, helm }])),
    );
  };
  return [
    h("h4.caption", {}, "Standing orders"),
    h(
      "div.intents.stances",
      { role: "group", "aria-label": "Standing orders" },
      Object.entries(STANCES).map(([name, title]) =>
        toggle(capital(name), !byHand && name === stance, () => standBy(desk, { stance: name }), { title }),
      ),
    ),
    h(
      "p.small.muted",
      {},
      byHand ? `You are steering. Next turn it goes back to “${capital(stance)}”.` : STANCES[stance],
    ),
    !byHand &&
      stance === "engage" &&
      menu("Range", String(range ?? ""), [{ value: "", label: "At the range that suits it" }, ...ranges], (metres) =>
        standBy(desk, { range: metres ? Number(metres) : null }),
      ),
    !byHand && waypoint && h("button", { onclick: () => standBy(desk, { waypoint: null }) }, "Drop the waypoint"),
    !byHand && desk.fleet.length > 1 && h("button", { onclick: forAll }, "Give these standing orders to all"),
  ];
}

/** @param {Desk} desk */
function gear(desk) {
  const { gear: choices = [], tows = [] } = desk.helm?.choice ?? {};
  const rigged = plotted(desk).gear;
  /** @param {string} key @param {unknown} value */
  const set = (key, value) => rerig(desk, { gear: { ...rigged, [key]: value } });
  const controls = choices.map(({ key, label, effect, most }) => {
    const value = rigged[key] ?? 0;
    const scale = { value, min: 0, max: most ?? 0, step: HEIGHT_STEP, text: value ? `${value} m of cable` : "stowed" };
    return h(
      "div",
      { key },
      most === null ? checkbox(label, Boolean(value), (on) => set(key, on)) : dial(label, scale, (to) => set(key, to)),
      h("p.small.muted.effect", {}, effect),
    );
  });
  const friends = tows.map((id) => ({ value: id, label: `Tow ${desk.view.ships[id].name}` }));
  return [
    controls.length + tows.length > 0 && h("h4.caption", {}, "Gear"),
    h("div.stack", {}, controls),
    tows.length > 0 &&
      menu("Tow", rigged.tow ?? "", [{ value: "", label: "Tow nothing" }, ...friends], (id) => set("tow", id || null)),
  ];
}

/** @param {Desk} desk */
function arcsShown({ ship, view, focus, attend, guns }) {
  const weapons = (ship.sheet.weapons ?? []).map(({ name }, nth) => ({ value: String(nth), label: `Arcs: ${name}` }));
  const contact = view.contacts[focus.contact ?? ""];
  const options = [
    { value: "", label: "Arcs: longest-ranged weapons" },
    ...weapons,
    ...(contact ? [{ value: contact.id, label: `Arcs: ${contact.name}` }] : []),
  ];
  const choose = (/** @type {string} */ value) => attend(value ? { weapon: Number(value) } : {});
  return (
    !guns &&
    options.length > 1 &&
    menu("Arcs on the chart", String(focus.contact ?? focus.weapon ?? ""), options, choose)
  );
}
