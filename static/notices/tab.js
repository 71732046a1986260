// Calling a player back to a tab that they have left open: by its icon, and with a notification.

/** @typedef {import("../table/types.js").GameState} GameState */

const icon = /** @type {HTMLLinkElement} */ (document.querySelector("link[rel=icon]"));
const USUAL_ICON = icon.href;
const MOVE_ICON = new URL("your-move.svg", import.meta.url).href;

let lastStep = 0;
let wasMine = false;
/** @type {Notification | null} */
let shown = null;
addEventListener("focus", () => shown?.close());

/** @param {GameState} state */
export function beckon(state) {
  const mine = state.waiting_on.includes(state.seat);
  const wanted = mine ? MOVE_ICON : USUAL_ICON;
  if (icon.href !== wanted) icon.href = wanted;
  if (!mine && !state.finished) shown?.close();
  const isNews = lastStep > 0 && (state.step > lastStep || (mine && !wasMine));
  [lastStep, wasMine] = [state.step, mine];
  if (isNews && (mine || state.finished) && !document.hasFocus()) notify(state);
}

/** @param {GameState} state */
function notify(state) {
  if (!("Notification" in window) || Notification.permission !== "granted") return;
  shown?.close();
  try {
    // Two tabs of one game show one notification between them.
    const options = { body: `${state.title}, round ${state.round}`, tag: `${location.pathname}${state.step}` };
    shown = new Notification(state.finished ? "Game over" : "Your move", options);
    shown.onclick = () => focus();
  } catch (error) {
    // Android allows notifications only from a service worker.
    if (!(error instanceof TypeError)) throw error;
  }
}
