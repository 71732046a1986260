// The page of the orders panel for one hex: what is there, and sending the fleet in hand to it.

import { capital } from "../table/controls.js";
import { h } from "../table/dom.js";
import { drawer } from "../table/referee.js";
import { same } from "./desk.js";
import { depotCard, fleetCard, sightingCard } from "./roster.js";

/** @typedef {import("./desk.js").Desk} Desk */
/** @typedef {import("./types.js").Hex} Hex */

/** @param {Desk} desk */
export function placePage(desk) {
  const { board, theatre, view, fleet } = desk;
  const at = board.at ?? fleet?.at;
  const form = board.form("finding");
  const sought = form.place("Find a place", theatre, null);
  const find = () => {
    if (sought) board.lookAt(sought);
    form.clear();
  };
  const finder = h("div.one-line", {}, form.whole("Find", find));
  if (!at) return [finder];
  const holder = view.sides.find(({ holds }) => holds.some((each) => same(each, at)));
  const [buttons, manner] = fleet && desk.commands(fleet) ? sending(desk, fleet, at) : [];
  return [
    h(
      "div.spread",
      {},
      h("h2", {}, capital(theatre.label(at))),
      holder &&
        h(
          "span.small",
          { class: desk.sideClass(holder.name) },
          `${same(holder.capital, at) ? "Capital of" : "Held by"} ${holder.name}`,
        ),
    ),
    buttons,
    h("div.stack", {}, theatre.survey(at, desk)),
    h(
      "div.stack",
      {},
      desk.fleets
        .filter((each) => !each.bound_for && same(each.at, at))
        .map((each) => fleetCard(each, desk, each === fleet)),
      view.forces.map(({ side, depots }) =>
        depots.filter((depot) => same(depot.at, at)).map((depot) => depotCard(depot, side, desk)),
      ),
      !view.lifted && view.sightings.filter((each) => same(each.at, at)).map((each) => sightingCard(each, desk)),
    ),
    finder,
    manner,
  ];
}

/** @param {Desk} desk @param {import("./types.js").Fleet} fleet @param {Hex} to */
function sending(desk, fleet, to) {
  const form = desk.board.form("moves");
  const [usual, ...others] = Object.entries(desk.theatre.moves(form, desk, fleet, to));
  const moves = same(to, fleet.bound_for ?? fleet.at) ? others : [usual, ...others];
  const onTheMove = fleet.tasks.some((task) => task.to);
  /** @param {string} label @param {import("./types.js").Task[]} tasks */
  const button = (label, tasks) => {
    const onclick = () => {
      desk.queue(fleet, tasks);
      desk.board.choose(fleet);
    };
    return h("button", { onclick }, label);
  };
  // A new destination replaces the old, with all that was to follow it.
  const beforeLeaving = onTheMove
    ? fleet.tasks.slice(
        0,
        fleet.tasks.findIndex((task) => task.to),
      )
    : fleet.tasks;
  const buttons = [
    ...moves.map(([label, task]) => button(onTheMove ? `${label} instead` : label, [...beforeLeaving, task])),
    onTheMove && button("Go here afterwards", [...fleet.tasks, usual[1]]),
  ];
  if (!buttons.some(Boolean)) return [];
  return [
    h(
      "div.row.options",
      { role: "group", "aria-label": `Send ${fleet.name}` },
      h("b.side-0", {}, `${fleet.name}:`),
      buttons,
    ),
    drawer("How to travel", form.fields()),
  ];
}
