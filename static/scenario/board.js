// The scenario on the map, where ships, vector counters, worlds and goals can be dragged.

import { apart, HEX_WIDTH, plus } from "../table/camera.js";
import { h } from "../table/dom.js";
import { fannedOut, placedLabels } from "../table/labels.js";
import { SHAPES } from "../table/sides.js";

/** @typedef {import("./draft.js").Draft} Draft */
/** @typedef {import("./draft.js").Path} Path */
/** @typedef {import("../table/camera.js").Camera} Camera */
/** @typedef {import("../table/types.js").Hex} Hex */
/** @typedef {import("../table/types.js").Point} Point */
/** @typedef {{path: Path, key: "at" | "vector", point: Point, reach: number}} Handle */

const FINGER = 18;

/** @param {string} selector @param {Point} point @param {number} r */
function circle(selector, { x, y }, r, more = {}) {
  return h(selector, { cx: x, cy: y, r, ...more });
}

/** @param {Draft} draft @param {string} side */
export function sideClass(draft, side) {
  return `side-${Math.max(0, draft.sides.indexOf(side)) % Object.keys(SHAPES).length}`;
}

export class Board {
  /** @type {"at" | "vector"} what the arrow keys move */
  arrows = "at";

  /** @param {Draft} draft @param {(path: Path) => void} open */
  constructor(draft, open) {
    this.draft = draft;
    this.open = open;
  }

