// Keeping what is drawn on the map apart.

import { grouped } from "./controls.js";
import { h } from "./dom.js";

/** @typedef {import("./types.js").Point} Point */
/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */

const LETTER_WIDTH = 6.6;
const GAP = 3;
const LINE = 15;
const FAN = 12;

/**
 * Spread the items that share a spot around it. A spot's only large item keeps the middle.
 * @template {{point: Point}} T
 * @param {T[]} items
 * @param {(item: T) => boolean} isLarge
 * @returns {T[]}
 */
export function fannedOut(items, isLarge) {
  const stacks = grouped(items, ({ point }) => `${Math.round(point.x)},${Math.round(point.y)}`);
  return stacks.flatMap((stack) => {
    if (stack.length === 1) return stack;
    const [large, small] = [stack.filter(isLarge), stack.filter((item) => !isLarge(item))];
    const inner = large.length > 1 ? FAN * Math.max(1, Math.sqrt(large.length / 4)) : 0;
    return [...inRing(large, inner, 0), ...inRing(small, inner + (large.length ? 2 : 1) * FAN, -Math.PI / 4)];
  });
}

/** @template {{point: Point}} T @param {T[]} items @param {number} radius @param {number} start @returns {T[]} */
function inRing(items, radius, start) {
  return items.map((item, nth) => {
    const angle = start + (2 * Math.PI * nth) / items.length;
    return {
      ...item,
      point: { x: item.point.x + radius * Math.cos(angle), y: item.point.y + radius * Math.sin(angle) },
    };
  });
}

/**
 * Put each label on the first free side of its point. Later labels give way, and are left out if there is no room.
 * @param {{text: string, point: Point, class: string}[]} labels
 * @param {Point[]} counters
 * @param {import("./viewport.js").Viewport} camera
 */
export function placedLabels(labels, counters, camera) {
  /** @type {Box[]} */
  const taken = counters.map(({ x, y }) => ({ left: x - 9, right: x + 9, top: y - 9, bottom: y + 9 }));
  const isFree = (/** @type {Box} */ a) =>
    a.left > 0 &&
    a.top > 0 &&
    a.right < camera.width &&
    !taken.some((b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom);
  return labels.map(({ text, point, class: side }) => {
    if (!camera.shows(point)) return null;
    const half = (text.length * LETTER_WIDTH) / 2 + GAP;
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
