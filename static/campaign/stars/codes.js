// What a world's codes mean, in words. What a fleet can do there is for the server to say.

/** @typedef {import("./chart.js").World} World */

const DIGITS = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ";
/** @type {Record<string, string>} */
const STARPORTS = {
  A: "refined fuel, repairs, builds starships",
  B: "refined fuel, repairs, builds other craft",
  C: "unrefined fuel, some repairs",
  ...Object.fromEntries([..."DFG"].map((letter) => [letter, "unrefined fuel"])),
  ...Object.fromEntries([..."EH"].map((letter) => [letter, "a place to land"])),
  "?": "unknown",
};
const ATMOSPHERES = [
  ...["No", "Trace", "Very thin, tainted", "Very thin", "Thin, tainted", "Thin", "Standard", "Standard, tainted"],
  ...["Dense", "Dense, tainted", "Exotic", "Corrosive", "Insidious"],
];
/** @type {Record<string, string>} */
const BASES = {
  ...{ N: "naval", K: "naval", D: "naval depot", M: "military", S: "scout", W: "way station", C: "corsair" },
  ...{ E: "embassy", R: "clan", T: "tlaukhu", V: "exploration", O: "outpost" },
};
const PEOPLE = ["None", "Tens", "Hundreds", "Thousands", "Tens of thousands", "Hundreds of thousands", "Millions"];
const MULTITUDES = ["Tens of millions", "Hundreds of millions", "Billions"];

/** @param {World} world @param {number} nth */
function digit({ uwp }, nth) {
  return DIGITS.indexOf(uwp[nth]);
}

/** @param {World} world */
export function hasWater(world) {
  return digit(world, 3) > 0 && digit(world, 2) < 10;
}

/** The map writes such a world's name in capitals. @param {World} world */
export function isPopulous(world) {
  return digit(world, 4) >= 9;
}

/** @param {World} world */
export function basesOf({ bases = "" }) {
  return [...bases].map((letter) => ({ name: BASES[letter] ?? letter, armed: "NKDM".includes(letter) }));
}

/** @param {World} world */
export function starportOf({ uwp: [letter] }) {
  return `${letter}: ${STARPORTS[letter] ?? "none"}`;
}

/** @param {World} world */
export function surfaceOf(world) {
  const [size, atmosphere, seas] = [1, 2, 3].map((nth) => digit(world, nth));
  if (size <= 0) return size ? "Unknown" : "An asteroid belt";
  const liquid = seas > 0 ? `${Math.min(seas, 10) * 10}% ${hasWater(world) ? "water" : "seas, not of water"}` : "dry";
  return `${ATMOSPHERES[atmosphere] ?? "Unusual"} atmosphere; ${liquid}`;
}

/** @param {World} world */
export function societyOf(world) {
  const [people, law, tech] = [4, 6, 8].map((nth) => digit(world, nth));
  if (people <= 0) return people ? "Unknown" : PEOPLE[0];
  return `${[...PEOPLE, ...MULTITUDES][people] ?? "Tens of billions"}; law ${law}, TL ${tech}`;
}
