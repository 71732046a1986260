// Taking a seat from a link. Looking at the link does not spend it; the button does.

import { ask, refusal } from "./api.js";
import { draw, h } from "./dom.js";

class JoinGame extends HTMLElement {
  #secret = location.hash.slice(1);

  async connectedCallback() {
    // Pasting a second link into the address bar changes only the fragment.
    addEventListener("hashchange", () => location.reload());
    if (!this.#secret && this.dataset.seated) return location.replace(this.dataset.page ?? "/");
    try {
      const { name, side, title, seated } = await ask("POST", `${this.dataset.api}invitation/`, {
        secret: this.#secret,
      });
      if (!seated && name === "Spectators") await ask("POST", `${this.dataset.api}join/`, { secret: this.#secret });
      if (seated || name === "Spectators") return location.replace(this.dataset.page ?? "/");
      draw(this, [
        h("p.caption", {}, "You are invited"),
        h("h1", {}, title),
        side
          ? h("p", {}, "You will command ", h("b", {}, name), name !== side && `, on the side of ${side}`, ".")
          : h("p", {}, "You will be the ", h("b", {}, "referee"), ", who sees everything and can change anything."),
        h("p.muted", {}, "There is no sign-up. The seat stays with this browser, and you can add other devices later."),
        h(
          "div",
          {},
          h("button.primary.large", { onclick: (/** @type {Event} */ event) => this.#join(event) }, "Take the seat"),
        ),
      ]);
    } catch (error) {
      this.#refused(error);
    }
  }

  /** @param {Event} event */
  async #join(event) {
    /** @type {HTMLButtonElement} */ (event.target).disabled = true;
    try {
      const joined = await ask("POST", `${this.dataset.api}join/`, { secret: this.#secret });
      if (!joined.token_used) return location.replace(this.dataset.page ?? "/");
      draw(this, [
        h("h1", {}, "The seat is yours"),
        h(
          "p.notice",
          {},
          "A program had already used this seat, and has seen what it could see until now. It is now shut out.",
        ),
        this.#onward(),
      ]);
    } catch (error) {
      this.#refused(error);
    }
  }

  /** @param {unknown} error */
  #refused(error) {
    draw(this, [
      h("h1", {}, "You cannot join by this link"),
      h("p.notice.bad", { role: "alert" }, refusal(error).message),
      this.dataset.seated && this.#onward(),
    ]);
  }

  #onward() {
    return h("div", {}, h("a.button.primary.large", { href: this.dataset.page }, "Go to the game"));
  }
}

customElements.define("join-game", JoinGame);
