// The parts of a vector battle's view, choices and preview that the screen draws. /api/schema/ has them in full.

/** @typedef {import("../table/types.js").Hex} Hex */
/** @typedef {{chance: number, needs: number, modifiers: Record<string, number>}} Odds */
/** @typedef {{name: string, side: string, hits: number, to_capitulate: number, to_destroy: number}} Site */
/** @typedef {{name: string, at: Hex, gas_giant: boolean, sites: Site[]}} World */
/** @typedef {{id: string, side: string, at: Hex, vector: Hex}} Piece */

/**
 * @typedef {object} Figures
 * @property {number} hull
 * @property {number} full_hull
 * @property {number} acceleration
 * @property {number} agility
 * @property {number} computer
 * @property {number} armor
 * @property {number} missiles
 * @property {number} nuclear
 * @property {number} sand
 * @property {string[]} damage
 */

/**
 * @typedef {object} ShipDetails
 * @property {string} name
 * @property {string | null} fate
 * @property {Record<string, string>} posts
 * @property {Record<string, string>} turrets
 * @property {{name: string, tons: number, jump?: number, launch_rate?: number}} profile
 * @property {{stance: string, range: number, flee_at: number}} helm
 * @property {{partner: string, complete: boolean} | null} mooring
 * @property {string | null} landed
 * @property {string | null} squadron
 * @property {number} wave
 * @property {number} thrust
 * @property {number} troops
 * @property {Figures} figures
 * @property {string[]} sensors
 * @property {Record<string, string[]>} holds
 */
/** @typedef {Piece & ShipDetails & import("./gun-types.js").Guns} Ship */

/**
 * @typedef {object} ContactDetails
 * @property {string} name
 * @property {string | null} fate
 * @property {number} size
 * @property {number | null} computer
 * @property {number | null} lost
 * @property {boolean} ramming
 * @property {{class_name: string, tons: number} | null} classified
 * @property {{weapons: Record<string, number>, armor: number, acceleration: number, hull_percent: number} | null} identified
 */
/** @typedef {Piece & ContactDetails} Contact */
/** @typedef {Piece & {missiles: number, rounds_left: number, target: string | null, attacking: boolean, nuclear: boolean, bonus: number}} Salvo */

/**
 * @typedef {object} View
 * @property {string} seat
 * @property {string} side
 * @property {number} round
 * @property {string} phase
 * @property {Record<string, Ship>} ships
 * @property {Record<string, Contact>} contacts
 * @property {Salvo[]} salvos
 * @property {World[]} worlds
 * @property {Record<string, {radius: number, limits: Record<string, number>}>} rings
 * @property {[goal: {objective: string, at: Hex, radius: number}, text: string][]} goals
 * @property {string[]} lessons
 * @property {number} wave
 * @property {Record<string, any>} options
 */

/** @typedef {{why_not?: string, odds?: Odds, arrives?: number, label?: string, chance?: number}} Shot */
/** @typedef {{weapon: string, why_fixed: string | null, targets: Record<string, Shot> | null}} WeaponChoices */
/** @typedef {{label: string, disabled: boolean, points: number, done: number}} Task */

/**
 * @typedef {object} Choices
 * @property {Record<string, string[]>} ships
 * @property {string[]} sensors
 * @property {Record<string, PlotChoices>} maneuver
 * @property {Record<string, import("./gun-types.js").FireChoices>} fire
 * @property {Record<string, import("./gun-types.js").LaunchChoices>} launch
 * @property {Record<string, {engineers: number, jobs: Record<string, Task>}>} repair
 * @property {import("../table/types.js").Orders} carried
 * @property {Record<string, Record<string, number>>} ranges
 * @property {Record<string, string[]>} threats
 */

/**
 * @typedef {object} Battery
 * @property {string} weapon
 * @property {number[]} turrets
 * @property {number} weapons
 * @property {number} factor
 * @property {string | null} gunner
 * @property {string | null} why_idle
 * @property {string | null} ordered_at
 * @property {string | null} target
 * @property {Record<string, Shot> | null} shots
 * @property {Odds[]} point_defence
 * @property {number | null} ready_shots
 * @property {boolean} sand
 * @property {boolean} pooled
 * @property {string | null} seat
 * @property {boolean} nuclear
 * @property {number} bonus
 */

/** @typedef {[number: number, kind: string, left: number, built: number]} Mount */
/** @typedef {{batteries: Battery[], gunners_at_work: number, gunners: number, mounts: Record<string, Mount[]>, standing: object}} Gunnery */
/** @typedef {{thrust: number, reach: Hex[], intents: string[], craft?: string[], parsecs?: number[], why_no_jump?: string}} PlotChoices */

/**
 * @typedef {object} Course
 * @property {number} thrust
 * @property {number} speed
 * @property {Hex[]} track
 * @property {string | null} warning
 * @property {string | null} mark
 * @property {Record<string, number[]>} ranges
 * @property {Odds | null} piloting
 * @property {number[]} diameters
 * @property {{diameters: number | null, rounds_to_go: number, round: number, checks: Record<string, Odds>} | null} jump
 */

/** @typedef {{weapon: string, turrets: number[], target: string | null, sand?: boolean}} BatteryOrder */

/**
 * @typedef {object} Preview
 * @property {Choices} choices
 * @property {Record<string, Record<string, Odds>>} detection
 * @property {Record<string, Course>} maneuver
 * @property {Record<string, Gunnery>} fire
 * @property {Record<string, Battery[]>} point_defence
 * @property {Record<string, Battery[]>} launch
 * @property {Record<string, Record<string, {engineers: number, odds: Odds}>>} repair
 */

/**
 * All that a panel needs to show and change one ship's orders.
 * @typedef {object} Desk
 * @property {View} view
 * @property {Ship} ship
 * @property {Choices} choices
 * @property {Preview | null} preview
 * @property {import("../table/draft.js").Draft} draft
 * @property {(phase: string) => any} order
 * @property {(phase: string, order: object) => void} give
 * @property {{weapon: string, turret: number} | null} picked the turret that is being moved to another battery
 * @property {(picked: {weapon: string, turret: number} | null) => void} pick
 * @property {(side: string) => string} sideClass
 */

export {};
