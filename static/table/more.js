// The sheet of things that are seldom needed, and the buttons that follow the end of a game.

import { duration } from "./clock.js";
import { actButton, hasSay, pace } from "./conduct.js";
import { linkToCopy } from "./controls.js";
import { h, manual } from "./dom.js";
import { address } from "./api.js";
import { TERMS } from "./terms.js";

/** @typedef {import("./types.js").GameState} GameState */
/** @typedef {import("./game.js").Game} Game */

/** @type {Record<string, string>} */
const LINKS = { devices: "Link for another device", substitutes: "Link for a substitute", spectators: "Link to watch" };

/** Asks the server for a link of some kind, and shows the latest. */
export class LinkMaker {
  /** @type {{label: string, advice: string, url: string} | null} */
  #made = null;

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
  }

  /** @param {string} label @param {string} action @param {string} advice */
  button(label, action, advice, body = {}, question = "") {
    const onclick = async () => {
      const answer = (!question || confirm(question)) && (await this.game.post(action, body));
      this.#made = answer ? { label: LINKS[action], advice, url: answer.join_url } : null;
      this.game.changed();
    };
    return h("button", { onclick }, label);
  }

  /** @param {string} label @param {string} seat */
  substitute(label, seat, question = "") {
    return this.button(
      label,
      "substitutes",
      `Whoever opens this link takes over ${seat}. It works once.`,
      { seat },
      question,
    );
  }

  spectators() {
    return this.game.state?.finished
      ? this.button(
          "Share the replay",
          "spectators",
          `Anyone with this link can watch the ${TERMS.game}, with the fog lifted.`,
        )
      : this.button("Link for spectators", "spectators", "Anyone with this link sees what all sides know.");
  }

  shown() {
    const made = this.#made;
    return made && h("div.stack.made", {}, h("p.small", {}, made.advice), linkToCopy(made.label, made.url));
  }
}

/** @param {Game} game @param {GameState} state @param {LinkMaker} links */
export function more(game, state, links) {
  const advice = "Open this link on your other device. It works once, and gives whoever opens it your seat.";
  const exported = { href: address(`${game.api}export/`) };
  return [
    h(
      "div.stack",
      {},
      game.notice && h("p.notice", { role: "alert" }, game.notice),
      h(
        "div.row",
        {},
        h("a.button", { href: manual(), target: "_blank" }, "Rules"),
        state.role !== "spectator" &&
          h("a.button", { href: "/notices/", target: "_blank" }, "Tell me when it is my move"),
        state.host && h("a.button", { href: state.host.url }, `Back to ${state.host.title}`),
        state.role !== "spectator" && !state.host && links.button("Play on another device", "devices", advice),
        h("a.button", exported, state.finished && !state.host?.sealed ? "Export" : "Export what you have seen"),
        !state.finished && state.conduct.spectators && links.spectators(),
      ),
      hasSay(state) && playersActs(game, state, links),
      links.shown(),
      h(
        "p.muted.small",
        {},
        "The dice were fixed before play by a secret key, which the export reveals at the end. Its SHA-256 hash is",
      ),
      h("code.hash", {}, state.dice_hash),
    ),
  ];
}

/** @param {Game} game @param {GameState} state @param {LinkMaker} links */
function playersActs(game, state, links) {
  const { conduct, seat, side, seats, deadline } = state;
  /** @param {string} label @param {import("./types.js").Motion} motion */
  const propose = (label, motion) =>
    conduct.votes[motion]?.includes(seat)
      ? h("button", { disabled: true }, `${label}: awaiting the others`)
      : actButton(game, label, { kind: "vote", motion });
  const absentAllies = seats.filter(
    (each) => each.side === side && each.name !== seat && conduct.absent.includes(each.name),
  );
  const seconds = Math.round((conduct.clock ?? 0) / 2);
  return [
    h("h3.caption", {}, "The clock"),
    h("p.small.muted", {}, pace(state)),
    deadline &&
      h(
        "div.row",
        {},
        propose("Propose a pause", "pause"),
        actButton(game, `Add ${duration(seconds)}`, { kind: "extend", seconds }),
      ),
    h("h3.caption", {}, "The table"),
    h(
      "div.row",
      {},
      !conduct.absent.includes(seat) && actButton(game, "Leave it to the computer", { kind: "delegate" }),
      propose("Offer a draw", "draw"),
      !state.host && [
        !conduct.spectators && propose("Let spectators watch", "spectators"),
        links.substitute("Hand over my seat", seat),
        ...absentAllies.map(({ name }) => links.substitute(`Find a substitute for ${name}`, name)),
        actButton(game, "Resign", { kind: "resign" }, "Resign from this game?"),
      ],
    ),
  ];
}

/** @param {Game} game @param {GameState} state @param {LinkMaker} links */
export function afterwards(game, state, links) {
  const rematch = (/** @type {boolean} */ swap) => async () => {
    const made = await game.post("rematch", { swap });
    if (made) location.assign(`../${made.id}/`);
  };
  const seated = state.role !== "spectator";
  if (state.host)
    return h(
      "div.commit",
      {},
      h("div.actions", {}, h("a.button.primary", { href: state.host.url }, "Back to the campaign")),
    );
  return h(
    "div.commit",
    {},
    seated && state.rematch && h("p.small.good", {}, "A rematch has begun."),
    links.shown(),
    h("p.small", {}, h("a", { href: "/battles/new/" }, "Choose another battle")),
    h("div.actions.minor", {}, h("a.button", { href: `${game.api}export/` }, "Export"), links.spectators()),
    seated &&
      h(
        "div.actions",
        {},
        !state.rematch && h("button", { onclick: rematch(true) }, "Swap sides"),
        h("button.primary", { onclick: rematch(false) }, state.rematch ? "Go to the rematch" : "Rematch"),
      ),
  );
}
