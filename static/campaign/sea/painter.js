// Painting a sea and placing its ports. The result goes in the form's field `painted`.

import { checkbox, toggle } from "../../table/controls.js";
import { draw, h } from "../../table/dom.js";
import { ColumnCamera, columnAndRow, disc, HEX_HEIGHT, hexPattern, place } from "../map.js";
import { LAND, numberOf, SEA, SeaChart, SHOAL, USUAL_WARES } from "./chart.js";
import { terrain } from "./terrain.js";

/** @typedef {import("../types.js").Hex} Hex */
/** @typedef {import("./chart.js").Port} Port */

const [PORT, MOVE] = ["port", "move"];
const BRUSHES = { Land: LAND, Shoal: SHOAL, Sea: SEA, Port: PORT, Scroll: MOVE };
const [LEAST, MOST, HEX_SIZE] = [4, 99, 14];
/** @type {Record<string, Hex>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

class SeaPainter extends HTMLElement {
  #field = /** @type {HTMLInputElement} */ (document.querySelector("[name=painted]"));
  #chart = new SeaChart(JSON.parse(this.#field.value));
  /** @type {Port[]} */
  #ports = JSON.parse(this.#field.value).ports ?? [];
  /** Earlier values of the field. @type {string[]} */
  #undone = [];
  #camera = new ColumnCamera();
  #brush = LAND;
  #broad = false;
  /** Where the keyboard is, once it has been used. @type {Hex | null} */
  #cursor = null;
  /** Where the stroke in hand last was. @type {{x: number, y: number} | null} */
  #stroke = null;

  connectedCallback() {
    this.#draw();
  }

  /** @param {string[]} rows */
  #keep(rows = this.#chart.rows) {
    const ports = this.#ports.map((port) => ({ ...port, name: port.name.trim() }));
    const map = { rows: rows.join("\n"), ports };
    this.#chart = new SeaChart(map);
    this.#field.value = JSON.stringify(map);
    this.#draw();
  }

  #undo() {
    const { rows, ports = [] } = JSON.parse(this.#undone.pop() ?? this.#field.value);
    this.#ports = ports;
    this.#keep(rows.split("\n"));
  }

  /** @param {Hex[]} hexes */
  #paint(hexes) {
    const rows = this.#chart.rows.map((line) => [...line]);
    const painted = hexes.flatMap((at) => disc(at, Number(this.#broad))).filter((at) => this.#chart.sign(at));
    for (const [column, row] of painted.map(columnAndRow)) rows[row - 1][column - 1] = this.#brush;
    this.#keep(rows.map((line) => line.join("")));
  }

  /** @param {Hex} at */
  #touch(at) {
    if (!this.#chart.sign(at) || this.#brush === MOVE) return;
    this.#undone.push(this.#field.value);
    if (this.#brush !== PORT) return this.#paint([at]);
    const hex = numberOf(at);
    const others = this.#ports.filter((port) => port.hex !== hex);
    this.#ports = others.length < this.#ports.length ? others : [...others, { name: `Port ${hex}`, hex }];
    this.#keep();
  }

  /** @param {number} columns @param {number} rows */
  #resize(columns, rows) {
    const [across, down] = [columns, rows].map((size) => Math.max(LEAST, Math.min(MOST, Math.round(size) || LEAST)));
    this.#undone.push(this.#field.value);
    this.#ports = this.#ports.filter(({ hex }) => Number(hex.slice(0, 2)) <= across && Number(hex.slice(2)) <= down);
    const line = (/** @type {number} */ nth) => (this.#chart.rows[nth] ?? "").padEnd(across, SEA).slice(0, across);
    this.#keep(Array.from({ length: down }, (_, nth) => line(nth)));
  }

  /** @param {PointerEvent} event */
  #pointer = (event) => {
    const surface = /** @type {SVGElement} */ (event.currentTarget);
    const { left, top } = surface.getBoundingClientRect();
    const [to, from] = [{ x: event.clientX - left, y: event.clientY - top }, this.#stroke];
    if (event.type === "pointerdown" && event.button === 0) {
      this.#stroke = this.#brush === PORT || this.#brush === MOVE ? null : to;
      this.#touch(this.#camera.hexAt(to));
    } else if (!(event.buttons & 1)) this.#stroke = null;
    else if (from) {
      // A quick hand leaves gaps between events.
      const steps = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / HEX_SIZE) || 1;
      const along = (/** @type {"x" | "y"} */ axis, /** @type {number} */ nth) =>
        from[axis] + ((to[axis] - from[axis]) * (nth + 1)) / steps;
      this.#stroke = to;
      this.#paint(Array.from({ length: steps }, (_, n) => this.#camera.hexAt({ x: along("x", n), y: along("y", n) })));
    }
  };

  /** @param {KeyboardEvent} event */
  #key = (event) => {
    const at = this.#cursor ?? this.#chart.corners[0];
    const [[column, row], step] = [columnAndRow(at), ARROWS[event.key]];
    if (!step && event.key !== " ") return;
    event.preventDefault();
    const next = step ? place(column + step[0], row + step[1]) : at;
    this.#cursor = this.#chart.sign(next) ? next : at;
    if (!step || event.shiftKey) this.#touch(this.#cursor);
    this.#draw();
    this.querySelector(".cursor")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  };

  #surface() {
    const [chart, camera] = [this.#chart, this.#camera];
    const [columns, rows] = [chart.rows[0].length, chart.rows.length];
    const [width, height] = [HEX_SIZE * (1.5 * columns + 1), HEX_SIZE * HEX_HEIGHT * (rows + 1)];
    const centre = { x: 0.75 * (columns + 1), y: (HEX_HEIGHT * (rows + 0.5)) / 2 };
    Object.assign(camera, { width, height, size: HEX_SIZE, centre });
    return h(
      "svg",
      {
        width,
        height,
        class: this.#brush !== MOVE && "painting",
        tabindex: 0,
        role: "application",
        "aria-label": "The sea. Arrow keys move, space paints, and so do arrow keys with Shift.",
        onpointerdown: this.#pointer,
        onpointermove: this.#pointer,
        onkeydown: this.#key,
      },
      hexPattern(camera),
      h("g.terrain", {}, terrain(chart, camera)),
      this.#cursor && h("path.cursor", { d: camera.region([this.#cursor]).edge }),
    );
  }

  /** @param {Port} port */
  #portFields(port) {
    const { hex, name, sells = USUAL_WARES, dock = true } = port;
    const change = (/** @type {Partial<Port>} */ changes) => {
      Object.assign(port, changes);
      this.#keep();
    };
    const oninput = (/** @type {Event} */ event) =>
      change({ name: /** @type {HTMLInputElement} */ (event.target).value });
    const wares = [...USUAL_WARES, "cargo"].map((good) =>
      checkbox(good, sells.includes(good), (on) =>
        change({ sells: on ? [...sells, good] : sells.filter((each) => each !== good) }),
      ),
    );
    return h(
      "div.row.port-fields",
      { key: hex, role: "group", "aria-label": `Port at ${hex}` },
      h("input", { value: name, oninput, maxlength: 60, required: true, "aria-label": `Name of the port at ${hex}` }),
      h("span.muted.small", {}, `${hex} sells`),
      wares,
      checkbox("dry dock", dock, (on) => change({ dock: on })),
    );
  }

  #draw() {
    const { rows } = this.#chart;
    /** @param {string} label @param {() => void} act @param {boolean} [pressed] */
    const button = (label, act, pressed = false) =>
      toggle(label, pressed, () => (act(), this.#draw()), { type: "button" });
    /** @param {string} label @param {number} value @param {(size: number) => void} resize */
    const extent = (label, value, resize) => {
      const onchange = (/** @type {Event} */ event) =>
        resize(/** @type {HTMLInputElement} */ (event.target).valueAsNumber);
      return h("label.row.small", {}, label, h("input", { type: "number", min: LEAST, max: MOST, value, onchange }));
    };
    const brushes = Object.entries(BRUSHES).map(([label, brush]) =>
      button(label, () => (this.#brush = brush), this.#brush === brush),
    );
    draw(this, [
      h(
        "div.row",
        { role: "group", "aria-label": "Brush" },
        brushes,
        button("Broad", () => (this.#broad = !this.#broad), this.#broad),
        h("button", { type: "button", disabled: !this.#undone.length, onclick: () => this.#undo() }, "Undo"),
      ),
      h("div.easel", {}, this.#surface()),
      h(
        "div.row",
        {},
        extent("Columns", rows[0].length, (size) => this.#resize(size, rows.length)),
        extent("Rows", rows.length, (size) => this.#resize(rows[0].length, size)),
        h("span.muted.small", { role: "status" }, this.#cursor ? this.#chart.label(this.#cursor) : "A hex is 20 km."),
      ),
      h(
        "div.stack",
        {},
        this.#ports.map((port) => this.#portFields(port)),
      ),
    ]);
  }
}

customElements.define("sea-painter", SeaPainter);
