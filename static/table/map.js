// Any map: panning, zooming, tapping and dragging on it, and playing a step out. A board draws what stands on it.

import { draw, h } from "./dom.js";
import { apart, Viewport } from "./viewport.js";

/** @typedef {import("./types.js").Point} Point */
/**
 * A `HexBoard`, but for a camera of any kind.
 * @typedef {object} MapBoard
 * @property {(scene: any, camera: any) => import("./viewport.js").Place[]} extent what framing the map must show
 * @property {(scene: any, camera: any) => import("./dom.js").Child[]} layers
 * @property {(scene: any, camera: any, at: Point) => void} tap
 * @property {(scene: any, camera: any, at: Point) => ((to: Point) => void) | null} grab
 * @property {(step: [number, number]) => boolean} nudge whether an arrow key's step was used
 */
/**
 * @typedef {object} Source
 * @property {MapBoard} board
 * @property {Pick<import("./playback.js").Playback, "scene" | "animating" | "past" | "skip">} playback
 * @property {import("./types.js").Moment} present
 */

/** For a rectangle that still fills the map while it slides. */
export const OVERSCAN = { x: "-50%", y: "-50%", width: "200%", height: "200%" };

const TAP_SLOP = 7;
const EDGE = 20;
const ZOOM_STEP = 1.4;
const GLIDE = 0.18;
const HEAVY_MS = 3;
const REST_MS = 200;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** A kind of map extends this with its `camera`, `help` and `backdrop`, and is defined as an element. */
export class TableMap extends HTMLElement {
  camera = new Viewport();
  help = "Map. Arrow keys pan, plus and minus zoom, and F frames everything.";
  /** The view as it was last drawn, and whether drawing it was slow. */
  #drawn = { size: 1, centre: { x: 0, y: 0 }, heavy: false };
  #rest = 0;
  /** @type {Source | null} */
  #source = null;
  /** Whether the map frames the battle by itself, which it does until the player moves it. */
  #following = true;
  #framedOnce = false;
  #request = 0;
  /** @type {Map<number, Point>} */
  #pointers = new Map();
  /** @type {{start: Point, moved: boolean, drag: ((to: Point) => void) | null} | null} */
  #gesture = null;

  /** @param {Source} source */
  set source(source) {
    this.#source = source;
    this.#redraw();
  }

  connectedCallback() {
    this.classList.add("map");
    this.onwheel = (event) => this.#wheel(event);
    new ResizeObserver(() => this.#redraw()).observe(this);
  }

  /** What lies under the board's layers. @returns {import("./dom.js").Child} */
  backdrop() {
    return null;
  }

  /** Hold the view as it is, but bring a place to the middle if it is near the edge or beyond. @param {import("./viewport.js").Place} place */
  show(place) {
    const { camera } = this;
    const { x, y } = camera.point(place);
    const [dx, dy] = [camera.width / 2 - x, camera.height / 2 - y];
    if (Math.abs(dx) > camera.width / 2 - EDGE || Math.abs(dy) > camera.height / 2 - EDGE) camera.pan(dx, dy);
    this.#following = false;
    this.#redraw();
  }

  /** After a pan or a zoom. A crowded picture is slid and scaled whole, and drawn afresh when the hand rests. */
  #moved() {
    this.#following = false;
    const [{ size, centre, width, height }, drawn, svg] = [this.camera, this.#drawn, this.querySelector("svg")];
    const [dx, dy] = [(drawn.centre.x - centre.x) * size, (drawn.centre.y - centre.y) * size];
    if (!svg || !drawn.heavy || Math.abs(dx) > width / 2 || Math.abs(dy) > height / 2) return this.#redraw();
    svg.style.transform = `translate(${dx}px, ${dy}px) scale(${size / drawn.size})`;
    svg.dataset.settled = "false";
    clearTimeout(this.#rest);
    this.#rest = setTimeout(() => this.#pointers.size || this.#redraw(), REST_MS);
  }

  #redraw() {
    if (this.#request) return;
    this.#request = requestAnimationFrame(() => {
      this.#request = 0;
      this.#draw();
    });
  }

