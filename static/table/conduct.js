// What the table has to say to a seat apart from the game: its clock, its absence, and motions to vote on.

import { due, duration } from "./clock.js";
import { count, listed } from "./controls.js";
import { h } from "./dom.js";

/** @typedef {import("./types.js").GameState} GameState */
/** @typedef {import("./types.js").Motion} Motion */
/** @typedef {import("./game.js").Game} Game */

/** @type {Record<Motion, string>} */
const MOTIONS = {
  draw: "a draw",
  pause: "pausing the clock",
  spectators:
    "letting spectators watch. They see what all sides know, and so could tell a side what the others have found",
};

/** A button for an act. The second half of a double click is not a second act. */
export function actButton(
  /** @type {Game} */ game,
  /** @type {string} */ label,
  /** @type {object} */ act,
  question = "",
) {
  const onclick = (/** @type {MouseEvent} */ event) =>
    event.detail < 2 && (!question || confirm(question)) && game.act(act);
  return h("button", { onclick, "aria-disabled": game.busy }, label);
}

/** Whether this is a seat's own player, with a say in the game. @param {GameState} state */
export function hasSay(state) {
  return state.role === "player" && !state.finished && state.seats.some((s) => s.name === state.seat && s.playing);
}

/** @param {string} text @param {...import("./dom.js").Child} buttons */
function prompt(text, ...buttons) {
  return h(
    "div.notice.stack",
    { role: "status" },
    h("p", {}, text),
    buttons.some(Boolean) && h("div.row", {}, buttons),
  );
}

/** @param {Game} game @param {GameState} state */
export function tableNotices(game, state) {
  const { conduct, seat, role } = state;
  const mine = hasSay(state);
  const borrowed = role === "referee" && state.seat !== "The referee";
  const mayResume = role === "referee" || (mine && conduct.paused_by !== "The referee");
  const motions = /** @type {[Motion, string[]][]} */ (Object.entries(conduct.votes)).map(([motion, ayes]) => {
    const voted = ayes.includes(seat);
    const text = `${listed(ayes)} ${ayes.length > 1 ? "propose" : "proposes"} ${MOTIONS[motion]}.`;
    const votes = mine || role === "referee";
    return prompt(
      text,
      votes &&
        !voted &&
        actButton(game, "Agree", { kind: "vote", motion }, motion === "draw" ? "Agree to a draw?" : ""),
      votes && actButton(game, voted ? "Take it back" : "Decline", { kind: "vote", motion, agree: false }),
    );
  });
  const timing = deadlineLine(state);
  const notices = [
    borrowed &&
      prompt(
        `You are looking through the eyes of ${seat}.${state.covers.length ? " Players are told if you give its orders." : ""}`,
        h("a.button", { href: location.pathname }, "Back to the referee's view"),
      ),
    mine &&
      conduct.absent.includes(seat) &&
      prompt("The computer is standing in for you.", actButton(game, "Take back command", { kind: "come_back" })),
    conduct.held && role !== "referee" && prompt("The referee is holding play. You can still give your orders."),
    conduct.paused_by &&
      prompt(
        `The clock is paused${conduct.left === null ? "" : ` with ${duration(conduct.left)} left`}.`,
        mayResume && actButton(game, "Start the clock", { kind: "resume" }),
      ),
    ...motions,
    timing && h("p.small.muted", {}, timing),
  ];
  return !state.finished && notices.some(Boolean) && h("div.stack", {}, notices);
}

/** What silence will mean for a seat that is awaited. @param {GameState} state */
function deadlineLine({ deadline, conduct, waiting_on, seat, seats }) {
  if (!conduct.clock || !waiting_on.includes(seat) || conduct.held || conduct.paused_by) return null;
  if (!deadline) return seats.some((each) => !each.joined) && "The clock starts when everyone has joined.";
  const last = (conduct.missed[seat] ?? 0) + 1 >= conduct.misses;
  return `Due ${due(deadline)}. Then your draft is played${last ? ", and the computer stands in" : ""}.`;
}

/** @param {GameState} state */
export function pace({ conduct: { clock, misses } }) {
  if (!clock) return "There is no clock.";
  return `Each stop allows ${duration(clock)}. The computer stands in after ${count(misses, "missed deadline")} in a row.`;
}
