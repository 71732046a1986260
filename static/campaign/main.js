import { ask } from "../table/api.js";
import { BattleScreen } from "../table/battle-screen.js";
import { draw, h } from "../table/dom.js";
import { TERMS } from "../table/terms.js";
import { CampaignBoard } from "./board.js";
import { seaTheatre } from "./sea/theatre.js";
import { starTheatre } from "./stars/theatre.js";

/** Each makes its theatre from the map that the server sends. @type {Record<string, (map: any) => import("./types.js").Theatre>} */
const THEATRES = { stars: starTheatre, sea: seaTheatre };
const RETRY_MS = 3_000;

const screen = /** @type {HTMLElement} */ (document.querySelector("battle-screen"));

/** @param {{theatre: string, map: any}} answer */
function open({ theatre: name, map }) {
  const theatre = THEATRES[name](map);
  Object.assign(TERMS, {
    game: "campaign",
    pieces: "Fleets",
    stillAwaited: `Committed. The ${theatre.turn} also waits for any battle of yours.`,
    resolving: `Committed. The ${theatre.turn} is played once any battles are over.`,
    coasting: `If all agree, ${theatre.turn}s go by on the fleets' tasks until one ends or there is news.`,
  });
  BattleScreen.makeBoard = (game, changed) => new CampaignBoard(game, changed, theatre);
  customElements.define("battle-screen", BattleScreen);
}

function load() {
  ask("GET", screen.dataset.map ?? "").then(open, (error) => {
    draw(screen, [h("p.loading.muted", { role: "status" }, `The map has not come. ${error.message}`)]);
    setTimeout(load, RETRY_MS);
  });
}

load();
