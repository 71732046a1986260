import { BattleScreen } from "../table/battle-screen.js";
import { TERMS } from "../table/terms.js";
import { LineBoard } from "./board.js";

TERMS.coasting = "If all agree, standing orders apply until a shot is fired or a ship leaves.";
BattleScreen.makeBoard = (game, changed) => new LineBoard(game, changed);
customElements.define("battle-screen", BattleScreen);
