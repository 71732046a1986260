// A squadron's or a ship's doctrine, with what its fire should do.

import { added, count, percent } from "../table/controls.js";
import { h } from "../table/dom.js";
import { byHand } from "./by-hand.js";
import { fields, labelled, pick, RULES, targetPicker } from "./fields.js";
import { about, ALL_WEAPONS, batteries, rated, weaponName } from "./names.js";

/** @typedef {import("./types.js").Desk} Desk */
/** @typedef {import("./fields.js").Choice} Choice */

/** @type {Record<string, Choice[]>} */
const CHOICES = {
  spread: [
    ["enough", "Enough to cripple each"],
    ["even", "Evenly over the squadron"],
    ["one", "All on one ship"],
  ],
  defence: [0, 25, 50, 75, 100].map((share) => [share, share ? `Keep ${share}% of beams` : "Keep no beams back"]),
  warheads: [
    ["best", "Nuclear where it helps"],
    ["nuclear", "Nuclear"],
    ["high_explosive", "High explosive"],
  ],
  break_off: [
    [null, "Stay and fight"],
    ["either", "By jump, or else run"],
    ["jump", "By jump"],
    ["run", "By running"],
  ],
};
/** @type {Choice} */
const HOLD = [null, "Hold fire"];

/** @param {Desk} desk @param {import("./types.js").Fold} fold */
export function doctrine(desk, fold) {
  const { menu, preview, squadron } = desk;
  const { order, choice } = fields(desk, "combat");
  const armed = menu.weapons.length > 0;
  const aim = (/** @type {string | null} */ target) => desk.give("combat", { target });
  /** @type {Choice[]} */
  const sites = menu.bombards.map((site) => [site, site]);
  return [
    sites.length > 0 && choice("Bombard", "bombard", [[null, "Only once unopposed"], ...sites]),
    armed && labelled("Target", targetPicker(desk, "Target", order.target, [...RULES, HOLD], aim)),
    armed && choice("Spread", "spread", CHOICES.spread),
    menu.defends && choice("Defence", "defence", CHOICES.defence),
    menu.nuclear && choice("Warheads", "warheads", CHOICES.warheads),
    expectation(desk, fold),
    h(
      "div",
      {},
      (preview?.notes[squadron.id] ?? []).map((note) => h("p.small.warn", {}, note)),
    ),
    armed && fold("odds", "Odds against each squadron", () => oddsTable(desk)),
    armed && fold("batteries", "Weapons and batteries", () => weapons(desk)),
    armed && fold("by hand", "Single batteries", () => byHand(desk)),
    fold("decisions", "Agility, breaking off and the reserve", () => decisions(desk)),
  ];
}

/** @param {Desk} desk @param {import("./types.js").Fold} fold */
function expectation({ view, preview, squadron, sideClass }, fold) {
  if (!preview) return null;
  const cards = preview.fire
    .filter((plan) => plan.squadron === squadron.id)
    .map((plan) => {
      const ids = Object.keys(plan.ships);
      const enemy = view.squadrons[plan.at];
      const needs = plan.throws.map(({ name, needs, modifiers }, nth) => {
        return `${nth ? `Past the ${name}` : "To hit"}: ${needs} or more on 2D${added(modifiers)}.`;
      });
      const at = ids.length > 1 ? `${ids.length} of ${enemy.name}` : view.ships[ids[0]].name;
      const title = [
        h("b", {}, `${plan.batteries} × ${rated(plan)}`),
        " → ",
        h("span.unbroken", { class: sideClass(enemy.side) }, at),
        h(
          "span.small.muted.sums",
          {},
          `${percent(plan.hits / plan.batteries)} to hit: ${about(plan.hits)} hits, about ${about(plan.through)} through`,
        ),
      ];
      return fold(`plan ${plan.at} ${rated(plan)}`, title, () => needs.map((words) => h("p.small.muted", {}, words)));
    });
  const kept = preview.defending[squadron.id];
  const bombing = preview.bombing[squadron.id];
  const idle = kept === undefined ? "It has no ship in the line." : "None of its batteries fires.";
  return h(
    "div.card.expected",
    { "aria-label": "Expected effect", role: "group" },
    bombing > 0 && h("p", {}, "Its bombardment should score ", h("b", {}, `${about(bombing)} hits`), "."),
    cards.length ? cards : !bombing && h("p.small.muted", {}, idle),
    kept > 0 && h("p.small.muted", {}, `${batteries(kept)} left for defence.`),
  );
}

