// One battery: its factor, its target and its odds.

import { count, menu, percent, sum } from "../table/controls.js";
import { h } from "../table/dom.js";
import { BEST, WEAPONS } from "./names.js";

/** @typedef {import("./types.js").Desk} Desk */
/** @typedef {import("./types.js").Battery} Battery */
/** @typedef {import("./types.js").Odds} Odds */

const HOLD = "";

/** @param {Odds} odds */
export function working(odds) {
  return `Need ${odds.needs} = ${sum(odds.modifiers)}`;
}

/** @param {import("./types.js").Shot} shot */
function prospect({ why_not, odds, arrives }) {
  return why_not ? ` · ${why_not}` : odds ? ` · ${percent(odds.chance)}` : arrives ? ` · round ${arrives}` : "";
}

/** @param {Desk} desk @param {Battery} battery @param {(target: string | null) => void} aim */
function targetMenu({ view }, battery, aim) {
  const chosen = battery.ordered_at === BEST && battery.target;
  const options = [
    { value: BEST, label: chosen ? `Best target: ${view.contacts[battery.target ?? ""].name}` : "Best target" },
    ...Object.entries(battery.shots ?? {}).map(([id, shot]) => ({
      value: id,
      label: view.contacts[id].name + prospect(shot),
      disabled: Boolean(shot.why_not),
    })),
    { value: HOLD, label: battery.point_defence.length ? "Hold for point defence" : "Hold fire" },
  ];
  const label = `Target of the ${WEAPONS[battery.weapon].toLowerCase()} in turret ${battery.turrets[0]}`;
  return menu(label, battery.ordered_at ?? HOLD, options, (target) => aim(target || null));
}

/** @param {Desk} desk @param {Battery} battery */
function outlook({ view }, { target, ordered_at, shots, point_defence, ready_shots, why_idle, weapon, weapons }) {
  if (why_idle) return `This battery ${why_idle}.`;
  const left = ready_shots === null ? "" : `${count(ready_shots, "shot")} ready.`;
  if (!shots) return `Tries to stop one hit. ${left}`;
  const shot = target ? shots[target] : null;
  if (shot?.why_not) return shot.why_not;
  if (shot?.odds) return working(shot.odds);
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
 * @param {{aim?: (target: string | null) => void, alike?: number, chips?: import("../table/dom.js").Child, chosen?: boolean}} extras
 */
export function batteryCard(desk, battery, { aim, alike = 1, chips, chosen }) {
  const odds = battery.factor > 0 && battery.target && battery.shots?.[battery.target]?.odds;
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
        h("b", {}, WEAPONS[battery.weapon]),
        battery.factor > 0 && ` · factor ${battery.factor}`,
      ),
      odds && h("b.chance", {}, percent(odds.chance)),
    ),
    aim && battery.shots && targetMenu(desk, battery, aim),
    chips,
    h("p.small", { class: battery.why_idle ? "warn" : "muted" }, outlook(desk, battery)),
  );
}
