// The referee's panel: what can be done in any game. The board adds its tools for the pieces.

import { duration } from "./clock.js";
import { actButton, pace } from "./conduct.js";
import { checkbox, listed, menu } from "./controls.js";
import { h } from "./dom.js";
import { LinkMaker } from "./more.js";
import { TERMS } from "./terms.js";

/** @typedef {import("./types.js").GameState} GameState */
/** @typedef {import("./dom.js").Children} Children */

/** @param {string} title @param {...Children} parts */
export function drawer(title, ...parts) {
  return h("details.phase", { key: title }, h("summary", {}, title), h("div.stack", {}, ...parts));
}

export class RefereePanel {
  #text = "";
  #hearer = "";
  #dice = "2";
  #secret = true;
  #winner = "";

  /** @param {import("./game.js").Game} game @param {import("./types.js").Board} board @param {import("./playback.js").Playback} playback */
  constructor(game, board, playback) {
    this.game = game;
    this.board = board;
    this.playback = playback;
    this.links = new LinkMaker(game);
  }

  /** @param {GameState} state */
  body(state) {
    const sides = [...new Set(state.seats.map((seat) => seat.side))];
    return [
      h("h2", {}, "Referee"),
      ...this.board.edits(),
      drawer("Narrate and roll", this.#narration(sides), this.#roll()),
      drawer(
        "Seats",
        state.seats.map((seat) => this.#seat(state, seat)),
        state.host
          ? actButton(this.game, "Leave the battle to the computer", { kind: "delegate" })
          : this.#spectators(state),
        this.links.shown(),
      ),
      drawer("Clock", this.#clock(state)),
      drawer("Rewind or end", this.#ending(state, sides)),
    ];
  }

  /** @param {GameState} state */
  bar({ conduct: { held }, waiting_on, seat }) {
    const deciding = waiting_on.filter((each) => each !== seat);
    const waiting = deciding.length ? `Waiting on ${listed(deciding)}.` : "All orders are in.";
    const question = deciding.length
      ? "Resolve now? Those still deciding will play their drafts or standing orders."
      : "";
    return h(
      "div.commit",
      {},
      h("p.small.muted.waiting", { role: "status" }, waiting, held && " Play is held until you resolve."),
      h(
        "div.actions",
        {},
        actButton(this.game, held ? "Stop holding" : "Hold play", { kind: "hold", on: !held }),
        actButton(this.game, "Resolve now", { kind: "resolve" }, question),
      ),
    );
  }

  /** For the replay's panel. @param {GameState} state @param {number} step */
  rewind(state, step) {
    const onclick = async () => {
      const sure = confirm(`Take the ${TERMS.game} back to this point? The dice from here on will be new.`);
      if (sure && (await this.game.act({ kind: "rewind", step }))) this.playback.toPresent();
    };
    return state.role === "referee" && !state.finished && h("button", { onclick }, "Rewind to here");
  }

  /** @param {string[]} sides */
  #narration(sides) {
    const tell = async () => {
      if (await this.game.act({ kind: "narrate", text: this.#text, side: this.#hearer || null })) this.#text = "";
      this.game.changed();
    };
    const oninput = (/** @type {Event} */ event) => {
      this.#text = /** @type {HTMLTextAreaElement} */ (event.target).value;
      this.game.changed();
    };
    const hearers = [
      { value: "", label: "To everyone" },
      ...sides.map((side) => ({ value: side, label: `To ${side}` })),
    ];
    return [
      h("textarea", {
        "aria-label": "Narration",
        placeholder: "What the crews see or hear",
        maxlength: 2000,
        value: this.#text,
        oninput,
      }),
      h(
        "div.row",
        {},
        menu("Who hears it", this.#hearer, hearers, (side) => this.#set(() => (this.#hearer = side))),
        h("button", { onclick: tell, disabled: !this.#text.trim() }, "Narrate"),
      ),
    ];
  }

  #roll() {
    const counts = ["1", "2", "3", "4", "5", "6"].map((value) => ({ value, label: `${value}D` }));
    return h(
      "div.row",
      {},
      menu("Dice", this.#dice, counts, (dice) => this.#set(() => (this.#dice = dice))),
      checkbox("In secret", this.#secret, (secret) => this.#set(() => (this.#secret = secret))),
      actButton(this.game, "Roll", { kind: "roll", dice: Number(this.#dice), secret: this.#secret }),
    );
  }

  /** @param {GameState} state @param {import("./types.js").Seat} seat */
  #seat({ conduct }, { name, computer }) {
    const absent = conduct.absent.includes(name);
    const human = absent || !computer;
    return h(
      "div.card.stack",
      { key: name, role: "group", "aria-label": name },
      h("b", {}, name),
      h(
        "div.row",
        {},
        h("a.button", { href: `?${new URLSearchParams({ as: name })}` }, "See and play"),
        human &&
          actButton(this.game, absent ? "Give it back" : "To the computer", {
            kind: "stand_in",
            seat: name,
            on: !absent,
          }),
        human &&
          !this.game.state?.host &&
          this.links.substitute("Replace", name, `Shut out whoever plays ${name}, and make a link for someone else?`),
      ),
    );
  }

  /** @param {GameState} state */
  #spectators({ conduct }) {
    const open = () => actButton(this.game, "Let spectators watch", { kind: "vote", motion: "spectators" });
    return h("div.row", {}, conduct.spectators ? this.links.spectators() : open());
  }

  /** @param {GameState} state */
  #clock(state) {
    const { clock, left, paused_by } = state.conduct;
    const seconds = Math.round((clock ?? 0) / 2);
    return [
      h("p.small.muted", {}, pace(state)),
      (state.deadline !== null || left !== null) &&
        h(
          "div.row",
          {},
          !paused_by && actButton(this.game, "Pause the clock", { kind: "vote", motion: "pause" }),
          actButton(this.game, `Add ${duration(seconds)}`, { kind: "extend", seconds }),
        ),
    ];
  }

  /** @param {GameState} state @param {string[]} sides */
  #ending(state, sides) {
    const verdicts = [{ value: "", label: "A draw" }, ...sides.map((side) => ({ value: side, label: `${side} wins` }))];
    const act = { kind: "end", winner: this.#winner || null };
    const back = () => this.playback.seek(state.step - 1);
    return [
      h("p.small.muted", {}, "To rewind, go back along the time line and choose “Rewind to here”."),
      h("div.row", {}, h("button", { onclick: back, disabled: state.step === 1 }, "Look at the last step")),
      h(
        "div.row",
        {},
        menu("Verdict", this.#winner, verdicts, (side) => this.#set(() => (this.#winner = side))),
        actButton(
          this.game,
          `End the ${TERMS.game}`,
          act,
          `End the ${TERMS.game}? This lifts the fog, and cannot be undone.`,
        ),
      ),
    ];
  }

  /** @param {() => void} change */
  #set(change) {
    change();
    this.game.changed();
  }
}
