// A figure that is set by dragging, by the arrow keys, or a step at a time.

import { h } from "../table/dom.js";
import { within } from "./bearings.js";

/**
 * @param {string} label
 * @param {{value: number, min: number, max: number, step?: number, text: string}} scale
 * @param {(value: number) => void} set
 */
export function dial(label, { value, min, max, step = 1, text }, set) {
  const oninput = (/** @type {Event} */ event) => set(/** @type {HTMLInputElement} */ (event.target).valueAsNumber);
  /** @param {string} sign @param {string} name @param {number} to */
  const button = (sign, name, to) => {
    const next = within(to, min, max);
    const onclick = () => next !== value && set(next);
    return h("button", { "aria-label": `${label}: ${name}`, "aria-disabled": next === value, onclick }, sign);
  };
  const slider = { type: "range", "aria-label": label, "aria-valuetext": text };
  const reading = h("span.spread", {}, h("span.muted", {}, label), h("span", {}, text));
  if (min === max) return h("div.dial", { key: label }, reading);
  return h(
    "div.dial",
    { key: label },
    reading,
    button("−", "less", value - step),
    h("input", { ...slider, min, max, step, value: String(value), oninput }),
    button("+", "more", value + step),
  );
}
