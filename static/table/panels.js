// The parts from which a board builds its roster, orders and report.

import { checkbox, menu, toggle } from "./controls.js";
import { h } from "./dom.js";

/** @typedef {import("./dom.js").Child} Child */

const MOST_BUTTONS = 4;

/** A bar that turns amber and then red as it empties. @param {string} label @param {number} value @param {number} max */
export function gauge(label, value, max) {
  return h("meter", { "aria-label": label, value: Math.max(0, value), max, low: max / 4, high: max / 2, optimum: max });
}

/** It is left out if it is empty. @param {string} title @param {Child[]} cards */
export function rosterSection(title, cards) {
  return cards.length > 0 && h("section.stack", {}, h("h2.caption", {}, title), cards);
}

/** What the scenario has to say at this stop. @param {{lessons: string[], goals: [any, string][], round: number}} view */
export function briefing({ lessons, goals, round }) {
  const texts = [...lessons, ...(round === 1 ? goals.map(([, text]) => `Your goal: ${text}`) : [])];
  return texts.length > 0 && h("p.notice.lesson", {}, texts.join("\n"));
}

/** @param {{id: string, name: string}[]} fleet of two or more @param {string} chosen @param {(id: string) => void} select */
export function shipChooser(fleet, chosen, select) {
  if (fleet.length <= MOST_BUTTONS) {
    const buttons = fleet.map(({ id, name }) => toggle(name, id === chosen, () => select(id)));
    return h("div.row.fleet", { role: "group", "aria-label": "Your ships" }, buttons);
  }
  const next = fleet[(fleet.findIndex(({ id }) => id === chosen) + 1) % fleet.length];
  const names = fleet.map(({ id, name }) => ({ value: id, label: name }));
  return h(
    "div.steering",
    {},
    menu("Your ships", chosen, names, select),
    h("button", { onclick: () => select(next.id) }, "Next ship"),
  );
}

/** With one stop a round the plot lies far below the guns, where it would be forgotten. @param {string} guns @param {string} plot the titles of their sections */
export function twoParts(guns, plot) {
  /** @param {string} label @param {string} title */
  const link = (label, title) => {
    const part = () => document.querySelector(`section.phase[aria-label="${title}"]`);
    return h("button.small", { onclick: () => part()?.scrollIntoView() }, label);
  };
  const parts = [link("1. Fire now", guns), link("2. Plot the next move", plot)];
  return h("nav.parts", { "aria-label": "Parts of this stop" }, parts);
}

/** Adds the next stop's phase to the draft, so that the seat is not awaited there. @param {import("./draft.js").Draft} draft @param {string} phase @param {string} offer */
export function orderAhead(draft, phase, offer) {
  const set = (/** @type {boolean} */ wanted) => {
    const others = Object.fromEntries(Object.entries(draft.orders).filter(([each]) => each !== phase));
    draft.replace(wanted ? { ...others, [phase]: {} } : others);
  };
  return h("div.phase.small.muted", {}, checkbox(`${offer}, and don't wait for me there`, phase in draft.orders, set));
}

/** The map as a table, for a screen reader. @param {string[]} titles @param {Child[][]} rows each led by a name */
export function mapTable(titles, rows, caption = "The map") {
  const heads = titles.map((title) => h("th", { scope: "col" }, title));
  const body = rows.map(([name, ...cells]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, name),
      cells.map((cell) => h("td", {}, cell)),
    ),
  );
  return h("table", {}, h("caption", {}, caption), h("thead", {}, h("tr", {}, heads)), h("tbody", {}, body));
}

/** @typedef {Record<string, {checks: number, passed: number, expected: number}>} Luck by side */

/** @param {Luck} luck @param {(side: string) => string} sideClass */
export function luckTable(luck, sideClass) {
  const rows = Object.entries(luck).map(([side, { checks, passed, expected }]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row", class: sideClass(side) }, side),
      [
        checks.toLocaleString("en"),
        passed.toLocaleString("en"),
        expected.toLocaleString("en", { minimumFractionDigits: 1, maximumFractionDigits: 1 }),
        (passed - expected).toLocaleString("en", { signDisplay: "exceptZero", maximumFractionDigits: 1 }),
      ].map((cell) => h("td.number", {}, cell)),
    ),
  );
  const titles = ["Checks", "Passed", "Expected", "Luck"].map((title) => h("th.number", {}, title));
  return h("table.small", {}, h("thead", {}, h("tr", {}, h("th", {}, "Side"), titles)), h("tbody", {}, rows));
}
