// A campaign at sea.

import { capital, count } from "../../table/controls.js";
import { h } from "../../table/dom.js";
import { facts, figure, money } from "../figures.js";
import { distance } from "../map.js";
import { LAND, numberOf, SeaChart, SHOAL } from "./chart.js";
import { EDITS, moves, TASKS } from "./forms.js";
import { terrain } from "./terrain.js";

/** @typedef {import("../types.js").Theatre} Theatre */
/** @typedef {import("../types.js").Hex} Hex */

const KM_TO_A_HEX = 20;
/** @type {Record<string, string>} */
const WATERS = { [LAND]: "Land. Only flyers can cross it", [SHOAL]: "Shoal. Too shallow for deep hulls" };

/** @param {number} number */
function hexes(number) {
  return count(number, "hex", "hexes");
}

/** @type {Theatre["performance"]} */
function performance({ choices }) {
  if (!choices) return "";
  const { speed, endurance, why_no_sailing } = choices;
  const fuel = endurance === null ? "" : `, with fuel for ${hexes(endurance)}`;
  return why_no_sailing ?? `${speed} km/h, ${hexes(choices.hexes)} a turn${fuel}`;
}

/** @type {Theatre["remarks"]} */
function remarks({ speed, rations, hold_room }, { view }) {
  const room = Math.floor(hold_room / view.measures.cargo.per_unit);
  return [`${speed} km/h`, `rations for ${count(rations, "turn")}`, ...(room ? [`room for ${figure(room)} t`] : [])];
}

/** @type {Theatre["stage"]} */
function stage({ way, speed, refuel, fuel }, { view }) {
  const left = `${figure(Math.floor(fuel / view.measures.fuel.per_unit))} t of fuel left`;
  return [h("span.muted", {}, [`${hexes(way.length)} at ${speed} km/h`, refuel, left].filter(Boolean).join(" · "))];
}

/** @param {SeaChart} chart @param {Hex} at @param {import("../desk.js").Desk} desk */
function survey(chart, at, { fleet }) {
  const [port, sign, away] = [chart.port(at), chart.sign(at), fleet && distance(fleet.at, at)];
  return [
    facts([
      [port ? "Hex" : "Water", port ? port.hex : sign ? (WATERS[sign] ?? "Open sea") : "Off the map"],
      ["Distance", away && `${hexes(away)} (${figure(away * KM_TO_A_HEX)} km) from ${fleet?.name}, in a straight line`],
      ["Sells", port && capital(port.sells.join(", ") || "nothing")],
      ["Dry dock", port && (port.dock ? "Yes" : "No")],
      ["Income", port?.income && `${money(port.income)} a turn`],
    ]),
  ];
}

/** @param {SeaChart} chart @param {string} words @param {Hex} near */
function gazetteer(chart, words, near) {
  const rows = chart.ports
    .filter(({ name, hex }) => `${name} ${hex}`.toLowerCase().includes(words.toLowerCase()))
    .sort((a, b) => distance(a.at, near) - distance(b.at, near))
    .map(({ at, name, sells, dock }) => ({
      at,
      cells: [name, numberOf(at), String(distance(at, near)), capital(sells.join(", ")), dock ? "Yes" : "No"],
    }));
  return { headings: ["Port", "Hex", "Hexes away", "Sells", "Dry dock"], rows };
}

/** @param {import("./chart.js").SeaMap} map @returns {Theatre} */
export function seaTheatre(map) {
  const chart = new SeaChart(map);
  return {
    turn: "turn",
    away: "At sea",
    gauges: { Fuel: ["fuel"], Ammo: ["ammunition"], Food: ["rations"], Cargo: ["cargo"] },
    legible: 4,
    corners: chart.corners,
    covers: (at) => Boolean(chart.sign(at)),
    label: (at) => chart.label(at),
    find: (words) => chart.find(words),
    terrain: (_, camera) => terrain(chart, camera),
    survey: (at, desk) => survey(chart, at, desk),
    gazetteer: (words, near) => gazetteer(chart, words, near),
    reach: ({ choices }) => ({ now: Math.min(choices?.hexes, chart.rows.length + chart.rows[0].length), most: 0 }),
    offers: ({ freight }) => ({ "Load or land freight": freight }),
    tasks: TASKS,
    edits: EDITS,
    tabs: {},
    performance,
    remarks,
    stage,
    moves,
    explain: ({ dice }) => ({ working: `Rolled ${dice.reduce((total, die) => total + die)}.`, rule: "" }),
  };
}
