// A scenario refers to things by name, so a new name is carried to wherever the old one stood.

/** @typedef {import("./draft.js").Draft} Draft */
/** @typedef {import("./draft.js").Path} Path */

/** @param {any} holder @param {string[]} keys @param {string} old @param {string} name */
function swap(holder, keys, old, name) {
  for (const key of keys) if (holder[key] === old) holder[key] = name;
}

/** @param {any} holder @param {string} old @param {string} name */
function swapAll(holder = {}, old, name) {
  swap(holder, Object.keys(holder), old, name);
}

/** @param {Draft} draft @param {string} old @param {string} name */
function renameSide(draft, old, name) {
  const sites = draft.each(["worlds"]).flatMap((world) => draft.each([...world, "sites"]));
  for (const path of [...sites, ...draft.each(["goals"]), ...draft.each(["lessons"])]) {
    swap(draft.given(path), ["side"], old, name);
  }
  for (const { known_to: known } of draft.ships.map((ship) => draft.given(ship))) {
    if (!known?.[old]) continue;
    known[name] = known[old];
    delete known[old];
  }
}

/** @param {Draft} draft @param {Path} path of a seat's name or side, or of a ship's or site's name @param {string} [name] */
export function rename(draft, path, name) {
  const [old, side] = [draft.given(path), path[0] === "seats" ? draft.sideOf(path) : ""];
  draft.edit("", () => {
    draft.put(path, name);
    if (side && !draft.sides.includes(side)) renameSide(draft, side, draft.sideOf(path));
    if (name === undefined || path.at(-1) !== "name") return;
    const goals = draft.each(["goals"]).map((goal) => draft.given(goal));
    const allies = side ? draft.ships.filter((ship) => draft.sideOf(ship) === draft.sideOf(path)) : [];
    if (!side) for (const goal of goals) swap(goal, ["site"], old, name);
    for (const ship of allies.map((each) => draft.given(each))) {
      if (path.includes("ships")) swap(ship, ["aboard"], old, name);
      else for (const held of [ship.posts, ship.turrets]) swapAll(held, old, name);
    }
    if (path.includes("ships") && !draft.ships.some((ship) => draft.nameOf(ship) === old)) {
      for (const goal of goals) swapAll(goal.ships, old, name);
    }
  });
}

/** @param {string} stem @param {string[]} taken */
export function freeName(stem, taken) {
  const bare = stem.replace(/ \d+$/, "");
  for (let n = 1; ; n++) {
    const name = n === 1 ? stem : `${bare} ${n}`;
    if (!taken.includes(name)) return name;
  }
}
