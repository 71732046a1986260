// The fire panel: grouping turrets into batteries, and aiming them.

import { capital, count, grouped, menu, toggle } from "../table/controls.js";
import { h } from "../table/dom.js";
import { WEAPONS } from "../table/weapons.js";
import { batteryCard, shotOptions } from "./battery-card.js";
import { globeSetting, standingOrders } from "./gun-settings.js";
import { aim, customise, deal, movePicked, usePreset } from "./grouping.js";
import { BEST } from "./names.js";

/** @typedef {import("./types.js").Desk} Desk */
/** @typedef {import("./types.js").Battery} Battery */
/** @typedef {import("./types.js").Mount} Mount */

const PRESETS = { default: "Default", one_big: "One big", singly: "Singly" };
/** With more turrets or batteries of one weapon than this, they are ordered in runs instead of one by one. */
const MOST_SHOWN = 12;
const HINT =
  "Tap a contact to aim at it, or a turret to regroup it. Big batteries hit harder; small ones shoot more often.";
const BATTERY_SIZES = [1, 2, 3, 4, 5, 7, 10];

/** @param {Desk} desk */
export function gunnery(desk) {
  const { ship, view } = desk;
  const { presets, weapons, turrets } = desk.choices.fire[ship.id];
  const order = desk.order("fire");
  const preview = desk.preview?.fire[ship.id];
  if (!weapons.length) return [h("p.muted", {}, "It carries no weapons."), globeSetting(desk)];
  if (turrets.length) return atTurrets(desk, turrets, preview?.batteries ?? []);
  const incoming = view.salvos.filter((salvo) => salvo.attacking && salvo.target === ship.id);
  const buttons = Object.entries(PRESETS).map(([preset, label]) =>
    toggle(label, !order.batteries && (order.grouping ?? "default") === preset, () => usePreset(desk, preset), {
      disabled: Boolean(presets[preset]),
    }),
  );
  const barred = Object.entries(PRESETS).filter(([preset]) => presets[preset]);
  return [
    view.round === 1 && !view.lessons.length && h("p.small.muted", {}, HINT),
    incoming.length > 0 &&
      h(
        "p.notice.small",
        {},
        `${count(
          incoming.reduce((total, salvo) => total + salvo.missiles, 0),
          "missile",
        )} will dive at it this round. `,
        "Beams that hold their fire shoot at them first.",
      ),
    h(
      "div.row.options",
      {},
      buttons,
      toggle("Custom", Boolean(order.batteries), () => customise(desk), { disabled: !preview }),
    ),
    h(
      "div",
      { hidden: !barred.length },
      barred.map(([preset, label]) => h("p.small.muted", {}, `${label}: ${presets[preset]}`)),
    ),
    preview &&
      h(
        "div.stack",
        {},
        weapons.map((choice) => weaponCards(desk, choice, preview)),
      ),
    priority(desk),
    globeSetting(desk),
    standingOrders(desk),
  ];
}

/** A player at single turrets gives one target. @param {Desk} desk @param {number[]} turrets @param {Battery[]} batteries */
function atTurrets(desk, turrets, batteries) {
  const { target = BEST } = desk.order("fire");
  const shots = batteries.flatMap((battery) => Object.entries(battery.shots ?? {}));
  // Of several batteries' shots at one target, the last stands, so those that can be made come last.
  const best = Object.fromEntries(shots.toSorted(([, a], [, b]) => Number(!a.why_not) - Number(!b.why_not)));
  const options = [
    { value: BEST, label: "The gunnery chief's choice" },
    ...shotOptions(desk.view, best),
    { value: "", label: "Hold fire" },
  ];
  const seats = `${turrets.length > 1 ? "turrets" : "turret"} ${turrets.join(", ")}`;
  return [
    h("p.small.muted", {}, `You are in ${seats}. The chief groups the batteries, and you aim those that begin there.`),
    menu("Your target", target ?? "", options, (chosen) => desk.give("fire", { target: chosen || null })),
    ...batteries.map((battery) => batteryCard(desk, battery, {})),
    desk.preview &&
      !batteries.length &&
      h("p.small.warn", {}, "As they were last grouped, no battery begins with yours."),
  ];
}

