// Worlds, goals, lessons, and the settings of the whole scenario.

import { h } from "../table/dom.js";
import { button, choice, field, grid, named, nameField, notes, ticks } from "./fields.js";
import { freeName } from "./renaming.js";

/** @typedef {import("./draft.js").Draft} Draft */
/** @typedef {import("./draft.js").Path} Path */
/** @typedef {import("./editor.js").Editor} Editor */
/** @typedef {import("../table/dom.js").Children} Children */

/** The Earth, the Moon and Saturn, to start from. */
const WORLDS = {
  Planet: { diameter: 8000, gravity: 1000, atmosphere: true },
  Moon: { diameter: 2000, gravity: 165 },
  "Gas giant": { diameter: 72000, gravity: 1070, atmosphere: true, gas_giant: true },
};

const OBJECTIVES = {
  defeat: "Put enemy ships out of action",
  capture: "Take enemy ships by boarding",
  bombard: "Make a site capitulate",
  jump: "Jump out",
  reach: "Reach a place",
  survive: "Hold out",
};

/** @param {Draft} draft @param {Path} path @param {string} kind @param {...Children} fields */
function card(draft, path, kind, ...fields) {
  return h(
    "section.card.stack",
    { class: draft.isSelected(path) && "chosen", "aria-label": `${kind} ${Number(path.at(-1)) + 1}` },
    grid(...fields, notes(draft, path, true)),
    button(`Remove ${kind.toLowerCase()}`, () => draft.remove(path), "button.plain"),
  );
}

/** @param {Draft} draft */
function sites(draft) {
  return draft.each(["worlds"]).flatMap((world) => draft.each([...world, "sites"]));
}

/** @param {Draft} draft @param {string} stem */
function placeName(draft, stem) {
  const taken = [...draft.each(["worlds"]), ...sites(draft)].map((place) => draft.nameOf(place));
  return freeName(stem, taken);
}

/** @param {Draft} draft @param {Path} site */
function siteCard(draft, site) {
  return card(
    draft,
    site,
    "Site",
    nameField(draft, [...site, "name"], "Site"),
    choice(draft, [...site, "side"], "Held by", named(draft.sides)),
    field(draft, [...site, "defence"], "Defence factor"),
    field(draft, [...site, "hits"], "Hits already taken"),
    field(draft, [...site, "to_capitulate"], "Hits to capitulate"),
    field(draft, [...site, "to_destroy"], "Hits to destroy"),
  );
}

/** @param {Editor} editor */
export function worlds({ draft }) {
  const cards = draft.each(["worlds"]).map((world) => {
    const list = [...world, "sites"];
    const addSite = () => draft.add(list, { name: placeName(draft, "Starport"), side: draft.sides.at(-1) });
    return card(
      draft,
      world,
      "World",
      nameField(draft, [...world, "name"], "World"),
      field(draft, [...world, "at"], "Position"),
      field(draft, [...world, "diameter"], "Diameter in miles"),
      field(draft, [...world, "gravity"], "Surface gravity in G", { scale: 1000 }),
      field(draft, [...world, "atmosphere"], "It has an atmosphere"),
      field(draft, [...world, "gas_giant"], "It is a gas giant"),
      h(
        "div.stack.whole",
        {},
        draft.each(list).map((site) => siteCard(draft, site)),
        button("Add a city or starport", addSite),
      ),
    );
  });
  const adders = Object.entries(WORLDS).map(([kind, world]) =>
    button(`Add a ${kind.toLowerCase()}`, () => {
      const at = [-5 * cards.length, 10 * cards.length];
      draft.select(draft.add(["worlds"], { name: placeName(draft, kind), at, ...world }));
    }),
  );
  const help =
    "Worlds pull on ships and hide them. Dots show where each ship would coast; the wide ring is 100 diameters.";
  return [h("p.muted.small", {}, help), ...cards, h("div.row", {}, adders)];
}

