// The frame of the battle screen, which is the same for every ruleset.

import { beckon } from "../notices/tab.js";
import "../talk/talk.js";
import { clock } from "./clock.js";
import { coasting, commitBar, crew, invitations, players } from "./commit-bar.js";
import { tableNotices } from "./conduct.js";
import { draw, h } from "./dom.js";
import { Game } from "./game.js";
import "./hex-map.js";
import { entries, isAnnouncement, isNotable, logByRound, roundOf, sentences } from "./log.js";
import { afterwards, LinkMaker, more } from "./more.js";
import { Playback } from "./playback.js";
import { RefereePanel } from "./referee.js";
import { TERMS } from "./terms.js";
import { timeline } from "./timeline.js";

/** @typedef {import("./types.js").GameState} GameState */
/** @typedef {import("./types.js").Moment} Moment */
/** @typedef {import("./types.js").Board} Board */

const MOST_NEWS = 60;
const BANNERS = {
  connecting: "",
  online: "",
  offline: "Offline. Reconnecting…",
  dismissed: "This browser no longer holds the seat.",
};

export class BattleScreen extends HTMLElement {
  /** @type {(game: Game, changed: () => void) => Board} */
  static makeBoard;

  /** @type {string | null} */
  #sheet = null;
  /** @type {Map<number, boolean>} */
  #openRounds = new Map();
  #queued = false;

  changed = () => {
    if (this.#queued) return;
    this.#queued = true;
    queueMicrotask(() => {
      this.#queued = false;
      this.#draw();
    });
  };

  /** @type {Game} */
  game = new Game(
    this.dataset.game ?? "",
    (state) => this.board.opening(state),
    this.changed,
    (from, to) => this.playback.past || this.playback.playOut(from, to),
    (leftAt) => this.playback.catchUp(leftAt),
  );
  /** @type {Board} */
  board = BattleScreen.makeBoard(this.game, this.changed);
  /** @type {Playback} */
  playback = new Playback(this.game, this.board, this.changed);
  #referee = new RefereePanel(this.game, this.board, this.playback);
  #links = new LinkMaker(this.game);

  connectedCallback() {
    this.game.link.open();
    this.#draw();
  }

  #draw() {
    const { game, board, playback } = this;
    const { state } = game;
    if (!state) {
      draw(this, [h("p.loading.muted", { role: "status" }, BANNERS[game.link.status] || "Connecting…")]);
      return;
    }
    const moment = playback.past ?? state;
    const banner = BANNERS[game.link.status] || state.trouble;
    const mine = state.waiting_on.includes(state.seat);
    document.title = `${mine ? "Your move · " : ""}${state.title} · Traveller Table`;
    beckon(state);
    this.dataset.step = String(state.step);
    draw(this, [
      this.#header(state, moment),
      h("aside.roster", { "aria-label": `${TERMS.pieces} and players` }, board.roster(moment), players(state)),
      h(
        "main.theatre",
        {},
        board.theatre?.(playback.scene(state)) ??
          h(board.map ?? "hex-map", { source: { board, playback, present: state } }),
        h("div.unseen", {}, board.chart(moment)),
        banner && h("p.banner", { role: "alert" }, banner),
        this.#news(state, moment),
      ),
      h("section.orders", { "aria-label": "Orders" }, this.#panel(state)),
      h(
        "nav.timeline",
        { "aria-label": "Replay and more" },
        timeline(playback, state),
        this.#opener(TERMS.pieces, "narrow-only"),
        board.links?.() ?? [],
        Object.keys(board.sheets ?? {}).map((name) => this.#opener(name)),
        state.role !== "spectator" && h("table-talk", { source: game }),
        this.#opener("Log"),
        this.#opener("More"),
      ),
      this.#dialog(state, moment),
    ]);
  }

  /** @param {GameState} state @param {Moment} moment */
  #header(state, moment) {
    const over = state.finished && moment === state;
    const phases = state.phases.map((phase) => {
      const current = phase === moment.phase && !over;
      const covered = moment === state && state.covers.includes(phase);
      return h("li", { class: covered && "covered", "aria-current": current && "step" }, this.board.phaseNames[phase]);
    });
    return h(
      "header.masthead",
      {},
      h("a.brand", { href: "/" }, h("span.wide-only", {}, "Traveller Table"), h("span.narrow-only", {}, "TT")),
      h("h1", {}, h("span.title", {}, state.title), h("span.muted", {}, ` · ${roundOf(this.board, moment.round)}`)),
      h("ol.phases", { "aria-label": "Phases" }, phases),
      clock(this.game, state),
      state.host && h("a.wide-only", { href: state.host.url }, "Campaign"),
      h("span.muted.wide-only", {}, over ? "Finished" : state.seat),
    );
  }

  /** @param {GameState} state @param {Moment} moment */
  #news(state, moment) {
    const { game, board, playback } = this;
    const missed = moment === state ? game.leftAt : 0;
    const events = missed
      ? game.log.filter((event) => event.step >= missed + Number(!isAnnouncement(event)))
      : (board.news?.(moment) ?? moment.events);
    const notable = events.filter((event) => isNotable(event, board));
    const latest = (notable.length ? notable : events).slice(-MOST_NEWS);
    // What is said at the table comes first, and the newest of it on top, where a phone has room for it.
    const shown = [...latest.filter(isAnnouncement).reverse(), ...latest.filter((event) => !isAnnouncement(event))];
    return h(
      "section.news",
      { "aria-label": "Latest events", role: "log", hidden: !shown.length, tabindex: 0, key: moment.step },
      h(
        "p.spread",
        {},
        h("span.caption", {}, missed ? "Since you left" : roundOf(board, latest[0]?.round)),
        missed > 0 && h("button.plain", { onclick: () => playback.playFrom(missed) }, "Watch it"),
      ),
      sentences(shown, board, state),
    );
  }

