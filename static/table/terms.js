// The frame's words. A game that is not a battle between ships changes them before its screen is drawn.

export const TERMS = {
  game: "battle",
  pieces: "Ships",
  /** For a seat that has committed and is awaited all the same, in a game where that can be. */
  stillAwaited: "",
  resolving: "Committed. Resolving…",
  coasting: "If all agree, standing orders apply until a contact, a launch or a shot.",
};
