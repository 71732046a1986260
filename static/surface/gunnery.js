// The fire panel: a card for each weapon, with its target and its odds.

import { capital, count, menu, percent, sum, toggle, words } from "../table/controls.js";
import { h } from "../table/dom.js";
import { aimOf, amend, laid, lay, layWeapon } from "./aiming.js";
import { inSight, range as apart } from "./bearings.js";
import { dial } from "./dial.js";
import { distance } from "./words.js";

/** @typedef {import("./types.js").Desk} Desk */
/** @typedef {import("./types.js").Shot} Shot */
/** @typedef {import("./types.js").Aim} Aim */

const DEPTH_STEP = 10;

/** @param {Desk} desk */
export function firePanel(desk) {
  const { guns, ship, view } = desk;
  if (!guns) return [];
  if (guns.choice.held) return [h("p.notice", {}, guns.choice.held)];
  if (guns.order.abandon) return [h("p.notice", {}, "The gunners are abandoning ship.")];
  const targets = inSight(view, ship.at);
  if (!targets.length) return [h("p.muted", {}, "No enemy is in sight.")];
  const { order } = guns;
  const holding = order.shots?.length === 0 && !Object.keys(order.drops ?? {}).length;
  const standing = !order.shots && !order.drops;
  const forAll = () => {
    const fleet = desk.fleet.filter(({ id }) => desk.choices.fire[id]);
    const same = { shots: order.shots, drops: order.drops, target: order.target };
    desk.draft.set("fire", Object.fromEntries(fleet.map(({ id }) => [id, { ...desk.draft.orders.fire[id], ...same }])));
  };
  const concentrations = [
    { value: "", label: standing ? "Any target" : "Targets as below" },
    ...targets.map(({ id, name }) => ({ value: id, label: `All on ${name}` })),
  ];
  const freely = (/** @type {string} */ id) =>
    amend(desk, { shots: undefined, drops: undefined, target: id || undefined });
  const cards = [
    ...dropCards(desk),
    ...(ship.sheet.weapons ?? []).map((_, weapon) => weaponCard(desk, weapon, targets)),
  ];
  return [
    h(
      "div.steering",
      {},
      menu("Target", (standing && order.target) || "", concentrations, freely),
      toggle("At will", standing, () => freely(""), { title: "The standing orders choose" }),
      toggle("Hold", holding, () => lay(desk, { shots: [], drops: {} }), { "aria-label": "Hold fire" }),
    ),
    // Those that can fire come first.
    ...cards.toSorted((a, b) => Number(b.bears) - Number(a.bears)).map(({ card }) => card),
    (standing || holding) && desk.fleet.length > 1 && h("button", { onclick: forAll }, "Give this order to all"),
  ];
}

/** @param {Desk} desk @param {number} weapon @param {import("./types.js").Contact[]} targets */
function weaponCard(desk, weapon, targets) {
  const { ship, focus } = desk;
  const { name, type } = (ship.sheet.weapons ?? [])[weapon];
  const { mounts, ready, ammunition } = ship.figures.batteries[weapon];
  const aims = targets.map((contact) => ({ contact, aim: aimOf(desk, weapon, contact.id) }));
  const open = ready ? aims.filter(({ aim }) => !aim?.why_not) : [];
  const shots = laid(desk).shots.filter((shot) => shot.weapon === weapon);
  const options = aims.map(({ contact, aim }) => ({
    value: contact.id,
    label: [contact.name, aim?.odds ? percent(aim.odds.chance) : aim?.why_not].filter(Boolean).join(" · "),
    disabled: Boolean(aim?.why_not),
  }));
  const focused = focus.weapon === weapon;
  const heading = h(
    "span.spread",
    {},
    toggle(`${ready > 1 ? `${ready} × ` : ""}${name}`, focused, () => desk.attend(focused ? {} : { weapon }), {
      class: "plain weapon",
      title: "Show its arcs, and aim it alone with a tap on the chart",
    }),
    h("span.small.muted", {}, count(ammunition, "shot")),
  );
  const nearest = aims.map(({ aim }) => aim).sort((a, b) => (a?.range ?? Infinity) - (b?.range ?? Infinity))[0];
  const idle = !mounts
    ? "Destroyed"
    : !ammunition
      ? "Nothing left to fire"
      : !ready
        ? "No crew or power"
        : nearest?.why_not;
  const used = shots.reduce((total, shot) => total + (shot.mounts ?? ready - total), 0);
  const rows = [...shots, ...(used < ready ? [null] : [])].map((shot, nth) => {
    const set = (/** @type {Shot | null} */ next) =>
      layWeapon(desk, weapon, shots.toSpliced(nth, 1, ...(next ? [next] : [])));
    const spare = ready - used + (shot ? (shot.mounts ?? ready) : 0);
    const hold = { value: "", label: nth && !shot ? `Hold the other ${spare}` : "Hold fire" };
    const choose = (/** @type {string} */ target) =>
      set(target ? { weapon, target, mounts: shot?.mounts ?? spare } : null);
    const aim = shot && (foreseen(desk, shot) ?? aimOf(desk, weapon, shot.target));
    const layer = shot && desk.view.contacts[shot.target];
    return h(
      "div.shot",
      {},
      h(
        "div.steering",
        {},
        menu(`Target of ${name}`, shot?.target ?? "", [hold, ...options], choose),
        shot && ready > 1 && mountsMenu(name, shot, Math.min(ready, spare), set),
        aim?.odds && h("b.chance", {}, percent(aim.odds.chance)),
      ),
      aim && working(aim, desk),
      shot && layer && type === "depth_bomb" && depthDial(shot, layer, set),
    );
  });
  const body =
    open.length || shots.length ? [...rows, !shots.length && kept(desk, open)] : h("p.small.muted", {}, idle);
  const card = h("div.card.battery", { key: `weapon ${weapon}`, class: focused && "chosen" }, heading, body);
  return { card, bears: open.length > 0 };
}

