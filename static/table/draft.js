// The orders being written for one step. They are kept in the browser until the server has them.

import { address, ask, refusal } from "./api.js";

/** @typedef {import("./types.js").Orders} Orders */
/** @typedef {import("./types.js").GameState} GameState */
/** @typedef {import("./types.js").Problem} Problem */

const SAVE_AFTER_MS = 400;
const RETRY_MS = 3_000;
const OWN_ECHO_MS = 2_000;

export class Draft {
  /** @type {any} */
  preview = null;
  /** @type {Problem[]} */
  problems = [];
  /** @type {"saved" | "saving" | "unsaved"} */
  saving = "saved";
  busy = false;
  closed = false;
  /** Why the last commit or withdrawal failed. */
  failure = "";
  /** @type {Orders | null} the orders that the preview shows */
  #previewed = null;
  #previewing = false;
  /** @type {string | undefined} the piece that previews are to give in full */
  #focus;
  /** @type {string | undefined} the one that this preview does */
  #focused;
  #editedAt = 0;
  #timer = 0;
  /** Writes go one at a time, so that an old draft never lands after a newer one or after the commit. */
  #writes = Promise.resolve();

  /** @param {string} api @param {GameState} state @param {Orders} opening @param {() => void} changed */
  constructor(api, state, opening, changed) {
    this.api = api;
    this.step = state.step;
    this.opening = opening;
    this.changed = changed;
    this.committed = state.orders !== null;
    /** Whether it differs from the commit. */
    this.revised = this.committed && state.draft !== null;
    this.orders = this.#filled(state.draft ?? state.orders);
    const kept = JSON.parse(localStorage.getItem(this.#key) ?? "null");
    if (kept?.step === this.step) this.replace(kept.orders);
    else localStorage.removeItem(this.#key);
    this.refresh();
  }

  get #key() {
    return `unsaved:${address(this.api)}`;
  }

  get previewIsCurrent() {
    return this.#previewed === this.orders;
  }

  /** @param {Orders | null} orders @returns {Orders} */
  #filled(orders) {
    return { ...this.opening, ...orders };
  }

  /** @param {string} phase @param {Record<string, any>} byPiece */
  set(phase, byPiece) {
    this.replace({ ...this.orders, [phase]: { ...this.orders[phase], ...byPiece } });
  }

  /** Whether the seat agrees to play on until something happens. It travels beside the phases. */
  get coast() {
    return Boolean(this.orders.coast);
  }

  set coast(agreed) {
    this.replace(Object.assign({}, this.orders, { coast: agreed }));
  }

  /** @param {Orders} orders */
  replace(orders) {
    this.orders = this.#filled(orders);
    this.revised = this.committed;
    this.failure = "";
    this.#editedAt = Date.now();
    if (this.saving === "saved") this.saving = "saving";
    localStorage.setItem(this.#key, JSON.stringify({ step: this.step, orders: this.orders }));
    this.#saveIn(SAVE_AFTER_MS);
    this.refresh();
    this.changed();
  }

  /** The server's copy, which may come from another device. It never takes the place of work in hand. */
  hear(/** @type {{orders: Orders | null, draft: Orders | null}} */ { orders, draft }) {
    this.committed = orders !== null;
    if (this.saving === "saved" && !this.busy && Date.now() - this.#editedAt > OWN_ECHO_MS) {
      this.orders = this.#filled(draft ?? orders);
      this.revised = this.committed && draft !== null;
    }
    this.refresh();
  }

  /** The game has changed within the step, so the preview is out of date. @param {Orders} opening */
  rebase(opening) {
    const untouched = this.saving === "saved" && !this.#editedAt;
    this.opening = opening;
    this.orders = this.#filled(untouched ? null : this.orders);
    this.preview = null;
  }

  /** @param {string} piece */
  focusOn(piece) {
    if (piece === this.#focus) return;
    this.#focus = piece;
    this.refresh();
  }

  async refresh() {
    if (this.#previewing || this.closed || (this.previewIsCurrent && this.#focused === this.#focus)) return;
    this.#previewing = true;
    const [orders, focus] = [this.orders, this.#focus];
    try {
      const answer = await ask("POST", `${this.api}preview/`, { orders, focus });
      [this.preview, this.problems, this.#previewed] = [answer.preview, answer.problems, orders];
      this.#focused = focus;
      setTimeout(() => this.refresh());
    } catch (error) {
      const { status, problems } = refusal(error);
      if (status === 400 || status === 413) [this.problems, this.#previewed, this.#focused] = [problems, orders, focus];
      setTimeout(() => this.refresh(), RETRY_MS);
    }
    this.#previewing = false;
    this.changed();
  }

  commit() {
    return this.#act("Not committed.", async () => {
      const orders = this.orders;
      await ask("POST", `${this.api}orders/`, { step: this.step, orders });
      this.committed = true;
      this.revised = orders !== this.orders;
      this.#stored(orders);
    });
  }

  withdraw() {
    return this.#act("Not withdrawn.", async () => {
      await ask("DELETE", `${this.api}orders/?step=${this.step}`);
      this.committed = this.revised = false;
    });
  }

  async suggest() {
    await this.#act("No suggestion.", async () => {
      const state = await ask("GET", `${this.api}?suggest=1`);
      if (state.step === this.step) this.replace({ ...state.suggested_orders, coast: this.coast });
    });
  }

  /** What the player should be told if the step is over with the draft as it is. */
  lost() {
    if (this.busy) return "";
    if (this.revised) return "The step ended before you replaced your orders, so your earlier ones counted.";
    return this.saving === "saved" ? "" : "The step ended before your last changes were saved, so they did not count.";
  }

  close() {
    this.closed = true;
    clearTimeout(this.#timer);
  }

  /** @param {string} otherwise @param {() => Promise<void>} action */
  async #act(otherwise, action) {
    if (this.busy) return;
    [this.busy, this.failure] = [true, ""];
    this.changed();
    await this.#write(action, (message) => (this.failure = `${otherwise} ${message}`));
    this.busy = false;
    this.changed();
  }

  /** @param {() => Promise<void>} action @param {(message: string) => void} failed */
  #write(action, failed) {
    return (this.#writes = this.#writes.then(action).catch((error) => failed(refusal(error).message)));
  }

  /** @param {number} wait */
  #saveIn(wait) {
    clearTimeout(this.#timer);
    const save = async () => {
      const orders = this.orders;
      if (this.closed || this.saving === "saved") return;
      await ask("PUT", `${this.api}draft/`, { step: this.step, orders });
      this.#stored(orders);
    };
    const failed = () => {
      this.saving = "unsaved";
      if (!this.closed) this.#saveIn(RETRY_MS);
    };
    this.#timer = setTimeout(() => this.#write(save, failed).then(this.changed), wait);
  }

  /** @param {Orders} orders */
  #stored(orders) {
    if (orders !== this.orders || this.closed) return;
    this.saving = "saved";
    localStorage.removeItem(this.#key);
  }
}
