// Tasks that the server has priced, each given or taken back with one click.

import { count } from "../table/controls.js";
import { h } from "../table/dom.js";
import { drawer } from "../table/referee.js";
import { alike } from "./desk.js";
import { money } from "./figures.js";

/** @typedef {import("./desk.js").Desk} Desk */
/** @typedef {import("./types.js").Fleet} Fleet */
/** @typedef {import("./types.js").Offer} Offer */

/** A longer one goes under the buttons, and not in them. */
const LONGEST_REASON = 30;

/** @param {Fleet} fleet @param {Offer} offer */
export function isQueued({ tasks }, { task }) {
  return tasks.some((each) => alike(each, task));
}

/** An offer is priced for here and now, so it goes ahead of everything but other offers. @param {Desk} desk @param {Fleet} fleet @param {Offer} offer */
export function take(desk, fleet, { task }) {
  const { choices, tasks } = fleet;
  const offers = choices
    ? [choices.restock, choices.repair, ...Object.values(desk.theatre.offers(choices)).flat()]
    : [];
  const first = tasks.findIndex((each) => !offers.some((offer) => alike(offer.task, each)));
  desk.queue(fleet, tasks.toSpliced(first < 0 ? tasks.length : first, 0, task));
}

/** @param {Offer} offer @param {Desk} desk */
function terms({ price, weeks }, { theatre }) {
  const cost = price > 0 ? money(price) : price < 0 ? `brings ${money(-price)}` : "Free";
  return [cost, weeks === null ? "time unknown" : weeks > 0 && count(weeks, theatre.turn)].filter(Boolean).join(" · ");
}

/** @param {Desk} desk @param {Fleet} fleet @param {Offer} offer @param {string} label @param {string[]} lines */
function button(desk, fleet, offer, label, lines) {
  const queued = isQueued(fleet, offer);
  const barred = Boolean(offer.why_not) && !queued;
  const others = fleet.tasks.filter((task) => !alike(task, offer.task));
  const onclick = (/** @type {MouseEvent} */ event) =>
    event.detail < 2 && !barred && (queued ? desk.queue(fleet, others) : take(desk, fleet, offer));
  return h(
    "button.card.piece.offer",
    { onclick, "aria-pressed": queued, "aria-disabled": barred, title: offer.lines.join("\n") || null },
    h("b", {}, label),
    lines.map((line) => h("span.small.muted", {}, line)),
  );
}

/** @param {Desk} desk @param {Fleet} fleet @param {import("./types.js").FleetChoices} choices */
export function upkeepButtons(desk, fleet, { restock, repair }) {
  const offers = Object.entries({ "Restock all": restock, "Repair all": repair });
  const isWordy = (/** @type {Offer} */ { why_not }) => (why_not?.length ?? 0) > LONGEST_REASON;
  return h(
    "div.edit-fields",
    {},
    offers.map(([label, offer]) =>
      button(desk, fleet, offer, label, [isWordy(offer) ? "Not now" : (offer.why_not ?? terms(offer, desk))]),
    ),
    offers.map(([, offer]) => isWordy(offer) && h("p.whole.small.muted", {}, offer.why_not)),
  );
}

/** @param {Desk} desk @param {Fleet} fleet @param {import("./types.js").FleetChoices} choices */
export function offerDrawers(desk, fleet, choices) {
  return Object.entries(desk.theatre.offers(choices)).map(([title, offers]) => {
    const openFirst = offers.toSorted((a, b) => Number(Boolean(a.why_not)) - Number(Boolean(b.why_not)));
    const buttons = openFirst.map((offer) =>
      button(desk, fleet, offer, offer.label, offer.why_not ? [offer.why_not] : [terms(offer, desk), ...offer.lines]),
    );
    return offers.length > 0 && drawer(title, buttons);
  });
}
