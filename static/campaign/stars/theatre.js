// A campaign among the stars.

import { count, percent, sum } from "../../table/controls.js";
import { h } from "../../table/dom.js";
import { figure } from "../figures.js";
import { Chart } from "./chart.js";
import { EDITS } from "./edits.js";
import { havenMenu } from "./havens.js";
import { gazetteer, survey } from "./survey.js";
import { moves, TASKS } from "./tasks.js";
import { terrain } from "./terrain.js";
import { startingBudget, yardsPage } from "./yards.js";

/** @typedef {import("../types.js").Theatre} Theatre */

/** @type {Theatre["performance"]} */
function performance({ choices, bound_for }) {
  if (!choices || bound_for) return "";
  const { jump, reach, why_no_jump } = choices;
  return why_no_jump ?? `jump-${jump}${reach < jump ? `, with fuel for ${count(reach, "parsec")}` : ""}`;
}

/** @type {Theatre["remarks"]} */
function remarks({ overhaul_due, unrefined, drop_tanks, mortgaged_until, secret }, { turn }) {
  return [
    overhaul_due < turn ? `overhaul overdue since week ${overhaul_due}` : `overhaul due in week ${overhaul_due}`,
    drop_tanks && "drop tanks attached",
    mortgaged_until >= turn && `mortgaged until week ${mortgaged_until}`,
    unrefined && "unrefined fuel",
    secret?.flawed && "in secret: a fatal flaw",
    secret?.voyage?.mishap && `in secret: ${secret.voyage.mishap}`,
    secret?.job && `in secret: the retrofit ends in week ${secret.job.done}${secret.job.flawed ? ", flawed" : ""}`,
  ].filter(Boolean);
}

/** @type {Theatre["stage"]} */
function stage({ parsecs, refuel, fuel, clean }, { view }) {
  const left = `${figure(Math.floor(fuel / view.measures.fuel.per_unit))} t of fuel left`;
  return [
    h(
      "span.muted",
      {},
      [refuel && `Fuel first: ${refuel}`, parsecs ? `jump-${parsecs}` : "micro-jump", left].filter(Boolean).join(" · "),
    ),
    clean < 1 && h("span.warn", {}, `${percent(Math.min(clean, 0.99))} chance of a clean jump`),
  ];
}

/** @type {Theatre["explain"]} */
function explain({ kind, dice, needs, modifiers }) {
  const [rolled, terms] = [`Rolled ${dice.reduce((total, die) => total + die)}`, sum(modifiers)];
  const check = kind === "jump_check" ? ` or less = ${terms}` : "";
  const working = needs === null ? `${rolled}.` : `${rolled}; needed ${needs}${check}.`;
  return { working, rule: kind === "flaw_rolled" ? "flexible-batteries" : "jump" };
}

/** @param {{sectors: import("./chart.js").Sector[]}} map @returns {Theatre} */
export function starTheatre(map) {
  const chart = new Chart(map);
  return {
    turn: "week",
    away: "In jump",
    gauges: { "Fuel, t": ["fuel"], Missiles: ["missile", "nuclear", "large", "large_nuclear"] },
    corners: chart.corners,
    covers: (at) => chart.covers(at),
    label: (at) => chart.label(at),
    find: (words) => chart.find(words),
    terrain: (view, camera) => terrain(chart, view, camera),
    survey: (at, desk) => survey(chart, at, desk),
    gazetteer: (words, near) => gazetteer(chart, words, near),
    reach: ({ choices }) => ({ now: choices?.reach, most: choices?.jump }),
    offers: ({ refuel, yard, other }) => ({
      Refuel: refuel,
      "Refit, retrofit or lay up": yard,
      "Trade and bombardment": other,
    }),
    tasks: TASKS,
    edits: EDITS,
    tabs: { Yards: yardsPage },
    firstPage: ({ budgets, side }) => (side in budgets ? "Yards" : "Fleet"),
    means: startingBudget,
    inBattle: havenMenu,
    performance,
    remarks,
    stage,
    moves,
    explain,
  };
}
