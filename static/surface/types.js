// What the server sends for a surface action, as far as the screen uses it. combat/rules/surface/ explains each field.

/** @typedef {import("../table/viewport.js").Place} Place metres east and north */
/** @typedef {"fire" | "pumps" | "rudder"} Job */
/** @typedef {{chance: number, needs: number, modifiers: Record<string, number>}} Odds */

/** @typedef {{name: string, type?: string, count?: number}} Weapon */
/** @typedef {{name: string, role?: string, kind?: string, tonnes: string, crew?: number, speed?: number, quality?: string, weapons?: Weapon[], armor?: Record<string, number>}} Sheet */
/** @typedef {{id: string, name: string, side: string, sheet: Sheet, at: Place, course: number, speed: number, height: number, fate: string | null, broken: boolean}} Piece */

/**
 * @typedef {object} Figures
 * @property {number} rows
 * @property {number} row
 * @property {number} rows_gone
 * @property {number} fire_limit
 * @property {number} speed
 * @property {number} ceiling
 * @property {boolean} powered
 * @property {number} pumps
 * @property {number} crew
 * @property {{mounts: number, gunners: number, ammunition: number, ready: number}[]} batteries
 * @property {string[]} sensors
 * @property {string} fuel
 * @property {number} mines
 * @property {number} drogues
 * @property {number} balloons
 * @property {number} spikes
 * @property {number} liquid_fire
 */

/** @typedef {Record<string, any>} Gear */
/** @typedef {{stance: string, range: number | null, waypoint: Place | null}} Helm */
/** @typedef {{release: string, priority: string, least_chance: number, hands: Job[]}} Doctrine */
/** @typedef {Piece & {seat: string, condition: Record<string, any>, figures: Figures, gear: Gear, helm: Helm, doctrine: Doctrine, aground: number, stuck_fast: boolean, tug: string | null, abandoning: boolean, saved: number, favour: number}} Craft */
/** @typedef {Piece & {layer: [number, number] | null, burning: boolean, rows_gone: number, aground: boolean, nets: boolean, tether_mines: number, drogue: number, balloons: number, lost: number | null}} Contact */

/** @typedef {{name?: string, depth?: number, outline: Place[]}} Shoal */
/** @typedef {{width: number, height: number, depth: number, shoals: Shoal[]}} Chart */

/**
 * @typedef {object} View
 * @property {string} seat
 * @property {string} side
 * @property {number} round
 * @property {number} round_limit
 * @property {string} phase
 * @property {Chart} chart
 * @property {Record<string, any>} options
 * @property {Record<string, Craft>} ships
 * @property {Record<string, Contact>} contacts
 * @property {[{side: string, objective: string, at: Place, radius: number}, string][]} goals
 * @property {string[]} lessons
 */

/** @typedef {{course?: number, speed?: number, height?: number, toward?: Place, ram?: string, over?: string, gear?: Gear, helm?: Helm}} Plot */
/** @typedef {{weapon: number, target: string, mounts?: number, depth?: number}} Shot */
/** @typedef {{shots?: Shot[], drops?: Record<string, string>, target?: string, hands?: Partial<Record<Job, number>>, priorities?: Job[], abandon?: boolean, doctrine?: Doctrine}} FireOrder */

/** @typedef {{turn: number, least_speed: number, most_speed: number, least_run: number, most_run: number, lowest: number, highest: number}} Limits */
/** @typedef {{key: string, label: string, effect: string, most: number | null}} GearChoice */
/** @typedef {{limits: Limits, held: string | null, gear: GearChoice[], tows: string[], quarries: string[], levels: Record<string, number>}} PlotChoice */
/** @typedef {{weapon: number, target: string, range: number, why_not?: string, band?: string, odds?: Odds, penetration?: number, pierces?: boolean, nets?: boolean}} Aim */
/** @typedef {{arcs: [number, number][], bands: number[]}} Coverage */
/** @typedef {{load: string, target: string, odds: Odds, most: number}} DropChoice */
/** @typedef {{free: number, hands: Record<Job, number>, wanted: Record<Job, number>, flooding: number, fire: number, rudder: number | null, sinks_in: number | null, explodes_in: number | null, text: string}} Forecast */
/** @typedef {{held: string | null, aims: Aim[], drops: DropChoice[], abandon: boolean}} FireChoice */
/** @typedef {{plot: Record<string, PlotChoice>, fire: Record<string, FireChoice>, coverage: Record<string, Coverage[]>, forecasts: Record<string, Forecast>, ahead: Record<string, Place>}} Choices */

/** @typedef {{kind: string, at: Place, other: string | null, chance: number, hits: number, hits_to_other: number, fatal: boolean, text: string}} Danger */
/** @typedef {{plot: Plot, limits: Limits, track: Place[], course: number, dangers: Danger[], reaches: boolean | null, faults: string[], water: number, needs_water: number}} Passage */
/** @typedef {{order: FireOrder, shots: Aim[], aims: Aim[], forecast: Forecast, faults: string[]}} Gunnery */
/** @typedef {{plot: Record<string, Passage>, fire: Record<string, Gunnery>}} Preview */

/**
 * What a player has in hand: the selected vessel, and its orders so far.
 * @typedef {object} Desk
 * @property {View} view
 * @property {Craft} ship
 * @property {Craft[]} fleet those that the seat commands
 * @property {Choices} choices
 * @property {import("../table/draft.js").Draft} draft
 * @property {Preview | null} preview
 * @property {{choice: PlotChoice, order: Plot, passage: Passage | undefined} | null} helm if it can be plotted now
 * @property {{choice: FireChoice, order: FireOrder, plan: Gunnery | undefined} | null} guns if it can be given fire orders now
 * @property {(phase: string, order: Plot | FireOrder) => void} give
 * @property {Focus} focus
 * @property {(focus: Focus) => void} attend
 * @property {(side: string) => string} sideClass
 */
/** @typedef {{weapon?: number, contact?: string}} Focus whose arcs the chart shows */

export {};
