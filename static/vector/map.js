// What stands on the map: ships, contacts, salvos, their vectors and tracks, and the orders being written.

import { plus } from "../table/camera.js";
import { grouped, percent } from "../table/controls.js";
import { h } from "../table/dom.js";
import { fannedOut, placedLabels } from "../table/labels.js";
import { line, ring } from "../table/marks.js";
import { SHAPES, WRECK } from "../table/sides.js";
import { ROUNDS_OF_TRAIL, trails } from "../table/trails.js";
import { flashes } from "./flashes.js";
import { salvoCourses } from "./salvo-stick.js";
import { AWAY } from "./names.js";
import { counterOf } from "./plotting.js";
import { landmarks, limitLabels, terrain, worldLabels } from "./terrain.js";

/** @typedef {import("../table/types.js").Scene} Scene */
/** @typedef {import("../table/types.js").Point} Point */
/** @typedef {import("../table/camera.js").Camera} Camera */
/** @typedef {import("../table/game.js").Game} Game */
/** @typedef {import("./types.js").View} View */
/** @typedef {import("./types.js").Desk} Desk */
/** @typedef {import("./types.js").Hex} Hex */
/** @typedef {import("./types.js").Piece & {name?: string, fate?: string | null, lost?: number | null, missiles?: number, attacking?: boolean}} Piece */
/** @typedef {{piece: Piece, kind: "ship" | "salvo", point: Point, hex: Hex}} Token */

const SALVO = "M7 0L-5 3.5L-5-3.5Z";

/** @param {View} view @returns {Piece[]} */
function pieces(view) {
  const ships = [...Object.values(view.ships), ...Object.values(view.contacts)];
  return [...ships.filter(({ fate }) => !AWAY.has(fate)), ...view.salvos];
}

/** Each piece where it is drawn at this instant. @param {Scene} scene @param {Camera} camera @returns {Token[]} */
export function tokens(scene, camera) {
  const earlier = new Map((scene.from ? pieces(scene.from.view) : []).map((piece) => [piece.id, piece]));
  const shown = scene.flashing ? [...earlier.values()] : pieces(scene.moment.view);
  return fannedOut(
    shown.map((piece) => {
      const from = earlier.get(piece.id)?.at ?? piece.at;
      const hex = plus(from, plus(piece.at, from, -1), scene.progress);
      return {
        piece,
        hex,
        kind: /** @type {Token["kind"]} */ (piece.name ? "ship" : "salvo"),
        point: camera.point(hex),
      };
    }),
    (token) => token.kind === "ship",
  );
}

/** @param {Scene} scene @param {Desk | null} desk @param {Game} game @returns {Hex[]} */
export function extent(scene, desk, game) {
  if (scene.live && game.report) return game.report.ships.flatMap((/** @type {{track: Hex[]}} */ ship) => ship.track);
  const { view } = scene.flashing && scene.from ? scene.from : scene.moment;
  const ships = pieces(view).filter((piece) => piece.name);
  // Wrecks and stale ghosts drift far off, and would shrink the fight to a dot.
  const fighting = ships.filter((ship) => !ship.fate && view.round - (ship.lost ?? view.round) < ROUNDS_OF_TRAIL);
  const reach = desk?.draft.orders.maneuver ? (desk.choices.maneuver[desk.ship.id]?.reach ?? []) : [];
  const hexes = (fighting.length ? fighting : ships).flatMap((ship) => [ship.at, plus(ship.at, ship.vector)]);
  return [...hexes, ...reach, ...landmarks(view, hexes)];
}

/**
 * @param {Scene} scene
 * @param {Camera} camera
 * @param {Desk | null} desk
 * @param {Game} game
 * @param {(side: string) => string} sideClass
 */
export function layers(scene, camera, desk, game, sideClass) {
  const all = tokens(scene, camera);
  const byId = new Map(all.map((token) => [token.piece.id, token]));
  const settled = scene.from ? null : desk;
  const aims = settled ? aimLines(settled, byId) : [];
  const over = scene.live && game.report !== null;
  const label = (/** @type {Token} */ { piece, point }, /** @type {string} */ text) => ({
    text,
    point,
    class: `${sideClass(piece.side)}${piece.fate || piece.lost ? " faded" : ""}`,
  });
  const ships = all.filter((token) => token.kind === "ship");
  const salvos = all.filter((token) => token.kind === "salvo");
  const flights = grouped(salvos, ({ piece }) => `${piece.at} ${piece.side}`);
  const plotted = settled ? [camera.point(counterOf(settled, settled.ship))] : [];
  const ordered = [
    ...ships.map((token) => label(token, `${token.piece.name}${token.piece.lost ? " ?" : ""}`)),
    ...worldLabels(scene.moment.view, camera),
    ...aims.flatMap((aim) => aim.label),
    ...flights.map((flight) => label(flight[0], `×${flight.reduce((n, { piece }) => n + (piece.missiles ?? 0), 0)}`)),
    ...limitLabels(scene.moment.view, camera),
  ];
  return [
    h("g", {}, terrain(scene.moment.view, camera)),
    h("g", {}, scene.live && crewPlots(game, byId, camera)),
    h("g", {}, settled && reachable(settled, camera)),
    h("g", {}, settled && salvoCourses(settled, camera)),
    trails(scene, camera, game, (id) => sideClass(byId.get(id)?.piece.side ?? "")),
    h("g", {}, !over && all.map((token) => vector(token, camera, settled, sideClass(token.piece.side)))),
    h(
      "g",
      {},
      aims.map((aim) => aim.line),
    ),
    h(
      "g",
      {},
      all.map((token) => counter(token, camera, sideClass(token.piece.side), token.piece.id === desk?.ship.id)),
    ),
    h("g", {}, scene.flashing && flashes(scene.moment, byId, sideClass)),
    h("g", {}, placedLabels(ordered, [...all.map((token) => token.point), ...plotted], camera)),
  ];
}

