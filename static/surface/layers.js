// The whole picture on the chart, from the water up, and how much of it to frame.

import { h } from "../table/dom.js";
import { placedLabels } from "../table/labels.js";
import { trails, ROUNDS_OF_TRAIL } from "../table/trails.js";
import { along } from "./bearings.js";
import { counter, label, pieces, tokens } from "./counters.js";
import { flashes, impacts } from "./flashes.js";
import { aims, courses, coverage } from "./overlays.js";
import { marks, scaleBar, soundings, water } from "./water.js";

/** @typedef {import("../table/types.js").Scene} Scene */
/** @typedef {import("../table/game.js").Game} Game */
/** @typedef {import("./types.js").Desk} Desk */
/** @typedef {import("./types.js").Place} Place */

/** @param {Scene} scene @param {Desk | null} desk @param {Game} game @returns {Place[]} */
export function extent(scene, desk, game) {
  if (scene.live && game.report) return game.report.ships.flatMap((/** @type {{track: Place[]}} */ ship) => ship.track);
  /** @type {import("./types.js").View} */
  const view = (scene.flashing && scene.from ? scene.from : scene.moment).view;
  // Wrecks and stale ghosts are left behind, and would shrink the fight to a dot.
  const fighting = pieces(view).filter(
    ({ fate, lost }) => !fate && view.round - (lost ?? view.round) < ROUNDS_OF_TRAIL,
  );
  const places = fighting.map(({ at }) => at);
  // With the last move in the picture, the scale changes little between plotting and firing.
  const moves = view.phase === "fire" ? scene.moment.events.filter(({ kind }) => kind === "moved") : [];
  places.push(...moves.map(({ origin }) => origin));
  if (desk?.helm && !scene.flashing) {
    const [{ turn, most_run }, { at, course }] = [desk.helm.choice.limits, desk.ship];
    places.push(...[-1, -0.5, 0, 0.5, 1].map((share) => along(at, course + turn * share, most_run)));
  }
  if (new Set(fighting.map(({ side }) => side)).size > 1) return places;
  // With no enemy in sight, the player needs to see where to look.
  const around = places.flatMap((at) => [45, 225].map((way) => along(at, way, view.chart.width / 8)));
  return [...places, ...around, ...marks(view).map(({ at }) => at)];
}

/**
 * @param {Scene} scene
 * @param {import("./sea-chart.js").ChartCamera} camera
 * @param {Desk | null} desk
 * @param {{game: Game, selected: string, sideClass: (side: string) => string}} board
 */
export function layers(scene, camera, desk, { game, selected, sideClass }) {
  const { view } = scene.moment;
  const all = tokens(scene, camera);
  const byId = new Map(all.map((token) => [token.piece.id, token]));
  const overlays = desk && !scene.from ? [coverage, courses, aims].map((overlay) => overlay(desk, camera)) : [];
  const labels = [
    ...all.map((token) => label(token, sideClass(token.piece.side))),
    ...overlays.toReversed().flatMap((overlay) => overlay.labels),
    ...soundings(view, camera),
  ];
  const counters = all.map((token) => counter(token, sideClass(token.piece.side), token.piece.id === selected));
  const taken = all.map((token) => token.point);
  const drawn = [
    water(view, camera, desk?.helm?.passage?.needs_water ?? 0),
    trails(scene, camera, game, (id) => sideClass((view.ships[id] ?? view.contacts[id])?.side)),
    overlays.map((overlay) => h("g", {}, overlay.marks)),
    !scene.from && impacts(scene.moment, camera),
    counters,
    scene.flashing && flashes(scene.moment, byId, sideClass),
    placedLabels(labels, taken, camera),
    scaleBar(camera),
  ];
  return drawn.map((layer) => h("g", {}, layer));
}
