// The map of a game that is played on hexes.

import { Camera, HEX_WIDTH } from "./camera.js";
import { h } from "./dom.js";
import { OVERSCAN, TableMap } from "./map.js";

const SMALLEST_GRID = 4;

class HexMap extends TableMap {
  camera = new Camera();
  help = "Map. Arrow keys move the vector counter, plus and minus zoom, and F frames every ship.";

  backdrop() {
    const { size } = this.camera;
    const { x, y } = this.camera.point([0, 0]);
    const half = HEX_WIDTH / 2;
    const cell = `M0 1L${half} .5L${HEX_WIDTH} 1V2L${half} 2.5L0 2V1M${half} .5V0M${half} 2.5V3`;
    const tile = { id: "hexes", width: HEX_WIDTH, height: 3, patternUnits: "userSpaceOnUse" };
    const patternTransform = `translate(${x} ${y}) scale(${size}) translate(0 -3)`;
    return h(
      "g.grid",
      {},
      h("pattern", { ...tile, patternTransform }, h("path", { d: cell, "stroke-width": 1 / size })),
      size > SMALLEST_GRID && h("rect", { ...OVERSCAN, fill: "url(#hexes)" }),
    );
  }
}

customElements.define("hex-map", HexMap);
