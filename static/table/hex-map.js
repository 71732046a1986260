// The map: its grid, and panning, zooming, tapping and dragging on it. The board draws what stands on it.

import { apart, Camera, HEX_WIDTH } from "./camera.js";
import { draw, h } from "./dom.js";

/** @typedef {import("./types.js").Point} Point */
/** @typedef {{board: import("./types.js").HexBoard, playback: import("./playback.js").Playback, present: import("./types.js").Moment}} Source */

const TAP_SLOP = 7;
const ZOOM_STEP = 1.4;
const GLIDE = 0.18;
const SMALLEST_GRID = 4;
/** @type {Record<string, import("./types.js").Hex>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class HexMap extends HTMLElement {
  #camera = new Camera();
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
    new ResizeObserver(() => this.#redraw()).observe(this);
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
    const camera = this.#camera;
    const scene = playback.scene(present);
    [camera.width, camera.height] = [this.clientWidth, this.clientHeight];
    let gliding = false;
    if (this.#following && !this.#gesture) {
      const jump = !this.#framedOnce || matchMedia("(prefers-reduced-motion: reduce)").matches;
      const covered = Math.min(170, camera.height / 4.5);
      gliding = camera.frame(board.extent(scene), covered, jump ? 1 : GLIDE);
      this.#framedOnce = true;
    }
    const surface = {
      tabindex: 0,
      role: "application",
      "aria-label":
        this.dataset.help ?? "Map. Arrow keys move the vector counter, plus and minus zoom, and F frames every ship.",
      "data-settled": !gliding && !playback.animating,
      onpointerdown: (/** @type {PointerEvent} */ event) => this.#press(event),
      onpointermove: (/** @type {PointerEvent} */ event) => this.#move(event),
      onpointerup: (/** @type {PointerEvent} */ event) => this.#release(event),
      onpointercancel: (/** @type {PointerEvent} */ event) => this.#release(event),
      onwheel: (/** @type {WheelEvent} */ event) => this.#wheel(event),
      onkeydown: (/** @type {KeyboardEvent} */ event) => this.#key(event),
    };
    draw(this, [
      h("svg", surface, this.#grid(), board.layers(scene, camera)),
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
    if (gliding || playback.animating) this.#redraw();
  }

  #grid() {
    const { size } = this.#camera;
    const { x, y } = this.#camera.point([0, 0]);
    const half = HEX_WIDTH / 2;
    const cell = `M0 1L${half} .5L${HEX_WIDTH} 1V2L${half} 2.5L0 2V1M${half} .5V0M${half} 2.5V3`;
    const tile = { id: "hexes", width: HEX_WIDTH, height: 3, patternUnits: "userSpaceOnUse" };
    const patternTransform = `translate(${x} ${y}) scale(${size}) translate(0 -3)`;
    return h(
      "g.grid",
      {},
      h("pattern", { ...tile, patternTransform }, h("path", { d: cell, "stroke-width": 1 / size })),
      size > SMALLEST_GRID && h("rect", { width: "100%", height: "100%", fill: "url(#hexes)" }),
    );
  }

  #frame() {
    this.#following = true;
    this.#redraw();
  }

  /** @param {number} factor @param {Point} [about] */
  #zoom(factor, about) {
    this.#following = false;
    this.#camera.zoom(factor, about);
    this.#redraw();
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
    const drag = alone && !playback.animating ? board.grab(playback.scene(present), this.#camera, at) : null;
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
    if (other) this.#camera.zoom(apart(at, other) / Math.max(1, apart(last, other)), other);
    else this.#camera.pan(at.x - last.x, at.y - last.y);
    this.#following = false;
    this.#redraw();
  }

  /** @param {PointerEvent} event */
  #release(event) {
    const tapped = this.#gesture && !this.#gesture.moved && event.type === "pointerup";
    this.#pointers.delete(event.pointerId);
    if (!this.#pointers.size) this.#gesture = null;
    if (!this.#source) return;
    const { board, playback, present } = this.#source;
    if (tapped && playback.animating) playback.skip();
    else if (tapped) board.tap(playback.scene(present), this.#camera, this.#at(event));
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
      this.#camera.pan(-60 * step[0], -60 * step[1]);
      this.#zoom(1);
    } else if (event.key === "+" || event.key === "=") this.#zoom(ZOOM_STEP);
    else if (event.key === "-") this.#zoom(1 / ZOOM_STEP);
    else if (event.key.toLowerCase() === "f") this.#frame();
    else if (!step) return;
    event.preventDefault();
  }
}

customElements.define("hex-map", HexMap);
