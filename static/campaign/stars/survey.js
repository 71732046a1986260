// One system in words, and the worlds as a table.

import { capital, count } from "../../table/controls.js";
import { facts } from "../figures.js";
import { same } from "../desk.js";
import { distance } from "../map.js";
import { h } from "../../table/dom.js";
import { basesOf, societyOf, starportOf, surfaceOf } from "./codes.js";

/** @typedef {import("../types.js").Hex} Hex */
/** @typedef {import("./chart.js").Chart} Chart */

/** @param {import("./chart.js").World} world */
function giants({ gas_giants = 0 }) {
  return gas_giants === null ? "Unknown" : String(gas_giants || "None");
}

/** @param {import("./chart.js").World} world */
function bases(world) {
  const names = basesOf(world).map(({ name }) => name);
  return capital(names.join(", "));
}

/** @param {Chart} chart @param {Hex} at @param {import("../desk.js").Desk} desk */
export function survey(chart, at, { view, fleet }) {
  const world = chart.world(at);
  const parsecs = fleet && distance(fleet.bound_for ?? fleet.at, at);
  const away = parsecs ? `${count(parsecs, "parsec")} from ${fleet.name}` : "";
  if (!world) return [facts([["Distance", away]]), h("p.small.muted", {}, "There is no world here, and no fuel.")];
  const notes = view.worlds.find((/** @type {{at: Hex}} */ each) => same(each.at, at));
  const razed = view.razed.some((/** @type {Hex} */ each) => same(each, at));
  const { defence = 0, to_capitulate = 0 } = notes?.defences ?? {};
  return [
    facts([
      ["Profile", h("span", {}, h("code", {}, world.uwp), ` in ${chart.address(at)}`)],
      ["Distance", away],
      ["Zone", world.zone && h("span", { class: world.zone === "red" ? "bad" : "warn" }, capital(world.zone))],
      ["Starport", razed ? "Destroyed" : starportOf(world)],
      ["Gas giants", giants(world)],
      ["Surface", surfaceOf(world)],
      ["People", societyOf(world)],
      ["Bases", bases(world)],
      ["Defences", to_capitulate && `Factor ${defence}; yields after ${count(to_capitulate, "hit")}`],
      ["Ruling", notes?.permits_retrofits && "Retrofits are permitted"],
      ["Remarks", [world.remarks, world.allegiance, world.stars].filter(Boolean).join(" · ")],
    ]),
  ];
}

/** @param {Chart} chart @param {string} words @param {Hex} near */
export function gazetteer(chart, words, near) {
  const wanted = words.toLowerCase();
  const rows = chart.worlds
    .map((world) => ({ world, parsecs: distance(world.at, near) }))
    .filter(
      ({ world: { name, uwp, at } }) => !wanted || `${name} ${uwp} ${chart.address(at)}`.toLowerCase().includes(wanted),
    )
    .sort((a, b) => a.parsecs - b.parsecs)
    .map(({ world, parsecs }) => ({
      at: world.at,
      get cells() {
        const { name, at, uwp, zone = "" } = world;
        return [name || "Unnamed", chart.address(at), String(parsecs), uwp, giants(world), bases(world), capital(zone)];
      },
    }));
  return { headings: ["World", "Hex", "Parsecs", "UWP", "Gas giants", "Bases", "Zone"], rows };
}
