// The two lines and their reserves, face to face, with the fire that passes between them.

import { capital, count, grouped } from "../table/controls.js";
import { draw, h } from "../table/dom.js";
import { gauge } from "../table/panels.js";
import { armament, damage, STATIONS, strength } from "./names.js";

/** @typedef {import("./types.js").Ship} Ship */
/** @typedef {import("./types.js").View} View */
/** @typedef {import("./board.js").LineBoard} LineBoard */
/** @typedef {{board: LineBoard, scene: import("../table/types.js").Scene}} Source */
/** @typedef {{from: string, to: string, batteries: number, names: string}} Beam between two squadrons */

const FEW_PIPS = 6;
const [DUEL, CROWD] = [4, 30];
const MOST_PIPS = 48;

class LineField extends HTMLElement {
  /** @type {Beam[]} */
  #beams = [];
  #resizes = new ResizeObserver(() => this.#drawBeams());

  connectedCallback() {
    this.#resizes.observe(this);
    this.#drawBeams();
  }

  disconnectedCallback() {
    this.#resizes.disconnect();
  }

  /** @param {Source} source */
  set source({ board, scene }) {
    const playing = scene.from ? scene.moment.events.filter((event) => event.kind === "volley") : [];
    const layout = new Layout(board, scene, playing);
    this.#beams = layout.beams();
    const skip = scene.from && (() => /** @type {any} */ (this.closest("battle-screen")).playback.skip());
    draw(this, [
      h("div.field", { onpointerdown: skip }, layout.engagements(), h("svg-beams", { "aria-hidden": true })),
    ]);
    if (this.isConnected) this.#drawBeams();
  }

  /** They join cards, and so are drawn once the cards have their places. */
  #drawBeams() {
    const layer = this.querySelector("svg-beams");
    if (!layer) return;
    const origin = layer.getBoundingClientRect();
    /** @type {Map<string, DOMRect>} */
    const boxes = new Map();
    for (const card of this.#beams.length ? this.querySelectorAll(".squadron") : []) {
      const { squadron = "", station } = /** @type {HTMLElement} */ (card).dataset;
      if (station === "line" || !boxes.has(squadron)) boxes.set(squadron, card.getBoundingClientRect());
    }
    const lines = this.#beams.map(({ from, to, batteries, names }) => {
      const [a, b] = [boxes.get(from), boxes.get(to)];
      if (!a || !b) return null;
      const up = a.top > b.top;
      const x = (/** @type {DOMRect} */ box) => box.left + box.width * (up ? 0.44 : 0.56) - origin.left;
      const [y1, y2] = [(up ? a.top : a.bottom) - origin.top, (up ? b.bottom : b.top) - origin.top];
      const width = Math.min(6, 1 + Math.log10(batteries) * 1.5).toFixed(1);
      return h("line", { key: `${from} ${to}`, class: names, x1: x(a), y1, x2: x(b), y2, "stroke-width": width });
    });
    draw(layer, [h("svg", {}, lines)]);
  }
}

class Layout {
  /** @param {LineBoard} board @param {Source["scene"]} scene @param {import("../table/types.js").GameEvent[]} volleys */
  constructor(board, scene, volleys) {
    this.board = board;
    /** @type {View} */
    this.view = scene.moment.view;
    this.volleys = volleys;
    this.struck = new Set(volleys.filter((volley) => volley.wounds.length).map((volley) => volley.target));
    this.desk = scene.live && !volleys.length ? board.desk : null;
    this.preview = this.desk?.preview;
    this.crowded = Object.keys(this.view.ships).length > CROWD;
    this.duel = Object.keys(this.view.ships).length <= DUEL;
    this.near = this.view.sides.includes(this.view.side) ? this.view.side : this.view.sides[0];
    this.far = this.view.sides.find((side) => side !== this.near) ?? "";
  }

  /** @returns {Beam[]} */
  beams() {
    const { view, board, desk } = this;
    const shots = this.volleys.map(({ squadron, target, batteries }) => {
      const names = `shot ${board.sideClass(view.squadrons[squadron].side)}`;
      return { from: squadron, to: view.ships[target].squadron, batteries, names };
    });
    const aims = (this.preview?.fire ?? []).map(({ squadron, at, batteries }) => {
      return { from: squadron, to: at, batteries, names: squadron === desk?.squadron.id ? "aim chosen" : "aim" };
    });
    return grouped([...shots, ...aims], ({ from, to }) => `${from} ${to}`).map((like) => ({
      ...like[0],
      batteries: like.reduce((total, beam) => total + beam.batteries, 0),
    }));
  }

