// The notices, above the orders, of the battles that the turn is waiting for.

import { ask, refusal } from "../table/api.js";
import { h } from "../table/dom.js";
import { pageOf } from "./papers.js";

/** @typedef {import("./types.js").Meeting} Meeting */

/** @param {import("../table/game.js").Game} game @param {Meeting} meeting */
async function leaveToTheComputer(game, { call, place }) {
  if (!confirm(`Have the computer captains finish the battle of ${place}, for every side?`)) return;
  try {
    /** @type {{id: string, call: string}[]} */
    const fought = await ask("GET", `${game.api}battles/`);
    const id = fought.findLast((battle) => battle.call === call)?.id;
    await ask("POST", `/api/battles/${id}/acts/`, { act: { kind: "delegate" } });
  } catch (error) {
    game.notice = refusal(error).message;
    game.changed();
  }
}

/** @param {import("./desk.js").Desk} desk @param {Meeting} meeting @param {boolean} referee */
function notice(desk, meeting, referee) {
  const { game } = desk.board;
  const { id, place, sides, kind } = meeting;
  return h(
    "div.notice.bad.stack",
    { key: id },
    h(
      "div.spread",
      {},
      h(
        "span",
        {},
        h("b", {}, `The battle of ${place}`),
        h("span.small.muted", {}, ` ${sides.join(" against ")}, ${kind}`),
      ),
      h("a.button", { href: pageOf(game, `meetings/${id}`) }, referee ? "Rule on it" : "Fight it"),
    ),
    referee
      ? h("button", { onclick: () => leaveToTheComputer(game, meeting) }, "Have the computer finish it")
      : desk.theatre.inBattle?.(meeting, desk),
  );
}

/** @param {import("./desk.js").Desk} desk */
export function battles(desk) {
  const { view, board } = desk;
  const referee = view.lifted && !view.side;
  const notices = view.meetings.filter(({ open }) => open).map((meeting) => notice(desk, meeting, referee));
  const advice = referee ? "Watch them, and see who is awaited" : "Leave battles to the computer";
  const link = h("a.small", { href: pageOf(board.game, "battles") }, advice);
  return notices.length > 0 && h("section.stack", { "aria-label": "Battles" }, notices, link);
}
