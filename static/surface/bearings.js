// Courses and distances, for drawing and dragging.

/** @typedef {import("./types.js").Place} Place */

/** @param {Place} from @param {number} course @param {number} metres @returns {Place} */
export function along([x, y], course, metres) {
  const angle = (course * Math.PI) / 180;
  return [x + metres * Math.sin(angle), y + metres * Math.cos(angle)];
}

/** @param {Place} from @param {Place} to */
export function bearing(from, to) {
  return compass((Math.atan2(to[0] - from[0], to[1] - from[1]) * 180) / Math.PI);
}

/** @param {Place} from @param {Place} to */
export function range(from, to) {
  return Math.hypot(to[0] - from[0], to[1] - from[1]);
}

/** In whole degrees from 0 to 359. @param {number} degrees */
export function compass(degrees) {
  return (Math.round(degrees) + 720) % 360;
}

/** The shorter turn between two courses. To starboard is positive. @param {number} from @param {number} to */
export function swing(from, to) {
  return ((to - from + 540) % 360) - 180;
}

/** @param {number} value @param {number} least @param {number} most */
export function within(value, least, most) {
  return Math.max(least, Math.min(most, value));
}

/** The enemies in sight, nearest first. @param {import("./types.js").View} view @param {Place} from */
export function inSight({ contacts }, from) {
  const seen = Object.values(contacts).filter(({ fate, lost }) => !fate && !lost);
  return seen.sort((a, b) => range(from, a.at) - range(from, b.at));
}
