// A fleet's tasks, what they will come to, and the form that adds one.

import { capital, checkbox } from "../table/controls.js";
import { h } from "../table/dom.js";
import { drawer } from "../table/referee.js";
import { money } from "./figures.js";
import { named } from "./form.js";
import { COMMON_TASKS } from "./tasks.js";

/** @typedef {import("./desk.js").Desk} Desk */
/** @typedef {import("./types.js").Fleet} Fleet */

/** @param {Desk} desk @param {Fleet} fleet */
export function queue(desk, fleet) {
  const { tasks } = fleet;
  const commands = desk.commands(fleet);
  const rows = tasks.map((task, nth) => {
    const words = desk.wordsFor(task);
    /** @param {string} sign @param {string} label @param {import("./types.js").Task[]} after */
    const change = (sign, label, after) => {
      const onclick = (/** @type {MouseEvent} */ event) => event.detail < 2 && desk.queue(fleet, after);
      return commands && h("button.plain", { "aria-label": `${label}: ${words}`, title: label, onclick }, sign);
    };
    return h(
      "li",
      {},
      h("span", {}, words),
      nth > 0 && change("↑", "Sooner", tasks.toSpliced(nth - 1, 2, task, tasks[nth - 1])),
      change("✕", "Remove", tasks.toSpliced(nth, 1)),
    );
  });
  if (!rows.length) return commands && h("p.small.muted", {}, "No tasks. Tap the map to send it somewhere.");
  return h(
    "section.stack",
    { "aria-label": "Tasks" },
    h("ol.queue", {}, rows),
    commands
      ? checkbox("Repeat these tasks", fleet.repeat, (repeat) => desk.queue(fleet, tasks, repeat))
      : fleet.repeat && h("p.small.muted", {}, "These tasks repeat."),
    forecast(desk, fleet),
  );
}

/** @param {Desk} desk @param {Fleet} fleet */
function forecast(desk, { forecast }) {
  if (!forecast || !(forecast.done || forecast.lines.length)) return null;
  const { route, done, price, lines } = forecast;
  const { turn } = desk.theatre;
  const last = route.at(-1);
  const gist = [
    last && `Reaches ${last.place} in ${turn} ${last.arrives}`,
    done && done !== last?.arrives && `done in ${turn} ${done}`,
    price && (price > 0 ? `costs ${money(price)}` : `brings ${money(-price)}`),
  ];
  const stages = route.map((stage) =>
    h("li", {}, h("b", {}, `${capital(turn)} ${stage.arrives}: ${stage.place}`), desk.theatre.stage(stage, desk)),
  );
  return h(
    "details.forecast",
    {},
    h("summary", {}, capital(gist.filter(Boolean).join(" · ")) || "Forecast"),
    h("ol.stages.small", { "aria-label": "Route" }, stages),
    h(
      "details.small",
      { open: !route.length },
      h("summary.muted", {}, `${capital(turn)} by ${turn}`),
      lines.map((line) => h("p.muted", {}, line)),
    ),
  );
}

/** @param {Desk} desk @param {Fleet} fleet */
export function composer(desk, fleet) {
  const forms = { ...desk.theatre.tasks, ...COMMON_TASKS };
  const form = desk.board.form(`task of ${fleet.name}`);
  const task = forms[form.pick("Task", named(Object.keys(forms)))](form, desk, fleet);
  return drawer(
    "Add a task",
    form.whole("Add to the queue", () => desk.queue(fleet, [...fleet.tasks, task])),
  );
}
