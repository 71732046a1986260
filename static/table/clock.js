// The time that is left, counting down by itself.

import { h } from "./dom.js";

const UNITS = { day: 86_400, h: 3600, min: 60, s: 1 };

/** In its two largest units, such as "1 day 4 h". @param {number} seconds */
export function duration(seconds) {
  let rest = Math.max(0, Math.round(seconds));
  const parts = Object.entries(UNITS).map(([unit, size]) => {
    const whole = Math.floor(rest / size);
    rest -= whole * size;
    return whole ? `${whole}\u00a0${unit}${unit === "day" && whole > 1 ? "s" : ""}` : "";
  });
  const first = parts.findIndex(Boolean);
  return first < 0
    ? "0\u00a0s"
    : parts
        .slice(first, first + 2)
        .join(" ")
        .trim();
}

/** In the reader's own zone. @param {string} deadline */
export function due(deadline) {
  /** @type {Intl.DateTimeFormatOptions} */
  const style = { weekday: "short", day: "numeric", month: "short", hour: "numeric", minute: "2-digit" };
  return new Date(deadline).toLocaleString(undefined, style);
}

class GameClock extends HTMLElement {
  static observedAttributes = ["data-ends"];
  #timer = 0;

  connectedCallback() {
    this.#timer = setInterval(() => this.attributeChangedCallback(), 1000);
  }

  disconnectedCallback() {
    clearInterval(this.#timer);
  }

  attributeChangedCallback() {
    const left = (Number(this.dataset.ends) - Date.now()) / 1000;
    this.textContent = left > 0 ? duration(left) : "Time";
    this.toggleAttribute("data-short", left < Number(this.dataset.clock) / 5);
  }
}

customElements.define("game-clock", GameClock);

/** @param {import("./game.js").Game} game @param {import("./types.js").GameState} state */
export function clock(game, { deadline, conduct, finished }) {
  if (finished) return null;
  if (conduct.held || conduct.paused_by) return h("span.clock.warn", {}, conduct.held ? "Held" : "Paused");
  if (!deadline) return null;
  const timing = { "data-clock": conduct.clock, "data-ends": Date.parse(deadline) - game.skew };
  return h("game-clock.clock", { role: "timer", title: `Due ${due(deadline)}`, ...timing });
}
