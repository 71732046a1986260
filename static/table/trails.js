// The tracks of the last few rounds or, after the battle, of all of it.

import { h } from "./dom.js";

export const ROUNDS_OF_TRAIL = 3;

/**
 * They are read from the log's "moved" events, which have a `ship`, an `origin` and a `to`.
 * @param {import("./types.js").Scene} scene
 * @param {import("./viewport.js").Viewport} camera
 * @param {import("./game.js").Game} game
 * @param {(id: string) => string} classOf a piece's side
 */
export function trails(scene, camera, game, classOf) {
  const { step, round } = scene.from ?? scene.moment;
  const whole = scene.live && game.report !== null;
  const since = whole ? 0 : round - ROUNDS_OF_TRAIL;
  /** @type {Map<string, string>} */
  const paths = new Map();
  const xy = (/** @type {[number, number]} */ place) => Object.values(camera.point(place)).map((n) => n.toFixed(1));
  for (let nth = game.log.length - 1; nth >= 0 && game.log[nth].round >= since; nth--) {
    const event = game.log[nth];
    if (event.kind === "moved" && event.step <= step) {
      paths.set(event.ship, `${paths.get(event.ship) ?? ""}M${xy(event.to)}L${xy(event.origin)}m-2 0a2 2 0 1 0 0-.1`);
    }
  }
  const tracks = [...paths].map(([id, d]) => h("path.trail", { d, class: classOf(id) }));
  return h("g", { class: whole && "whole" }, tracks);
}
