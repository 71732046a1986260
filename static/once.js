// A second click while a form's answer is on its way would do the thing twice, such as start a second battle.

/** After this a form may be sent again, as its answer may have been a download, or lost. */
const PATIENCE_MS = 5_000;

/** @type {{by: EventTarget | null, at: number} | null} */
let sent = null;

addEventListener("pageshow", () => (sent = null));
addEventListener("input", () => (sent = null));
addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  const by = event.submitter ?? event.target;
  if (sent?.by === by && event.timeStamp - sent.at < PATIENCE_MS) event.preventDefault();
  else sent = { by, at: event.timeStamp };
});
