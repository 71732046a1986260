// What a pilot orders besides the course: docking, craft, jump and standing orders.

import { checkbox, count, menu, percent, sum } from "../table/controls.js";
import { h } from "../table/dom.js";

/** @typedef {import("./types.js").Desk} Desk */

const RANGES = [0, 1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 40];
const DIRECTIONS = ["east", "south-east", "south-west", "west", "north-west", "north-east"];
const LOADS = { missiles: "Missiles", sand: "Sand", cargo: "Cargo, tons", troops: "Troops" };
const STANCES = { coast: "Coast", engage: "Engage the best target", escort: "Keep with the lead ship", flee: "Flee" };
const FLEE_AT = [0, 25, 50, 75, 100];

/** @param {number} chosen */
export function holdingRanges(chosen) {
  const ranges = [...new Set([...RANGES, chosen])].sort((a, b) => a - b);
  return ranges.map((range) => ({ value: String(range), label: `at ${count(range, "hex", "hexes")}` }));
}

/** @param {Desk} desk */
function editor(desk) {
  const plot = desk.order("maneuver");
  return { plot, set: (/** @type {object} */ change) => desk.give("maneuver", { ...plot, ...change }) };
}

/** @param {Desk} desk */
export function operations(desk) {
  return h("div.stack", {}, alongside(desk), craft(desk), jump(desk));
}

/** @param {Desk} desk */
function alongside(desk) {
  const { ship, view } = desk;
  const { plot, set } = editor(desk);
  const odds = desk.preview?.maneuver[ship.id]?.piloting;
  const piloting =
    odds &&
    h(
      "p.small.muted",
      {},
      `Piloting ${odds.needs} = ${sum(odds.modifiers)}: ${percent(odds.chance)}${plot.quick ? "" : ", in a contest"}.`,
    );
  if (!ship.mooring && plot.intent !== "dock") return piloting;
  const partner = ship.mooring && (view.ships[ship.mooring.partner] ?? view.contacts[ship.mooring.partner]).name;
  const amounts = Object.entries(LOADS).map(([load, label]) => {
    /** @param {Event} event */
    const onchange = (event) => {
      const amount = Math.max(0, Math.trunc(/** @type {HTMLInputElement} */ (event.target).valueAsNumber) || 0);
      set({ transfer: { ...plot.transfer, [load]: amount } });
    };
    // Left to the browser between changes, so that a redraw never wipes what is being typed.
    return h(
      "label.field.small",
      {},
      label,
      h("input", { type: "number", min: 0, placeholder: plot.transfer?.[load] ?? 0, onchange, key: ship.id }),
    );
  });
  return h(
    "div.card.stack",
    {},
    h("b", {}, partner ? `${ship.mooring?.complete ? "Docked" : "Docking"} with ${partner}` : "Once alongside"),
    partner
      ? checkbox("Undock", plot.undock ?? false, (undock) => desk.give("maneuver", { undock }))
      : checkbox("Dock quickly, at the risk of a collision", plot.quick ?? false, (quick) => set({ quick })),
    piloting,
    !plot.undock &&
      checkbox(`Board it, with ${count(ship.troops, "trooper")}`, plot.board ?? false, (board) => set({ board })),
    !plot.undock &&
      h(
        "details",
        {},
        h("summary.small", {}, "Pass across"),
        h("div.loads", {}, amounts),
        checkbox("Take these from it instead", plot.transfer?.take ?? false, (take) =>
          set({ transfer: { ...plot.transfer, take } }),
        ),
      ),
  );
}

/** @param {Desk} desk */
function craft(desk) {
  const { ship, view, choices } = desk;
  const { plot, set } = editor(desk);
  const aboard = choices.maneuver[ship.id].craft ?? [];
  /** @type {string[]} */
  const launching = plot.launch ?? [];
  const rate = ship.profile.launch_rate ?? 1;
  const boxes = aboard.map((id) =>
    checkbox(view.ships[id].name, launching.includes(id), (wanted) =>
      set({ launch: wanted ? [...launching, id].slice(-rate) : launching.filter((each) => each !== id) }),
    ),
  );
  const all =
    aboard.length > 1 &&
    rate > 1 &&
    h("button", { onclick: () => set({ launch: aboard.slice(0, rate) }) }, "Launch as many as it can");
  return (
    aboard.length > 0 &&
    h(
      "div.card",
      {},
      h("p.spread", {}, h("b", {}, "Launch craft"), h("span.small.muted", {}, `${rate} a round`)),
      boxes,
      all,
    )
  );
}