/** @param {Desk} desk @param {Camera} camera */
function reachable({ draft, choices, ship }, camera) {
  const reach = draft.orders.maneuver ? (choices.maneuver[ship.id]?.reach ?? []) : [];
  return reach.map((hex) => h("polygon.reach", { points: camera.outline(hex), "data-hex": hex }));
}

/** A piece's line to its vector counter. A plotted one also shows the rounds after. @param {Token} token @param {Camera} camera @param {Desk | null} desk @param {string} side */
function vector({ piece, hex, point, kind }, camera, desk, side) {
  if (piece.fate === "destroyed" || piece.attacking) return null;
  const plotted =
    desk?.draft.orders.maneuver && desk.choices.maneuver[piece.id] ? counterOf(desk, desk.view.ships[piece.id]) : null;
  const end = camera.point(plotted ?? plus(hex, piece.vector));
  const selected = piece.id === desk?.ship.id;
  const later = (selected && plotted && desk.preview?.maneuver[piece.id]?.track.map((at) => camera.point(at))) || [];
  return h(
    "g.vector",
    { class: `${side} ${kind}${piece.fate || piece.lost ? " faded" : ""}` },
    line(point, end, "course"),
    kind === "ship" && ring(end, selected && plotted ? 8 : 5.5, selected && plotted ? "counter grabbable" : "counter"),
    later.slice(1).map((at, nth) => [line(later[nth], at, "later"), ring(at, 2.5, "dot")]),
  );
}

/** @param {Token} token @param {Camera} camera @param {string} side @param {boolean} selected */
function counter({ piece, point, kind, hex }, camera, side, selected) {
  const [here, ahead] = [camera.point(hex), camera.point(plus(hex, piece.vector))];
  const turns = kind === "salvo" || side === "side-0";
  const angle = turns ? (Math.atan2(ahead.y - here.y, ahead.x - here.x) * 180) / Math.PI : 0;
  const d = piece.fate === "destroyed" ? WRECK : kind === "salvo" ? SALVO : SHAPES[side];
  const state = piece.lost ? "ghost" : piece.fate ? "out" : "";
  return h(
    "g.token",
    { class: `${side} ${state}`, transform: `translate(${point.x} ${point.y})`, "data-name": piece.name },
    (selected || Boolean(piece.lost)) && h("circle", { r: 16, class: selected ? "halo" : "doubt" }),
    h("path", { d, transform: `rotate(${angle})` }),
  );
}

/** A line from each ship to each of its targets, labelled for the selected ship. @param {Desk} desk @param {Map<string, Token>} byId */
function aimLines({ preview, view, ship }, byId) {
  const firing = view.phase === "fire" ? Object.entries(preview?.fire ?? {}) : [];
  return firing.flatMap(([id, { batteries }]) => {
    /** @type {Map<string, number>} */
    const chances = new Map();
    for (const { target, factor, shots } of batteries) {
      if (target && factor) chances.set(target, Math.max(chances.get(target) ?? 0, shots?.[target]?.odds?.chance ?? 0));
    }
    return [...chances].flatMap(([target, chance]) => {
      const [a, b] = [byId.get(id)?.point, byId.get(target)?.point];
      if (!a || !b) return [];
      const label = { text: percent(chance), point: { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 }, class: "odds" };
      return [
        { line: line(a, b, id === ship.id ? "aim" : "aim faded"), label: id === ship.id && chance ? [label] : [] },
      ];
    });
  });
}

/** The hex that a crewmate at the helm has plotted. @param {Game} game @param {Map<string, Token>} byId @param {Camera} camera */
function crewPlots({ state }, byId, camera) {
  const plots = Object.values(state?.crew ?? {}).flatMap(({ orders }) => Object.entries(orders?.maneuver ?? {}));
  return plots.map(([id, { to, intent }]) => {
    const from = byId.get(id)?.point;
    return (
      from &&
      to &&
      !intent &&
      h("g.vector.side-0", {}, line(from, camera.point(to), "later"), ring(camera.point(to), 8, "counter"))
    );
  });
}