  /** @param {GameState} state */
  #panel(state) {
    const { game, board, playback } = this;
    const notice = game.notice && h("p.notice.pinned", { role: "alert" }, game.notice);
    /** @param {string} key @param {...import("./dom.js").Children} parts */
    const body = (key, ...parts) =>
      h("div.body.stack", { key, tabindex: 0 }, notice, tableNotices(game, state), ...parts);
    if (playback.past) {
      const { round, phase, events } = playback.past;
      const heading = h(
        "h2",
        {},
        `Replay: ${roundOf(board, round).toLowerCase()}, before ${board.phaseNames[phase].toLowerCase()}`,
      );
      const back = h("button.primary", { onclick: () => playback.toPresent() }, "Back to the present");
      return [
        body("replay", heading, h("div", {}, entries(events, board, state))),
        h("div.commit", {}, h("div.actions", {}, this.#referee.rewind(state, playback.past.step), back)),
      ];
    }
    if (state.outcome) {
      const { winner, reason } = state.outcome;
      const verdict = winner === null ? "A draw" : winner === state.side ? "Victory" : `Victory for ${winner}`;
      const pending = state.host?.sealed
        ? "The result has gone to the campaign. The report and the lifting of the fog wait for its end."
        : "Fetching the report…";
      const report = game.report ? board.report(game.report) : h("p.muted", {}, pending);
      return [
        body("report", h("h2.verdict", {}, verdict), h("p.muted", {}, reason), report),
        afterwards(game, state, this.#links),
      ];
    }
    if (!state.side) {
      if (state.role === "referee" && state.seat !== "Spectators")
        return [body("referee", invitations(game, state), this.#referee.body(state)), this.#referee.bar(state)];
      const advice = `You see only what every side knows. The fog lifts when the ${TERMS.game} ends.`;
      return [
        body(
          "watching",
          h("h2", {}, "You are watching"),
          h("p.muted", {}, advice),
          h("div", {}, entries(state.events, board, state)),
        ),
      ];
    }
    if (!game.draft) {
      return [
        body(
          "out",
          h("h2", {}, "You are out of the fight"),
          h("p.muted", {}, "You can watch it to the end from here."),
        ),
      ];
    }
    return [
      body(`step ${state.step}`, invitations(game, state), board.orders(), crew(state), coasting(game.draft)),
      commitBar(game, state, game.draft),
    ];
  }

  /** @param {string} sheet @param {string} [style] */
  #opener(sheet, style) {
    return h("button.plain", { class: style, "aria-haspopup": "dialog", onclick: () => this.#open(sheet) }, sheet);
  }

  /** @param {string} sheet */
  #open(sheet) {
    this.#sheet = sheet;
    if (sheet === "Log") this.game.recall();
    this.#draw();
    this.querySelector("dialog")?.showModal();
  }

  /** @param {GameState} state @param {Moment} moment */
  #dialog(state, moment) {
    const { game, board } = this;
    /** @type {NonNullable<Board["sheets"]>} */
    const sheets = {
      ...board.sheets,
      [TERMS.pieces]: () => [h("div.roster", {}, board.roster(moment), players(state))],
      Log: () => logByRound(game.log, board, state, this.#openRounds, this.changed),
      More: () => more(game, state, this.#links),
    };
    const onclose = () => {
      this.#sheet = null;
      this.changed();
    };
    const close = h("button", { onclick: () => this.querySelector("dialog")?.close() }, "Close");
    return h(
      "dialog",
      { "aria-label": this.#sheet, onclose },
      this.#sheet && [
        h("header.spread", {}, h("h2", {}, this.#sheet), close),
        h("div", {}, sheets[this.#sheet](moment)),
      ],
    );
  }
}
