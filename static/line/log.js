// A round's events, from each fleet's fire down to its squadrons, their volleys and every single throw.

import { added, capital, count, grouped, words } from "../table/controls.js";
import { h, manual } from "../table/dom.js";
import { sentences } from "../table/log.js";
import { batteries } from "./names.js";

/** @typedef {import("../table/types.js").GameEvent} GameEvent */
/** @typedef {import("./board.js").LineBoard} LineBoard */
/** @typedef {import("./types.js").Stage} Stage */

const ROUTINE = new Set("volley initiative repairs resupplied refuelled spare moved decided boarded".split(" "));
/** @type {Record<string, string>} */
const RULES = { initiative: "initiative", repairs: "repair", boarders: "boarding", flaw: "batteries-and-missiles" };
/** The kinds that are gathered under one heading when there are many. @type {Record<string, string>} */
const CHORES = {
  repairs: "ships try repairs",
  resupplied: "ships are resupplied",
  refuelled: "ships are refuelled",
  boarders: "boarding throws",
};
const FEW = 3;
const MOST_THROWS = 2_000;

/** @param {GameEvent} event */
export function isNotable(event) {
  return !ROUTINE.has(event.kind);
}

/** @param {GameEvent} event */
export function explain({ kind, dice, needs, modifiers, ...event }) {
  const rule = RULES[kind] ?? "bombardment";
  if (kind === "repairs") return { working: `Two dice for each, needing ${needs}: ${event.tried.join(", ")}.`, rule };
  if (kind === "boarders")
    return { working: `Attackers ${dice[0]}${added(modifiers)}; defenders ${dice[1]}${added(event.defenders)}.`, rule };
  if (event.stages) return { working: "Two dice for each battery, and then for each hit.", rule };
  return {
    working: `Rolled ${dice.reduce((a, b) => a + b)}${added(modifiers)}${needs ? `; needed ${needs}` : ""}.`,
    rule,
  };
}

/** @param {GameEvent[]} events @param {LineBoard} board */
export function entries(events, board) {
  const { state } = board.game;
  if (!state) return [];
  /** @type {GameEvent[][]} each a heading and what is under it */
  const runs = [];
  /** @type {Map<string, GameEvent[]>} by side, its latest fire; by step and kind, the chores */
  const open = new Map();
  for (const event of events) {
    const chore = event.kind in CHORES && `${event.step} ${event.round} ${event.kind}`;
    const run = open.get(event.kind === "volley" ? state.view.squadrons[event.squadron]?.side : chore);
    if (run) run.push(event);
    else runs.push([event]);
    if (event.kind === "exchange" || (chore && !run)) open.set(chore || event.side, runs[runs.length - 1]);
  }
  const told = sentences(
    runs.map(([first]) => (first.stages ? { ...first, dice: [] } : first)),
    board,
    state,
  );
  return runs.flatMap(([first, ...rest], nth) => {
    const key = `${first.step}.${first.n}`;
    if (first.kind === "exchange") return board.fold(key, told[nth].children, () => bySquadron(rest, board));
    if (first.stages) return board.fold(key, told[nth].children, () => throws(first));
    if (rest.length < FEW) return rest.length ? sentences([first, ...rest], board, state) : told[nth];
    return board.fold(key, `${rest.length + 1} ${CHORES[first.kind]}.`, () =>
      sentences([first, ...rest], board, state),
    );
  });
}

/** @param {GameEvent[]} all */
export function totals(all) {
  const total = (/** @type {string} */ key) => all.reduce((n, volley) => n + volley[key], 0);
  return `${batteries(total("batteries"))}, ${count(total("hits"), "hit")}, ${total("through").toLocaleString()} through`;
}

/** @param {GameEvent[]} all @param {LineBoard} board */
function bySquadron(all, board) {
  const squadrons = grouped(all, (volley) => volley.squadron);
  if (squadrons.length === 1) return volleys(all, board);
  return squadrons.map((own) => {
    const { id, name, side } = board.game.state?.view.squadrons[own[0].squadron] ?? {};
    const title = [h("b", { class: board.sideClass(side) }, name), `: ${totals(own)}`];
    return board.fold(`${own[0].step}.${own[0].n} ${id}`, title, () => volleys(own, board));
  });
}

/** @param {GameEvent[]} all @param {LineBoard} board */
export function volleys(all, board) {
  const { state } = board.game;
  const bare = all.map((volley) => ({ ...volley, dice: [] }));
  const told = state ? sentences(bare, board, state) : [];
  return all.map((volley, nth) => board.fold(`${volley.step}.${volley.n}`, told[nth].children, () => throws(volley)));
}

/** @param {number[]} dice */
function shown(dice) {
  return dice.map((die) => h("span.die", {}, die));
}

/** @param {GameEvent} event */
function throws({ kind, stages, wounds = [], dice }) {
  /** @param {Stage} stage @param {number} nth */
  function stage({ name, first, throws, needs, modifiers, passed }, nth) {
    const bonus = Object.values(modifiers).reduce((a, b) => a + b, 0);
    const pairs = Array.from({ length: Math.min(throws, MOST_THROWS) }, (_, n) => {
      const pair = dice.slice(first + 2 * n, first + 2 * n + 2);
      const failed = needs !== null && pair[0] + pair[1] + bonus < needs;
      return h("span.throw", { class: failed && "failed" }, shown(pair), failed && h("span.unseen", {}, "fails"));
    });
    const title = needs === null ? `${capital(name)} table` : nth ? `Past ${words(name)}` : "To hit";
    const rule = kind === "bombarded" ? "bombardment" : needs === null ? "damage" : nth ? "defences" : "to-hit";
    const result =
      needs === null ? `${passed} of ${throws} give a result` : `needs ${needs}; ${passed} of ${throws} succeed`;
    return h(
      "div.working",
      {},
      h(
        "p",
        {},
        h("b", {}, title),
        `: 2D${added(modifiers)}; ${result}. `,
        h("a", { href: `${manual()}#${rule}`, target: "_blank" }, "Rule"),
      ),
      h("p.throws", {}, pairs, throws > MOST_THROWS && " The export has the rest."),
    );
  }
  const results = wounds.map((/** @type {any} */ { table, dice, modifier, result, harm }) =>
    h(
      "p.working",
      {},
      shown(dice),
      ` ${modifier ? `${modifier > 0 ? "+" : "−"}${Math.abs(modifier)} ` : ""}${table}: `,
      h("b", {}, result),
      harm && `; ${harm}`,
    ),
  );
  return [...stages.map(stage), ...results];
}
