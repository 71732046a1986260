// The parts of the view and choices that only the guns' panels draw.

/** @typedef {import("./types.js").Shot} Shot */
/** @typedef {{priority: string, guard: string, missiles: string, regroup: boolean}} Doctrine */
/** @typedef {{doctrine: Doctrine, globe: number, stored: number, options: Record<string, boolean | number>}} Guns */

/**
 * @typedef {object} FireChoices
 * @property {import("./types.js").WeaponChoices[]} weapons
 * @property {Record<string, string | null>} presets
 * @property {number[]} turrets
 * @property {{settings: number[], capacity: number} | null} globe
 */

/**
 * @typedef {object} LaunchChoices
 * @property {Record<string, number>} intense
 * @property {string[]} salvos
 * @property {Record<string, string>} targets
 * @property {number} thrust
 * @property {Record<string, Shot>} deadfall
 * @property {number} drops
 * @property {Record<string, number>} parts
 * @property {{number: number, feeds: string | null, missiles: number, nuclear: number, stopped: boolean}[]} magazines
 */

/** @typedef {{turret: number, target: string | null, to?: import("./types.js").Hex, others?: string[]}} Aim */
/** @typedef {{salvo: string, to?: import("./types.js").Hex, target?: string}} Guide */

export {};
