// The seats, their sides and their ships.

import { h } from "../table/dom.js";
import { sideClass } from "./board.js";
import { button, control, field, grid, nameField, notes } from "./fields.js";
import { freeName } from "./renaming.js";
import { shipForm } from "./ship-form.js";

/** @typedef {import("./draft.js").Draft} Draft */
/** @typedef {import("./draft.js").Path} Path */
/** @typedef {import("./editor.js").Editor} Editor */

/** @param {Editor} editor @param {Path} seat */
function recruiting(editor, seat) {
  const { kit } = editor.draft;
  const options = (/** @type {string[][]} */ pairs) => pairs.map(([value, text]) => h("option", { value }, text));
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    const typed = new FormData(/** @type {HTMLFormElement} */ (event.currentTarget));
    const [kind, id] = String(typed.get("ships")).split(":");
    const count = kind === "fleet" ? 1 : Number(typed.get("count")) || 1;
    editor.reinforce(Number(seat[1]), { [kind]: id, count, crew: typed.get("crew") || null });
  };
  const groups = kit.ships.map((/** @type {[string, string[][]]} */ [label, pairs]) =>
    h("optgroup", { label }, options(pairs)),
  );
  const form = h(
    "form.fields",
    { onsubmit },
    h("label.field.whole", {}, "Design or fleet", h("select", { name: "ships" }, groups)),
    h("label.field", {}, "How many", h("input", { name: "count", type: "number", min: 1, placeholder: "1" })),
    h("label.field", {}, "Crew", h("select", { name: "crew" }, options([["", "As usual"], ...kit.crews]))),
    h("button.whole", {}, "Add"),
  );
  const ontoggle = (/** @type {Event} */ event) => control(event).scrollIntoView({ block: "nearest" });
  return h("details", { ontoggle }, h("summary", {}, "Add ships"), form);
}

/** @param {Editor} editor @param {Path} seat */
function seatCard(editor, seat) {
  const { draft } = editor;
  const ships = draft.each([...seat, "ships"]).map((ship) => {
    const { name, aboard } = draft.given(ship);
    const look = { class: draft.problemsUnder(ship).length > 0 && "bad", onclick: () => editor.show(ship) };
    return h("button", look, name, aboard && h("span.muted.small", {}, " aboard"));
  });
  return h(
    "section.card.stack.seat",
    { class: sideClass(draft, draft.sideOf(seat)), "aria-label": `Seat ${draft.nameOf(seat)}` },
    grid(
      nameField(draft, [...seat, "name"], "Seat"),
      nameField(draft, [...seat, "side"], "Side", "Its own"),
      field(draft, [...seat, "computer"], "Meant for the computer"),
      notes(draft, seat, true),
    ),
    h("div.row", {}, ships),
    recruiting(editor, seat),
    button("Remove seat", () => draft.remove(seat), "button.plain"),
  );
}

/** @param {Editor} editor */
export function seats(editor) {
  const { draft } = editor;
  if (draft.selected?.[0] === "seats") {
    const back = button("← All seats and ships", () => draft.select(null), "button.plain.back");
    return [back, ...shipForm(draft, draft.selected, editor.board)];
  }
  const all = draft.each(["seats"]);
  const names = all.map((seat) => draft.nameOf(seat));
  return [
    h("p.muted.small", {}, "A seat is one player. Drag a ship or its vector counter on the map, or choose it here."),
    ...all.map((seat) => seatCard(editor, seat)),
    all.length < draft.kit.most_seats &&
      button("Add a seat", () => draft.add(["seats"], { name: freeName("Seat", names) })),
  ];
}