/** Why a weapon that bears is silent under the standing orders. @param {Desk} desk @param {{aim?: Aim}[]} open */
function kept({ guns, draft }, open) {
  if (guns?.order.shots || !draft.previewIsCurrent) return null;
  const chances = open.map(({ aim }) => (aim?.pierces ? (aim.odds?.chance ?? 0) : 0));
  const best = Math.max(...chances);
  const why = best ? `Its best chance is ${percent(best)}` : "It cannot get through any armour in reach";
  return h("p.small.muted", {}, `The standing orders keep it. ${why}. Choose a target to fire all the same.`);
}

/** The preview's figures for a shot, which allow for the depth that is set. @param {Desk} desk @param {Shot} shot */
function foreseen({ guns }, { weapon, target }) {
  return guns?.plan?.shots.find((aim) => aim.weapon === weapon && aim.target === target);
}

/** @param {string} name @param {Shot} shot @param {number} most @param {(shot: Shot) => void} set */
function mountsMenu(name, shot, most, set) {
  const options = Array.from({ length: most }, (_, nth) => ({ value: String(nth + 1), label: `×${nth + 1}` }));
  return menu(`Mounts of ${name}`, String(shot.mounts ?? most), options, (n) => set({ ...shot, mounts: Number(n) }));
}

/** @param {Shot} shot @param {import("./types.js").Contact} contact @param {(shot: Shot) => void} set */
function depthDial(shot, { layer, height }, set) {
  const [min, max] = layer ?? [-height, -height];
  const value = shot.depth ?? -height;
  const scale = { value, min: Math.min(min, DEPTH_STEP), max: max + 5 * DEPTH_STEP, step: DEPTH_STEP };
  const text = `${value} m; it is at ${min === max ? min : `${min}–${max}`} m`;
  return dial("Burst at", { ...scale, text }, (depth) => set({ ...shot, depth }));
}

/** @param {Aim} aim @param {Desk} desk */
function working({ why_not, odds, band, range, penetration, pierces, nets, target }, { ship, view }) {
  if (!odds) return h("p.small.bad", {}, why_not);
  const passing = range + 1 < Math.floor(apart(ship.at, view.contacts[target].at)) ? " as they pass" : "";
  const limited = Object.values(odds.modifiers).reduce((total, each) => total + each, 0) !== odds.needs;
  const facts = [band && `${band} range`, band && distance(range) + passing, `penetration ${penetration ?? 0}`];
  return h(
    "p.small.muted",
    {},
    `${capital(facts.filter(Boolean).join(", "))}. `,
    !band && "The chance is that of guessing its depth. ",
    odds.needs > 0 && `Need ${odds.needs} on D20${limited ? ", the limit" : ""}: ${sum(odds.modifiers)}. `,
    !pierces && h("span.warn", {}, "It cannot get through the armour. "),
    nets && h("span.warn", {}, "Its nets may stop a hit from this side."),
  );
}

/** @param {Desk} desk */
function dropCards(desk) {
  const { drops } = laid(desk);
  return /** @type {const} */ (["spikes", "liquid_fire"]).flatMap((load) => {
    const left = desk.ship.figures[load];
    const choices = desk.guns?.choice.drops.filter((choice) => choice.load === load) ?? [];
    const chosen = choices.find(({ target }) => target === drops[load]);
    const options = choices.map(({ target, odds }) => ({
      value: target,
      label: `${desk.view.contacts[target].name} · ${percent(odds.chance)}`,
    }));
    const choose = (/** @type {string} */ target) =>
      lay(desk, { drops: Object.fromEntries(Object.entries({ ...drops, [load]: target }).filter(([, id]) => id)) });
    const name = capital(words(load));
    const card = h(
      "div.card.battery",
      { key: load },
      h("span.spread", {}, h("b", {}, name), h("span.small.muted", {}, count(left, "load"))),
      choices.length
        ? h(
            "div.steering",
            {},
            menu(`Target of ${name}`, drops[load] ?? "", [{ value: "", label: "Keep it" }, ...options], choose),
            chosen && h("b.chance", {}, percent(chosen.odds.chance)),
          )
        : h("p.small.muted", {}, "It has not passed close enough over anyone."),
      chosen &&
        h(
          "p.small.muted",
          {},
          `At most ${load === "spikes" ? count(chosen.most, "casualty", "casualties") : `a fire of ${chosen.most}`}.`,
        ),
    );
    return left ? [{ card, bears: choices.length > 0 }] : [];
  });
}
