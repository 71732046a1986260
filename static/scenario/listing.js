// Numbers the lines of a scenario that is edited as text, and goes to the one at fault.

import { draw, h } from "../table/dom.js";

const listing = /** @type {HTMLElement} */ (document.querySelector(".listing"));
const numbers = /** @type {HTMLElement} */ (listing.querySelector("ol"));
const field = /** @type {HTMLTextAreaElement} */ (listing.querySelector("textarea"));
const fault = Number(listing.dataset.fault);

function number() {
  const lines = field.value.split("\n");
  field.rows = lines.length + 1;
  draw(
    numbers,
    lines.map((_, nth) => h("li", { class: nth + 1 === fault && "bad" }, String(nth + 1))),
  );
  return lines;
}

const lines = number();
field.addEventListener("input", number);
if (fault && fault <= lines.length) {
  const start = lines.slice(0, fault - 1).reduce((sum, line) => sum + line.length + 1, 0);
  field.setSelectionRange(start, start);
  field.focus({ preventScroll: true });
  numbers.children[fault - 1].scrollIntoView({ block: "center" });
}
