// The page of the orders panel for one fleet.

import { capital, checkbox, count, menu, toggle } from "../table/controls.js";
import { h } from "../table/dom.js";
import { drawer } from "../table/referee.js";
import { figure, gauges } from "./figures.js";
import { named } from "./form.js";
import { offerDrawers, upkeepButtons } from "./offers.js";
import { composer, queue } from "./queue.js";
import { whereabouts } from "./roster.js";
import { organiser, posts, shipList } from "./ships.js";

/** @typedef {import("./desk.js").Desk} Desk */
/** @typedef {import("./types.js").Fleet} Fleet */

/** @param {Desk} desk */
export function fleetPage(desk) {
  const { fleet, fleets, board, theatre } = desk;
  if (!fleet) return [h("p.muted", {}, "There is no fleet to command.")];
  const choices = desk.commands(fleet) && fleet.choices;
  const options = fleets.map(({ name, side }, nth) => ({
    value: String(nth),
    label: desk.view.lifted ? `${name} (${side})` : name,
  }));
  const size = `${count(fleet.ships.length, "ship")}, ${figure(fleet.tons)} t`;
  return [
    h(
      "div.fleet-head",
      {},
      menu("Fleet", String(fleets.indexOf(fleet)), options, (nth) => board.choose(fleets[Number(nth)])),
      gauges(fleet, desk),
    ),
    h(
      "p.small.muted",
      {},
      [whereabouts(fleet, desk), size, theatre.performance(fleet, desk)].filter(Boolean).join(" · "),
    ),
    h("div.stack.alerts", {}, alerts(desk, fleet)),
    choices && upkeepButtons(desk, fleet, choices),
    queue(desk, fleet),
    choices && destination(desk, fleet),
    choices && stances(desk, fleet),
    shipList(desk, fleet),
    ...(choices
      ? [
          ...offerDrawers(desk, fleet, choices),
          composer(desk, fleet),
          posts(desk, fleet),
          organiser(desk, fleet),
          standing(desk, fleet),
        ]
      : []),
  ];
}

/** @param {Desk} desk @param {Fleet} fleet */
function alerts(desk, fleet) {
  const { halted, forecast, choices, name } = fleet;
  const { turn } = desk.theatre;
  const letters = desk.forceOf(fleet.side).letters.filter(({ to }) => to === name);
  const resume = desk.commands(fleet) && h("button", { onclick: () => desk.order(fleet, {}) }, "Carry on");
  return [
    choices?.why_not && h("p.notice.small", {}, choices.why_not),
    halted && h("div.notice.spread.small", {}, h("span", {}, `Stopped. ${halted}`), resume),
    ...(forecast?.warnings ?? []).map((warning) => h("p.notice.small", { role: "status" }, warning)),
    ...letters.map(({ sent, expected }) =>
      h("p.small.muted", {}, `Your orders of ${turn} ${sent} should reach it in ${turn} ${expected}.`),
    ),
  ];
}

/** @param {Desk} desk @param {Fleet} fleet */
function destination(desk, fleet) {
  const form = desk.board.form("destination");
  const to = form.place("Destination", desk.theatre, null);
  const go = () => {
    if (!to) return;
    const [task] = Object.values(desk.theatre.moves(desk.board.form("moves"), desk, fleet, to));
    desk.queue(fleet, [...fleet.tasks, task]);
    form.clear();
  };
  return h("div.one-line", {}, form.whole(fleet.tasks.length ? "Then go" : "Go", go));
}

/** @param {Desk} desk @param {Fleet} fleet */
function stances(desk, fleet) {
  /** @type {Record<string, string>} */
  const all = desk.choices.stances;
  const buttons = Object.keys(all).map((stance) =>
    toggle(capital(stance), stance === fleet.stance, () => desk.order(fleet, { stance }), { title: all[stance] }),
  );
  return h(
    "div.stack",
    {},
    h("div.segments", { role: "group", "aria-label": "Stance" }, buttons),
    h("p.small.muted", {}, all[fleet.stance]),
  );
}

/** @param {Desk} desk @param {Fleet} fleet */
function standing(desk, fleet) {
  const seats = desk.view.sides.find(({ name }) => name === fleet.side)?.seats ?? [];
  const commanders = [{ value: "", label: "Any seat commands it" }, ...named(seats)];
  return drawer(
    "Standing orders",
    checkbox("Press on through sightings, battles and mishaps", fleet.press_on, (press_on) =>
      desk.order(fleet, { press_on }),
    ),
    seats.length > 1 &&
      menu("Commander", fleet.commander ?? "", commanders, (commander) => desk.order(fleet, { commander })),
    desk.orders.fleets?.[fleet.name] &&
      h("button", { onclick: () => desk.forget(fleet) }, `Take back this ${desk.theatre.turn}'s changes`),
  );
}
