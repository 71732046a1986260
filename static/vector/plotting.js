// The maneuver panel.

import { plus } from "../table/camera.js";
import { count, menu, toggle } from "../table/controls.js";
import { h } from "../table/dom.js";
import { BEST } from "./names.js";

/** @typedef {import("./types.js").Desk} Desk */
/** @typedef {import("./types.js").Hex} Hex */

const RANGES_SHOWN = 6;
const USUAL_RANGE = 3;
const HOLDING_RANGES = [0, 1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 40];
const INTENTS = [
  { intent: "intercept", label: "Intercept", title: "Reach its hex as soon as can be, at any speed", marks: true },
  { intent: "hold_range", label: "Hold range", title: "Close to a distance, and stay there", marks: true },
  { intent: "match", label: "Match", title: "Take on its vector", marks: true },
  { intent: "flee", label: "Flee", title: "Full thrust away from it", marks: true },
  { intent: "stop", label: "Stop", title: "Brake to a standstill", marks: false },
];
/** @type {[string, string, Hex][]} */
const DIRECTIONS = [
  ["←", "west", [-1, 0]],
  ["↖︎", "north-west", [0, -1]],
  ["↗︎", "north-east", [1, -1]],
  ["↙︎", "south-west", [-1, 1]],
  ["↘︎", "south-east", [0, 1]],
  ["→", "east", [1, 0]],
];

/** Where the draft puts a ship's counter. @param {Desk} desk @param {import("./types.js").Ship} ship @returns {Hex} */
export function counterOf({ draft, preview }, ship) {
  const { to, intent } = draft.orders.maneuver?.[ship.id] ?? {};
  return (intent ? preview?.maneuver[ship.id]?.track[0] : to) ?? plus(ship.at, ship.vector);
}

/** The hex one step from the counter, if it is in reach. @param {Desk} desk @param {Hex} step */
export function nudged(desk, step) {
  const wanted = String(plus(counterOf(desk, desk.ship), step));
  return desk.choices.maneuver[desk.ship.id].reach.find((hex) => String(hex) === wanted);
}

/** @param {Desk} desk */
export function plotting(desk) {
  const { ship, view, choices } = desk;
  const { intents } = choices.maneuver[ship.id];
  if (!intents.length) return [h("p.muted", {}, "It cannot maneuver, and drifts on its vector.")];
  const plot = desk.order("maneuver");
  const course = desk.preview?.maneuver[ship.id];
  const give = (/** @type {object} */ order) => desk.give("maneuver", order);
  const contacts = Object.values(view.contacts).filter((contact) => !contact.fate);
  const buttons = INTENTS.filter(({ intent }) => intents.includes(intent)).map(({ intent, label, title, marks }) =>
    toggle(label, plot.intent === intent, () => give(marks ? { ...plot, to: undefined, intent } : { intent }), {
      title,
    }),
  );
  const best = plot.target || !course?.mark ? "Best target" : `Best target (${view.contacts[course.mark].name})`;
  const targets = [{ value: BEST, label: best }, ...contacts.map(({ id, name }) => ({ value: id, label: name }))];
  const ranges = [...new Set([...HOLDING_RANGES, plot.range ?? USUAL_RANGE])].sort((a, b) => a - b);
  const arrows = DIRECTIONS.map(([arrow, name, step]) => {
    const to = nudged(desk, step);
    return h(
      "button",
      { "aria-label": `Move the counter ${name}`, "aria-disabled": !to, onclick: () => to && give({ to }) },
      arrow,
    );
  });
  return [
    h(
      "div.intents",
      {},
      toggle("Coast", !plot.intent && !plot.to, () => give({})),
      buttons,
    ),
    INTENTS.some(({ intent, marks }) => marks && intent === plot.intent) &&
      h(
        "div.steering",
        {},
        menu("Steer by", plot.target ?? BEST, targets, (target) => give({ ...plot, target })),
        plot.intent === "hold_range" &&
          menu(
            "Range to hold",
            String(plot.range ?? USUAL_RANGE),
            ranges.map((range) => ({ value: String(range), label: `at ${count(range, "hex", "hexes")}` })),
            (range) => give({ ...plot, range: Number(range) }),
          ),
        !contacts.length && h("p.small.warn", {}, "With no contact to steer by, it will coast."),
      ),
    h("div.arrows", { role: "group", "aria-label": "Move the counter" }, arrows),
    course && outlook(desk, course),
  ];
}

/** @param {Desk} desk @param {import("./types.js").Course} course */
function outlook({ ship, view, choices }, course) {
  const nearest = Object.entries(course.ranges)
    .sort((a, b) => a[1][0] - b[1][0])
    .slice(0, RANGES_SHOWN);
  const rows = nearest.map(([id, ranges]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, view.contacts[id].name),
      [choices.ranges[ship.id][id], ...ranges].map((range) => h("td.number", {}, range)),
    ),
  );
  const later = course.track.map((_, nth) => h("th.number", {}, nth ? `+${nth}` : "Next"));
  return h(
    "div.card",
    {},
    h(
      "p.spread",
      {},
      h("b", {}, `Burn ${course.thrust} of ${ship.figures.acceleration} G`),
      h("span.muted", {}, `speed ${course.speed}`),
    ),
    rows.length > 0 &&
      h(
        "table.small",
        {},
        h("thead", {}, h("tr", {}, h("th", {}, "Range if it coasts"), h("th.number", {}, "Now"), later)),
        h("tbody", {}, rows),
      ),
  );
}
