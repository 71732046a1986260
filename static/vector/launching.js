// The launch panel: targets, warheads, high-intensity fire, salvos flown by hand and deadfall.

import { checkbox, count, grouped, menu } from "../table/controls.js";
import { h } from "../table/dom.js";
import { batteryCard, shotOptions } from "./battery-card.js";
import { labelled } from "./gun-settings.js";
import { stick } from "./salvo-stick.js";

/** @typedef {import("./types.js").Desk} Desk */
/** @typedef {import("./types.js").Battery} Battery */
/** @typedef {import("./gun-types.js").Aim} Aim */
/** @typedef {import("./gun-types.js").Guide} Guide */
/** @typedef {import("./gun-types.js").LaunchChoices} LaunchChoices */

/** With more batteries than this, like ones are ordered together. */
const MOST_SHOWN = 12;

/** @param {Desk} desk @param {object} change */
function amend(desk, change) {
  desk.give("launch", { ...desk.order("launch"), ...change });
}

/** Before this phase's own stop, the batteries get their targets in the fire panel. @param {Desk} desk */
export function launches(desk) {
  const { ship, view } = desk;
  const choices = desk.choices.launch[ship.id];
  if (!choices || !["fire", "point_defence", "launch"].includes(view.phase)) return [];
  const now = view.phase === "launch";
  const declared = (desk.preview?.fire[ship.id]?.batteries ?? []).filter((b) => b.weapon === "missile" && b.target);
  const batteries = now ? (desk.preview?.launch[ship.id] ?? []) : declared;
  const runs =
    batteries.length > MOST_SHOWN ? grouped(batteries, (b) => [b.factor, b.target].join()) : batteries.map((b) => [b]);
  const byHand = [
    ...(now ? [] : runs.filter(flies).map((run) => nextSalvo(desk, choices, run))),
    ...choices.salvos.map((id) => inFlight(desk, choices, id)),
  ];
  return [
    now && !batteries.length && h("p.muted", {}, "It has no missile battery ready."),
    ...(now ? runs.map((run) => launcher(desk, choices, run)) : []),
    ...(batteries.length ? loading(desk, choices) : []),
    deadfall(desk, choices),
    byHand.length > 0 && folded("Salvos, one by one", byHand),
    choices.magazines.length > 0 && folded("Magazines", choices.magazines.map(stock)),
  ].filter(Boolean);
}

/** At this phase's own stop, aim every battery at a contact. @param {Desk} desk @param {string} target */
export function launchAt(desk, target) {
  for (const battery of desk.preview?.launch[desk.ship.id] ?? []) changing(desk, [battery]).set({ target });
}

/** Bombardment makes no salvo. @param {Battery[]} run */
function flies([{ target, shots }]) {
  return Boolean(target && shots?.[target]?.chance === undefined);
}

/** @param {string} title @param {import("../table/dom.js").Child[]} parts */
function folded(title, parts) {
  return h("details.phase", { key: title }, h("summary.caption", {}, title), h("div.stack", {}, parts));
}

/** The change in force for some like batteries, and how to alter it. @param {Desk} desk @param {Battery[]} run */
function changing(desk, run) {
  /** @type {Aim[]} */
  const changes = desk.order("launch").changes ?? [];
  const isOurs = (/** @type {Aim} */ { turret }) => run.some((battery) => battery.turrets.includes(turret));
  const aim = changes.find(isOurs) ?? { turret: run[0].turrets[0], target: run[0].ordered_at };
  const set = (/** @type {Partial<Aim>} */ change) => {
    const ours = run.map((battery) => ({ ...aim, ...change, turret: battery.turrets[0] }));
    // Ahead of the phase, a change that says nothing more would only pin the battery's target.
    const wanted = ours.filter(({ to, others }) => desk.view.phase === "launch" || to || others?.length);
    amend(desk, { changes: [...changes.filter((each) => !isOurs(each)), ...wanted] });
  };
  return { aim, set };
}

