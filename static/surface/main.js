import { BattleScreen } from "../table/battle-screen.js";
import { SurfaceBoard } from "./board.js";
import "./sea-chart.js";

BattleScreen.makeBoard = (game, changed) => new SurfaceBoard(game, changed);
customElements.define("battle-screen", BattleScreen);
