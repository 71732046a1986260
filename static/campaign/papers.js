// The links to the campaign's other pages.

import { address } from "../table/api.js";
import { capital } from "../table/controls.js";
import { h } from "../table/dom.js";

/** @param {import("../table/game.js").Game} game @param {string} tail */
export function pageOf(game, tail) {
  return address(`/${game.path}/${tail}/`);
}

/** @param {import("../table/game.js").Game} game @param {string} selector */
export function papers(game, selector) {
  return ["news", "battles", "ledger"].map((page) => h(selector, { href: pageOf(game, page) }, capital(page)));
}
