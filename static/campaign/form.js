// A form that is written as the thing it makes: asking for a value adds its field, and gives what has been entered.

import { capital, checkbox, menu, words } from "../table/controls.js";
import { h } from "../table/dom.js";

/** @typedef {{value: string, label: string, disabled?: boolean}} Option */
/** @typedef {import("./types.js").Hex} Hex */

export { named } from "../table/piece-editor.js";

const MOST_SUGGESTIONS = 8;

/** @param {string[]} codes such as "beam_laser" @returns {Option[]} */
export function coded(codes) {
  return codes.map((value) => ({ value, label: capital(words(value)) }));
}

export class Form {
  /** @type {import("../table/dom.js").Child[]} */
  #fields = [];
  /** What must be put right before the form can be used. @type {string[]} */
  faults = [];

  /** @param {Map<string, any>} entered by label. It outlives the form, which is made anew for each drawing @param {() => void} changed */
  constructor(entered, changed) {
    this.entered = entered;
    this.changed = changed;
  }

  /** @param {string} label @param {any} value */
  enter(label, value) {
    this.entered.set(label, value);
    this.changed();
  }

  clear() {
    this.entered.clear();
    this.changed();
  }

  /** @param {string} label @param {Option[]} options */
  pick(label, options, usual = "") {
    const wanted = this.entered.get(label) ?? usual;
    const { value = "" } = options.find((option) => option.value === wanted) ?? options[0] ?? {};
    if (!options.length) this.faults.push(`There is no ${label.toLowerCase()} to choose.`);
    this.#add(
      label,
      menu(label, value, options, (picked) => this.enter(label, picked)),
    );
    return value;
  }

  /** @param {string} label @param {Record<string, any>} [more] attributes of the input */
  text(label, more = {}, usual = "") {
    /** @type {string} */
    const value = this.entered.get(label) ?? usual;
    const oninput = (/** @type {Event} */ event) =>
      this.enter(label, /** @type {HTMLInputElement} */ (event.target).value);
    this.#add(label, h("input", { value, oninput, maxlength: 80, autocomplete: "off", ...more }));
    return value.trim().replace(/\s+/g, " ");
  }

  /**
   * A whole number of the smallest unit, or null if the field is left blank and `blank` says what that means.
   * @param {string} label
   * @param {{usual?: number, blank?: string, least?: number, most?: number, scale?: number}} [limits]
   */
  number(label, { usual, blank, least = 0, most = 1e12, scale = 1 } = {}) {
    const inputmode = least < 0 ? "text" : "decimal";
    const typed = this.text(label, { inputmode, placeholder: blank }, String(usual ?? ""));
    if (!typed && blank) return null;
    const plain = typed.replace("−", "-").replace(/(?<=\d)[, ](?=\d{3}(?!\d))/g, "");
    const value = /^[-+]?\d*\.?\d+$/.test(plain) ? Number(plain) : NaN;
    if (Number.isNaN(value) || (scale === 1 && value % 1))
      this.faults.push(`${label} takes a ${scale === 1 ? "whole number" : "number, such as 1.5"}.`);
    else if (value < least) this.faults.push(`${label} is ${least.toLocaleString("en")} at least.`);
    else if (value > most) this.faults.push(`${label} is ${most.toLocaleString("en")} at most.`);
    return Math.round(value * scale);
  }

  /** @param {string} label @returns {boolean} */
  tick(label, usual = false) {
    const value = this.entered.get(label) ?? usual;
    const box = checkbox(label, value, (ticked) => this.enter(label, ticked));
    this.#fields.push(h("div.whole", { key: label }, box));
    return value;
  }

  /** @param {string} label @param {Option[]} options @returns {string[]} */
  ticks(label, options) {
    const isTicked = (/** @type {Option} */ { value }) => Boolean(this.entered.get(`${label}/${value}`));
    const boxes = options.map((option) =>
      checkbox(option.label, isTicked(option), (ticked) => this.enter(`${label}/${option.value}`, ticked)),
    );
    const legend = h("legend.small.muted", {}, label);
    if (options.length) this.#fields.push(h("fieldset.whole", { key: label }, legend, h("div.ticks", {}, boxes)));
    return options.filter(isTicked).map(({ value }) => value);
  }

  /** A place by name or number. Left blank, it is `usual`. @param {string} label @param {import("./types.js").Theatre} theatre @param {Hex | null} usual */
  place(label, theatre, usual) {
    const [list, placeholder] = [label.replace(/\W/g, ""), usual ? theatre.label(usual) : "Name, hex, or tap the map"];
    const typed = this.text(label, { list, placeholder });
    const found = typed ? theatre.find(typed) : [];
    const options = found.slice(0, MOST_SUGGESTIONS).map((at) => h("option", { value: theatre.label(at) }));
    this.#fields.push(h("datalist", { id: list }, options));
    const exact = found.find((at) => theatre.label(at).toLowerCase() === typed.toLowerCase());
    const at = typed ? (exact ?? (found.length === 1 ? found[0] : null)) : usual;
    if (!at && !typed) this.faults.push("Name a place, or tap the map.");
    else if (!at) this.faults.push(`“${typed}” ${found.length ? "could be several places" : "is not on the map"}.`);
    return at;
  }

  /** @param {string} text */
  note(text) {
    if (text) this.#fields.push(h("p.whole.small.muted", {}, text));
  }

  fields() {
    return h("div.edit-fields", {}, this.#fields);
  }

  /** The fields with a button, which shows the faults if there are any. @param {string} label @param {() => void} submit */
  whole(label, submit) {
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      if (this.faults.length) this.enter("tried", true);
      else submit();
    };
    const fault = this.entered.has("tried") && this.faults[0];
    const button = h("button", { onclick: (/** @type {MouseEvent} */ event) => event.detail < 2 }, label);
    return h("form.stack", { onsubmit }, this.fields(), button, fault && h("p.small.bad", { role: "alert" }, fault));
  }

  /** @param {string} label @param {import("../table/dom.js").Child} control */
  #add(label, control) {
    this.#fields.push(h("label.field", { key: label }, h("span.small.muted", {}, label), control));
  }
}
