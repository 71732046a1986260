// How the load client makes a game on each server, takes its seats, commits, and knows that a step has resolved.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import WebSocket from "ws";

/**
 * @typedef {(seat: number, step: number) => void} Shown Steps count from 0.
 * @typedef {{sockets: WebSocket[], diceHash?: string, commit: (seat: number, step: number, orders: string) => void}} Game
 * @typedef {{urls: string[], kind: string, wanted: object}} Venue
 */

/** @param {string} url */
function connect(url) {
  const options = { perMessageDeflate: false, skipUTF8Validation: true, maxPayload: 0 };
  return new WebSocket(url.replace("http", "ws"), options);
}

/**
 * The number that follows the first `key` in a frame. Parsing whole frames would take the server's share of the CPU.
 * @param {Buffer} frame
 * @param {string} key
 */
function numberAfter(frame, key) {
  const at = frame.indexOf(key) + key.length;
  return parseInt(frame.toString("latin1", at, at + 8));
}

let gamesMade = 0;

/**
 * Seats are dealt between the processes, so that each must read what the other writes.
 * @param {Venue} venue
 * @param {Shown} shown
 * @returns {Promise<Game>}
 */
export async function traveller({ urls, kind, wanted }, shown) {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(wanted) };
  const answer = await fetch(`${urls[gamesMade++ % urls.length]}/api/${kind}/`, request);
  if (!answer.ok) throw new Error(await answer.text());
  const { id, seats } = await answer.json();
  let diceHash;
  const sitting = seats.map(async ({ token }, seat) => {
    const socket = connect(`${urls[seat % urls.length]}/ws/${kind}/${id}/`);
    await once(socket, "open");
    socket.send(JSON.stringify({ type: "hello", token }));
    socket.on("message", (frame) => {
      const type = frame.toString("latin1", 9, 14);
      if (type === "error" || type === "troub") throw new Error(String(frame));
      if (type === "state") shown(seat, numberAfter(frame, '"step":') - 1);
    });
    const [state] = await once(socket, "message");
    diceHash ??= JSON.parse(state).dice_hash;
    return socket;
  });
  const sockets = await Promise.all(sitting);
  const commit = (seat, step, orders) => sockets[seat].send(`{"type":"commit","step":${step + 1},"orders":${orders}}`);
  return { sockets, diceHash, commit };
}

/**
 * Socket.IO's frames, written by hand. The first seat's sync makes the match, with no credentials: the cheapest way.
 * @param {Venue} venue
 * @param {Shown} shown
 * @returns {Promise<Game>}
 */
export async function boardgame({ urls }, shown) {
  const id = randomUUID();
  const sit = async (seat) => {
    const socket = connect(`${urls[0]}/socket.io/?EIO=4&transport=websocket`);
    await new Promise((seated) =>
      socket.on("message", (frame) => {
        const head = frame.toString("latin1", 0, 18);
        if (head.startsWith("0")) socket.send("40/drift,");
        else if (head === "2") socket.send("3");
        else if (head.startsWith("40")) socket.send(`42/drift,["sync","${id}","${seat}",null,4]`);
        else if (head.includes('"sync"')) seated(null);
        else if (head.includes('"update"')) shown(seat, numberAfter(frame, '"tick":'));
      }),
    );
    return socket;
  };
  const sockets = [await sit(0), ...(await Promise.all([1, 2, 3].map(sit)))];
  const commit = (seat, step, orders) => {
    const move = `{"type":"MAKE_MOVE","payload":{"type":"commit","args":[${step},${orders}],"playerID":"${seat}"}}`;
    sockets[seat].send(`42/drift,["update",${move},${4 * step},"${id}","${seat}"]`);
  };
  return { sockets, commit };
}