/** @param {Desk} desk */
function oddsTable({ view, menu, preview, sideClass }) {
  const odds = Object.entries(menu.odds[preview?.range ?? "long"]);
  const heads = (odds[0]?.[1] ?? []).map((each) =>
    h("th.number", { scope: "col" }, rated(each).replace("\u00a0", " ")),
  );
  const rows = odds.map(([id, row]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row", class: sideClass(view.squadrons[id].side) }, view.squadrons[id].name),
      row.map(({ chance, harms }) => h("td.number", { class: !harms && "muted" }, harms ? percent(chance) : "–")),
    ),
  );
  return [
    h(
      "div.scroll",
      { tabindex: 0 },
      h("table.small", {}, h("thead", {}, h("tr", {}, h("td"), heads)), h("tbody", {}, rows)),
    ),
    h("p.small.muted", {}, "For one battery to hit and pass the screens of the strongest ship. A dash can do no harm."),
  ];
}

/** @param {Record<string, any>} map @param {string} key @param {any} value left out if it is undefined */
function withEntry(map, key, value) {
  return Object.fromEntries(Object.entries({ ...map, [key]: value }).filter(([, each]) => each !== undefined));
}

/** @param {Desk} desk */
function weapons(desk) {
  const { menu } = desk;
  const { order, choice, tick } = fields(desk, "combat");
  const aims = menu.weapons.map((weapon) => {
    const set = (/** @type {any} */ target) =>
      desk.give("combat", { targets: withEntry(order.targets, weapon, target) });
    const others = /** @type {Choice[]} */ ([[undefined, "The same target"], ...RULES, HOLD]);
    return labelled(
      weaponName(weapon),
      targetPicker(desk, `${weaponName(weapon)}: target`, order.targets[weapon], others, set),
    );
  });
  const groupings = Object.entries(menu.groupings).map(([weapon, offered]) => {
    /** @type {Choice[]} */
    const sizes = offered.map(({ turrets, batteries, unmanned }) => {
      const made = batteries.map(([factor, number]) => `${number} × factor ${factor}`).join(", ");
      return [turrets, `${made}${unmanned ? `; ${unmanned} unmanned` : ""}`];
    });
    const set = (/** @type {any} */ size) => desk.give("combat", { grouping: withEntry(order.grouping, weapon, size) });
    const label = `Group ${weaponName(weapon).toLowerCase()}`;
    return labelled(label, pick(label, order.grouping[weapon], [[undefined, "As designed"], ...sizes], set));
  });
  /** @type {Choice[]} */
  const firsts = [
    [undefined, "The largest battery"],
    ...ALL_WEAPONS.map((w) => /** @type {Choice} */ ([w, weaponName(w)])),
  ];
  const first = (/** @type {any} */ weapon) => desk.give("combat", { priority: weapon ? [weapon] : [] });
  /** @type {Choice[]} */
  const intense = menu.intense.map((rounds) => [rounds, `Spend ${rounds} rounds`]);
  /** @type {Choice[]} */
  const parts = Array.from({ length: Math.min(menu.split, 9) }, (_, nth) => [nth + 1, count(nth + 1, "part")]);
  return [
    ...(menu.weapons.length > 1 ? aims : []),
    ...groupings,
    menu.fixed && h("p.small.muted", {}, menu.fixed),
    (intense.length > 0 || order.intense > 0) &&
      choice("High intensity", "intense", [[0, "Not this round"], ...intense]),
    menu.split > 1 && choice("Split bays", "split", parts),
    labelled("Hit first", pick("Hit first", order.priority[0], firsts, first)),
    menu.together && tick("Join the fighters' weapons in batteries", "together"),
    menu.racks_cast_sand && tick("Missile racks cast sand", "racks_cast_sand"),
    tick("Use sand", "sand"),
  ];
}

/** @param {Desk} desk */
function decisions(desk) {
  const { menu } = desk;
  const { choice, tick } = fields(desk, "combat");
  /** @type {Choice[]} */
  const globe = menu.globe.map((tenths) => [
    tenths,
    tenths === 10 ? "Fully on" : tenths ? `Flicker ${tenths}0%` : "Off",
  ]);
  return [
    tick("Emergency agility, with no powered weapons", "emergency"),
    globe.length > 1 && choice("Black globe", "globe", globe),
    choice("Break off", "break_off", CHOICES.break_off),
    menu.why_not_jump
      ? h("p.small.muted", {}, menu.why_not_jump)
      : tick("Ships that will not fight again jump out", "save_cripples"),
    tick("Pursue ships that run, never to return", "pursue"),
    tick("From the reserve, board ships that are adrift", "board"),
    tick("In the reserve, take or give missiles and fuel", "resupply"),
  ];
}
