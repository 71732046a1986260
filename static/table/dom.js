// Drawing by description. Elements are changed in place, so a redraw keeps focus, scrolling and open menus.

/** @typedef {{tag: string, attributes: Record<string, any>, children: Child[]}} Description */
/** @typedef {Description | string | number | false | null | undefined} Child */
/** @typedef {Child | Child[] | Child[][]} Children */

const SVG = "http://www.w3.org/2000/svg";
const LIVE_PROPERTIES = new Set(["value", "checked"]);

/** @type {WeakMap<Element, Description>} */
const drawn = new WeakMap();

/**
 * @param {string} selector a tag with any classes, such as "p.muted.small"
 * @param {Record<string, any>} [attributes] with handlers as `onclick`; null, undefined and false are left out
 * @param {...Children} children
 * @returns {Description}
 */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const names = [...classes, attributes.class].filter(Boolean).join(" ");
  return { tag, attributes: { ...attributes, class: names || null }, children: children.flat(2) };
}

/**
 * A child that is left out keeps its place as empty text, so that its siblings keep their elements.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function draw(parent, children) {
  const nodes = [...parent.childNodes];
  const focused = document.activeElement;
  const holder = focused && parent.contains(focused) ? nodes.findIndex((node) => node.contains(focused)) : -1;
  children.forEach((child, index) => {
    const old = nodes[index];
    const node = child && typeof child === "object" ? element(parent, old, child) : text(old, child);
    if (!old) parent.append(node);
    else if (node !== old) old.replaceWith(node);
  });
  for (const extra of nodes.slice(children.length)) extra.remove();
  if (holder < 0 || focused?.isConnected || document.activeElement !== document.body) return;
  const heir = parent.childNodes[holder];
  for (const place of [heir, parent]) if (place instanceof HTMLElement && takeFocus(place)) return;
}

/**
 * When a control goes, the focus passes to what took its place or to what held it, and Tab goes on from there.
 * @param {HTMLElement} place
 */
function takeFocus(place) {
  if (place.tabIndex < 0 && !place.hasAttribute("tabindex")) place.tabIndex = -1;
  place.focus({ preventScroll: true });
  return document.activeElement === place;
}

/** @param {ChildNode | undefined} old @param {Child} child */
function text(old, child) {
  const data = child || child === 0 ? String(child) : "";
  if (!(old instanceof Text)) return new Text(data);
  if (old.data !== data) old.data = data;
  return old;
}

/** @param {Element} parent @param {ChildNode | undefined} old @param {Description} description */
function element(parent, old, description) {
  const { tag, attributes, children } = description;
  const same = old instanceof Element && old.localName === tag && drawn.get(old)?.attributes.key === attributes.key;
  if (same && drawn.get(old) === description) return old;
  const graphic = tag === "svg" || parent.namespaceURI === SVG;
  const node = same ? old : graphic ? document.createElementNS(SVG, tag) : document.createElement(tag);
  // A custom element draws its own inside. Options come before the value of their select.
  if (!tag.includes("-")) draw(node, children);
  const before = drawn.get(node)?.attributes ?? {};
  for (const name of Object.keys({ ...before, ...attributes })) {
    const value = attributes[name];
    if (LIVE_PROPERTIES.has(name)) {
      if (Reflect.get(node, name) !== value) Reflect.set(node, name, value);
    } else if (name === "key" || value === before[name]) {
      continue;
    } else if (name.startsWith("on") || name === "source") {
      Reflect.set(node, name, value || null);
    } else if (value === null || value === undefined || (value === false && !name.startsWith("aria-"))) {
      node.removeAttribute(name);
    } else {
      node.setAttribute(name, String(value));
    }
  }
  drawn.set(node, description);
  return node;
}

/** The address of the rules of the game on this page. */
export function manual() {
  return document.querySelector("link[rel=help]")?.getAttribute("href") ?? "/rules/";
}

/**
 * Gives the last descriptions again while what they depend on is the same, and `draw` then passes them by.
 * @template T
 * @returns {(depends: unknown[], describe: () => T) => T}
 */
export function remembered() {
  /** @type {{depends: unknown[], value: T} | null} */
  let last = null;
  return (depends, describe) => {
    if (!last?.depends.every((each, nth) => each === depends[nth])) last = { depends, value: describe() };
    return last.value;
  };
}
