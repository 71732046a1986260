// The page of the orders panel for building ships.

import { count } from "../../table/controls.js";
import { h } from "../../table/dom.js";
import { figure, money } from "../figures.js";
import { named } from "../form.js";
import { pageOf } from "../summary.js";

/** @typedef {{order: Record<string, any>, price: number, weekly: number, weeks: number, why_not: string | null}} Quote */
/** @typedef {{at: import("../types.js").Hex, place: string, starport: string, tech_level: number, capacity: number, free: number, quotes: Quote[]}} Yard */

const HASTE = [0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100].map((extra) => ({
  value: String(extra),
  label: extra ? `${extra}% more` : "The usual",
}));

/** @param {Quote} quote */
function terms({ price, weekly, weeks, why_not }) {
  return why_not ?? `${money(price)}, at ${money(weekly)} a week for ${count(weeks, "week")}.`;
}

/** @param {import("../desk.js").Desk} desk */
export function yardsPage(desk) {
  const { board, theatre, orders, preview, draft } = desk;
  /** @type {Record<string, any>[]} */
  const builds = orders.build ?? [];
  const ordered = builds.map(({ design, at, count: ships = 1 }, nth) => {
    /** @type {Quote | undefined} */
    const quote = draft?.previewIsCurrent ? preview?.builds[nth] : undefined;
    const words = `${ships} × ${design} at ${theatre.label(at)}`;
    const onclick = () => desk.set({ build: builds.toSpliced(nth, 1) });
    return h(
      "li",
      {},
      h("span", {}, words, h("span.small", { class: quote?.why_not ? "bad" : "muted" }, quote ? terms(quote) : "…")),
      h("button.plain", { "aria-label": `Remove: ${words}`, onclick }, "✕"),
    );
  });
  const inHand = desk.fleets.flatMap((fleet) =>
    fleet.ships
      .filter(({ works }) => works?.length)
      .map(({ name, status }) => h("p.small", {}, h("b", {}, name), ` at ${fleet.place}: ${status}`)),
  );
  return [
    ordered.length > 0 && h("ol.queue", { "aria-label": "New orders to build" }, ordered),
    buildForm(desk, builds),
    h("a.small", { href: pageOf(board.game, "designs") }, "Bring in a design from the shipyard"),
    inHand.length > 0 && h("section.stack.phase", {}, h("h3.caption", {}, "Work in hand"), inHand),
  ];
}

/** @param {import("../desk.js").Desk} desk @param {Record<string, any>[]} builds */
function buildForm(desk, builds) {
  /** @type {Yard[]} */
  const yards = desk.choices.yards;
  if (!yards.length)
    return h("p.muted", {}, "Ships are built at class A and B starports, and you have the use of none.");
  const form = desk.board.form("build");
  const place = form.pick("Yard", named(yards.map((yard) => yard.place)));
  const { at, starport, tech_level, free, capacity, quotes } = yards.find((yard) => yard.place === place) ?? yards[0];
  const usual = quotes.find(({ why_not }) => !why_not)?.order.design;
  const design = form.pick("Design", named(quotes.map(({ order }) => order.design)), usual);
  const quote = quotes.find(({ order }) => order.design === design);
  form.note(`Class ${starport}, TL ${tech_level}, with ${figure(free)} of ${figure(capacity)} tons free.`);
  form.note(quote ? `${quote.why_not ? "" : "One costs "}${terms(quote)}` : "");
  if (quote?.why_not) form.faults.push(quote.why_not);
  const build = {
    design,
    at,
    count: form.number("How many", { usual: 1, least: 1, most: 100 }),
    name: form.text("Name", { placeholder: design }) || null,
    extra_percent: Number(form.pick("Weekly payment", HASTE)),
    double_yard: form.tick("Take twice the yard space, to build faster"),
  };
  return form.whole("Order the building", () => desk.set({ build: [...builds, build] }));
}
