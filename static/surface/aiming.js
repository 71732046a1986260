// Changes to the selected vessel's fire order.

/** @typedef {import("./types.js").Desk} Desk */
/** @typedef {import("./types.js").Shot} Shot */

/** What has been ordered or, failing that, what the standing orders would do. @param {Desk} desk */
export function laid({ guns }) {
  const [order, read] = [guns?.order ?? {}, guns?.plan?.order ?? {}];
  return { shots: order.shots ?? read.shots ?? [], drops: order.drops ?? (order.shots ? {} : (read.drops ?? {})) };
}

/** @param {Desk} desk @param {import("./types.js").FireOrder} change */
export function amend(desk, change) {
  desk.give("fire", { ...desk.guns?.order, ...change });
}

/** Takes the guns from the standing orders. @param {Desk} desk @param {{shots?: Shot[], drops?: Record<string, string>}} change */
export function lay(desk, change) {
  amend(desk, { ...laid(desk), target: undefined, ...change });
}

/** @param {Desk} desk @param {number} weapon @param {Shot[]} shots in place of all that it had */
export function layWeapon(desk, weapon, shots) {
  lay(desk, { shots: [...laid(desk).shots.filter((shot) => shot.weapon !== weapon), ...shots] });
}

/** @param {Desk} desk @param {number} weapon @param {string} target */
export function aimOf({ guns }, weapon, target) {
  const matches = (/** @type {import("./types.js").Aim} */ aim) => aim.weapon === weapon && aim.target === target;
  return guns?.choice.aims.find(matches) ?? guns?.plan?.aims.find(matches);
}

/** A tap on a contact: for the weapon in focus or, with none, for all. @param {Desk} desk @param {string} target */
export function aimAt(desk, target) {
  const { weapon } = desk.focus;
  if (weapon === undefined) amend(desk, { shots: undefined, drops: undefined, target });
  else if (!aimOf(desk, weapon, target)?.why_not) layWeapon(desk, weapon, [{ weapon, target }]);
}
