// The lists beside the map: the treasury, fleets, sightings, depots and goals.

import { capital, count } from "../table/controls.js";
import { h } from "../table/dom.js";
import { rosterSection } from "../table/panels.js";
import { figure, gauges, inventory, money } from "./figures.js";
import { sightings } from "./markers.js";
import { pageOf } from "./papers.js";

/** @typedef {import("./desk.js").Desk} Desk */
/** @typedef {import("./types.js").Fleet} Fleet */
/** @typedef {import("../table/dom.js").Child} Child */

const MOST_SIGHTINGS = 12;
const MOST_CARDS = 40;

/** @param {Fleet} fleet @param {Desk} desk */
export function whereabouts({ bound_for, place, dated }, { theatre, turn }) {
  const where = bound_for ? `${theatre.away} to ${theatre.label(bound_for)}` : capital(place);
  return dated < turn - 1 ? `${where}, as of ${theatre.turn} ${dated}` : where;
}

/** What most needs saying of a fleet, and in what tone. @param {Fleet} fleet @param {Desk} desk */
export function doing(fleet, desk) {
  const { in_battle, halted, tasks, stance } = fleet;
  if (in_battle) return ["In battle", "bad"];
  if (halted) return ["Waiting for orders", "warn"];
  if (!tasks.length && fleet.ships.every(({ status }) => status))
    return [capital(fleet.ships[0].status ?? ""), "muted"];
  if (!tasks.length) return [capital(stance), "muted"];
  return [`${desk.wordsFor(tasks[0])}${tasks.length > 1 ? `, and ${tasks.length - 1} more` : ""}`, "good"];
}

/** A card that chooses something, and gets out of the way if it is on a sheet. @param {() => void} choose @param {...Child} lines */
function card(choose, /** @type {boolean | null} */ chosen, ...lines) {
  const onclick = (/** @type {Event} */ event) => {
    /** @type {Element} */ (event.currentTarget).closest("dialog")?.close();
    choose();
  };
  return h("button.card.piece", { onclick, "aria-pressed": chosen }, ...lines);
}

/** @param {string} name @param {string | null} tone @param {string} aside */
function heading(name, tone, aside) {
  return h("span.spread", {}, h("b", { class: tone }, name), h("span.small.muted", {}, aside));
}

/** @param {Fleet} fleet @param {Desk} desk @param {boolean} chosen */
export function fleetCard(fleet, desk, chosen) {
  const [words, tone] = doing(fleet, desk);
  return card(
    () => desk.board.choose(fleet),
    chosen,
    heading(fleet.name, desk.sideClass(fleet.side), count(fleet.ships.length, "ship")),
    h("span.small", {}, whereabouts(fleet, desk)),
    gauges(fleet, desk),
    h("span.small", { class: tone }, words),
    fleet.forecast?.warnings[0] && h("span.small.warn", {}, fleet.forecast.warnings[0]),
  );
}

/** @param {import("./types.js").Sighting} sighting @param {Desk} desk */
export function sightingCard({ at, side, turn, tons, classes, armed, stance, gone }, desk) {
  const { theatre, board } = desk;
  const ships = Object.entries(classes).map(([name, number]) => `${number} × ${name}`);
  return card(
    () => board.lookAt(at),
    null,
    heading(side, desk.sideClass(side), `${theatre.turn} ${turn}`),
    h("span.small", {}, `${capital(theatre.label(at))}${gone ? `, gone by ${theatre.turn} ${gone}` : ""}`),
    h("span.small.muted", {}, [...ships, `about ${figure(tons)} t`, armed ? stance : "unarmed"].join(" · ")),
  );
}

/** @param {import("./types.js").Depot} depot @param {string} side @param {Desk} desk */
export function depotCard({ at, place, stocks }, side, desk) {
  return card(
    () => desk.board.lookAt(at),
    null,
    heading(capital(place), desk.sideClass(side), "depot"),
    h("span.small.muted", {}, inventory(stocks, desk.view.measures) || "Empty"),
  );
}

/** @param {import("./types.js").Force} force @param {Desk} desk */
function treasury({ side, credits, income, upkeep }, desk) {
  const net = income - upkeep;
  return h(
    "p.spread.treasury",
    { title: `Income ${money(income)}, upkeep ${money(upkeep)}` },
    h("b", { class: credits < 0 ? "bad" : null }, money(credits), h("span.unseen", {}, ` in the treasury of ${side}`)),
    h("span.small", { class: net < 0 ? "warn" : "muted" }, `${net < 0 ? "" : "+"}${money(net)} a ${desk.theatre.turn}`),
  );
}

/** @param {Desk} desk */
export function roster(desk) {
  const { view, fleet: inHand } = desk;
  const forces = view.forces.map((force) => {
    const fleets = desk.fleets.filter(({ side }) => side === force.side);
    const shown = fleets.filter((fleet, nth) => nth < MOST_CARDS || fleet === inHand || fleet.halted);
    const others = fleets.length - shown.length;
    return rosterSection(force.side, [
      treasury(force, desk),
      desk.theatre.means?.(force.side, desk),
      ...shown.map((fleet) => fleetCard(fleet, desk, fleet === inHand)),
      others > 0 && h("p.small.muted", {}, `The Table has ${count(others, "more fleet")}.`),
      ...force.depots.map((depot) => depotCard(depot, force.side, desk)),
    ]);
  });
  const seen = sightings(desk).slice(0, MOST_SIGHTINGS);
  const goals = view.goals.map(({ side, words, have, needs }) =>
    h(
      "p.small",
      {},
      h("b", { class: desk.sideClass(side) }, `${side}: `),
      words,
      have !== null && h("meter", { "aria-label": `${figure(have)} of ${figure(needs)}`, max: needs, value: have }),
    ),
  );
  const fought = view.meetings
    .filter(({ open }) => !open)
    .map(({ id, place, week }) =>
      h(
        "a.small",
        { href: pageOf(desk.board.game, `meetings/${id}`) },
        `${capital(place)}, ${desk.theatre.turn} ${week}`,
      ),
    );
  const { at, game } = desk.board;
  const hasPlaceTab = desk.choices && (game.draft || (view.lifted && !game.state?.finished));
  return [
    at && !hasPlaceTab && rosterSection(desk.theatre.label(at), desk.theatre.survey(at, desk)),
    ...forces,
    desk.force &&
      !view.lifted &&
      rosterSection(
        "Sightings",
        seen.length
          ? seen.map((sighting) => sightingCard(sighting, desk))
          : [h("p.small.muted", {}, "None. A side sees only where it has ships or holds the place.")],
      ),
    rosterSection("Recent battles", fought),
    rosterSection("Goals", goals),
  ];
}