/** @param {Draft} draft @param {string} side @param {string} objective */
function candidates(draft, side, objective) {
  const own = draft.kit.own_ship_goals.includes(objective);
  const ships = draft.ships.filter((ship) => (draft.sideOf(ship) === side) === own);
  return [...new Set(ships.map((ship) => draft.nameOf(ship)))];
}

/** A goal as it begins. @param {Draft} draft @param {string} side @param {string} objective */
function freshGoal(draft, side, objective) {
  if (objective !== "bombard") return { side, objective, ships: candidates(draft, side, objective).slice(0, 1) };
  const site = sites(draft).find((each) => draft.given(each).side !== side);
  return { side, objective, site: site && draft.nameOf(site) };
}

/** @param {Editor} editor */
export function goals({ draft }) {
  const cards = draft.each(["goals"]).map((goal, nth) => {
    const { side, objective } = draft.given(goal);
    const at = (/** @type {string} */ key) => [...goal, key];
    const again = (/** @type {[string, string]} */ ...chosen) => draft.set(goal, freshGoal(draft, ...chosen));
    return card(
      draft,
      goal,
      "Goal",
      h("strong.whole", {}, draft.checked.goals[nth]),
      choice(draft, at("side"), "For", named(draft.sides), { set: (chosen) => again(chosen, objective) }),
      choice(draft, at("objective"), "Objective", Object.entries(OBJECTIVES), { set: (chosen) => again(side, chosen) }),
      objective === "bombard"
        ? choice(draft, at("site"), "Site", named(sites(draft).map((site) => draft.nameOf(site))))
        : [
            ticks(draft, at("ships"), "Ships", named(candidates(draft, side, objective))),
            field(draft, at("count"), "How many of them", { hint: "All" }),
          ],
      objective === "reach" && [field(draft, at("at"), "Place"), field(draft, at("radius"), "Within hexes")],
      objective === "survive" && field(draft, at("round"), "To the end of round"),
      field(draft, at("essential"), "The side loses once this is out of reach"),
    );
  });
  return [
    h("p.muted.small", {}, "The first side to meet a goal wins, as does the last side left. Each knows only its own."),
    ...cards,
    button("Add a goal", () => draft.add(["goals"], freshGoal(draft, draft.sides[0], "defeat"))),
  ];
}

/** @param {Editor} editor */
export function lessons({ draft }) {
  const cards = draft
    .each(["lessons"])
    .map((lesson) =>
      card(
        draft,
        lesson,
        "Lesson",
        field(draft, [...lesson, "text"], "Text", { long: true }),
        choice(draft, [...lesson, "side"], "For", [[undefined, "Every side"], ...named(draft.sides)]),
        field(draft, [...lesson, "round"], "In round"),
        field(draft, [...lesson, "phase"], "Phase", { hint: "All through the round" }),
      ),
    );
  return [
    h("p.muted.small", {}, "A lesson is a word from you on the battle screen: a briefing, a hint or a piece of news."),
    ...cards,
    button("Add a lesson", () => draft.add(["lessons"], {})),
  ];
}

/** @param {Editor} editor */
export function settings({ draft }) {
  const { stops, waves, switches } = draft.kit;
  const turns = /** @type {[number, string][]} */ (Object.entries(waves).map(([n, label]) => [Number(n), label]));
  return [
    grid(
      field(draft, ["title"], "Title", { wide: true }),
      field(draft, ["summary"], "Summary, which every player may read", { long: true }),
      field(draft, ["notes"], "Referee's notes, which no battle shows", { long: true }),
      field(draft, ["round_limit"], "Round limit"),
      choice(draft, ["options", "waves"], "Maneuver", turns),
      choice(draft, ["stops"], "Pace", Object.entries(stops), { wide: true }),
      Object.entries(switches).map(([name, label]) => field(draft, ["options", name], label)),
    ),
  ];
}
