// What the server sends for a line battle, as far as the screen reads it.

/** @typedef {"line" | "reserve" | "aboard" | "adrift"} Station */
/** @typedef {"long" | "short"} Range */

/**
 * @typedef {object} Figures
 * @property {number} strength
 * @property {boolean} fights
 * @property {boolean} crewed
 * @property {number} computer
 * @property {number} agility
 * @property {number} emergency_agility
 * @property {number} maneuver
 * @property {number} jump
 * @property {number} power_plant
 * @property {number} armor
 * @property {number} meson_screen
 * @property {number} nuclear_damper
 * @property {number} black_globe
 * @property {number} fuel
 * @property {[string, number, number][]} batteries the weapon, factor and count
 * @property {string[]} wreckage
 */

/**
 * @typedef {object} Ship
 * @property {string} id
 * @property {string} name
 * @property {string} side
 * @property {string} squadron
 * @property {string} design
 * @property {Figures} figures
 * @property {Station} station
 * @property {number} chase
 * @property {string | null} fate
 * @property {number} globe
 */

/** @typedef {{id: string, name: string, side: string, seat: string}} Squadron */
/** @typedef {{name: string, tons: number, tech_level: number, weight: number, built: Figures}} ShipClass */
/** @typedef {{name: string, side: string, defence: number, to_capitulate?: number, hits?: number}} Site */

/**
 * @typedef {object} View
 * @property {number} round
 * @property {number} round_limit
 * @property {string} phase
 * @property {string[]} sides
 * @property {string} side
 * @property {string} seat
 * @property {boolean} admiral
 * @property {Record<string, Ship>} ships
 * @property {Record<string, Squadron>} squadrons
 * @property {Record<string, ShipClass>} classes
 * @property {Record<string, {range: Range, attacker: string | null}>} engagements
 * @property {Record<string, Required<Site>>} sites
 * @property {string[]} bases
 * @property {Record<string, {favour?: number}>} interiors
 */

/** @typedef {{weapon: string, factor: number, nuclear: boolean, chance: number, harms: boolean}} WeaponOdds */
/** @typedef {{turrets: number, batteries: [number, number][], unmanned: number}} Grouping */

/**
 * @typedef {object} Menu
 * @property {Station[]} stations
 * @property {string[]} weapons
 * @property {boolean} defends
 * @property {Record<string, Grouping[]>} groupings
 * @property {string | null} fixed
 * @property {boolean} nuclear
 * @property {number[]} intense
 * @property {boolean} together
 * @property {boolean} racks_cast_sand
 * @property {number} split
 * @property {number[]} globe
 * @property {string | null} why_not_jump
 * @property {string[]} bombards
 * @property {Record<Range, Record<string, WeaponOdds[]>>} odds
 */

/** @typedef {{missiles: number, nuclear: number, sand: number, full: number}} Stock */
/** @typedef {{squadrons: Record<string, Menu>, stocks: Record<string, Stock>, best_range: Range | null, posting: object, doctrine: object, switches: Record<string, boolean>}} Choices */
/** @typedef {{name: string, needs: number | null, modifiers: Record<string, number>}} Throw */
/** @typedef {Throw & {first: number, throws: number, passed: number}} Stage */
/** @typedef {{weapon: string, turrets: number[], factor?: number, target?: string | null, why_idle?: string}} Battery */

/**
 * @typedef {object} Planned
 * @property {string} squadron
 * @property {string} at
 * @property {Record<string, number>} ships
 * @property {string} weapon
 * @property {number} factor
 * @property {boolean} nuclear
 * @property {Throw[]} throws
 * @property {number} batteries
 * @property {number} hits
 * @property {number} through
 */

/**
 * @typedef {object} Preview
 * @property {Range} range
 * @property {Record<string, Station>} stations
 * @property {Record<string, number>} initiative
 * @property {Planned[]} fire
 * @property {Record<string, number>} toll
 * @property {Record<string, number>} defending
 * @property {Record<string, number>} bombing
 * @property {Record<string, string[]>} notes
 * @property {Record<string, Battery[]>} batteries
 */

/**
 * The orders in hand, for one squadron or one ship of it.
 * @typedef {object} Desk
 * @property {View} view
 * @property {Squadron} squadron
 * @property {Ship | null} ship
 * @property {Menu} menu
 * @property {Choices} choices
 * @property {Ship[]} ships those of the squadron that are present
 * @property {Preview | null} preview
 * @property {import("../table/draft.js").Draft} draft
 * @property {(phase: string) => Record<string, any>} order
 * @property {(phase: string, changes: Record<string, any>) => void} give
 * @property {(side: string) => string} sideClass
 */

/** @typedef {(key: string, title: import("../table/dom.js").Children, inside: () => import("../table/dom.js").Children) => import("../table/dom.js").Child} Fold */

export {};
