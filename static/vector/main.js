import { BattleScreen } from "../table/battle-screen.js";
import { VectorBoard } from "./board.js";

BattleScreen.makeBoard = (game, changed) => new VectorBoard(game, changed);
customElements.define("battle-screen", BattleScreen);
