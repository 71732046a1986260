// The orders panel: for the selected ship, a section for each phase that the draft covers.

import { h } from "../table/dom.js";
import { orderAhead, shipChooser, twoParts } from "../table/panels.js";
import { repairs, sensors } from "./duties.js";
import { gunnery } from "./gunnery.js";
import { launches } from "./launching.js";
import { PHASES } from "./names.js";
import { plotting } from "./plotting.js";
import { pointDefence } from "./point-defence.js";

/** @typedef {import("./types.js").Desk} Desk */
/** @typedef {import("../table/types.js").GameState} GameState */
/** @typedef {import("../table/dom.js").Child} Child */

/** @type {Record<string, {title: string, parts: (desk: Desk) => Child[], hint?: string, idle?: string}>} */
const SECTIONS = {
  detection: { title: "Sensors and radio", parts: sensors },
  maneuver: {
    title: "Maneuver",
    parts: plotting,
    hint: "The ring is where the ship will be after this move. Tap a lit hex to shift it, or choose an intent. The ship keeps its new vector.",
  },
  fire: {
    title: "Batteries",
    parts: gunnery,
  },
  point_defence: { title: "Point defence", parts: pointDefence },
  launch: { title: "Launch", parts: launches },
  repair: { title: "Repair", parts: repairs, idle: "It has nothing to repair." },
};

export function nothingToOrder() {
  return h("p.muted", {}, "Your posts have nothing to decide at this stop. Commit to let the others go on.");
}

/** @param {Desk} desk @param {GameState} state @param {(id: string) => void} select @returns {Child[]} */
export function ordersPanel(desk, state, select) {
  const { ship, choices, draft } = desk;
  const fleet = [...new Set(Object.values(choices.ships).flat())];
  const now = state.phases.indexOf(state.phase);
  const inTurn = [...state.phases.slice(now), ...state.phases.slice(0, now)];
  const nextStop = inTurn.slice(1).find((phase) => state.stops.includes(phase));
  const duties = inTurn.filter((phase) => draft.orders[phase] && choices.ships[phase]?.includes(ship.id));
  const busy = duties.some((phase) => phase === "fire" || phase === "maneuver");
  const sections = inTurn.map((phase) => {
    const ahead = phase === nextStop && orderAhead(draft, phase, `Order “${PHASES[phase]}” now too`);
    const nextRound = state.phases.indexOf(phase) < now;
    return [ahead, duties.includes(phase) && section(desk, phase, nextRound, busy)];
  });
  const both = state.phase === "fire" && ["fire", "maneuver"].every((p) => choices.ships[p]?.includes(ship.id));
  return [
    chooser(desk, fleet, select),
    both && state.covers.includes("maneuver") && twoParts(SECTIONS.fire.title, SECTIONS.maneuver.title),
    ...sections.flat(),
  ];
}

/** @param {Desk} desk @param {string[]} fleet @param {(id: string) => void} select */
function chooser({ ship, view }, fleet, select) {
  if (fleet.length === 1) {
    const hull = `Hull ${ship.figures.hull.toLocaleString()} of ${ship.figures.full_hull.toLocaleString()}`;
    return h("h2.spread", {}, ship.name, h("span.small.muted.narrow-only", {}, hull));
  }
  return shipChooser(
    fleet.map((id) => view.ships[id]),
    ship.id,
    select,
  );
}

/**
 * @param {Desk} desk
 * @param {string} phase
 * @param {boolean} nextRound
 * @param {boolean} busy  the seat flies or fires too, so its lesser duties keep out of the way
 */
function section(desk, phase, nextRound, busy) {
  const { title, parts, hint, idle } = SECTIONS[phase];
  const contents = parts(desk);
  if (!contents.length) return !busy && idle && h("p.muted", {}, idle);
  const heading = `${title}${nextRound ? ", next round" : ""}`;
  const guns = phase === "fire" && desk.preview?.fire[desk.ship.id];
  if (phase === "detection" && busy && desk.view.phase !== phase) {
    const surrendering = desk.order(phase).surrender && h("span.bad", {}, " · surrendering");
    return h("details.phase", {}, h("summary.caption", {}, heading, surrendering), h("div.stack", {}, contents));
  }
  return h(
    "section.phase.stack",
    { "aria-label": title },
    h(
      "div.spread",
      {},
      h("h3.caption", {}, heading),
      guns && guns.gunners > 0 && h("span.small.muted", {}, `gunners ${guns.gunners_at_work} of ${guns.gunners}`),
    ),
    desk.view.round === 1 && !desk.view.lessons.length && hint && h("p.small.muted", {}, hint),
    contents,
    forSquadron(desk, phase),
  );
}

/** An intent or a preset means the same on any ship, so it can go to them all. @param {Desk} desk @param {string} phase */
function forSquadron({ choices, draft, order, ship, view }, phase) {
  const given = order(phase);
  const particular = given.batteries || given.launch?.length || given.board || given.undock || given.transfer;
  const general = !particular && (phase === "fire" || (phase === "maneuver" && (given.intent || !given.to)));
  const fleet = choices.ships[phase];
  const squadron = ship.squadron ? fleet.filter((id) => view.ships[id].squadron === ship.squadron) : [];
  /** @param {string} id */
  const forShip = (id) => {
    if (phase === "fire") return choices.fire[id].presets[given.grouping] ? { ...given, grouping: "default" } : given;
    const own = draft.orders[phase][id] ?? {};
    return given.target === id
      ? own
      : { ...given, launch: own.launch, jump: choices.maneuver[id].why_no_jump ? null : given.jump };
  };
  /** @param {string[]} ships @param {string} whom */
  const button = (ships, whom) => {
    const copy = () => draft.set(phase, Object.fromEntries(ships.map((id) => [id, forShip(id)])));
    return general && ships.length > 1 && h("button", { onclick: copy }, `Give this order to ${whom}`);
  };
  return [
    squadron.length < fleet.length && button(squadron, `squadron ${ship.squadron}`),
    button(fleet, fleet.length === 2 ? "both ships" : `all ${fleet.length} ships`),
  ];
}
