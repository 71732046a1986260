// Flying a salvo by hand, one hex of burn at a tap.

import { toggle } from "../table/controls.js";
import { h } from "../table/dom.js";

/** @typedef {import("./types.js").Hex} Hex */

/** @type {[arrow: string, name: string, step: Hex][]} */
const STEPS = [
  ["←", "west", [-1, 0]],
  ["↖", "north-west", [0, -1]],
  ["↗", "north-east", [1, -1]],
  ["→", "east", [1, 0]],
  ["↘", "south-east", [0, 1]],
  ["↙", "south-west", [-1, 1]],
];

/**
 * @param {{at: Hex, vector: Hex}} from the salvo, or the ship that is about to launch it
 * @param {Hex | undefined} to
 * @param {(to: Hex | undefined) => void} fly
 */
export function stick({ at, vector }, to, fly) {
  /** @type {Hex} */
  const counter = [at[0] + vector[0], at[1] + vector[1]];
  const arrows = (/** @type {Hex} */ [q, r]) =>
    STEPS.map(([arrow, name, step]) =>
      h("button.chip", { "aria-label": `Burn ${name}`, onclick: () => fly([q + step[0], r + step[1]]) }, arrow),
    );
  return h(
    "div.stack",
    {},
    h(
      "div.row.chips",
      {},
      toggle("Homes by itself", !to, () => fly(undefined), { class: "chip" }),
      toggle("Fly by hand", Boolean(to), () => fly(to ?? counter), { class: "chip" }),
    ),
    to && h("div.row.chips", {}, arrows(to)),
    to &&
      h(
        "p.small.muted",
        {},
        `It will fly to ${to.join(", ")}; coasting, to ${counter.join(", ")}. Flying it is a task for a gunner.`,
      ),
  );
}

/** The moves drafted for the selected ship's salvos. @param {import("./types.js").Desk} desk @param {import("../table/camera.js").Camera} camera */
export function salvoCourses({ order, ship, view }, camera) {
  /** @type {{salvo?: string, to?: Hex}[]} */
  const flown = [...(order("launch").changes ?? []), ...(order("launch").guide ?? [])];
  return flown.map(({ salvo, to }) => {
    if (!to) return null;
    const [start, end] = [(view.salvos.find(({ id }) => id === salvo) ?? ship).at, to].map((hex) => camera.point(hex));
    return h(
      "g",
      {},
      h("line.aim", { x1: start.x, y1: start.y, x2: end.x, y2: end.y }),
      h("circle.aim", { cx: end.x, cy: end.y, r: 5, fill: "none" }),
    );
  });
}
