// Tells the server which step the player has in sight, and learns what they missed while away.

import { ask, refusal } from "./api.js";

const STILL_HERE_MS = 30_000;

export class Visits {
  #away = true;

  /** @param {import("./game.js").Game} game @param {(leftAt: number) => void} returned */
  constructor(game, returned) {
    this.game = game;
    this.returned = returned;
    document.addEventListener("visibilitychange", () => this.note());
    setInterval(() => this.note(), STILL_HERE_MS);
  }

  async note() {
    const { state, api, link } = this.game;
    this.#away ||= document.hidden;
    if (document.hidden || !state || state.role === "spectator" || link.status === "dismissed") return;
    try {
      const { step: seen } = await ask("POST", `${api}visit/`, { step: state.step });
      const missed = state.step - seen > (this.#away ? 0 : 1);
      this.#away = link.status !== "online";
      if (seen && missed && state.step === this.game.state?.step) this.returned(seen);
    } catch (error) {
      refusal(error);
    }
  }
}
