// The orders panel: for the selected vessel, a section for each phase that the draft covers.

import { h } from "../table/dom.js";
import { orderAhead, shipChooser, twoParts } from "../table/panels.js";
import { damagePanel, doctrinePanel, verdict } from "./damage-control.js";
import { firePanel } from "./gunnery.js";
import { helmPanel } from "./helm.js";
import { particulars } from "./particulars.js";
import { steers } from "./steering.js";
import { classOf, inPeril, motion, troubles } from "./words.js";

/** @typedef {import("./types.js").Desk} Desk */
/** @typedef {import("../table/dom.js").Child} Child */

const MOST_ABLE = 6;
const HINTS = {
  plot: "Drag the ringed outline, or tap in the lit fan, to say where this move ends. Tap an enemy to see its arcs.",
  fire: "Tap an enemy to aim everything at it, or choose for each weapon.",
};

/** @param {string} title @param {Child[]} parts @param {string | false} [hint] */
function section(title, parts, hint) {
  const heading = [h("h3.caption", {}, title), hint && h("p.small.muted.wide-only", {}, hint)];
  return parts.length > 0 && h("section.phase.stack", { "aria-label": title }, heading, parts);
}

/** @param {string} title @param {Child[]} parts */
function folded(title, parts) {
  return h("details.phase", {}, h("summary.caption", {}, title), h("div.stack", {}, parts));
}

/** The vessels other than the selected one whose orders want a look. @param {Desk} desk @param {(id: string) => void} select */
function alarms({ fleet, ship, preview }, select) {
  return fleet.flatMap(({ id, name }) => {
    const danger = preview?.plot[id]?.dangers.find(({ kind }) => kind !== "ram");
    const { sinks_in, explodes_in, text } = preview?.fire[id]?.forecast ?? {};
    const news = danger?.text ?? ((sinks_in || explodes_in) && text);
    return typeof news === "string" && id !== ship.id
      ? [h("button.notice.alarm", { onclick: () => select(id) }, h("b", {}, name), `: ${news}`)]
      : [];
  });
}

/** When the selected vessel has no shot, the way to those that have. @param {Desk} desk @param {(id: string) => void} select */
function bearing({ guns, fleet, ship, choices }, select) {
  const able = fleet.filter(({ id }) => choices.fire[id]?.drops.length || choices.fire[id]?.aims.some((a) => a.odds));
  if (!guns || able.includes(ship)) return null;
  if (!able.length) return h("p.notice", {}, "None of your weapons has a shot this turn.");
  const buttons = able
    .slice(0, MOST_ABLE)
    .map(({ id, name }) => h("button.small", { onclick: () => select(id) }, name));
  return h("div.row", { role: "group", "aria-label": "Can fire" }, h("span.small.muted", {}, "Can fire:"), buttons);
}

/** A tick shows which vessels have been steered by hand. @param {Desk} desk */
function ticked({ fleet, draft }) {
  return fleet.map(({ id, name }) => ({ id, name: steers(draft.orders.plot?.[id] ?? {}) ? `${name} ✓` : name }));
}

/** @param {Desk} desk @param {(id: string) => void} select @returns {Child[]} */
export function ordersPanel(desk, select) {
  const { ship, fleet, view, guns, helm, choices, draft } = desk;
  const [first, forecast, harm] = [view.round === 1, choices.forecasts[ship.id], troubles(ship)];
  const next = view.phase === "plot" ? "fire" : "plot";
  return [
    fleet.length > 1 ? shipChooser(ticked(desk), ship.id, select) : h("h2", {}, ship.name),
    h(
      "p.small.muted.particulars",
      {},
      `${classOf(ship)} · ${motion(ship)}`,
      harm.length > 0 && h("span.warn", {}, ` · ${harm.join(" · ")}`),
      forecast && !guns && inPeril(ship) ? [" · ", verdict(forecast)] : [],
    ),
    h("div.stack", {}, alarms(desk, select), bearing(desk, select)),
    guns && helm && twoParts(forecast ? "Damage control" : "Weapons", "Plot, next turn"),
    section("Damage control", damagePanel(desk)),
    section("Weapons", firePanel(desk), first && HINTS.fire),
    guns && folded("Standing orders for fire", doctrinePanel(desk)),
    section(guns ? "Plot, next turn" : "Plot", helmPanel(desk), first && HINTS.plot),
    folded("Sheets", particulars(desk)),
    !draft.opening[next] && orderAhead(draft, next, `Leave the next stop to standing orders`),
  ];
}
