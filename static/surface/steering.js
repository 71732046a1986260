// Changes to the selected vessel's plot, whether from the chart, the keys or the panel.

import { along, bearing, compass, range, swing, within } from "./bearings.js";

/** @typedef {import("./types.js").Desk} Desk */
/** @typedef {import("./types.js").Plot} Plot */
/** @typedef {import("./types.js").Place} Place */

const TURN_STEP = 5;
const SPEED_STEPS = 20;

/** Whether the plot is the player's own, and not left to the standing orders. @param {Plot} plot */
export function steers({ course, speed, height, toward, ram, over }) {
  return [course, speed, height, toward, ram, over].some((part) => part !== undefined && part !== null);
}

/** The plot as it stands: what has been given, and the server's reading of the rest. @param {Desk} desk */
export function plotted({ ship, helm }) {
  const [order, read] = [helm?.order ?? {}, helm?.passage?.plot ?? {}];
  return {
    course: order.course ?? helm?.passage?.course ?? ship.course,
    speed: order.speed ?? read.speed ?? ship.speed,
    height: order.height ?? read.height ?? ship.height,
    gear: order.gear ?? read.gear ?? ship.gear,
    helm: order.helm ?? ship.helm,
  };
}

/** @param {Desk} desk @returns {import("./types.js").Limits} */
export function limitsOf({ helm, choices, ship }) {
  return helm?.passage?.limits ?? choices.plot[ship.id].limits;
}

/** Takes the helm from the standing orders, with their height and gear. @param {Desk} desk @param {Plot} way */
export function steer(desk, way) {
  const { height, gear } = plotted(desk);
  desk.give("plot", { height, gear, helm: desk.helm?.order.helm, ...way });
}

/** @param {Desk} desk @param {{course?: number, speed?: number}} change */
export function adjust(desk, change) {
  const [{ course, speed }, { ram, over } = {}] = [plotted(desk), desk.helm?.order];
  steer(desk, "course" in change || !(ram || over) ? { course, speed, ...change } : { ram, over, ...change });
}

/** Height and gear can rule out the speed that was set, so the server is asked for the nearest. @param {Desk} desk @param {Plot} change */
export function rerig(desk, change) {
  const { order = {}, passage } = desk.helm ?? {};
  if (!steers({ ...order, ...change })) return desk.give("plot", { ...order, ...change });
  const { ram, over, toward = passage?.track.at(-1) } = order;
  const course = order.toward ? order.course : plotted(desk).course;
  steer(desk, { ...(ram || over ? { ram, over } : { course, toward }), ...change });
}

/** Hands the helm back to the standing orders. @param {Desk} desk @param {Partial<import("./types.js").Helm>} change */
export function standBy(desk, change) {
  desk.give("plot", { gear: desk.helm?.order.gear, helm: { ...plotted(desk).helm, ...change } });
}

/** @param {Desk} desk @param {[number, number]} arrow */
export function nudge(desk, [right, down]) {
  const [{ course, speed }, { turn, least_speed, most_speed }] = [plotted(desk), limitsOf(desk)];
  const from = desk.ship.course;
  const turned = swing(from, course) + right * TURN_STEP;
  if (right) adjust(desk, { course: compass(from + (turn < 180 ? within(turned, -turn, turn) : turned)) });
  else adjust(desk, { speed: within(speed - down * Math.ceil(most_speed / SPEED_STEPS), least_speed, most_speed) });
}

/** Where the move ends. Until the server has read a drag, the handle follows the finger within the fan. @param {Desk} desk */
export function handle(desk) {
  const { ship, helm, draft } = desk;
  const toward = helm?.order.toward;
  if (!toward || draft.previewIsCurrent || helm.order.course !== undefined)
    return { at: helm?.passage?.track.at(-1) ?? ship.at, course: helm?.passage?.course ?? ship.course };
  const { turn, least_run, most_run } = limitsOf(desk);
  const course = ship.course + within(swing(ship.course, bearing(ship.at, toward)), -turn, turn);
  return { at: along(ship.at, course, within(range(ship.at, toward), least_run, most_run)), course };
}