/** @param {Desk} desk @param {LaunchChoices} choices @param {Battery[]} run */
function handling(desk, choices, run) {
  const { aim, set } = changing(desk, run);
  const others = aim.others ?? [];
  const parts = Math.min(others.length + 1, (choices.parts[aim.turret] ?? 1) - 1);
  const options = [
    { value: "", label: "nothing else" },
    ...Object.entries(choices.targets).map(([value, label]) => ({ value, label })),
  ];
  const split = Array.from({ length: parts }, (_, nth) =>
    labelled("Split with", others[nth] ?? "", options, (target) =>
      set({ others: others.toSpliced(nth, 1, target).filter(Boolean) }),
    ),
  );
  return run[0].target && h("div.stack", {}, split, flies(run) && stick(desk.ship, aim.to, (to) => set({ to })));
}

/** @param {Desk} desk @param {LaunchChoices} choices @param {Battery[]} run */
function launcher(desk, choices, run) {
  const { set } = changing(desk, run);
  return batteryCard(desk, run[0], {
    aim: (target) => set({ target }),
    alike: run.length,
    chips: handling(desk, choices, run),
    from: run.length === 1 ? run[0].turrets[0] : undefined,
  });
}

/** @param {Desk} desk @param {LaunchChoices} choices @param {Battery[]} run */
function nextSalvo(desk, choices, run) {
  const title = `${run.length > 1 ? `${run.length} new salvos` : "New salvo"} of ${run[0].weapons}`;
  return h(
    "div.card.battery",
    {},
    h("p", {}, h("b", {}, title), ` · from mount ${run[0].turrets[0]}`),
    handling(desk, choices, run),
  );
}

/** @param {Desk} desk @param {LaunchChoices} choices @param {string} id */
function inFlight(desk, choices, id) {
  const salvo = desk.view.salvos.find((each) => each.id === id);
  if (!salvo) return null;
  /** @type {Guide[]} */
  const guides = desk.order("launch").guide ?? [];
  const guide = guides.find((each) => each.salvo === id) ?? { salvo: id };
  const set = (/** @type {Partial<Guide>} */ change) => {
    const changed = [{ ...guide, ...change }].filter(({ to, target }) => to || target);
    amend(desk, { guide: [...guides.filter((each) => each !== guide), ...changed] });
  };
  const options = [
    { value: "", label: `Keep its target: ${desk.view.contacts[salvo.target ?? ""]?.name ?? "a salvo"}` },
    ...Object.entries(choices.targets).map(([value, label]) => ({ value, label: `Turn on ${label}` })),
  ];
  return h(
    "div.card.battery",
    { key: id },
    h("p", {}, h("b", {}, `Salvo of ${salvo.missiles}`), ` · ${count(salvo.rounds_left, "burn")} left`),
    menu("Target of the salvo", guide.target ?? "", options, (target) => set({ target: target || undefined })),
    stick(salvo, guide.to, (to) => set({ to })),
  );
}

/** @param {Desk} desk @param {LaunchChoices} choices */
function loading(desk, { intense }) {
  const order = desk.order("launch");
  const { nuclear } = desk.ship.figures;
  const rates = Object.entries(intense).map(([value, bonus]) => ({ value, label: `${value} rounds, for +${bonus}` }));
  return [
    nuclear > 0 &&
      checkbox(`Nuclear warheads (${nuclear.toLocaleString()} left)`, order.nuclear ?? false, (wanted) =>
        amend(desk, { nuclear: wanted }),
      ),
    rates.length > 0 &&
      labelled(
        "High-intensity fire, once a battle",
        String(order.intense ?? 0),
        [{ value: "0", label: "no" }, ...rates],
        (rounds) => amend(desk, { intense: Number(rounds) }),
      ),
  ];
}

/** @param {Desk} desk @param {LaunchChoices} choices */
function deadfall(desk, choices) {
  const sites = shotOptions(desk.view, choices.deadfall);
  const options = [{ value: "", label: "nothing" }, ...sites];
  const drop = (/** @type {string} */ site) => amend(desk, { deadfall: site || null });
  const label = `Drop ${count(choices.drops, "load")} of deadfall on`;
  return sites.length > 0 && choices.drops > 0 && labelled(label, desk.order("launch").deadfall ?? "", options, drop);
}

/** @param {LaunchChoices["magazines"][number]} magazine */
function stock({ number, feeds, missiles, nuclear, stopped }) {
  const held = `${count(missiles, "missile")}${nuclear ? `, ${nuclear.toLocaleString()} of them nuclear` : ""}`;
  const text = `No. ${number}, for ${feeds ?? "supply"}: ${held}${stopped ? "; stopped" : ""}`;
  return h("p.small", { class: stopped ? "warn" : "muted" }, text);
}
