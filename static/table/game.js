// One game as this seat knows it: the present, the log, and the orders being written.

import { address, ask, refusal } from "./api.js";
import { Draft } from "./draft.js";
import { Link } from "./link.js";
import { Visits } from "./visits.js";

/** @typedef {import("./types.js").GameState} GameState */
/** @typedef {import("./types.js").GameEvent} GameEvent */
/** @typedef {import("./types.js").Moment} Moment */

const RETRY_MS = 3_000;

export class Game {
  /** @type {GameState | null} */
  state = null;
  /** @type {Draft | null} */
  draft = null;
  /** @type {GameEvent[]} */
  log = [];
  /** @type {any} */
  report = null;
  /** @type {{name: string, join_url: string}[] | null} */
  invitations = null;
  /** The last step that the player had seen, on any device, before coming back. */
  leftAt = 0;
  notice = "";
  /** An act or other request is on its way. */
  busy = false;
  /** How far the server's clock is ahead of this device's, in milliseconds. */
  skew = 0;
  /** How many steps of the log are fetched before the player asks for it. A game of long steps lowers this. */
  recent = Infinity;
  #loggedTo = 0;
  /** @type {Map<number, Moment>} */
  #moments = new Map();

  /**
   * @param {string} path such as "battles/ID"
   * @param {(state: GameState) => import("./types.js").Orders} opening
   * @param {() => void} changed
   * @param {(from: Moment, to: Moment) => void} advanced
   * @param {(leftAt: number) => void} returned
   */
  constructor(path, opening, changed, advanced, returned) {
    this.path = path;
    this.api = `/api/${path}/`;
    this.opening = opening;
    this.changed = changed;
    this.advanced = advanced;
    this.link = new Link(address(`/ws/${path}/`), (message) => this.#hear(message), changed);
    this.visits = new Visits(this, (leftAt) => returned((this.leftAt = leftAt)));
  }

  /** @param {any} message */
  #hear(message) {
    const { state } = this;
    if (message.type === "heartbeat") this.skew = Date.parse(message.now) - Date.now();
    if (message.type === "state") this.#arrive(message);
    else if (!state) return;
    else if (message.type === "heartbeat" && message.step > state.step) this.link.open();
    else if (message.type === "rematch") state.rematch = message.id;
    else if (message.type === "trouble") state.trouble = message.message;
    else if (message.step !== state.step) return;
    else if (message.type === "waiting") Object.assign(state, message);
    else if (message.type === "crew") state.crew = message.crew;
    else if (message.type === "orders") this.draft?.hear(message);
    this.changed();
  }

  /** Fetch the present without the socket, which a network may refuse while it lets requests through. */
  async poll() {
    try {
      this.#hear(await ask("GET", this.api));
    } catch (error) {
      refusal(error);
    }
  }

  /** @param {GameState} state */
  #arrive(state) {
    const before = this.state;
    if (before && state.step < before.step) return;
    this.state = state;
    if (before?.step === state.step) {
      this.#amend(before, state);
      return;
    }
    this.notice = this.draft?.lost() ?? "";
    this.draft?.close();
    this.draft = state.covers.length ? new Draft(this.api, state, this.opening(state), this.changed) : null;

    this.leftAt = 0;
    this.visits.note();

    if (state.finished) {
      // The fog lifts from the past too.
      this.#moments.clear();
      this.#loggedTo = 0;
    }
    if (this.#loggedTo === state.step - 1) {
      this.log = [...this.log, ...state.events];
      this.#loggedTo = state.step;
    }
    this.#fetchRest();
    if (before) this.advanced(before, state);
  }

  /** Something may have been done within the step, such as a referee's edit. @param {GameState} before @param {GameState} state */
  #amend(before, state) {
    if (!state.covers.length) {
      this.draft?.close();
      this.draft = null;
    } else if (!this.draft) this.draft = new Draft(this.api, state, this.opening(state), this.changed);
    else if (JSON.stringify(before.view) !== JSON.stringify(state.view)) this.draft.rebase(this.opening(state));
    this.draft?.hear(state);
    if (this.#loggedTo === state.step)
      this.log = [...this.log.filter((event) => event.step < state.step), ...state.events];
  }

  /** Fetch the whole log, if only the recent part has been. */
  recall() {
    if (this.recent === Infinity) return;
    [this.recent, this.#loggedTo] = [Infinity, 0];
    this.#fetchRest();
  }

  async #fetchRest() {
    const { state } = this;
    if (!state) return;
    try {
      const report = state.finished && !state.host?.sealed ? ask("GET", `${this.api}report/`) : null;
      report?.catch(() => {}); // It is awaited below, unless the events fail first.
      if (this.#loggedTo < state.step) {
        const after = Math.max(this.#loggedTo, state.step - this.recent);
        const { events } = await ask("GET", `${this.api}events/?after=${after}`);
        if (state.step !== this.state?.step) return;
        const fresh = events.filter((/** @type {GameEvent} */ event) => event.step <= state.step);
        this.log = [...this.log.filter((event) => event.step <= after), ...fresh];
        this.#loggedTo = state.step;
      }
      if (report) this.report = await report;
      else if (state.role !== "spectator" && (state.referee === "invited" || state.seats.some((seat) => !seat.joined)))
        this.invitations ??= await ask("GET", `${this.api}invitations/`);
    } catch (error) {
      refusal(error);
      setTimeout(() => this.#fetchRest(), RETRY_MS);
    }
    this.changed();
  }

  /** @param {number} step @returns {Promise<Moment>} */
  async moment(step) {
    if (step === this.state?.step) return this.state;
    const moment = this.#moments.get(step) ?? (await ask("GET", `${this.api}steps/${step}/`));
    this.#moments.set(step, moment);
    return moment;
  }

  /** A request made at the player's word, whose failure the player is told of. @param {string} action */
  async post(action, body = {}) {
    if (this.busy) return null;
    [this.busy, this.notice] = [true, ""];
    this.changed();
    try {
      return await ask("POST", `${this.api}${action}/`, body);
    } catch (error) {
      this.notice = refusal(error).message;
      return null;
    } finally {
      this.busy = false;
      this.changed();
    }
  }

  /** @param {Record<string, any>} act @returns {Promise<boolean>} whether it was done */
  async act(act) {
    const done = await this.post("acts", { act, step: this.state?.step });
    if (this.link.status !== "online") this.poll();
    return done !== null;
  }
}
