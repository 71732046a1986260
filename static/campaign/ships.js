// A fleet's ships, and moving them from one fleet to another.

import { capital, menu } from "../table/controls.js";
import { h } from "../table/dom.js";
import { drawer } from "../table/referee.js";
import { same } from "./desk.js";
import { figure, inventory } from "./figures.js";
import { named } from "./form.js";

/** @typedef {import("./desk.js").Desk} Desk */
/** @typedef {import("./types.js").Fleet} Fleet */

/** @param {Desk} desk @param {Fleet} fleet */
export function shipList(desk, fleet) {
  const { designs } = desk.forceOf(fleet.side);
  const cards = fleet.ships.map((ship) =>
    h(
      "div.card.piece",
      { key: ship.name, role: "group", "aria-label": ship.name },
      h("span.spread", {}, h("b", {}, ship.name), h("span.small.muted", {}, `${figure(designs[ship.design].tons)} t`)),
      h("span.small", {}, [ship.design, `${ship.crew} crew`, ...desk.theatre.remarks(ship, desk)].join(" · ")),
      h("span.small.muted", {}, inventory(ship.stocks, desk.view.measures)),
      ship.posts &&
        h(
          "span.small.muted",
          {},
          Object.entries(ship.posts)
            .map(([post, seat]) => `${capital(post)}: ${seat}`)
            .join(" · "),
        ),
      ship.status && h("span.small.good", {}, capital(ship.status)),
      ship.damage?.length ? h("span.small.warn", {}, capital(ship.damage.join(" · "))) : null,
    ),
  );
  const damaged = fleet.ships.filter(({ damage }) => damage?.length).length;
  return drawer(damaged ? `Ships (${damaged} damaged)` : "Ships", cards);
}

/** Who does what in battle, where a side has several players. @param {Desk} desk @param {Fleet} fleet */
export function posts(desk, fleet) {
  const { designs } = desk.forceOf(fleet.side);
  const seats = desk.view.sides.find(({ name }) => name === fleet.side)?.seats ?? [];
  const ships = fleet.ships.filter(({ design }) => designs[design].posts);
  if (seats.length < 2 || !ships.length) return null;
  const form = desk.board.form(`posts of ${fleet.name}`);
  const shared = ships.find((each) => each.posts)?.name;
  const name = ships.length > 1 ? form.pick("Ship", named(ships.map((each) => each.name)), shared) : ships[0].name;
  const ship = ships.find((each) => each.name === name) ?? ships[0];
  const drafted = desk.orders.fleets?.[fleet.name]?.posts;
  /** @type {Record<string, string>} */
  const held = drafted?.[name] ?? ship.posts ?? {};
  const fields = designs[ship.design].posts.map((/** @type {string} */ post) => {
    const give = (/** @type {string} */ seat) => {
      const given = Object.fromEntries(Object.entries({ ...held, [post]: seat }).filter(([, holder]) => holder));
      desk.order(fleet, { posts: { ...drafted, [name]: given } });
    };
    const options = [
      { value: "", label: post.startsWith("turret") ? "With the gunner" : "Not shared" },
      ...named(seats),
    ];
    const label = capital(post);
    return h(
      "label.field",
      { key: post },
      h("span.small.muted", {}, label),
      menu(label, held[post] ?? "", options, give),
    );
  });
  return drawer("Posts in battle", form.fields(), h("div.edit-fields", {}, fields));
}

/** @param {Desk} desk @param {Fleet} fleet */
export function organiser(desk, fleet) {
  const form = desk.board.form(`forming of ${fleet.name}`);
  const own = desk.fleets.filter(({ side }) => side === fleet.side);
  const here = own.filter((each) => each !== fleet && !each.bound_for && same(each.at, fleet.at));
  const all = fleet.ships.map(({ name }) => name);
  const ticked = all.length > 1 ? form.ticks("Ships to move (none ticked means all)", named(all)) : [];
  const ships = ticked.length ? ticked : all;
  const joined = form.pick("Into", [{ value: "", label: "A new fleet" }, ...named(here.map(({ name }) => name))]);
  const name = joined || form.text("New name");
  if (!name) form.faults.push("Give the fleet a name.");
  else if (!joined && own.some((each) => each.name === name)) form.faults.push(`There is a fleet called ${name}.`);
  const whole = ships.length === all.length;
  const label = joined ? (whole ? "Merge" : "Move the ships") : whole ? "Rename" : "Split off";
  return drawer(
    "Split, merge or rename",
    form.whole(label, () => {
      desk.form(fleet, ships, name);
      desk.board.choose({ ...fleet, name });
      form.clear();
    }),
  );
}