  engagements() {
    // A ship that has just been destroyed is shown once more, to take its hits.
    const shown = Object.values(this.view.ships).filter((ship) => !ship.fate || this.struck.has(ship.id));
    const chases = new Set([0, ...shown.map((ship) => ship.chase)]);
    return [...chases].map((chase) =>
      this.#engagement(
        chase,
        shown.filter((ship) => ship.chase === chase),
      ),
    );
  }

  /** @param {Ship} ship */
  #station(ship) {
    return this.preview?.stations[ship.id] ?? ship.station;
  }

  /** @param {number} chase @param {Ship[]} ships */
  #engagement(chase, ships) {
    /** @param {string} side @param {boolean} line */
    const rank = (side, line) => {
      const own = ships.filter((ship) => ship.side === side && (this.#station(ship) === "line") === line);
      const cards = grouped(own, (ship) => `${ship.squadron} ${this.#station(ship)}`).map((like) => this.#card(like));
      const sites = Object.values(this.view.sites).filter((site) => site.side === side && !line && !chase);
      const base = !line && this.view.bases.includes(side);
      const title = `${side} ${line ? "line" : "reserve"}`;
      const names = [this.board.sideClass(side), line ? "front" : "rear", side === this.near && "near"];
      return (
        (line || !chase) &&
        h(
          "section.rank",
          { class: names.filter(Boolean).join(" "), "aria-label": title },
          h(
            "h2.caption",
            {},
            title,
            base && " and base",
            !own.length && !sites.length && h("span.none", {}, " · empty"),
          ),
          h("div.cards", {}, cards, sites.map(siteCard)),
        )
      );
    };
    const { range, attacker } = this.view.engagements[chase] ?? { range: "long", attacker: null };
    const settled = this.view.phase === "combat" || this.volleys.length > 0;
    const at = settled ? range : (!chase && this.preview?.range) || range;
    const remark = settled
      ? attacker && `initiative: ${attacker}`
      : this.view.round > 1 && (this.preview && !chase ? "if you win the initiative" : "last round");
    return h(
      "div.engagement",
      { key: chase, class: chase > 0 ? "chase" : this.duel && "duel" },
      rank(this.far, false),
      rank(this.far, true),
      h(
        "p.gap",
        { class: at },
        h("span", {}, chase > 0 && `Chase ${chase} · `, h("b", {}, `${capital(at)} range`), remark && ` · ${remark}`),
      ),
      rank(this.near, true),
      rank(this.near, false),
    );
  }

  /** @param {Ship[]} ships of one squadron, at one station */
  #card(ships) {
    const { view, board, desk } = this;
    const [first] = ships;
    const [squadron, station] = [view.squadrons[first.squadron], this.#station(first)];
    const toll = ships.reduce((total, ship) => total + (this.preview?.toll[ship.id] ?? 0), 0) / ships.length;
    const hit = ships.filter((ship) => this.struck.has(ship.id)).length;
    const crippled = ships.filter((ship) => !ship.figures.strength).length;
    const notes = [
      hit > 0 && h("span.bad", {}, `${hit} hit`),
      toll >= 0.5 && h("span.odds", { title: "The strength that your fire should take" }, `≈ −${Math.round(toll)}%`),
      station !== "line" && station !== "reserve" && h("span.muted", {}, STATIONS[station]),
      crippled > 0 && h("span.warn", {}, `${crippled} out`),
      h("span.muted", {}, `${view.classes[first.design].tons.toLocaleString()} t`),
    ];
    const onclick = (/** @type {Event} */ event) =>
      board.tap(squadron.id, /** @type {HTMLElement} */ (event.target).dataset.ship);
    const pips = ships.slice(0, MOST_PIPS).map((ship) => {
      const marks = [wear(ship), this.struck.has(ship.id) && "struck", desk?.ship?.id === ship.id && "chosen"];
      const title = `${ship.name}: ${ship.figures.strength}%`;
      return h("i.pip", { class: marks.filter(Boolean).join(" "), "data-ship": ship.id, title });
    });
    return h(
      "button.card.squadron",
      {
        key: `${squadron.id} ${station}`,
        class: hit > 0 && "struck",
        "data-squadron": squadron.id,
        "data-station": station,
        "aria-pressed": squadron.id === (desk?.squadron.id ?? board.inspected),
        onclick,
      },
      h(
        "span.unseen",
        {},
        `${squadron.name}, ${count(ships.length, "ship")}, ${station}, strength ${strength(ships)}%`,
      ),
      h("b.name", { title: squadron.name, "aria-hidden": true }, squadron.name),
      h(
        "span.pips",
        { class: (this.crowded || ships.length > FEW_PIPS) && "many" },
        pips,
        ships.length > MOST_PIPS && `${ships.length}`,
      ),
      gauge("Strength", strength(ships), 100),
      this.duel && ships.length === 1 && particulars(view, first),
      h("span.foot.name", {}, notes.find(Boolean)),
    );
  }
}

/** With so few ships there is room for each one's batteries and damage. @param {View} view @param {Ship} ship */
function particulars(view, ship) {
  const harm = damage(view, ship).join(", ");
  return [h("span.foot.muted", {}, armament(ship.figures)), harm && h("span.foot.warn", {}, capital(harm))];
}

/** @param {Ship} ship */
function wear({ figures, fate }) {
  return fate || !figures.strength ? "out" : figures.strength < 50 ? "mauled" : figures.strength < 100 && "hurt";
}

/** @param {Required<import("./types.js").Site>} site */
function siteCard({ name, hits, to_capitulate }) {
  return h(
    "div.card.site",
    { key: name },
    h("b.name", {}, name),
    gauge("Will to resist", to_capitulate - hits, to_capitulate),
    h("span.foot.name.muted", {}, hits >= to_capitulate ? "Capitulated" : `${hits} of ${to_capitulate} hits`),
  );
}

customElements.define("line-field", LineField);
