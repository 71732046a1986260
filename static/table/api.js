// Requests to the game's API, as the player whom the cookie names.

/** @typedef {import("./types.js").Problem} Problem */

class Refused extends Error {
  /** @param {number} status 0 if the server was not reached @param {Problem[]} problems */
  constructor(status, problems) {
    super(problems.map((problem) => problem.message).join(" "));
    this.status = status;
    this.problems = problems;
  }
}

const PATIENCE_MS = 15_000;

/** A referee's page may look through a seat's eyes, and then so does all that it asks. @param {string} path */
export function address(path) {
  const eyes = new URLSearchParams(location.search).get("as");
  return eyes === null ? path : `${path}${path.includes("?") ? "&" : "?"}${new URLSearchParams({ as: eyes })}`;
}

/** @param {string} method @param {string} url @param {unknown} [body] @returns {Promise<any>} */
export async function ask(method, url, body) {
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? "";
  let response, answer;
  try {
    response = await fetch(address(url), {
      method,
      headers: { "Content-Type": "application/json", "X-CSRFToken": token },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    answer = await response.json();
  } catch {
    throw new Refused(0, [{ message: "The server could not be reached." }]);
  }
  if (!response.ok) throw new Refused(response.status, answer.errors);
  return answer;
}

/** What to tell the player of a failed request. Any other error is a bug, and goes on. @param {unknown} error */
export function refusal(error) {
  if (error instanceof Refused) return error;
  throw error;
}
