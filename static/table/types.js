// What the server sends for any game, and what the frame asks of a ruleset's board.

/** @typedef {import("./dom.js").Child} Child */
/** @typedef {import("./camera.js").Camera} Camera */
/** @typedef {[number, number]} Hex */
/** @typedef {{x: number, y: number}} Point */
/** @typedef {Record<string, Record<string, any>>} Orders by phase, then by piece */
/** @typedef {{message: string, phase?: string | null, subject?: string | null}} Problem */
/** @typedef {{name: string, side: string, computer: boolean, joined: boolean, playing: boolean}} Seat */

/**
 * @typedef {object} EventBase
 * @property {string} kind
 * @property {string} text
 * @property {number} step
 * @property {number} n
 * @property {number} round
 * @property {string} phase
 * @property {number[]} dice
 * @property {number | null} [roll] a many-sided die that was made from them, and is shown in their place
 * @property {number | null} needs
 * @property {Record<string, number>} modifiers
 */
/** @typedef {EventBase & Record<string, any>} GameEvent */
/** @typedef {{step: number, round: number, phase: string, view: any, events: GameEvent[]}} Moment */

/** @typedef {"draw" | "pause" | "spectators"} Motion */

/**
 * @typedef {object} Conduct
 * @property {number | null} clock
 * @property {number} misses
 * @property {string | null} paused_by
 * @property {boolean} held
 * @property {number | null} left
 * @property {Record<string, number>} missed
 * @property {string[]} absent
 * @property {string[]} resigned
 * @property {Partial<Record<Motion, string[]>>} votes
 * @property {boolean} spectators
 */

/**
 * @typedef {object} Standing
 * @property {string} title
 * @property {string} seat
 * @property {string} side
 * @property {"player" | "referee" | "spectator"} role
 * @property {Seat[]} seats
 * @property {"invited" | "joined" | null} referee
 * @property {Conduct} conduct
 * @property {string | null} deadline
 * @property {string[]} waiting_on
 * @property {string[]} phases
 * @property {string[]} stops
 * @property {string[]} covers
 * @property {boolean} finished
 * @property {{url: string, title: string, sealed: boolean} | null} host
 * @property {{winner: string | null, reason: string} | null} outcome
 * @property {string} dice_hash
 * @property {string | null} rematch
 * @property {string | null} trouble
 * @property {any} choices
 * @property {Orders | null} orders
 * @property {Orders | null} draft
 * @property {Orders} default_orders
 * @property {Record<string, {orders: Orders | null, lines: string[], committed: boolean}>} crew
 */
/** @typedef {Moment & Standing} GameState */

/**
 * What the map shows at one instant.
 * @typedef {object} Scene
 * @property {Moment} moment
 * @property {boolean} live whether it is the present, and so takes orders
 * @property {Moment | null} from the step before, while this one plays out
 * @property {number} progress of the slide from there, 0 to 1
 * @property {boolean} flashing whether the step's shots are showing
 */

/**
 * @typedef {object} Board
 * @property {Record<string, string>} phaseNames
 * @property {(state: GameState) => Orders} opening the orders from which a player starts
 * @property {(moment: Moment) => Child[]} roster
 * @property {() => Child[]} orders
 * @property {() => Child[]} edits the referee's tools for the pieces
 * @property {(report: any) => Child[]} report
 * @property {(moment: Moment) => Child} chart the theatre as a table, for screen readers
 * @property {(moment: Moment) => Map<string, string>} names each with its side's class
 * @property {(event: GameEvent) => boolean} isNotable
 * @property {(event: GameEvent) => boolean} isShot
 * @property {(event: GameEvent) => {working: string, rule: string}} explain the rule is an anchor in the manual
 * @property {string} [roundName] if its rules have another word for a round
 * @property {Record<string, (moment: Moment) => import("./dom.js").Children>} [sheets] more of them, by title
 * @property {(moment: Moment) => GameEvent[]} [news] in place of the step's own events, over the map
 * @property {() => Child[]} [links] to other pages, for the bar at the foot
 * @property {string} [map] the tag of a `TableMap` other than the hex map
 * @property {(scene: Scene) => Child} [theatre] in place of the hex map. It is drawn when a step begins to play out,
 *   with `scene.from` set, and again when that ends, so CSS does its animation. Without it, the board is a `HexBoard`
 * @property {(events: GameEvent[]) => Child[]} [entries] in place of one sentence to an event, in the log and replay
 */

/**
 * What the hex map asks of a board.
 * @typedef {object} HexBoard
 * @property {(scene: Scene) => Hex[]} extent what framing the map must show
 * @property {(scene: Scene, camera: Camera) => Child[]} layers
 * @property {(scene: Scene, camera: Camera, at: Point) => void} tap
 * @property {(scene: Scene, camera: Camera, at: Point) => ((to: Point) => void) | null} grab
 * @property {(step: Hex) => boolean} nudge whether the step was used
 */

export {};
