// One battery: its factor, its target and its odds.

import { count, menu, percent, sum } from "../table/controls.js";
import { h } from "../table/dom.js";
import { WEAPONS } from "../table/weapons.js";
import { BEST } from "./names.js";

/** @typedef {import("./types.js").Desk} Desk */
/** @typedef {import("./types.js").Battery} Battery */
/** @typedef {import("./types.js").Odds} Odds */

const HOLD = "";
const INCOMING = "incoming";
/** In a menu of targets: load missile racks with sand. */
export const SAND = " sand";

/** @param {Odds} odds */
export function working(odds) {
  return `Need ${odds.needs} = ${sum(odds.modifiers)}`;
}

/** @param {import("./types.js").Shot} shot */
function prospect({ why_not, odds, arrives, chance = odds?.chance }) {
  if (why_not) return ` · ${why_not}`;
  return chance === undefined ? (arrives ? ` · round ${arrives}` : "") : ` · ${percent(chance)}`;
}

/** @param {import("./types.js").View} view @param {Record<string, import("./types.js").Shot>} shots */
export function shotOptions(view, shots) {
  return Object.entries(shots).map(([id, shot]) => ({
    value: id,
    label: (shot.label ?? view.contacts[id].name) + prospect(shot),
    disabled: Boolean(shot.why_not),
  }));
}

/** @param {Desk} desk @param {Battery} battery @param {(target: string | null) => void} aim */
function targetMenu({ view, ship, preview }, battery, aim) {
  const chosen = battery.ordered_at === BEST && battery.target;
  const mounts = preview?.fire[ship.id]?.mounts.missile ?? [];
  const inTurrets = mounts.some(([number, kind]) => number === battery.turrets[0] && kind === "turret");
  const racks = ship.options.racks_fire_sand && battery.weapon === "missile" && inTurrets;
  const options = [
    { value: BEST, label: chosen ? `Best target: ${view.contacts[battery.target ?? ""].name}` : "Best target" },
    ...shotOptions(view, battery.shots ?? {}),
    ...(racks ? [{ value: SAND, label: "Cast sand" }] : []),
    { value: HOLD, label: battery.point_defence.length ? "Hold for point defence" : "Hold fire" },
  ];
  const label = `Target of the ${WEAPONS[battery.weapon].toLowerCase()} in turret ${battery.turrets[0]}`;
  return menu(label, battery.sand ? SAND : (battery.ordered_at ?? HOLD), options, (target) => aim(target || null));
}

/** @param {Desk} desk @param {Battery} battery */
function outlook({ view }, battery) {
  const { target, ordered_at, shots, point_defence, ready_shots, why_idle, weapon, weapons } = battery;
  if (why_idle) return `This battery ${why_idle}.`;
  if (battery.pooled) return "It fires with its squadron, at the leader's target.";
  const left = ready_shots === null ? "" : `${count(ready_shots, "shot")} ready.`;
  if (!shots) return `Tries to stop one hit. ${left}`;
  const shot = target ? shots[target] : null;
  if (shot?.why_not) return shot.why_not;
  if (shot?.odds) return working(shot.odds);
  if (shot?.chance !== undefined) return `Bombards ${shot.label} in the launch phase. ${left}`;
  if (target === INCOMING) return `Launches ${weapons} only if, by its turn, there is something to intercept. ${left}`;
  if (shot?.label) return `Launches ${weapons} to intercept. ${left}`;
  if (view.phase === "detection" || view.phase === "maneuver")
    return `The odds will depend on where everyone moves. ${left}`;
  if (shot && weapon === "missile") {
    return `Launches ${weapons}, ${shot.arrives ? `to arrive in round ${shot.arrives}` : "which will burn out short unless the target turns"}. ${left}`;
  }
  const idle = ordered_at ? "No target is in reach. " : "";
  if (!point_defence.length) return `${idle}${left}`;
  return `${idle}Against missiles: ${point_defence.map((odds) => percent(odds.chance)).join(", ")}. ${working(point_defence[0])}`;
}

/**
 * @param {Desk} desk
 * @param {Battery} battery
 * @param {{aim?: (target: string | null) => void, alike?: number, chips?: import("../table/dom.js").Child, chosen?: boolean, from?: number}} extras
 */
export function batteryCard(desk, battery, { aim, alike = 1, chips, chosen, from }) {
  const shot = battery.factor > 0 && battery.target ? battery.shots?.[battery.target] : undefined;
  const chance = shot?.why_not ? undefined : (shot?.odds?.chance ?? shot?.chance);
  return h(
    "div.card.battery",
    { class: chosen && "chosen" },
    h(
      "p.spread",
      {},
      h(
        "span",
        {},
        alike > 1 && `${alike} × `,
        h("b", {}, battery.sand ? "Sand from racks" : WEAPONS[battery.weapon]),
        battery.factor > 0 && ` · factor ${battery.factor}`,
        from !== undefined && ` · mount ${from}`,
        battery.nuclear && " · nuclear",
        battery.bonus > 0 && ` · +${battery.bonus}`,
      ),
      chance !== undefined && h("b.chance", {}, percent(chance)),
    ),
    aim && (battery.shots || battery.sand) && targetMenu(desk, battery, aim),
    chips,
    h("p.small", { class: battery.why_idle ? "warn" : "muted" }, outlook(desk, battery)),
    aim &&
      battery.seat &&
      battery.seat !== desk.view.seat &&
      h("p.small.muted", {}, `${battery.seat} may overrule this target.`),
  );
}
