// Which step the map shows, and how far it has played out.

import { refusal } from "./api.js";

/** @typedef {import("./types.js").Moment} Moment */

const FLASH_MS = 1300;
const SLIDE_MS = 750;
const PAUSE_MS = 500;
const MOST_UNASKED = 4;

export class Playback {
  /** @type {Moment | null} a past step, or null for the present */
  past = null;
  playing = false;
  /** @type {{from: Moment, began: number, flash: number} | null} */
  #show = null;
  /** @type {number | null} the step being fetched */
  wanted = null;
  #timer = 0;

  /** @param {import("./game.js").Game} game @param {import("./types.js").Board} board @param {() => void} changed */
  constructor(game, board, changed) {
    this.game = game;
    this.board = board;
    this.changed = changed;
  }

  get animating() {
    return this.#show !== null;
  }

  /** @param {Moment} present @returns {import("./types.js").Scene} */
  scene(present) {
    const show = this.#show;
    const elapsed = show ? performance.now() - show.began : 0;
    const linear = show ? Math.max(0, Math.min(1, (elapsed - show.flash) / SLIDE_MS)) : 1;
    return {
      moment: this.past ?? present,
      live: !this.past,
      from: show?.from ?? null,
      progress: linear * linear * (3 - 2 * linear),
      flashing: show !== null && elapsed < show.flash,
    };
  }

  /** Shots flash where the pieces stood, and then the pieces slide. @param {Moment} from @param {Moment} to */
  playOut(from, to) {
    clearTimeout(this.#timer);
    const flash = to.events.some(this.board.isShot) ? FLASH_MS : 0;
    const still = matchMedia("(prefers-reduced-motion: reduce)").matches || document.hidden;
    this.#show = still ? null : { from, began: performance.now(), flash };
    this.#timer = setTimeout(() => this.skip(), flash + SLIDE_MS);
    this.changed();
  }

  skip() {
    clearTimeout(this.#timer);
    this.#show = null;
    const { past } = this;
    if (this.playing && past) this.#timer = setTimeout(() => this.#go(past.step + 1), PAUSE_MS);
    else this.playing = false;
    this.changed();
  }

  /** @param {number} step */
  seek(step) {
    this.playing = false;
    return this.#go(step);
  }

  toPresent() {
    [this.playing, this.past, this.wanted] = [false, null, null];
    this.skip();
  }

  /** A few missed steps play by themselves. More are only offered. @param {number} leftAt */
  catchUp(leftAt) {
    const missed = (this.game.state?.step ?? 0) - leftAt;
    if (missed <= MOST_UNASKED && !this.past && !matchMedia("(prefers-reduced-motion: reduce)").matches)
      this.playFrom(leftAt);
    this.changed();
  }

  /** @param {number} step */
  playFrom(step) {
    this.playing = true;
    return this.#go(step);
  }

  /** @param {number} step */
  async #go(step) {
    const from = this.past;
    this.wanted = step;
    try {
      const moment = await this.game.moment(step);
      if (this.wanted !== step) return;
      this.wanted = null;
      this.past = step === this.game.state?.step ? null : moment;
      if (from?.step === step - 1) this.playOut(from, moment);
      else this.skip();
    } catch (error) {
      [this.game.notice, this.playing, this.wanted] = [refusal(error).message, false, null];
      this.changed();
    }
  }
}