  #draw() {
    if (!this.#source || !this.clientWidth) return;
    const { board, playback, present } = this.#source;
    const [{ camera }, began] = [this, performance.now()];
    const scene = playback.scene(present);
    [camera.width, camera.height] = [this.clientWidth, this.clientHeight];
    let gliding = false;
    if (this.#following && !this.#gesture) {
      const jump = !this.#framedOnce || matchMedia("(prefers-reduced-motion: reduce)").matches;
      const covered = Math.min(170, camera.height / 4.5);
      gliding = camera.frame(board.extent(scene, camera), covered, jump ? 1 : GLIDE);
      this.#framedOnce = true;
    }
    const surface = {
      tabindex: 0,
      role: "application",
      "aria-label": this.dataset.help ?? this.help,
      onpointerdown: (/** @type {PointerEvent} */ event) => this.#press(event),
      onpointermove: (/** @type {PointerEvent} */ event) => this.#move(event),
      onpointerup: (/** @type {PointerEvent} */ event) => this.#release(event),
      onpointercancel: (/** @type {PointerEvent} */ event) => this.#release(event),
      onkeydown: (/** @type {KeyboardEvent} */ event) => this.#key(event),
    };
    draw(this, [
      h("svg", surface, this.backdrop(), board.layers(scene, camera)),
      h(
        "div.map-tools",
        {},
        h("button", { "aria-label": "Zoom in", onclick: () => this.#zoom(ZOOM_STEP) }, "+"),
        h("button", { "aria-label": "Zoom out", onclick: () => this.#zoom(1 / ZOOM_STEP) }, "−"),
        h(
          "button",
          { "aria-pressed": this.#following, title: "Frame every ship (F)", onclick: () => this.#frame() },
          "Fit",
        ),
        playback.animating && h("button", { onclick: () => playback.skip() }, "Skip"),
      ),
    ]);
    const svg = /** @type {SVGElement} */ (this.firstChild);
    svg.style.transform = "";
    svg.dataset.settled = String(!gliding && !playback.animating);
    this.#drawn = { size: camera.size, centre: camera.centre, heavy: performance.now() - began > HEAVY_MS };
    if (gliding || playback.animating) this.#redraw();
  }

  #frame() {
    this.#following = true;
    this.#redraw();
  }

  /** @param {number} factor @param {Point} [about] */
  #zoom(factor, about) {
    this.camera.zoom(factor, about);
    this.#moved();
  }

  /** @param {MouseEvent} event @returns {Point} */
  #at(event) {
    const { left, top } = this.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (!this.#source || event.button) return;
    const { board, playback, present } = this.#source;
    const at = this.#at(event);
    /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, at);
    const alone = this.#pointers.size === 1;
    const drag = alone && !playback.animating ? board.grab(playback.scene(present), this.camera, at) : null;
    this.#gesture = { start: at, moved: !alone, drag };
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const [last, gesture, at] = [this.#pointers.get(event.pointerId), this.#gesture, this.#at(event)];
    if (!last || !gesture) return;
    gesture.moved ||= apart(at, gesture.start) > TAP_SLOP;
    if (!gesture.moved) return;
    this.#pointers.set(event.pointerId, at);
    if (gesture.drag) return gesture.drag(at);
    const other = [...this.#pointers.values()].find((point) => point !== at);
    if (other) this.camera.zoom(apart(at, other) / Math.max(1, apart(last, other)), other);
    else this.camera.pan(at.x - last.x, at.y - last.y);
    this.#moved();
  }

  /** @param {PointerEvent} event */
  #release(event) {
    const tapped = this.#gesture && !this.#gesture.moved && event.type === "pointerup";
    this.#pointers.delete(event.pointerId);
    if (!this.#pointers.size) this.#gesture = null;
    if (!this.#source) return;
    const { board, playback, present } = this.#source;
    if (tapped && playback.animating) playback.skip();
    else if (tapped) {
      const { size } = this.camera;
      board.tap(playback.scene(present), this.camera, this.#at(event));
      this.#following &&= size === this.camera.size; // A board may zoom in on what is too small to tap.
    }
    this.#redraw();
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    this.#zoom(ZOOM_STEP ** Math.max(-1, Math.min(1, -event.deltaY / 150)), this.#at(event));
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const step = ARROWS[event.key];
    if (step && (event.shiftKey || this.#source?.playback.past || !this.#source?.board.nudge(step))) {
      this.camera.pan(-60 * step[0], -60 * step[1]);
      this.#moved();
    } else if (event.key === "+" || event.key === "=") this.#zoom(ZOOM_STEP);
    else if (event.key === "-") this.#zoom(1 / ZOOM_STEP);
    else if (event.key.toLowerCase() === "f") this.#frame();
    else if (!step) return;
    event.preventDefault();
  }
}
