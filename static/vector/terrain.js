// What lies under the pieces: worlds with their jump limits, and the places that goals name.

import { HEX_WIDTH } from "../table/camera.js";
import { h } from "../table/dom.js";

/** @typedef {import("./types.js").View} View */
/** @typedef {import("../table/camera.js").Camera} Camera */

const SMALLEST_WORLD = 5;
const SMALLEST_RING = 40;

/** The jump limits that are large enough to draw, in pixels. @param {View["rings"][string]} rings @param {Camera} camera */
function limits(rings, camera) {
  return Object.entries(rings.limits)
    .map(([diameters, hexes]) => ({ diameters, ring: hexes * camera.size * HEX_WIDTH }))
    .filter(({ ring }) => ring > SMALLEST_RING);
}

/** Each limit is named where it passes nearest the middle of the screen. @param {View} view @param {Camera} camera */
export function limitLabels({ worlds, rings }, camera) {
  return worlds.flatMap(({ name, at }) => {
    const { x, y } = camera.point(at);
    const angle = Math.atan2(camera.height / 2 - y, camera.width / 2 - x) - 0.12;
    return limits(rings[name], camera).map(({ diameters, ring }) => ({
      text: `${diameters} diameters`,
      point: { x: x + ring * Math.cos(angle), y: y + ring * Math.sin(angle) },
      class: "world limit",
    }));
  });
}

/** @param {View} view @param {Camera} camera */
export function terrain({ worlds, goals, rings }, camera) {
  const across = camera.size * HEX_WIDTH;
  const bodies = worlds.map((world) => {
    const { x, y } = camera.point(world.at);
    const r = Math.max(SMALLEST_WORLD, rings[world.name].radius * across);
    const circles = limits(rings[world.name], camera).map(({ ring }) => h("circle.limit", { cx: x, cy: y, r: ring }));
    return h("g.world", { class: world.gas_giant && "giant" }, circles, h("circle.body", { cx: x, cy: y, r }));
  });
  const havens = goals
    .filter(([goal]) => goal.objective === "reach")
    .map(([{ at, radius }]) => {
      const { x, y } = camera.point(at);
      return h(
        "g.haven",
        {},
        h("circle", { cx: x, cy: y, r: (radius + 0.5) * across }),
        h("text.label", { x, y }, "Goal"),
      );
    });
  return [...bodies, ...havens];
}

/** The worlds and goals that framing should show: those not far from the ships. @param {View} view @param {import("./types.js").Hex[]} ships */
export function landmarks({ worlds, goals, rings }, ships) {
  const NEAR = 40;
  const places = [
    ...worlds.map(({ at, name }) => ({ at, radius: rings[name].radius })),
    ...goals.map(([goal]) => goal).filter(({ objective }) => objective === "reach"),
  ];
  return places
    .filter(({ at }) => ships.some(([q, r]) => Math.abs(q - at[0]) < NEAR && Math.abs(r - at[1]) < NEAR))
    .flatMap(
      ({ at: [q, r], radius }) =>
        /** @type {import("./types.js").Hex[]} */ ([
          [q - radius, r],
          [q + radius, r],
          [q + radius / 2, r - radius],
          [q - radius / 2, r + radius],
        ]),
    );
}

/** @param {View} view @param {Camera} camera */
export function worldLabels({ worlds }, camera) {
  return worlds.flatMap(({ name, at, sites }) => {
    const states = sites.map(({ name, hits, to_capitulate, to_destroy }) => {
      const state =
        hits >= to_destroy ? "destroyed" : hits >= to_capitulate ? "capitulated" : `${hits} of ${to_capitulate} hits`;
      return `${name}: ${state}`;
    });
    return [name, ...states].map((text) => ({ text, point: camera.point(at), class: "world" }));
  });
}
