// Money and goods, in words and as gauges.

import { capital } from "../table/controls.js";
import { h } from "../table/dom.js";
import { gauge } from "../table/panels.js";

/** @typedef {import("./types.js").Stocks} Stocks */
/** @typedef {import("./types.js").Measure} Measure */

const FIGURE = new Intl.NumberFormat("en", { maximumFractionDigits: 1 });
const SHORT = new Intl.NumberFormat("en", { notation: "compact" });
const MILLIONS = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });

export const figure = FIGURE.format;

/** @param {number} credits */
export function money(credits) {
  const [sign, size] = [credits < 0 ? "−" : "", Math.abs(credits)];
  return size < 1e6
    ? `${sign}Cr${figure(size)}`
    : `${sign}MCr${MILLIONS.format(size < 1e9 ? size / 1e6 : Math.round(size / 1e6))}`;
}

/** @param {number} amount @param {Measure} measure */
function amountOf(amount, { label, unit, per_unit }) {
  return `${figure(amount / per_unit)} ${unit && `${unit} of `}${label}`;
}

/** @param {Stocks} stocks @param {Record<string, Measure>} measures */
export function inventory(stocks, measures) {
  const held = Object.keys(measures).filter((good) => stocks[good]);
  return held.map((good) => amountOf(stocks[good], measures[good])).join(" · ");
}

/** @param {Stocks[]} all @returns {Stocks} */
export function total(all) {
  /** @type {Stocks} */
  const sums = {};
  for (const [good, amount] of all.flatMap(Object.entries)) sums[good] = (sums[good] ?? 0) + amount;
  return sums;
}

/** @param {{stocks: Stocks, full: Stocks}} holder @param {import("./desk.js").Desk} desk */
export function gauges({ stocks, full }, { theatre, view }) {
  const shown = Object.entries(theatre.gauges).map(([label, goods]) => {
    const [value, max] = [stocks, full].map((each) =>
      goods.reduce((sum, good) => sum + (each[good] ?? 0) / view.measures[good].per_unit, 0),
    );
    return (
      max + value > 0 &&
      h(
        "span.gauge",
        { key: label, title: `${figure(value)} of ${figure(max)}` },
        h(
          "span.spread",
          {},
          h("span.muted", {}, label),
          h("span", {}, (value < 10_000 ? FIGURE : SHORT).format(Math.floor(value))),
        ),
        gauge(label, value, max || value),
      )
    );
  });
  return h("span.gauges.small", {}, shown);
}

/** @param {Record<string, Measure>} measures */
export function goodsIn(measures) {
  return Object.entries(measures).map(([value, { label }]) => ({ value, label: capital(label) }));
}

/** Named facts, set out in two columns. @param {[string, import("../table/dom.js").Child][]} rows */
export function facts(rows) {
  const known = rows.filter(([, value]) => value);
  return h(
    "dl.facts",
    {},
    known.map(([name, value]) => [h("dt", {}, name), h("dd", {}, value)]),
  );
}
