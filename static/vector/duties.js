// The panels of the lesser phases: repair and sensors.

import { capital, checkbox, count, menu, percent, sum, toggle } from "../table/controls.js";
import { h } from "../table/dom.js";
import { working } from "./battery-card.js";
import { SENSORS } from "./names.js";

/** @typedef {import("./types.js").Desk} Desk */

/** @type {Record<string, string>} */
const SENSOR_NOTES = {
  aesa: "sees farthest, but shows you to radscanners",
  pesa: "is silent, and favours ships that burn or fire",
  radscanner: "hears AESA, but cannot aim beams",
};

/** @param {Desk} desk */
export function repairs(desk) {
  const { engineers, jobs } = desk.choices.repair[desk.ship.id];
  const order = desk.order("repair");
  const teams = desk.preview?.repair[desk.ship.id] ?? {};
  if (!Object.keys(jobs).length) return [];
  const cards = Object.entries(jobs).map(([id, job]) => {
    /** @type {string[]} */
    const chosen = order.jobs ?? [];
    const next = chosen.includes(id) ? chosen.filter((other) => other !== id) : [...chosen, id].slice(-engineers);
    const team = teams[id];
    return h(
      "button.card.piece",
      { "aria-pressed": Boolean(team), onclick: () => desk.give("repair", { ...order, jobs: next }) },
      h(
        "span.spread",
        {},
        h("b", {}, capital(job.label)),
        h("span.small.muted", {}, `${job.done} of ${job.points} points`),
      ),
      team &&
        h(
          "span.small.muted",
          {},
          `${count(team.engineers, "engineer")}, ${percent(team.odds.chance)} each. ${working(team.odds)}`,
        ),
    );
  });
  return [
    h(
      "div.row.options",
      {},
      toggle("Most urgent first", !order.jobs, () => desk.give("repair", { ...order, jobs: null })),
      h("span.small.muted", {}, "or choose the jobs"),
    ),
    ...cards,
    checkbox("Rush: more points, but any failure is an accident", order.rushed ?? false, (rushed) =>
      desk.give("repair", { ...order, rushed }),
    ),
  ];
}

/** @param {Desk} desk */
export function sensors(desk) {
  const { ship } = desk;
  const order = desk.order("detection");
  /** @type {string[]} */
  const on = order.sensors ?? ship.sensors;
  const odds = desk.preview?.detection[ship.id] ?? {};
  const boxes = desk.choices.sensors.map((sensor) => {
    const set = (/** @type {boolean} */ wanted) => {
      desk.give("detection", {
        ...order,
        sensors: desk.choices.sensors.filter((each) => (each === sensor ? wanted : on.includes(each))),
      });
    };
    const skill = odds[sensor] && `${odds[sensor].needs} = ${sum(odds[sensor].modifiers)}, before size and range`;
    return h(
      "div",
      {},
      checkbox(`${SENSORS[sensor]} ${SENSOR_NOTES[sensor]}`, on.includes(sensor), set),
      h("p.small.muted.beneath", {}, skill),
    );
  });
  const set = (/** @type {object} */ change) => desk.give("detection", { ...order, sensors: on, ...change });
  const radios = [
    { value: "null", label: "Radio on whenever AESA is" },
    { value: "true", label: "Radio on" },
    { value: "false", label: "Radio off" },
  ];
  const oninput = (/** @type {Event} */ event) => set({ hail: /** @type {HTMLInputElement} */ (event.target).value });
  return [
    ...boxes,
    menu("Radio", String(order.radio ?? null), radios, (radio) => set({ radio: JSON.parse(radio) })),
    checkbox("Transponder: whoever detects it knows it", order.transponder ?? false, (transponder) =>
      set({ transponder }),
    ),
    h("input", {
      "aria-label": "Hail",
      placeholder: "Hail everyone who is on the radio",
      maxlength: 200,
      value: order.hail ?? "",
      oninput,
    }),
    checkbox("Take any surrender that is offered", order.quarter ?? true, (quarter) => set({ quarter })),
    checkbox(`Surrender ${ship.name}`, order.surrender ?? false, (surrender) => set({ surrender })),
  ];
}
