// Small pieces that every panel uses.

import { h } from "./dom.js";

/** @param {string} label @param {boolean} pressed @param {() => void} onclick @param {Record<string, any>} [more] */
export function toggle(label, pressed, onclick, more = {}) {
  return h("button", { "aria-pressed": pressed, onclick, ...more }, label);
}

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => void} set */
export function checkbox(label, checked, set) {
  const onchange = (/** @type {Event} */ event) => set(/** @type {HTMLInputElement} */ (event.target).checked);
  return h("label.check", {}, h("input", { type: "checkbox", checked, onchange }), label);
}

/**
 * @param {string} label
 * @param {string} value
 * @param {{value: string, label: string, disabled?: boolean}[]} options
 * @param {(value: string) => void} set
 */
export function menu(label, value, options, set) {
  const onchange = (/** @type {Event} */ event) => set(/** @type {HTMLSelectElement} */ (event.target).value);
  const items = options.map((option) => h("option", { value: option.value, disabled: option.disabled }, option.label));
  return h("select", { "aria-label": label, onchange, value }, items);
}

/** A link to be sent on. Browsers give a page the clipboard only over HTTPS, so the link is also selected. */
export function linkToCopy(/** @type {string} */ label, /** @type {string} */ url) {
  /** @param {Event} event */
  async function copy(event) {
    const row = /** @type {HTMLElement} */ (event.currentTarget).closest(".link");
    row?.querySelector("input")?.select();
    if (!navigator.clipboard) return;
    await navigator.clipboard.writeText(url);
    row?.classList.add("copied");
  }
  const field = h("input", { readonly: true, value: url, "aria-label": label, onclick: copy });
  return h("div.link", { key: url }, field, h("button", { onclick: copy }, "Copy"));
}

/** @param {number} chance */
export function percent(chance) {
  return `${Math.round(chance * 100)}%`;
}

/** @param {number} number @param {string} one @param {string} [many] */
export function count(number, one, many = `${one}s`) {
  return `${number.toLocaleString()} ${number === 1 ? one : many}`;
}

/** @param {string[]} names */
export function listed(names) {
  return new Intl.ListFormat("en").format(names);
}

/** @param {string} name such as "point_defence" */
export function words(name) {
  return name.replaceAll("_", " ");
}

/** @param {string} text */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Such as "skill 12 + factor 2 − range 4". @param {Record<string, number>} modifiers */
export function sum(modifiers) {
  const terms = Object.entries(modifiers).map(([name, n]) => `${n < 0 ? "−" : "+"} ${words(name)} ${Math.abs(n)}`);
  const unbroken = terms.map((term) => term.replaceAll(" ", "\u00a0"));
  return unbroken.join(" ").replace(/^\+\s/, "");
}

/** The same, to follow a throw: " + factor 2 − range 4". @param {Record<string, number>} modifiers */
export function added(modifiers) {
  const terms = sum(modifiers);
  return terms && (terms.startsWith("−") ? ` ${terms}` : ` + ${terms}`);
}

/** @template T @param {T[]} items @param {(item: T) => string} keyOf @returns {T[][]} */
export function grouped(items, keyOf) {
  /** @type {Map<string, T[]>} */
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return [...groups.values()];
}
