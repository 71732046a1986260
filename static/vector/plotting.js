// The maneuver panel.

import { plus } from "../table/camera.js";
import { count, menu, toggle } from "../table/controls.js";
import { h } from "../table/dom.js";
import { BEST, OFF_THE_MAP } from "./names.js";
import { helm, holdingRanges, operations } from "./operations.js";

/** @typedef {import("./types.js").Desk} Desk */
/** @typedef {import("./types.js").Hex} Hex */

const RANGES_SHOWN = 6;
const USUAL_RANGE = 3;
/** `marks` is what each can be pointed at. */
const INTENTS = [
  { intent: "intercept", label: "Intercept", title: "Reach its hex as soon as can be", marks: "enemies friends" },
  {
    intent: "hold_range",
    label: "Hold range",
    title: "Close to a distance, and stay there",
    marks: "enemies friends worlds sites",
    ranged: true,
  },
  { intent: "match", label: "Match", title: "Take on its vector", marks: "enemies friends" },
  { intent: "flee", label: "Flee", title: "Full thrust away from it", marks: "enemies worlds" },
  { intent: "stop", label: "Stop", title: "Brake to a standstill", marks: "" },
  { intent: "go_to", label: "Go to", title: "Fly to any hex, and stop there", marks: "" },
  { intent: "ram", label: "Ram", title: "Run into it", marks: "enemies worlds sites" },
  { intent: "dock", label: "Dock", title: "Match its hex and vector, and dock", marks: "enemies friends" },
  { intent: "orbit", label: "Orbit", title: "Circle a world", marks: "worlds", ranged: true },
  { intent: "land", label: "Land", title: "Come down on a world", marks: "worlds" },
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

/** Change the course, and keep whatever else the pilot has ordered that still makes sense. @param {Desk} desk @param {Record<string, any>} course */
export function steer(desk, course) {
  const { launch, jump, helm, undock, board, transfer, quick } = desk.order("maneuver");
  const docking = course.intent === "dock";
  const alongside = docking || desk.ship.mooring ? { board, transfer } : {};
  desk.give("maneuver", { launch, jump, helm, ...alongside, ...(docking ? { quick } : { undock }), ...course });
}

/** Steer by a contact, with the intent in hand if that can follow one. @param {Desk} desk @param {string} target */
export function steerBy(desk, target) {
  const { intent, range } = desk.order("maneuver");
  const follows = INTENTS.some((each) => each.intent === intent && each.marks.includes("enemies"));
  steer(desk, { intent: follows ? intent : "hold_range", range, target });
}

/** @param {Desk} desk @param {string} kinds */
function marks({ view, ship }, kinds) {
  const present = (/** @type {{id: string, name: string, fate: string | null}[]} */ pieces) =>
    pieces
      .filter(({ id, fate }) => id !== ship.id && !OFF_THE_MAP.has(fate))
      .map(({ id, name }) => ({ value: id, label: name }));
  const named = (/** @type {{name: string}[]} */ places) => places.map(({ name }) => ({ value: name, label: name }));
  return [
    ...(kinds.includes("enemies") ? present(Object.values(view.contacts)) : []),
    ...(kinds.includes("friends") ? present(Object.values(view.ships)) : []),
    ...(kinds.includes("worlds") ? named(view.worlds) : []),
    ...(kinds.includes("sites") ? named(view.worlds.flatMap((world) => world.sites)) : []),
  ];
}

/** @param {Desk} desk */
export function plotting(desk) {
  const { ship, view, choices } = desk;
  const { intents } = choices.maneuver[ship.id];
  const course = desk.preview?.maneuver[ship.id];
  const waves = view.options.waves ?? 1;
  const turn =
    ship.wave > view.wave
      ? `It moves in wave ${ship.wave + 1}, and may change this plot until then.`
      : "Its counter is placed in this wave.";
  return [
    waves > 1 && view.phase === "maneuver" && h("p.notice.small", {}, `Wave ${view.wave + 1} of ${waves}. ${turn}`),
    intents.length
      ? h("div.stack", {}, steering(desk, intents))
      : h("p.muted", {}, "It cannot maneuver, and drifts on its vector."),
    course?.warning &&
      h(
        "p.notice.small",
        { class: !desk.order("maneuver").intent && course.warning.includes("crashes") && "bad" },
        course.warning,
      ),
    course && intents.length > 0 && outlook(desk, course),
    operations(desk),
    helm(desk),
  ];
}

/** @param {Desk} desk @param {string[]} intents */
function steering(desk, intents) {
  const plot = desk.order("maneuver");
  const chosen = INTENTS.find(({ intent }) => intent === plot.intent);
  const buttons = INTENTS.filter(({ intent }) => intents.includes(intent)).map(
    ({ intent, label, title, marks: kinds }) => {
      const target = marks(desk, kinds).some(({ value }) => value === plot.target) ? plot.target : undefined;
      const course =
        intent === "go_to" ? { intent, to: counterOf(desk, desk.ship) } : { intent, target, range: plot.range };
      return toggle(label, plot.intent === intent, () => steer(desk, course), { title });
    },
  );
  const mark = desk.preview?.maneuver[desk.ship.id]?.mark;
  const automatic = (plot.target ?? BEST) === BEST;
  const targets = [
    { value: BEST, label: automatic && mark ? `Best (${mark})` : "Best" },
    ...marks(desk, chosen?.marks ?? ""),
  ];
  const range = plot.range ?? USUAL_RANGE;
  const set = (/** @type {object} */ change) => desk.give("maneuver", { ...plot, ...change });
  const arrows = DIRECTIONS.map(([arrow, name, step]) => {
    const to = nudged(desk, step);
    return h(
      "button",
      { "aria-label": `Move the counter ${name}`, "aria-disabled": !to, onclick: () => to && steer(desk, { to }) },
      arrow,
    );
  });
  return [
    h(
      "div.intents",
      {},
      toggle("Coast", !plot.intent && !plot.to, () => steer(desk, {})),
      buttons,
    ),
    Boolean(chosen?.marks) &&
      h(
        "div.steering",
        {},
        menu("Steer by", plot.target ?? BEST, targets, (target) => set({ target })),
        chosen?.ranged &&
          menu("Range to hold", String(range), holdingRanges(range), (hexes) => set({ range: Number(hexes) })),
      ),
    Boolean(chosen?.marks) &&
      !mark &&
      desk.draft.previewIsCurrent &&
      h("p.small.warn", {}, "With nothing to steer by, it will coast."),
    plot.intent === "go_to" &&
      h("p.small.muted", {}, `Going to ${plot.to.join(", ")}. Tap any hex on the map to change that.`),
    h("div.arrows", { role: "group", "aria-label": "Move the counter" }, arrows),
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
  const most = choices.maneuver[ship.id].thrust;
  return h(
    "div.card",
    {},
    h("p.spread", {}, h("b", {}, `Burn ${course.thrust} of ${most} G`), h("span.muted", {}, `speed ${course.speed}`)),
    ship.thrust < 1000 &&
      h(
        "p.small.muted",
        {},
        `Its drive builds up ${count((ship.figures.acceleration * ship.thrust) / 1000, "hex", "hexes")} of thrust a round.`,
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
