// boardgame.io with the trivial game of bench/arena/drift.py: node server.js PORT FLEET_FILE [FOLDER | POSTGRES_URL]
import { readFileSync } from "node:fs";
import { PostgresStore } from "bgio-postgres";
import { ActivePlayers, INVALID_MOVE } from "boardgame.io/dist/cjs/core.js";
import { FlatFile, Server } from "boardgame.io/dist/cjs/server.js";

const [port, fleetFile, store] = process.argv.slice(2);
const fleet = readFileSync(fleetFile, "utf8");

/**
 * @param {{G: any, playerID: string, ctx: {numPlayers: number}}} context
 * @param {number} tick
 * @param {{move: {ship: number, thrust: number[]}[]}} orders
 */
function commit({ G, playerID, ctx }, tick, orders) {
  if (tick !== G.tick || orders.move.some(({ ship }) => G.ships[ship].owner !== playerID)) return INVALID_MOVE;
  G.orders[playerID] = orders.move;
  if (Object.keys(G.orders).length < ctx.numPlayers) return;
  for (const { ship, thrust } of Object.values(G.orders).flat()) {
    thrust.forEach((push, axis) => (G.ships[ship].vel[axis] += push));
  }
  for (const ship of G.ships) ship.vel.forEach((speed, axis) => (ship.pos[axis] += speed));
  G.events = G.ships.map(({ id, pos }) => ({ kind: "moved", ship: id, to: [...pos] }));
  G.orders = {};
  G.tick += 1;
}

const game = {
  name: "drift",
  disableUndo: true,
  setup: () => ({ tick: 0, ships: JSON.parse(fleet), orders: {}, events: [] }),
  turn: { activePlayers: ActivePlayers.ALL },
  // Without ignoreStaleStateID, moves that are made at the same time are dropped.
  moves: { commit: { move: commit, client: false, redact: true, ignoreStaleStateID: true } },
  playerView: ({ G, playerID }) => ({ ...G, committed: Object.keys(G.orders), orders: G.orders[playerID] ?? null }),
};

let db;
if (store)
  db = store.startsWith("postgres:") ? new PostgresStore(store, { logging: false }) : new FlatFile({ dir: store });
await Server({ games: [game], db, origins: [] }).run({ port: { port: Number(port), host: "127.0.0.1" } });
