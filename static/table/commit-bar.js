// Who is being waited on, and the buttons that commit.

import { checkbox, linkToCopy, listed } from "./controls.js";
import { h } from "./dom.js";
import { TERMS } from "./terms.js";

/** @typedef {import("./types.js").GameState} GameState */
/** @typedef {import("./game.js").Game} Game */
/** @typedef {import("./draft.js").Draft} Draft */

const SAVING = { saved: "", saving: "Saving…", unsaved: "Not saved" };

/** @param {GameState} state */
export function players(state) {
  /** @param {import("./types.js").Seat} seat @returns {[string, string]} */
  function standing(seat) {
    if (state.finished) return state.outcome?.winner === seat.side ? ["won", "good"] : ["", "muted"];
    if (!seat.playing) return ["out", "muted"];
    if (state.conduct.resigned.includes(seat.name)) return ["resigned", "muted"];
    if (state.conduct.absent.includes(seat.name)) return ["away: computer", "warn"];
    if (seat.computer) return ["computer", "muted"];
    if (!state.waiting_on.includes(seat.name)) return ["✓ committed", "good"];
    return seat.joined ? ["deciding", "muted"] : ["not joined", "warn"];
  }
  const rows = state.seats.map((seat) => {
    const [text, tone] = standing(seat);
    return h(
      "p.spread",
      {},
      h("span", {}, seat.name, state.role === "player" && seat.name === state.seat && " (you)"),
      h("span", { class: tone }, text),
    );
  });
  const referee =
    state.referee &&
    h(
      "p.spread",
      {},
      h("span", {}, "The referee", state.role === "referee" && " (you)"),
      state.referee === "joined" ? h("span.muted", {}, "sees all") : h("span.warn", {}, "not joined"),
    );
  return h("section.players", { "aria-label": "Players" }, h("h2.caption", {}, "Players"), rows, referee);
}

/** @param {Game} game @param {GameState} state */
export function invitations(game, state) {
  const isEmpty = (/** @type {string} */ name) =>
    !(state.seats.find((s) => s.name === name)?.joined ?? state.referee === "joined");
  const open = (game.invitations ?? []).filter(({ name }) => isEmpty(name));
  if (!open.length) return null;
  const links = open.map(({ name, join_url }) => [
    h("p.small", {}, "Send this to whoever plays ", h("b", {}, name), ". It works once."),
    linkToCopy(`Invitation for ${name}`, join_url),
  ]);
  const find = h(
    "a.small",
    { href: `/games/${game.path.split("/")[1]}/players/` },
    "Find players, or invite an account",
  );
  return h("section.notice.stack.invitations", { "aria-label": "Invitations" }, links, find);
}

/** What those who share a ship with this seat have written so far. @param {GameState} state */
export function crew(state) {
  const playing = state.seats.filter((seat) => state.crew[seat.name] && seat.playing && !seat.computer);
  if (!playing.length) return null;
  const mates = playing.map(({ name }) => {
    const { lines, committed } = state.crew[name];
    const standing = committed ? "✓ committed" : lines.length ? "drafting" : "nothing yet";
    return h(
      "div",
      { key: name },
      h("p.spread", {}, h("b", {}, name), h("span.small", { class: committed ? "good" : "muted" }, standing)),
      lines.map((line) => h("p.small.muted", {}, line)),
    );
  });
  return h("section.card.stack.crew", { "aria-label": "Your crew" }, h("h2.caption", {}, "Your crew"), mates);
}

/** @param {Draft} draft */
export function coasting(draft) {
  return h(
    "div.phase.small.muted",
    {},
    checkbox("Coast until something happens", draft.coast, (agreed) => (draft.coast = agreed)),
    h("p.beneath", {}, TERMS.coasting),
  );
}

/** @param {GameState} state @param {Draft} draft */
function waitingLine(state, draft) {
  const others = state.waiting_on.filter((seat) => seat !== state.seat);
  if (draft.revised) return "Changed since you committed. The earlier orders stand until you replace them.";
  if (state.conduct.held) return `${draft.committed ? "Committed. " : ""}The referee will resolve this step.`;
  if (draft.committed && TERMS.stillAwaited && state.waiting_on.includes(state.seat)) return TERMS.stillAwaited;
  if (draft.committed) return others.length ? `Committed. Waiting on ${listed(others)}.` : TERMS.resolving;
  if (!state.waiting_on.includes(state.seat)) return "The computer gives these orders unless you commit first.";
  if (!others.length && state.seats.every((seat) => seat.computer || seat.name === state.seat))
    return "Play goes on when you commit.";
  if (!others.length) return "You are the last to commit.";
  if (others.length > 2) return `${others.length} others have yet to commit too.`;
  return `${listed(others)} ${others.length > 1 ? "have" : "has"} yet to commit too.`;
}

/** @param {Game} game @param {GameState} state @param {Draft} draft */
export function commitBar(game, state, draft) {
  const problems = draft.previewIsCurrent ? draft.problems : [];
  const commit = async () => {
    await draft.commit();
    if (game.link.status !== "online") game.poll();
  };
  const button = { "aria-disabled": draft.busy || problems.length > 0 };
  return h(
    "div.commit",
    {},
    h(
      "div.problems",
      { role: "alert" },
      problems.map(({ message }) => h("p.bad", {}, message)),
      h("p.bad", {}, draft.failure),
    ),
    h(
      "p.spread.small",
      {},
      h("span.muted.waiting", { role: "status" }, waitingLine(state, draft), draft.coast && " You agree to coast."),
      h("span.saving", { class: draft.saving === "unsaved" ? "bad" : "muted" }, SAVING[draft.saving]),
    ),
    h(
      "div.actions",
      {},
      h("button", { onclick: () => draft.suggest(), title: "What the computer captain would do" }, "Suggest"),
      draft.committed && h("button", { onclick: () => draft.withdraw(), "aria-disabled": draft.busy }, "Withdraw"),
      (!draft.committed || draft.revised) &&
        h(
          "button.primary",
          // The second half of a double click must not commit the next step as well.
          { ...button, onclick: (/** @type {MouseEvent} */ event) => event.detail < 2 && !problems.length && commit() },
          draft.revised ? "Replace orders" : "Commit orders",
        ),
    ),
  );
}