  get #ships() {
    return this.draft.ships.filter((ship) => !this.draft.given(ship).aboard);
  }

  get #goals() {
    return this.draft.each(["goals"]).filter((goal) => this.draft.given(goal).objective === "reach");
  }

  /** @param {Path} path @returns {Hex} */
  #at(path) {
    return this.draft.get([...path, "at"]);
  }

  /** @param {Path} ship */
  #counter(ship) {
    return plus(this.#at(ship), this.draft.get([...ship, "vector"]));
  }

  /** In hexes. @param {Path} path of a world or a goal */
  #radius(path) {
    const { draft } = this;
    if (path[0] === "goals") return draft.get([...path, "radius"]);
    return (draft.get([...path, "diameter"]) ?? 0) / 2 / draft.kit.miles_to_a_hex;
  }

  /** @returns {Hex[]} */
  extent() {
    const edges = [...this.draft.each(["worlds"]), ...this.#goals].flatMap((place) => {
      const radius = this.#radius(place);
      return [1, -1].flatMap((way) => [
        plus(this.#at(place), [radius, 0], way),
        plus(this.#at(place), [-radius * 0.6, radius * 1.2], way),
      ]);
    });
    return [...this.#ships.flatMap((ship) => [this.#at(ship), this.#counter(ship)]), ...edges];
  }

  /** @param {Camera} camera */
  #tokens(camera) {
    return fannedOut(
      this.#ships.map((path) => ({ path, point: camera.point(this.#at(path)) })),
      () => true,
    );
  }

  /** @param {unknown} _ @param {Camera} camera */
  layers(_, camera) {
    const { draft } = this;
    const [tokens, worlds] = [this.#tokens(camera), draft.each(["worlds"])];
    const pixels = (/** @type {Path} */ path) => Math.max(3, this.#radius(path) * camera.size * HEX_WIDTH);
    const look = (/** @type {Path} */ path, /** @type {string} */ side) => ({
      class: `${side && sideClass(draft, side)}${draft.isSelected(path) ? " selected" : ""}`,
      "data-name": draft.nameOf(path),
    });
    const labels = [
      ...tokens.map(({ path, point }) => ({
        text: draft.nameOf(path),
        point,
        class: sideClass(draft, draft.sideOf(path)),
      })),
      ...worlds.map((path) => ({ text: draft.nameOf(path) ?? "", point: camera.point(this.#at(path)), class: "" })),
    ];
    const places = [
      ...worlds.flatMap((path) => [
        circle("circle.limit", camera.point(this.#at(path)), 2 * draft.kit.jump_limit * pixels(path)),
        circle("circle.globe", camera.point(this.#at(path)), pixels(path), look(path, "")),
      ]),
      ...this.#goals.map((path) =>
        circle("circle.mark", camera.point(this.#at(path)), pixels(path), look(path, draft.given(path).side)),
      ),
    ];
    const points = tokens.map(({ point }) => point);
    return [
      h("g", {}, places),
      h(
        "g",
        {},
        tokens.map(({ path, point }) => h("g", look(path, draft.sideOf(path)), this.#ship(camera, path, point))),
      ),
      h("g", {}, placedLabels(labels, points, camera)),
    ];
  }

  /** @param {Camera} camera @param {Path} path @param {Point} point */
  #ship(camera, path, point) {
    const { draft } = this;
    const [end, selected] = [camera.point(this.#counter(path)), draft.isSelected(path)];
    const course = (draft.checking ? [] : (draft.checked.courses[path.join(".")] ?? [])).map((at) => camera.point(at));
    const side = sideClass(draft, draft.sideOf(path));
    const angle = side === "side-0" ? (Math.atan2(end.y - point.y, end.x - point.x) * 180) / Math.PI : 0;
    return [
      h(
        "g.vector",
        {},
        h("polyline.later", { points: course.map(({ x, y }) => `${x},${y}`).join(" "), fill: "none" }),
        h("line", { x1: point.x, y1: point.y, x2: end.x, y2: end.y }),
        circle("circle.counter.grabbable", end, selected ? 8 : 5.5),
      ),
      h(
        "g.token",
        { class: draft.given(path).arrival && "ghost", transform: `translate(${point.x} ${point.y})` },
        selected && h("circle", { r: 16 }),
        h("path", { d: SHAPES[side], transform: `rotate(${angle})` }),
      ),
    ];
  }

  /** What is under a finger. A ship at rest hides its counter until it is selected. @param {Camera} camera @param {Point} at */
  #handle(camera, at) {
    /** @type {Handle[]} */
    const small = this.#tokens(camera).flatMap(({ path, point }) => [
      { path, key: "at", point, reach: FINGER },
      { path, key: "vector", point: camera.point(this.#counter(path)), reach: FINGER },
    ]);
    const places = [...this.draft.each(["worlds"]), ...this.#goals].map((path) => {
      const reach = Math.max(FINGER, this.#radius(path) * camera.size * HEX_WIDTH);
      return /** @type {Handle} */ ({ path, key: "at", point: camera.point(this.#at(path)), reach });
    });
    const favoured = (/** @type {Handle} */ each) => this.draft.isSelected(each.path) && each.key === this.arrows;
    const gap = (/** @type {Handle} */ each) => apart(each.point, at) - Number(favoured(each));
    const nearest = (/** @type {Handle[]} */ handles) =>
      handles.filter((each) => gap(each) < each.reach).toSorted((a, b) => gap(a) - gap(b))[0];
    return nearest(small) ?? nearest(places);
  }

  /** @param {unknown} _ @param {Camera} camera @param {Point} at */
  tap(_, camera, at) {
    const handle = this.#handle(camera, at);
    if (handle) this.open(handle.path);
  }

  /** @param {unknown} _ @param {Camera} camera @param {Point} at */
  grab(_, camera, at) {
    const handle = this.#handle(camera, at);
    if (!handle) return null;
    const { path, key, point } = handle;
    return (/** @type {Point} */ to) => {
      const hex = camera.hexAt({ x: to.x + point.x - at.x, y: to.y + point.y - at.y });
      this.open(path);
      this.draft.set([...path, key], key === "at" ? hex : plus(hex, this.#at(path), -1));
    };
  }

  /** @param {Hex} step */
  nudge(step) {
    const { selected } = this.draft;
    if (!selected) return false;
    const path = [...selected, selected[0] === "seats" ? this.arrows : "at"];
    this.draft.set(path, plus(this.draft.get(path), step));
    return true;
  }
}
