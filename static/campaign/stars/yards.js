// The page of the orders panel for building ships, and for buying a starting fleet.

import { count } from "../../table/controls.js";
import { h } from "../../table/dom.js";
import { figure, money } from "../figures.js";
import { named } from "../form.js";
import { pageOf } from "../papers.js";

/** @typedef {{order: Record<string, any>, price: number, weekly: number, weeks: number, monthly: number, why_not: string | null}} Quote */
/** @typedef {{at: import("../types.js").Hex, place: string, starport: string, tech_level: number, capacity: number, free: number, quotes: Quote[], mortgages: Quote[]}} Yard */
/** @typedef {{credits: number, tech_level: number | null, newest: number}} Budget */

const HASTE = [0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100].map((extra) => ({
  value: String(extra),
  label: extra ? `${extra}% more` : "The usual",
}));

/** @param {Quote} quote */
function terms({ price, weekly, weeks, monthly, why_not }) {
  if (why_not) return why_not;
  if (!weeks) return `${money(price)} from the budget, ready this week.`;
  return monthly
    ? `${money(price)} down, and ${money(monthly)} a month from delivery in ${count(weeks, "week")}.`
    : `${money(price)}, at ${money(weekly)} a week for ${count(weeks, "week")}.`;
}

/** @param {import("../desk.js").Desk} desk @param {Quote[]} quotes */
function classes(desk, quotes) {
  const { designs } = desk.forceOf(desk.view.side);
  return quotes.map(({ order: { design } }) => {
    const { role, tons } = designs[design];
    return { value: design, label: [design, role, `${figure(tons)} t`].filter(Boolean).join(" · ") };
  });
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
    startingFleet(desk, builds),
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
  const { at, starport, tech_level, free, capacity, ...yard } = yards.find((each) => each.place === place) ?? yards[0];
  const mortgaged = yard.mortgages.length > 0 && form.tick("Buy on a mortgage");
  const quotes = mortgaged ? yard.mortgages : yard.quotes;
  const usual = quotes.find(({ why_not }) => !why_not)?.order.design;
  const design = form.pick("Design", classes(desk, quotes), usual);
  const quote = quotes.find(({ order }) => order.design === design);
  form.note(`Class ${starport}, TL ${tech_level}, with ${figure(free)} of ${figure(capacity)} tons free.`);
  form.note(quote ? `${quote.why_not ? "" : "One costs "}${terms(quote)}` : "");
  if (quote?.why_not) form.faults.push(quote.why_not);
  const build = {
    design,
    at,
    pay: mortgaged ? "mortgage" : "instalments",
    count: form.number("How many", { usual: 1, least: 1, most: 100 }),
    name: form.text("Name", { placeholder: design }) || null,
    extra_percent: mortgaged ? 0 : Number(form.pick("Weekly payment", HASTE)),
    double_yard: form.tick("Take twice the yard space, to build faster"),
  };
  return form.whole("Order the building", () => desk.set({ build: [...builds, build] }));
}

/** @param {Budget} budget */
function limit({ tech_level, newest }) {
  return tech_level === null ? "" : `, of which ${money(newest)} can go on TL${tech_level} and none on higher`;
}

/** @param {string} side @param {import("../desk.js").Desk} desk */
export function startingBudget(side, { view }) {
  /** @type {Budget | undefined} */
  const budget = view.budgets[side];
  return budget && h("p.small.muted", {}, `${money(budget.credits)} for a starting fleet${limit(budget)}`);
}

/** @param {import("../desk.js").Desk} desk @param {Record<string, any>[]} builds */
function startingFleet(desk, builds) {
  const { view, preview, theatre, choices, board } = desk;
  /** @type {Budget | undefined} */
  const budget = view.budgets[view.side] && (preview?.budget ?? view.budgets[view.side]);
  if (!budget) return null;
  /** @type {Quote[]} */
  const quotes = choices.purchases;
  const form = board.form("starting fleet");
  const usual = quotes.find(({ why_not }) => !why_not)?.order.design;
  const design = form.pick("Class", classes(desk, quotes), usual);
  const quote = quotes.find(({ order }) => order.design === design);
  const number = form.number("Number", { usual: 1, least: 1, most: 100 });
  form.note(quote ? `${quote.why_not ? "" : "The first costs "}${terms(quote)}` : "");
  if (quote?.why_not) form.faults.push(quote.why_not);
  const build = { design, count: number, at: form.place("Based at", theatre, quote?.order.at ?? null), pay: "budget" };
  const left = `${money(budget.credits)} left${limit(budget)}. What you do not spend this week is lost.`;
  return h(
    "section.stack",
    { "aria-label": "Starting fleet" },
    h("h3.caption", {}, "Starting fleet"),
    h("p.small", { role: "status" }, left),
    form.whole("Buy them", () => desk.set({ build: [...builds, build] })),
    h("h3.caption", {}, "Building"),
  );
}
