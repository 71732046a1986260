// The referee's edits: those that every theatre has, and the fields that a theatre's own forms share.

import { h } from "../table/dom.js";
import { goodsIn } from "./figures.js";
import { named } from "./form.js";
import { papers } from "./papers.js";
import { howMuch } from "./tasks.js";

/** @typedef {import("./desk.js").Desk} Desk */
/** @typedef {import("./form.js").Form} Form */

/** @param {Form} form @param {Desk} desk */
function whichSide(form, { view, fleet }) {
  return form.pick("Side", named(view.sides.map(({ name }) => name)), fleet?.side);
}

/** @param {Form} form @param {Desk} desk */
export function whichShip(form, desk) {
  const side = whichSide(form, desk);
  const ships = desk.forceOf(side).fleets.flatMap((fleet) => fleet.ships);
  const ship = form.pick("Ship", named(ships.map(({ name }) => name)), desk.fleet?.ships[0]?.name);
  return { side, ship };
}

/** @param {Form} form @param {Desk} desk */
export function where(form, { theatre, board }, label = "Place") {
  return form.place(label, theatre, board.at);
}

/** @type {import("./types.js").EditForm} */
export function reinforcements(form, desk) {
  const side = whichSide(form, desk);
  const { designs, fleets } = desk.forceOf(side);
  const design = form.pick("Design", named(Object.keys(designs)));
  const joined = form.pick("Fleet", [{ value: "", label: "A new fleet" }, ...named(fleets.map(({ name }) => name))]);
  return {
    kind: "place",
    side,
    design,
    fleet: joined || form.text("Name of the fleet", {}, "Reinforcements"),
    at: fleets.find(({ name }) => name === joined)?.at ?? where(form, desk),
    name: form.text("Name of the ship", { placeholder: design }) || null,
    count: form.number("How many", { usual: 1, least: 1, most: 100 }),
  };
}

/** @type {Record<string, import("./types.js").EditForm>} */
const COMMON_EDITS = {
  "Pay or fine a side": (form, desk) => ({
    kind: "grant",
    side: whichSide(form, desk),
    credits: form.number("MCr, or minus to fine", { blank: "0", least: -1e9, most: 1e9, scale: 1e6 }) ?? 0,
    stipend: form.number(`MCr each ${desk.theatre.turn} from now`, { blank: "As it is", most: 1e9, scale: 1e6 }),
    note: form.text("Note for the ledger", { maxlength: 200 }),
  }),
  "Move a fleet"(form, desk) {
    const side = whichSide(form, desk);
    const fleets = named(desk.forceOf(side).fleets.map(({ name }) => name));
    return { kind: "move", side, fleet: form.pick("Fleet", fleets, desk.fleet?.name), to: where(form, desk, "To") };
  },
  "Supply a ship": (form, desk) => ({ kind: "supply", ...whichShip(form, desk), ...goods(form, desk) }),
  "Supply a depot": (form, desk) => ({
    kind: "supply",
    side: whichSide(form, desk),
    at: where(form, desk),
    ...goods(form, desk),
  }),
  "Hand over a place"(form, desk) {
    const holders = [...named(desk.view.sides.map(({ name }) => name)), { value: "", label: "Nobody" }];
    return { kind: "holder", at: where(form, desk), side: form.pick("To", holders) || null };
  },
  "Remove a ship": (form, desk) => ({ kind: "remove", ...whichShip(form, desk) }),
};

/** @param {Form} form @param {Desk} desk */
function goods(form, desk) {
  const good = form.pick("Goods", goodsIn(desk.view.measures));
  const amount = howMuch(form, desk, good, { least: -1e12 });
  form.note("A negative amount takes goods away.");
  return { good, amount };
}

/** @param {Desk} desk */
export function editPage(desk) {
  const { board, theatre } = desk;
  const forms = { ...COMMON_EDITS, ...theatre.edits };
  const form = board.form("edit");
  const what = form.pick("What to do", named(Object.keys(forms)));
  const edit = forms[what](form, desk);
  const apply = async () => {
    if (!(await board.game.act({ kind: "edit", edit }))) return;
    form.clear();
    form.enter("What to do", what);
  };
  return [
    h("section", { "aria-label": "Change the campaign" }, form.whole("Apply", apply)),
    h("div.row", {}, papers(board.game, "a.button")),
    h("p.small.muted", {}, "Results are entered by hand, and corrected, under Battles."),
  ];
}
