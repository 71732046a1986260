// The scenario editor: the map, the forms beside it, and saving, trying and starting what is written.

import { ask, refusal } from "../table/api.js";
import { count, percent } from "../table/controls.js";
import { draw, h } from "../table/dom.js";
import "../table/hex-map.js";
import { Board } from "./board.js";
import { Draft } from "./draft.js";
import { button } from "./fields.js";
import { goals, lessons, settings, worlds } from "./panels.js";
import { seats } from "./seats.js";

/** @typedef {import("./draft.js").Path} Path */
/** @typedef {{games: number, wins: Record<string, number>, draws: number, median_rounds: number, endings: Record<string, number>}} Trial */

/** @type {Record<string, {label: string, panel: (editor: Editor) => import("../table/dom.js").Child[]}>} */
const TABS = {
  seats: { label: "Ships", panel: seats },
  worlds: { label: "Worlds", panel: worlds },
  goals: { label: "Goals", panel: goals },
  lessons: { label: "Lessons", panel: lessons },
  settings: { label: "Settings", panel: settings },
};
const STILL = { scene: () => null, animating: false, past: null };
const MAP_HELP = "Map. Arrow keys move what is selected, plus and minus zoom, and F frames everything.";

export class Editor extends HTMLElement {
  draft = new Draft(JSON.parse(document.getElementById("kit")?.textContent ?? ""), () => this.#draw());
  board = new Board(this.draft, (path) => this.#open(path));
  #tab = "seats";
  /** @type {{id: string, version: number} | null} */
  #saved = this.draft.kit.saved;
  #savedText = this.draft.text;
  #busy = "";
  #error = "";
  /** @type {Trial | null} */
  #trial = null;

  connectedCallback() {
    addEventListener("beforeunload", (event) => this.draft.text !== this.#savedText && event.preventDefault());
    this.draft.check();
  }

  /** Turns to the form that holds a value. @param {Path} path */
  #open(path) {
    this.#tab = path[0] in TABS ? String(path[0]) : "settings";
    const thing = path.slice(0, path[0] === "seats" ? 4 : 2);
    const onMap =
      path[0] === "seats" ? thing[2] === "ships" && thing.length === 4 : path[0] === "worlds" || path[0] === "goals";
    this.draft.select(onMap && thing.length > 1 && this.draft.given(thing) ? thing : null);
  }

  /** The same, and takes the keyboard there. @param {Path} path */
  show(path) {
    this.#open(path);
    const field = document.getElementById(path.join("."));
    field?.closest("details")?.setAttribute("open", "");
    /** @type {HTMLElement | null} */ (field ?? this.querySelector(".forms"))?.focus();
  }

  /** @param {string} doing @param {() => Promise<void>} work */
  async #attempt(doing, work) {
    if (this.#busy) return;
    [this.#busy, this.#error] = [doing, ""];
    this.#draw();
    await work().catch((error) => (this.#error = refusal(error).message));
    this.#busy = "";
    this.#draw();
  }

  /** @param {number} seat @param {object} ships */
  reinforce(seat, ships) {
    const { draft } = this;
    this.#attempt("Adding ships…", async () => {
      const had = draft.each(["seats", seat, "ships"]).length;
      const grown = await ask("POST", "/api/scenarios/reinforce/", { scenario: draft.scenario, seat, ships });
      draft.edit("", () => {
        const list = ["seats", seat, "ships"];
        draft.put(list, [...(draft.given(list) ?? []), ...(grown.seats[seat].ships ?? []).slice(had)]);
        for (const part of ["designs", "crews"]) draft.put([part], grown[part]);
      });
    });
  }

  async #save() {
    const [{ scenario, text }, saved] = [this.draft, this.#saved];
    if (saved && text === this.#savedText) return saved.id;
    const { id, version } = saved
      ? await ask("PUT", `/api/scenarios/${saved.id}/?version=${saved.version}`, scenario)
      : await ask("POST", "/api/scenarios/", scenario);
    [this.#saved, this.#savedText] = [{ id, version }, text];
    history.replaceState(null, "", `/scenarios/${id}/edit/`);
    return id;
  }

  /** @param {(id: string) => string} [next] where to go once it is saved */
  #saveAndGo(next) {
    this.#attempt("Saving…", async () => {
      const id = await this.#save();
      if (next) location.assign(next(id));
    });
  }

  #try() {
    this.#trial = null;
    this.#attempt("Computer captains are playing it…", async () => {
      this.#trial = await ask("POST", "/api/scenarios/trial/", { scenario: this.draft.scenario });
    });
  }

  #bar() {
    const { draft } = this;
    const state = this.#saved && draft.text === this.#savedText ? "Saved" : "Not saved";
    return h(
      "header.row",
      {},
      h("h1", {}, draft.scenario.title || "Untitled"),
      h("span.muted.small.state", { role: "status" }, this.#busy || state),
      h(
        "div.row",
        {},
        h("button", { disabled: !draft.past.length, onclick: () => draft.undo() }, "Undo"),
        button("Try it", () => this.#try()),
        button("Save", () => this.#saveAndGo()),
        h(
          "button",
          { onclick: () => this.#saveAndGo((id) => `/scenarios/${id}/`) },
          "Share",
          h("span.roomy", {}, " or download"),
        ),
        button("Start a battle", () => this.#saveAndGo((id) => `/battles/new/?scenario=${id}`), "button.primary"),
      ),
    );
  }

  #problems() {
    const items = this.draft.checked.problems.map(({ message, subject }) => {
      const path = (subject ?? "").split(".").map((step) => (/^\d+$/.test(step) ? Number(step) : step));
      return button(message, () => this.show(path), "button.notice.bad.problem");
    });
    return h("section.problems", { "aria-label": "Problems", "aria-live": "polite" }, items);
  }

  /** @param {Trial} trial */
  #results({ games, wins, draws, median_rounds: rounds, endings }) {
    const shares = [...Object.entries(wins), /** @type {const} */ (["Drawn", draws])];
    return h(
      "section.notice.good.small",
      { "aria-label": "Trial" },
      h(
        "div.spread",
        {},
        h("strong", {}, shares.map(([side, n]) => `${side} ${percent(n / games)}`).join(" · ")),
        button("Close", () => ((this.#trial = null), this.#draw()), "button.plain"),
      ),
      h("div", {}, `${count(games, "battle")}, with a median of ${count(rounds, "round")}. So few are only a hint.`),
      Object.entries(endings)
        .slice(0, 4)
        .map(([reason, n]) => h("div.muted", {}, `${n} × ${reason}`)),
    );
  }

  #draw() {
    const tabs = Object.entries(TABS).map(([tab, { label }]) =>
      h("button", { "aria-pressed": tab === this.#tab, onclick: () => this.#open([tab]) }, label),
    );
    this.dataset.checked = String(!this.draft.checking && !this.#busy);
    const showing = `${this.#tab} ${this.#tab === "seats" && this.draft.selected}`;
    draw(this, [
      this.#bar(),
      h("div.chart", {}, h("hex-map", { source: { board: this.board, playback: STILL }, "data-help": MAP_HELP })),
      h(
        "div.desk",
        {},
        h("nav.tabs", { "aria-label": "Parts of the scenario" }, tabs),
        h("div.forms.stack", { tabindex: -1, key: showing }, TABS[this.#tab].panel(this)),
      ),
      h(
        "div.verdicts",
        {},
        this.#error && h("p.notice.bad", { role: "alert" }, this.#error),
        this.#trial && this.#results(this.#trial),
        this.#problems(),
      ),
    ]);
  }
}

customElements.define("scenario-editor", Editor);
