// Keeping what is drawn on the map apart.

import { h } from "./dom.js";

/** @typedef {import("./types.js").Point} Point */
/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */

const LETTER_WIDTH = 6.6;
const LINE = 15;
const FAN = 13;

/**
 * Spread the items that share a spot around it.
 * @template {{point: Point}} T
 * @param {T[]} items
 * @returns {T[]}
 */
export function fannedOut(items) {
  /** @type {Map<string, T[]>} */
  const stacks = new Map();
  for (const item of items) {
    const spot = `${Math.round(item.point.x)},${Math.round(item.point.y)}`;
    stacks.set(spot, [...(stacks.get(spot) ?? []), item]);
  }
  return [...stacks.values()].flatMap((stack) =>
    stack.map((item, nth) => {
      const radius = stack.length > 1 ? FAN * Math.max(1, Math.sqrt(stack.length / 4)) : 0;
      const angle = (2 * Math.PI * nth) / stack.length;
      return {
        ...item,
        point: { x: item.point.x - radius * Math.cos(angle), y: item.point.y + radius * Math.sin(angle) },
      };
    }),
  );
}

/**
 * Put each label on the first free side of its point. Later labels give way, and are left out if there is no room.
 * @param {{text: string, point: Point, class: string}[]} labels
 * @param {Point[]} counters
 * @param {import("./camera.js").Camera} camera
 */
export function placedLabels(labels, counters, camera) {
  /** @type {Box[]} */
  const taken = counters.map(({ x, y }) => ({ left: x - 9, right: x + 9, top: y - 9, bottom: y + 9 }));
  const isFree = (/** @type {Box} */ a) =>
    a.left > 0 &&
    a.right < camera.width &&
    !taken.some((b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom);
  return labels.map(({ text, point, class: side }) => {
    if (!camera.shows(point)) return null;
    const half = (text.length * LETTER_WIDTH) / 2;
    const inside = Math.max(half + 2, Math.min(camera.width - half - 2, point.x)) - point.x;
    for (const [dx, dy] of [
      [inside, 22],
      [inside, -22],
      [half + 15, 0],
      [-half - 15, 0],
      [inside, 38],
      [inside, -38],
    ]) {
      const [x, y] = [point.x + dx, point.y + dy];
      const box = { left: x - half, right: x + half, top: y - LINE / 2, bottom: y + LINE / 2 };
      if (isFree(box)) {
        taken.push(box);
        return h("text.label", { x, y, class: side }, text);
      }
    }
    return null;
  });
}
