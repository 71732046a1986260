// The load client, for both servers: node load.js PLAN_FILE. bench/load.py writes the plan and explains its fields.
// Prints a line when the timed part begins, and the waits as JSON when it ends.
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import * as dialects from "./dialects.js";

const plan = JSON.parse(readFileSync(process.argv[2], "utf8"));
const AT_ONCE = 8;
/** Until Node has compiled the peer's code, it runs at half its speed. */
const STOPS_TO_WARM_UP = 400;
/** @type {number[]} */
const waits = [];
/** Called each time that there has been one more stop for every table. */
let lapped = () => {};

/** Four sockets that play one game after another. */
class Table {
  /** @param {number} [phases] Cuts a trivial game short. */
  async open(phases) {
    const wanted = phases ? { phases } : plan.wanted;
    this.seen = [];
    this.step = 0;
    this.game = await dialects[plan.dialect]({ ...plan, wanted }, (seat, step) => this.shown(seat, step));
    this.script = (plan.scripts[this.game.diceHash] ?? Object.values(plan.scripts)[0]).slice(0, phases);
  }

  /**
   * @param {number} seat
   * @param {number} step
   */
  shown(seat, step) {
    this.seen[seat] = step;
    if (this.seen.filter((each) => each > this.step).length === this.game?.sockets.length) this.resolved();
  }

  /**
   * Gives the milliseconds from the last commit to the result on the last socket.
   * @param {number} pace Each seat commits at a random moment within so many seconds.
   */
  async play(pace) {
    if (this.step === this.script.length) {
      this.game.sockets.forEach((socket) => socket.close());
      await this.open();
    }
    let sent = 0;
    const result = new Promise((resolved) => (this.resolved = resolved));
    this.script[this.step].forEach(async (orders, seat) => {
      if (orders === null) return;
      if (pace) await sleep(1000 * pace * Math.random());
      sent = performance.now();
      this.game.commit(seat, this.step, orders);
    });
    await result;
    this.step += 1;
    return performance.now() - sent;
  }

  /**
   * Sets the table some way into a game, so that the timed part has its fair share of openings, fighting and endings.
   * @param {number} share
   */
  async leadIn(share) {
    await this.open(plan.wanted.phases && Math.ceil(plan.wanted.phases * (1 - share)));
    while (!plan.wanted.phases && this.step < Math.floor(share * this.script.length)) await this.play(0);
  }

  async keepPlaying() {
    await sleep(1000 * plan.pace * Math.random());
    for (;;) {
      const due = plan.pace && sleep(1000 * plan.pace);
      if (waits.push(await this.play(plan.pace)) % plan.battles === 0) lapped();
      await due;
    }
  }
}

/**
 * @param {number} count
 * @param {(table: Table, nth: number) => Promise<void>} prepare
 */
async function tables(count, prepare) {
  const all = Array.from({ length: count }, () => new Table());
  const queue = all.entries();
  const lane = async () => {
    for (const [nth, table] of queue) await prepare(table, nth);
  };
  await Promise.all(Array.from({ length: AT_ONCE }, lane));
  return all;
}

/**
 * Tables on a saturated server move in waves, so only whole laps give a fair count.
 * @param {number} seconds
 */
async function lapsFor(seconds) {
  await sleep(1000 * seconds);
  await new Promise((done) => (lapped = done));
}

const idle = await tables(plan.idle / 4, (table) => table.open());
const playing = await tables(plan.battles, (table, nth) => table.leadIn(nth / plan.battles));
playing.forEach((table) => table.keepPlaying());
await lapsFor(plan.warm_up);
while (!plan.pace && waits.length < STOPS_TO_WARM_UP) await lapsFor(0);
waits.length = 0;
console.log("Timing");
await lapsFor(plan.seconds);
if (idle.some(({ game }) => game.sockets.some((socket) => socket.readyState !== socket.OPEN))) {
  throw new Error("The server has dropped an idle socket.");
}
process.stdout.write(`${JSON.stringify(waits)}\n`, () => process.exit());
