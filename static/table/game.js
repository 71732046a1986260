// One game as this seat knows it: the present, the log, and the orders being written.

import { ask, refusal } from "./api.js";
import { Draft } from "./draft.js";
import { Link } from "./link.js";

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
  /** The last step that was on this screen before the player came back to it. */
  leftAt = 0;
  notice = "";
  #loggedTo = 0;
  /** @type {Map<number, Moment>} */
  #moments = new Map();

  /**
   * @param {string} path such as "battles/ID"
   * @param {(state: GameState) => import("./types.js").Orders} opening
   * @param {() => void} changed
   * @param {(from: Moment, to: Moment) => void} advanced
   */
  constructor(path, opening, changed, advanced) {
    this.path = path;
    this.api = `/api/${path}/`;
    this.opening = opening;
    this.changed = changed;
    this.advanced = advanced;
    this.link = new Link(`/ws/${path}/`, (message) => this.#hear(message), changed);
  }

  /** @param {any} message */
  #hear(message) {
    const { state } = this;
    if (message.type === "state") this.#arrive(message);
    else if (!state) return;
    else if (message.type === "heartbeat" && message.step > state.step) this.link.open();
    else if (message.type === "rematch") state.rematch = message.id;
    else if (message.type === "trouble") state.trouble = message.message;
    else if (message.step !== state.step) return;
    else if (message.type === "waiting") [state.waiting_on, state.seats] = [message.waiting_on, message.seats];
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
      this.draft?.hear(state);
      return;
    }
    const overtaken = this.draft?.revised && !this.draft.busy;
    this.notice = overtaken
      ? "The others committed before you replaced your orders, so your earlier ones counted."
      : "";
    this.draft?.close();
    this.draft = state.covers.length ? new Draft(this.api, state, this.opening(state), this.changed) : null;

    const seen = before?.step ?? Number(localStorage.getItem(`seen:${this.api}`) ?? state.step);
    this.leftAt = state.step - seen > 1 || (!before && seen < state.step) ? seen : 0;
    localStorage.setItem(`seen:${this.api}`, String(state.step));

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

  async #fetchRest() {
    const { state } = this;
    if (!state) return;
    try {
      if (this.#loggedTo < state.step) {
        const after = this.#loggedTo;
        const { events } = await ask("GET", `${this.api}events/?after=${after}`);
        if (state.step !== this.state?.step) return;
        const fresh = events.filter((/** @type {GameEvent} */ event) => event.step <= state.step);
        this.log = [...this.log.filter((event) => event.step <= after), ...fresh];
        this.#loggedTo = state.step;
      }
      if (state.finished) this.report = await ask("GET", `${this.api}report/`);
      else if (state.seats.some((seat) => !seat.joined))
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
  async post(action) {
    try {
      return await ask("POST", `${this.api}${action}/`, {});
    } catch (error) {
      this.notice = refusal(error).message;
      this.changed();
      return null;
    }
  }
}
