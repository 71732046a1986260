// Talk: a button that counts unread lines, and a panel that stays open beside play.

import { ask, refusal } from "../table/api.js";
import { draw, h } from "../table/dom.js";

/** @typedef {{id: string, channel: string, seat: string, text: string, said: string}} Line */
/** @typedef {{id: string, name: string, hearers: string[], unread: number}} Channel */

// The socket's word of a new line may be lost.
const STALE_MS = 30_000;
const LONGEST_LINE = 2_000;
const MOST_SHOWN = 200;
const WHEN = new Intl.DateTimeFormat(undefined, { weekday: "short", hour: "numeric", minute: "2-digit" });
const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });
const SIX_DAYS_MS = 6 * 24 * 3600_000;

class TableTalk extends HTMLElement {
  /** Set by whoever draws it. @type {import("../table/game.js").Game | undefined} */
  source;
  /** @type {Channel[]} */
  #channels = [];
  /** @type {Line[]} */
  #lines = [];
  /**
   * Each channel has its own, so that a line begun as a whisper is not sent to the table.
   * @type {Map<string, {text: string, key: string}>}
   */
  #unsent = new Map();
  #chosen = "table";
  #open = false;
  #showAll = false;
  #failure = "";
  #fetchedAt = 0;
  #step = 0;
  #work = Promise.resolve();
  #panel = document.createElement("section");

  connectedCallback() {
    this.#panel.className = "talk";
    this.#panel.ariaLabel = "Talk";
    this.#panel.onkeydown = (event) => {
      event.stopPropagation();
      if (event.key === "Escape") this.#toggle();
    };
    document.body.append(this.#panel);
    this.source?.link.listeners.add(this.#hear);
    document.addEventListener("visibilitychange", this.#refresh);
    this.#step = this.source?.state?.step ?? 0;
    this.#draw();
    this.#refresh();
  }

  disconnectedCallback() {
    this.#panel.remove();
    this.source?.link.listeners.delete(this.#hear);
    document.removeEventListener("visibilitychange", this.#refresh);
  }

  /** @param {any} message */
  #hear = (message) => {
    const reconnected = message.type === "state" && message.step === this.#step;
    if (message.type === "state") this.#step = message.step;
    if (message.type === "talk" || reconnected || Date.now() - this.#fetchedAt > STALE_MS) this.#refresh();
  };

  #refresh = () => {
    this.#fetchedAt = Date.now();
    this.#inTurn(() => this.#fetch());
  };

  /** One request at a time, so that lines come once and in order. @param {() => Promise<void>} job */
  #inTurn(job) {
    this.#work = this.#work
      .then(job)
      .catch((error) => void refusal(error))
      .finally(() => this.#draw());
  }

  async #fetch() {
    const api = `${this.source?.api}talk/`;
    const talk = await ask("GET", `${api}?after=${this.#lines.at(-1)?.id ?? ""}`);
    this.#channels = talk.channels;
    this.#lines = this.#lines.concat(talk.lines);
    const channel = this.#channels.find(({ id }) => id === this.#chosen);
    if (!this.#open || document.hidden || !channel?.unread) return;
    await ask("POST", `${api}read/`, { line: this.#lines.findLast((line) => line.channel === channel.id)?.id });
    channel.unread = 0;
  }

  #toggle() {
    this.#open = !this.#open;
    this.#choose((this.#open && this.#channels.find(({ unread }) => unread)?.id) || this.#chosen);
    // A phone's keyboard would cover what there is to read.
    const typing = this.#open && matchMedia("(pointer: fine)").matches;
    const next = this.#open ? this.#panel.querySelector(typing ? "textarea" : "button") : this.querySelector("button");
    next?.focus();
  }

  /** @param {string} id */
  #choose(id) {
    [this.#chosen, this.#failure, this.#showAll] = [id, "", false];
    this.#draw();
    this.#refresh();
  }

  #send() {
    const channel = this.#chosen;
    const line = this.#unsent.get(channel);
    if (!line?.text.trim()) return;
    this.#unsent.delete(channel);
    this.#failure = "";
    this.#draw();
    this.#inTurn(async () => {
      try {
        await ask("POST", `${this.source?.api}talk/`, { channel, ...line });
      } catch (error) {
        const since = this.#unsent.get(channel)?.text;
        this.#unsent.set(channel, since ? unsent(`${line.text}\n${since}`) : line);
        this.#failure = `Not sent. ${refusal(error).message}`;
        return;
      }
      await this.#fetch();
    });
  }

  #draw() {
    const unread = this.#channels.reduce((sum, channel) => sum + channel.unread, 0);
    const opener = { onclick: () => this.#toggle(), "aria-expanded": this.#open };
    draw(this, [h("button.plain", opener, "Talk", badge(unread))]);
    this.#panel.hidden = !this.#open;
    if (!this.#open) return;
    const tabs = this.#channels.map(({ id, name, unread }) =>
      h("button", { "aria-pressed": id === this.#chosen, onclick: () => this.#choose(id) }, name, badge(unread)),
    );
    const close = h("button.plain", { onclick: () => this.#toggle(), "aria-label": "Close talk" }, "✕");
    draw(this.#panel, [
      h("header", {}, h("div.tabs", {}, tabs), close),
      h("div.lines", { role: "log", tabindex: 0, key: this.#chosen }, h("div", {}, this.#transcript())),
      h("p.bad.small", { role: "alert", hidden: !this.#failure }, this.#failure),
      ...this.#composer(),
    ]);
  }

  #transcript() {
    const lines = this.#lines.filter((line) => line.channel === this.#chosen);
    const shown = this.#showAll ? lines : lines.slice(-MOST_SHOWN);
    const showAll = () => {
      this.#showAll = true;
      this.#draw();
    };
    return [
      !lines.length && h("p.muted", {}, "Nothing yet."),
      shown.length < lines.length && h("button", { onclick: showAll }, "Show earlier lines"),
      ...shown.map(({ seat, text, said }) =>
        h("p", {}, h("b", {}, seat), " ", h("time.muted.small", { datetime: said }, when(said)), h("br"), text),
      ),
    ];
  }

  #composer() {
    const hearers = this.#channels.find(({ id }) => id === this.#chosen)?.hearers;
    const field = h("textarea", {
      rows: 2,
      maxlength: LONGEST_LINE,
      "aria-label": "Your line",
      value: this.#unsent.get(this.#chosen)?.text ?? "",
      oninput: (/** @type {Event} */ event) =>
        this.#unsent.set(this.#chosen, unsent(/** @type {HTMLTextAreaElement} */ (event.target).value)),
      onkeydown: (/** @type {KeyboardEvent} */ event) => {
        if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
        event.preventDefault();
        this.#send();
      },
    });
    return [
      h("p.muted.small.hearers", {}, hearers && (hearers.length ? `To ${hearers.join(", ")}` : "Only you see these.")),
      h("div.joined", {}, field, h("button.primary", { onclick: () => this.#send() }, "Send")),
    ];
  }
}

/** The key makes it safe to send again a line whose answer was lost. @param {string} text */
function unsent(text) {
  return { text, key: crypto.getRandomValues(new Uint32Array(2)).join("-") };
}

/** @param {number} unread */
function badge(unread) {
  return unread > 0 && h("span.unread", {}, unread, h("span.unseen", {}, " unread"));
}

/** @param {string} said */
function when(said) {
  const time = new Date(said);
  return (Date.now() - time.getTime() < SIX_DAYS_MS ? WHEN : DAY).format(time);
}

customElements.define("table-talk", TableTalk);