/** @param {Desk} desk @param {import("./types.js").WeaponChoices} choice @param {import("./types.js").Gunnery} preview */
function weaponCards(desk, { weapon, why_fixed }, preview) {
  const mounts = preview.mounts[weapon];
  const batteries = preview.batteries.filter((battery) => battery.weapon === weapon);
  const declared = new Set(batteries.flatMap((battery) => battery.turrets));
  const spare = mounts.filter(([number]) => !declared.has(number));
  const few = mounts.length <= MOST_SHOWN;
  const picked = desk.picked?.weapon === weapon ? desk.picked.turret : null;
  const chip = (/** @type {Mount} */ [number, kind, left]) =>
    toggle(
      `${capital(kind)} ${number}${kind === "turret" && left ? ` ×${left}` : ""}`,
      picked === number,
      () => desk.pick(picked === number ? null : { weapon, turret: number }),
      {
        class: left ? "chip" : "chip lost",
        disabled: !left,
      },
    );
  const movable =
    picked !== null && !why_fixed && mounts.some(([number, kind]) => number === picked && kind === "turret");

  const cards = runs(batteries).map((run) => {
    const [first] = run;
    const chosen = picked !== null && first.turrets.includes(picked);
    const chips =
      few &&
      h(
        "div.row.chips",
        {},
        mounts.filter(([number]) => first.turrets.includes(number)).map(chip),
        movable && !chosen && h("button.chip.move", { onclick: () => movePicked(desk, first.turrets[0]) }, "Move here"),
        movable &&
          chosen &&
          first.turrets.length > 1 &&
          h("button.chip.move", { onclick: () => movePicked(desk, "alone") }, "Split off"),
        movable && chosen && h("button.chip.move", { onclick: () => movePicked(desk, "idle") }, "Stand down"),
      );
    const turrets = run.map((battery) => battery.turrets[0]);
    return batteryCard(desk, first, {
      aim: (target) => aim(desk, weapon, turrets, target),
      alike: run.length,
      chips,
      chosen,
    });
  });

  const working = mounts.filter(([, kind, left]) => kind === "turret" && left).map(([number]) => number);
  const sizes = BATTERY_SIZES.map((size) => ({ value: String(size), label: `${count(size, "turret")} to a battery` }));
  const idle = spare.some(([number]) => number === picked);
  return h(
    "div.stack",
    {},
    cards,
    picked !== null && why_fixed && h("p.small.muted", {}, why_fixed),
    spare.length > 0 &&
      h(
        "div.row.chips",
        {},
        h("span.small.muted", {}, `${WEAPONS[weapon]} out of use:`),
        few ? spare.map(chip) : h("span.small.muted", {}, count(spare.length, "mount")),
        idle && h("button.chip.move", { onclick: () => movePicked(desk, "alone") }, "New battery"),
      ),
    !few &&
      !why_fixed &&
      working.length > 0 &&
      menu(
        `Regroup the ${WEAPONS[weapon].toLowerCase()}`,
        "",
        [{ value: "", label: "Regroup…", disabled: true }, ...sizes],
        (size) => deal(desk, weapon, working, Number(size)),
      ),
  );
}

/** Each battery alone or, if there are many, like ones together. @param {Battery[]} batteries */
function runs(batteries) {
  if (batteries.length <= MOST_SHOWN) return batteries.map((battery) => [battery]);
  return grouped(batteries, (battery) => [battery.factor, battery.ordered_at, battery.why_idle, battery.sand].join());
}

/** @param {Desk} desk */
function priority(desk) {
  const order = desk.order("fire");
  const seen = Object.values(desk.view.contacts).flatMap((contact) => Object.keys(contact.identified?.weapons ?? {}));
  const weapons = [...new Set([...seen, ...(order.priority ?? [])])];
  const options = [
    { value: "", label: "its largest battery" },
    ...weapons.map((value) => ({ value, label: `its ${WEAPONS[value].toLowerCase()}` })),
  ];
  const choose = (/** @type {string} */ weapon) => desk.give("fire", { ...order, priority: weapon ? [weapon] : [] });
  return (
    weapons.length > 1 &&
    h(
      "p.row.small.muted",
      {},
      "Weapon hits go first for",
      menu("Weapon hits go first for", order.priority?.[0] ?? "", options, choose),
    )
  );
}