/** @param {Desk} desk */
function jump(desk) {
  const { ship, choices } = desk;
  const { plot, set } = editor(desk);
  const { parsecs = [], why_no_jump } = choices.maneuver[ship.id];
  if (!ship.profile.jump) return null;
  const change = (/** @type {object} */ part) => set({ jump: { ...plot.jump, ...part } });
  const { jump: outlook, diameters: [out, ...later] = [] } = desk.preview?.maneuver[ship.id] ?? {};
  const clearance = out !== undefined && `${count(out, "diameter")} out`;
  const distances = parsecs.map((n) => ({ value: String(n), label: n ? count(n, "parsec") : "Micro-jump" }));
  const directions = [
    { value: "", label: "by a clear course" },
    ...DIRECTIONS.map((name, nth) => ({ value: String(nth + 1), label: `to the ${name}` })),
  ];
  const checks = Object.entries(outlook?.checks ?? {}).map(([skill, odds]) =>
    h(
      "p.small.muted",
      {},
      h("b", {}, `${skill} ${percent(odds.chance)}`),
      ` Need ${odds.needs} = ${sum(odds.modifiers)}`,
    ),
  );
  return h(
    "details",
    { open: Boolean(plot.jump) || null },
    h(
      "summary.caption",
      {},
      h("span", {}, "Jump"),
      clearance && ` · ${clearance}`,
      plot.jump && h("span.warn", {}, " · ordered"),
    ),
    h(
      "div.stack",
      {},
      clearance &&
        h(
          "p.small.muted",
          {},
          `After this move it is ${clearance}`,
          later.some((then) => then !== out) ? `, and then ${later.join(" and ")} if it coasts. ` : ". ",
          "A jump is risky inside the 100-diameter ring.",
        ),
      why_no_jump && !plot.jump
        ? h("p.small.muted", {}, why_no_jump)
        : checkbox("Jump out of the battle", Boolean(plot.jump), (wanted) =>
            set({ jump: wanted ? { unhurried: true } : null }),
          ),
      plot.jump && [
        h(
          "div.steering",
          {},
          menu("Length of the jump", String(plot.jump.parsecs ?? 1), distances, (n) => change({ parsecs: Number(n) })),
          menu("Direction of the jump", String(plot.jump.direction ?? ""), directions, (n) =>
            change({ direction: Number(n) || null }),
          ),
        ),
        checkbox("Take the time to do it safely", plot.jump.unhurried ?? false, (unhurried) => change({ unhurried })),
      ],
      outlook &&
        h(
          "p.small",
          {},
          `It jumps in round ${outlook.round}`,
          outlook.diameters !== null && `, ${count(outlook.diameters, "diameter")} out`,
          outlook.diameters !== null && outlook.rounds_to_go > 0 && " if it coasts",
          checks.length ? "." : ". It needs no checks.",
        ),
      checks,
    ),
  );
}

/** @param {Desk} desk */
export function helm(desk) {
  const { plot, set } = editor(desk);
  const standing = plot.helm ?? desk.ship.helm;
  const change = (/** @type {object} */ part) => set({ helm: { ...standing, ...part } });
  const stances = Object.entries(STANCES).map(([value, label]) => ({ value, label }));
  const limits = [...new Set([...FLEE_AT, standing.flee_at])].map((n) => ({
    value: String(n),
    label: n ? `Flee below ${n}% hull` : "Never flee",
  }));
  return h(
    "details",
    {},
    h("summary.caption", {}, "Pilot's standing orders"),
    h(
      "div.stack",
      {},
      h("p.small.muted", {}, "Each later round starts from these, and follows them if you say nothing."),
      h(
        "div.steering",
        {},
        menu("Stance", standing.stance, stances, (stance) => change({ stance })),
        ["engage", "escort"].includes(standing.stance) &&
          menu("Range to keep", String(standing.range), holdingRanges(standing.range), (n) =>
            change({ range: Number(n) }),
          ),
      ),
      menu("When to flee", String(standing.flee_at), limits, (n) => change({ flee_at: Number(n) })),
    ),
  );
}
