// The manual's heading for each of the events of flight that have dice.

/** @type {Record<string, string>} */
export const FLIGHT_RULES = {
  commanded: "crews",
  piloting: "ramming",
  collision: "ramming",
  boarders: "boarding",
  jump_check: "jump",
  jump_roll: "jump",
  jump_seen: "jump",
};
