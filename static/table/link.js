// The socket, kept open: it is replaced when it closes or falls silent.

const SILENCE_MS = 25_000;
const LONGEST_WAIT_MS = 8_000;
const NO_SEAT = 4403;

/** @typedef {"connecting" | "online" | "offline" | "dismissed"} LinkStatus */

export class Link {
  /** @type {LinkStatus} */
  status = "connecting";
  /** Others who hear every message. @type {Set<(message: any) => void>} */
  listeners = new Set();
  /** @type {WebSocket | null} */
  #socket = null;
  #timer = 0;
  #failures = 0;
  #heard = 0;

  /** @param {string} path @param {(message: any) => void} hear @param {() => void} changed */
  constructor(path, hear, changed) {
    this.url = `${location.protocol.replace("http", "ws")}//${location.host}${path}`;
    this.hear = hear;
    this.changed = changed;
    addEventListener("online", () => this.open());
    addEventListener("offline", () => this.#lost());
    // A phone stops the timers of a page that is put away.
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden && (this.status === "offline" || Date.now() - this.#heard > SILENCE_MS)) this.open();
    });
  }

  open() {
    if (this.status === "dismissed") return;
    this.#drop();
    const socket = (this.#socket = new WebSocket(this.url));
    this.#expectWord();
    socket.onmessage = (event) => {
      const message = JSON.parse(event.data);
      this.#expectWord();
      if (message.type === "state") [this.status, this.#failures] = ["online", 0];
      this.hear(message);
      for (const listener of this.listeners) listener(message);
    };
    socket.onclose = (event) => this.#lost(event.code === NO_SEAT ? "dismissed" : "offline");
  }

  #expectWord() {
    this.#heard = Date.now();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#lost(), SILENCE_MS);
  }

  /** @param {LinkStatus} status */
  #lost(status = "offline") {
    this.#drop();
    this.status = status;
    // The jitter keeps every player from returning in the same instant after a restart.
    const wait = Math.min(LONGEST_WAIT_MS, 300 * 2 ** this.#failures++) * (0.5 + Math.random() / 2);
    this.#timer = setTimeout(() => this.open(), wait);
    this.changed();
  }

  #drop() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }
}
