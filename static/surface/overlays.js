// The orders being written, drawn on the chart: where a vessel can go, what its guns cover, and what it would meet.

import { percent } from "../table/controls.js";
import { h } from "../table/dom.js";
import { line, ring } from "../table/marks.js";
import { along } from "./bearings.js";
import { hull } from "./counters.js";
import { handle, limitsOf, plotted, steers } from "./steering.js";

/** @typedef {import("./types.js").Desk} Desk */
/** @typedef {import("./types.js").Place} Place */
/** @typedef {import("./sea-chart.js").ChartCamera} ChartCamera */
/** @typedef {{marks: import("../table/dom.js").Child[], labels: {text: string, point: import("../table/types.js").Point, class: string}[]}} Overlay */

const BANDS = ["short", "medium", "long", "extreme"];
const LEAST_NAMED_BAND = 45;

/** The weapon in focus or, with none, the one that reaches furthest. @param {import("./types.js").Coverage[]} weapons @param {number} [focus] */
function shownOf(weapons, focus) {
  const reach = (/** @type {import("./types.js").Coverage} */ { bands }) => bands[0] ?? 0;
  const furthest = Math.max(...weapons.map(reach));
  return weapons.filter((weapon, nth) => (focus === undefined ? reach(weapon) === furthest : nth === focus));
}

/** Arcs and range bands: a contact's if one is in focus, and else the vessel's own from where it will next fire. @param {Desk} desk @param {ChartCamera} camera @returns {Overlay} */
export function coverage(desk, camera) {
  const { view, choices, ship, focus } = desk;
  const contact = view.contacts[focus.contact ?? ""];
  const piece = contact ?? ship;
  const next = contact ? { at: choices.ahead[contact.id] ?? contact.at, course: contact.course } : handle(desk);
  const { at, course } = desk.guns || !desk.helm ? piece : next;
  const shown = shownOf(choices.coverage[piece.id] ?? [], contact ? undefined : focus.weapon);
  const sectors = shown.flatMap(({ arcs, bands }) =>
    arcs.flatMap(([from, to]) =>
      bands.map((far, nth) => {
        const d = camera.sector(at, course + from, course + (to > from ? to : to + 360), bands[nth - 1] ?? 0, far);
        return h("path.band", { d, class: BANDS[nth] });
      }),
    ),
  );
  const [{ arcs, bands } = { arcs: [[0, 0]], bands: [] }] = shown;
  const side = course + arcs[0][0] + 20;
  const labels = bands
    .map((far, nth) => ({ text: BANDS[nth], point: camera.point(along(at, side, far)), class: "band-name" }))
    .filter((_, nth) => camera.pixels(bands[nth]) > LEAST_NAMED_BAND);
  return { marks: [h("g", { class: desk.sideClass(piece.side) }, sectors)], labels };
}

/** @param {Desk} desk @param {ChartCamera} camera @returns {Overlay} */
export function courses(desk, camera) {
  const { view, ship, helm, preview, choices } = desk;
  if (!desk.draft.orders.plot) return { marks: [], labels: [] };
  /** @param {import("./types.js").Piece} piece @param {Place | undefined} to @param {string} names */
  const course = (piece, to, names) =>
    to &&
    h(
      "g.vector",
      { class: desk.sideClass(piece.side) },
      line(camera.point(piece.at), camera.point(to), names),
      ring(camera.point(to), 3.5, "counter"),
    );
  const passages = Object.entries(preview?.plot ?? {}).filter(([id]) => view.ships[id]);
  const others = [
    ...Object.values(view.contacts).map((contact) => course(contact, choices.ahead[contact.id], "later")),
    ...passages.map(([id, { track }]) => id !== ship.id && course(view.ships[id], track.at(-1), "course")),
  ];
  const dangers = passages.flatMap(([id, passage]) => passage.dangers.map((danger) => ({ ...danger, id })));
  const warnings = dangers.map(({ at, kind }) =>
    h("path.danger", { d: `M${camera.xy(at)}m0-9l9 16h-18Zm0 5v6m0 2v1.5`, class: kind }),
  );
  const labels = dangers
    .filter(({ id }) => id === ship.id)
    .map(({ at, kind, hits, fatal }) => ({
      text: `${kind.replace("_", " ")}${fatal ? ": fatal" : hits ? `: ${hits.toLocaleString()} hits` : ""}`,
      point: camera.point(at),
      class: "odds bad",
    }));
  return { marks: [h("g", {}, others), helm && ownCourse(desk, camera), h("g", {}, warnings)], labels };
}

/** @param {Desk} desk @param {ChartCamera} camera */
function ownCourse(desk, camera) {
  const { ship, helm } = desk;
  const [{ turn, least_run, most_run }, end] = [limitsOf(desk), handle(desk)];
  const point = camera.point(end.at);
  const waypoint = !steers(helm?.order ?? {}) && plotted(desk).helm.waypoint;
  return h(
    "g.vector.side-0",
    {},
    h("path.reach", { d: camera.sector(ship.at, ship.course - turn, ship.course + turn, least_run, most_run) }),
    waypoint && h("g", {}, line(point, camera.point(waypoint), "later"), ring(camera.point(waypoint), 4, "dot")),
    line(camera.point(ship.at), point, "course"),
    h(
      "g.handle",
      { transform: `translate(${point.x} ${point.y})` },
      h("circle.grabbable", { r: 16 }),
      hull(ship, end.course),
    ),
  );
}

/** A line from each vessel to each of its targets, with the selected vessel's best chance. @param {Desk} desk @param {ChartCamera} camera @returns {Overlay} */
export function aims({ view, preview, ship }, camera) {
  /** @type {Overlay} */
  const overlay = { marks: [], labels: [] };
  for (const [id, { shots }] of Object.entries(view.phase === "fire" ? (preview?.fire ?? {}) : {})) {
    for (const target of new Set(shots.map((shot) => shot.target))) {
      if (!view.ships[id] || !view.contacts[target]) continue;
      const [a, b] = [camera.point(view.ships[id].at), camera.point(view.contacts[target].at)];
      const best = Math.max(...shots.map((shot) => (shot.target === target && shot.odds?.chance) || 0));
      overlay.marks.push(line(a, b, id === ship.id ? "aim" : "aim faded"));
      const point = { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
      if (id === ship.id) overlay.labels.push({ text: percent(best), point, class: "odds" });
    }
  }
  return overlay;
}
