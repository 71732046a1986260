// How sides are told apart: by colour, and by shape as well.

/** The viewer's own, an arrowhead, points to the right until it is turned. @type {Record<string, string>} */
export const SHAPES = {
  "side-0": "M11 0L-8 8L-4 0L-8-8Z",
  "side-1": "M0-11L8 0L0 11L-8 0Z",
  "side-2": "M-7-7H7V7H-7Z",
  "side-3": "M0-10L9 7H-9Z",
  "side-4": "M-3-9H3V-3H9V3H3V9H-3V3H-9V-3H-3Z",
  "side-5": "M0-9L9-3L5 8H-5L-9-3Z",
  "side-6": "M0 10L9-7H-9Z",
  "side-7": "M-8-9H8L2 0L8 9H-8L-2 0Z",
  "side-8": "M0-11L3-3L11 0L3 3L0 11L-3 3L-11 0L-3-3Z",
  "side-9": "M-9-8H9V-2H3V9H-3V-2H-9Z",
  "side-10": "M-4-8H10L4 8H-10Z",
  "side-11": "M-9 6A9 12 0 0 1 9 6Z",
};
export const WRECK = "M-6-6L6 6M-6 6L6-6";

/** The viewer's side is always side-0. @param {import("./types.js").GameState | null} state @param {string} side */
export function classOfSide(state, side) {
  const sides = [...new Set([state?.side, ...(state?.seats ?? []).map((seat) => seat.side)])].filter(Boolean);
  return `side-${sides.indexOf(side) % Object.keys(SHAPES).length}`;
}
