// Form fields for the values of a draft. Their kinds, choices, limits and defaults come from the server's schema.

import { capital, words } from "../table/controls.js";
import { h } from "../table/dom.js";
import { rename } from "./renaming.js";

/** @typedef {import("./draft.js").Draft} Draft */
/** @typedef {import("./draft.js").Path} Path */
/** @typedef {import("../table/dom.js").Children} Children */
/** @typedef {[any, string][]} Choices each value with its label */

/** @param {Event} event */
export function control(event) {
  return /** @type {HTMLInputElement} */ (event.target);
}

/** A redraw leaves alone what is being typed. @param {Path} path @param {any} value @param {Record<string, any>} more */
function input(path, value, more, tag = "input") {
  const [id, active] = [path.join("."), /** @type {HTMLInputElement | null} */ (document.activeElement)];
  return h(tag, { id, key: id, value: active?.id === id ? active.value : String(value ?? ""), ...more });
}

/** @param {Draft} draft @param {Path} path */
export function notes(draft, path, exactly = false) {
  const problems = draft.problemsUnder(path).filter(({ subject }) => !exactly || subject === path.join("."));
  return problems.map(({ message }) => h("span.bad.small.whole", {}, message));
}

/** @param {Draft} draft @param {Path} path @param {string} label @param {Children} widget */
function labelled(draft, path, label, widget, selector = "div.field") {
  return h(selector, {}, h("label", { for: path.join(".") }, label), widget, notes(draft, path));
}

/**
 * A value that is not among the choices is still shown, so that it can be seen and changed.
 * @param {Draft} draft @param {Path} path @param {string} label @param {Choices} choices
 * @param {{value?: any, set?: (value: any) => void, wide?: boolean}} [how]
 */
export function choice(draft, path, label, choices, how = {}) {
  const { value = draft.get(path) ?? undefined, set = (/** @type {any} */ chosen) => draft.set(path, chosen) } = how;
  const all = choices.some(([each]) => each === value) ? choices : [[value, String(value ?? "")], ...choices];
  const select = h(
    "select",
    {
      id: path.join("."),
      value: String(all.findIndex(([each]) => each === value)),
      onchange: (/** @type {Event} */ event) => set(all[Number(control(event).value)][0]),
    },
    all.map(([, text], nth) => h("option", { value: String(nth) }, text)),
  );
  return labelled(draft, path, label, select, how.wide ? "div.field.whole" : undefined);
}

/** @param {string[]} names @returns {Choices} */
export function named(names) {
  return names.map((name) => [name, name]);
}

/** @param {string[]} values @returns {Choices} */
export function worded(values) {
  return values.map((value) => [value, capital(words(value))]);
}

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => void} set */
export function tick(label, checked, set) {
  const onchange = (/** @type {Event} */ event) => set(control(event).checked);
  return h("label.whole", {}, h("input", { type: "checkbox", checked, onchange }), label);
}

/** Some of several values. @param {Draft} draft @param {Path} path @param {string} label @param {Choices} choices */
export function ticks(draft, path, label, choices) {
  const chosen = /** @type {string[]} */ (draft.given(path) ?? []);
  const stale = named(chosen.filter((value) => !choices.some(([each]) => each === value)));
  const boxes = [...choices, ...stale].map(([value, text]) =>
    tick(text, chosen.includes(value), (on) =>
      draft.set(path, on ? [...chosen, value] : chosen.filter((each) => each !== value)),
    ),
  );
  return h("fieldset.whole.ticks", {}, h("legend", {}, label), boxes, notes(draft, path));
}

/** @param {Draft} draft @param {Path} path @param {string} label */
function hex(draft, path, label) {
  const axes = ["q", "r"].map((axis, nth) =>
    input([...path, nth], draft.get(path)[nth], {
      type: "number",
      "aria-label": `${label} ${axis}`,
      oninput: (/** @type {Event} */ event) => draft.set(path, draft.get(path).with(nth, Number(control(event).value))),
    }),
  );
  return h("div.field", {}, h("span", {}, label), h("div.pair", {}, axes), notes(draft, path));
}

/**
 * @param {Draft} draft @param {Path} path @param {string} label
 * @param {{scale?: number, long?: boolean, wide?: boolean, hint?: string}} [how] `scale` is 1000 for thousandths
 */
export function field(draft, path, label, { scale = 1, long, wide, hint } = {}) {
  const [shape, value] = [draft.shape(path), draft.get(path)];
  if (shape.enum) {
    const none = /** @type {Choices} */ (hint ? [[undefined, hint]] : []);
    return choice(draft, path, label, [...none, ...worded(shape.enum)], { wide });
  }
  if (shape.type === "boolean") return tick(label, value, (checked) => draft.set(path, checked));
  if (shape.prefixItems) return hex(draft, path, label);
  const numeric = shape.type === "integer";
  const oninput = (/** @type {Event} */ event) => {
    const typed = control(event).value;
    draft.set(path, typed === "" ? undefined : numeric ? Math.round(Number(typed) * scale) : typed);
  };
  const limits = numeric
    ? { type: "number", min: (shape.minimum ?? 0) / scale, step: scale === 1 ? 1 : "any" }
    : { maxlength: shape.maxLength, rows: long && 3 };
  const shown = numeric && typeof value === "number" ? value / scale : value;
  const widget = input(path, shown, { oninput, placeholder: hint, ...limits }, long ? "textarea" : "input");
  return labelled(draft, path, label, widget, long || wide ? "div.field.whole" : undefined);
}

/** A name that others refer to. It changes only once it is finished. @param {Draft} draft @param {Path} path @param {string} label @param {string} [hint] where it may be left out */
export function nameField(draft, path, label, hint) {
  const onchange = (/** @type {Event} */ event) => {
    const name = control(event).value.trim() || undefined;
    if (name || hint) rename(draft, path, name);
    else control(event).value = draft.given(path);
  };
  const more = { onchange, maxlength: draft.shape(path).maxLength, placeholder: hint };
  return labelled(draft, path, label, input(path, draft.given(path), more));
}

/** @param {...Children} fields */
export function grid(...fields) {
  return h("div.fields", {}, ...fields);
}

/** @param {string} title @param {...Children} fields */
export function fold(title, ...fields) {
  return h("details", { key: title }, h("summary", {}, title), grid(...fields));
}

/** @param {string} label @param {() => void} onclick */
export function button(label, onclick, selector = "button") {
  return h(selector, { type: "button", onclick }, label);
}
