// Events as sentences, each of which opens to its dice.

import { h, manual } from "./dom.js";

/** @typedef {import("./types.js").GameEvent} GameEvent */
/** @typedef {import("./types.js").Board} Board */

/** A function that colours the names in a sentence by their sides. @param {Map<string, string>} names */
function colouring(names) {
  const longestFirst = [...names.keys()].sort((a, b) => b.length - a.length);
  const escaped = longestFirst.map((name) => name.replace(/[.*+?^${}()|[\]\\]/g, "\\$&"));
  const pattern = new RegExp(`(?<!\\p{L})(${escaped.join("|") || "$^"})(?!\\p{L})`, "u");
  return (/** @type {string} */ text) =>
    text.split(pattern).map((part, nth) => (nth % 2 ? h("b", { class: names.get(part) }, part) : part));
}

/** @param {Board} board @param {number} round */
export function roundOf(board, round) {
  return `${board.roundName ?? "Round"} ${round}`;
}

/** Something done at the table. Rulesets tag the events of a referee's edits as "ruled". @param {GameEvent} event */
export function isAnnouncement(event) {
  return event.kind === "announcement" || event.kind === "ruled";
}

/** @param {GameEvent} event @param {Board} board */
export function isNotable(event, board) {
  return isAnnouncement(event) || event.kind === "coasted" || board.isNotable(event);
}

/** @param {GameEvent[]} events @param {Board} board @param {import("./types.js").Moment} moment */
export function sentences(events, board, moment) {
  const coloured = colouring(board.names(moment));
  return events.map((event) => {
    const attributes = { key: `${event.step}.${event.n}`, class: isNotable(event, board) ? null : "minor" };
    if (!event.dice.length) return h("p.entry", attributes, coloured(event.text));
    const dice = (event.roll ? [event.roll] : event.dice).map((/** @type {number} */ die) => h("span.die", {}, die));
    if (isAnnouncement(event)) return h("p.entry", attributes, `${event.text} `, dice);
    const { working, rule } = board.explain(event);
    return h(
      "details.entry",
      attributes,
      h("summary", {}, coloured(event.text)),
      h("p.working", {}, dice, ` ${working} `, h("a", { href: `${manual()}#${rule}`, target: "_blank" }, "Rule")),
    );
  });
}

/** All of some events, arranged as the board likes. @param {GameEvent[]} events @param {Board} board @param {import("./types.js").Moment} moment */
export function entries(events, board, moment) {
  return board.entries?.(events) ?? sentences(events, board, moment);
}

/**
 * The whole log, newest round first. Only a round that is open is drawn, since a long battle has thousands of lines.
 * @param {GameEvent[]} events
 * @param {Board} board
 * @param {import("./types.js").Moment} moment
 * @param {Map<number, boolean>} opened the rounds that the reader has opened or closed
 * @param {() => void} changed
 */
export function logByRound(events, board, moment, opened, changed) {
  const rounds = [...new Set(events.map((event) => event.round))].reverse();
  if (!rounds.length) return [h("p.muted", {}, "Nothing has happened yet. Commit your orders to begin.")];
  return rounds.map((round, nth) => {
    const open = opened.get(round) ?? nth < 2;
    const onclick = () => {
      opened.set(round, !open);
      changed();
    };
    return h(
      "section.round",
      { key: round },
      h("button.plain.caption", { "aria-expanded": open, onclick }, `${open ? "▾" : "▸"} ${roundOf(board, round)}`),
      open &&
        entries(
          events.filter((event) => event.round === round),
          board,
          moment,
        ),
    );
  });
}
