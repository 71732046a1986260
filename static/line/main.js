import { BattleScreen } from "../table/battle-screen.js";
import { LineBoard } from "./board.js";

BattleScreen.makeBoard = (game, changed) => new LineBoard(game, changed);
customElements.define("battle-screen", BattleScreen);
