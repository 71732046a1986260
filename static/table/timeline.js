// The bar that scrubs through the battle.

import { h } from "./dom.js";

/** @param {import("./playback.js").Playback} playback @param {import("./types.js").GameState} state */
export function timeline(playback, state) {
  const { step, round } = playback.past ?? state;
  const play = () => (playback.playing ? playback.seek(step) : playback.playFrom(playback.past?.step ?? 1));
  const slider = {
    type: "range",
    min: 1,
    max: state.step,
    value: String(playback.wanted ?? step),
    "aria-label": "Time line",
    "aria-valuetext": `Round ${round}, step ${step} of ${state.step}`,
    oninput: (/** @type {Event} */ event) =>
      playback.seek(Number(/** @type {HTMLInputElement} */ (event.target).value)),
  };
  return [
    h("button.plain", { "aria-label": "Step back", disabled: step === 1, onclick: () => playback.seek(step - 1) }, "◀︎"),
    h(
      "button.plain",
      { "aria-label": "Step on", disabled: !playback.past, onclick: () => playback.seek(step + 1) },
      "▶︎",
    ),
    h("button.plain", { disabled: state.step === 1, onclick: play }, playback.playing ? "Pause" : "Replay"),
    h("input", slider),
  ];
}
