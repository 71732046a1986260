// What the server sends for any campaign, and what the screen asks of a theatre.

/** @typedef {import("../table/types.js").Hex} Hex */
/** @typedef {import("../table/dom.js").Child} Child */
/** @typedef {import("./desk.js").Desk} Desk */
/** @typedef {import("./form.js").Form} Form */
/** @typedef {import("./map.js").ColumnCamera} Camera */
/** @typedef {Record<string, number>} Stocks by good */
/** @typedef {{do: string} & Record<string, any>} Task */
/** @typedef {{label: string, unit: string, per_unit: number}} Measure */
/** @typedef {{name: string, design: string, stocks: Stocks, crew: string, status?: string, damage?: string[]} & Record<string, any>} Ship */
/** @typedef {{tons: number, full: Stocks} & Record<string, any>} Design */
/** @typedef {{at: Hex, place: string, stocks: Stocks}} Depot */
/** @typedef {{name: string, seats: string[], alliance: string, hostile: boolean, playing: boolean, capital: Hex | null, holds: Hex[]}} Side */
/** @typedef {{id: string, call: string, week: number, at: Hex, place: string, kind: string, sides: string[], open: boolean}} Meeting */
/** @typedef {{at: Hex, side: string, turn: number, ships: number, tons: number, classes: Record<string, number>, armed: boolean, stance: string, gone?: number}} Sighting */

/**
 * @typedef {object} FleetView
 * @property {string} name
 * @property {Hex} at
 * @property {string} place
 * @property {Hex | null} bound_for
 * @property {number} dated
 * @property {string | null} commander
 * @property {string} stance
 * @property {boolean} press_on
 * @property {Task[]} tasks
 * @property {string[]} task_words
 * @property {boolean} repeat
 * @property {string | null} halted
 * @property {{to: Hex, refuel: boolean}[]} course
 * @property {boolean} in_battle
 * @property {number} tons
 * @property {Stocks} stocks
 * @property {Stocks} full
 * @property {Ship[]} ships
 */

/**
 * @typedef {object} Force
 * @property {string} side
 * @property {number} credits
 * @property {number} income
 * @property {number} upkeep
 * @property {FleetView[]} fleets
 * @property {Depot[]} depots
 * @property {Record<string, Design>} designs
 * @property {{to: string, sent: number, expected: number}[]} letters
 */

/**
 * @typedef {object} CommonView
 * @property {string} seat
 * @property {string} side
 * @property {boolean} lifted
 * @property {boolean} delegated
 * @property {Record<string, Measure>} measures
 * @property {Side[]} sides
 * @property {Force[]} forces
 * @property {Sighting[]} sightings
 * @property {Meeting[]} meetings
 * @property {{side: string, words: string, have: number | null, needs: number}[]} goals
 */
/** @typedef {CommonView & Record<string, any>} View */

/** @typedef {{label: string, task: Task, price: number, weeks: number | null, lines: string[], why_not: string | null}} Offer */
/** @typedef {{start: Hex, to: Hex, place: string, arrives: number, refuel: string | null, fuel: number} & Record<string, any>} Stage */
/** @typedef {{fleet: string, at: Hex, ships: string[], task_words: string[], route: Stage[], done: number | null, price: number, lines: string[], warnings: string[]}} Forecast */
/** @typedef {{why_not: string | null, restock: Offer, repair: Offer, neighbours: string[], forecast: Forecast} & Record<string, any>} FleetChoices */

/**
 * A fleet as the draft leaves it. Only a fleet of the seat's own side, in the present, has a forecast and choices.
 * @typedef {FleetView & {side: string, forecast?: Forecast, choices?: FleetChoices}} Fleet
 */

/** A form that makes a task. @typedef {(form: Form, desk: Desk, fleet: Fleet) => Task} TaskForm */
/** A form that makes a referee's edit. @typedef {(form: Form, desk: Desk) => Record<string, any>} EditForm */

/**
 * All that differs from one kind of campaign to another. `stars/theatre.js` is an example.
 * @typedef {object} Theatre
 * @property {string} turn its word for one, such as "week"
 * @property {string} away what a fleet that is between two places is, such as "In jump"
 * @property {Record<string, string[]>} gauges the goods that each of a fleet's gauges adds up, by its label
 * @property {number} [legible] the least size of a hex at which its map opens, if that is less than a star map's
 * @property {Hex[]} corners of the whole map
 * @property {(at: Hex) => boolean} covers whether a hex is on the map
 * @property {(at: Hex) => string} label
 * @property {(words: string) => Hex[]} find the places that a name, or the start of one, may mean. The likeliest first
 * @property {(view: View, camera: Camera) => Child[]} terrain
 * @property {(fleet: Fleet) => {now: number, most: number}} reach in hexes, as it is and with full tanks
 * @property {(fleet: Fleet, desk: Desk) => string} performance
 * @property {(ship: Ship, desk: Desk) => string[]} remarks on a ship, beyond its stocks and damage
 * @property {(stage: Stage, desk: Desk) => Child[]} stage what there is to say of one stage of a route
 * @property {(form: Form, desk: Desk, fleet: Fleet, to: Hex) => Record<string, Task>} moves the ways for a fleet to go
 *   to a place, by their words. The first is the usual one
 * @property {(at: Hex, desk: Desk) => Child[]} survey what a place is and offers
 * @property {(words: string, near: Hex) => {headings: string[], rows: {at: Hex, cells: string[]}[]}} gazetteer the
 *   places that match, nearest first
 * @property {(choices: FleetChoices) => Record<string, Offer[]>} offers by heading, beside restocking and repair
 * @property {(side: string, desk: Desk) => Child} [means] what a side has to spend besides its treasury
 * @property {(meeting: Meeting, desk: Desk) => Child} [inBattle] what a side can settle while a battle is fought
 * @property {Record<string, TaskForm>} tasks by their words
 * @property {Record<string, EditForm>} edits by their words
 * @property {Record<string, (desk: Desk) => Child[]>} tabs more pages of the orders panel
 * @property {(view: View) => string} [firstPage] the one that is open until another is chosen
 * @property {(event: import("../table/types.js").GameEvent) => {working: string, rule: string}} explain
 */

export {};
