/** Puts the server's notes beside the fields that they are about. */

/**
 * The field, row or section with this path, or else the nearest that holds it.
 * @param {HTMLElement} form
 * @param {string} path
 * @returns {HTMLElement | null}
 */
export function partAt(form, path) {
  for (const steps = path.split("."); steps.length; steps.pop()) {
    const part = form.querySelector(`[data-path="${CSS.escape(steps.join("."))}"]`);
    if (part instanceof HTMLElement) return part;
  }
  return null;
}

/**
 * Opens and shows whatever hides an element.
 * @param {HTMLElement} element
 */
function uncover(element) {
  element.closest("details")?.setAttribute("open", "");
  for (let cover = element.closest("[hidden]"); cover; cover = element.closest("[hidden]"))
    cover.removeAttribute("hidden");
}

/**
 * Brings a part into view and gives it the keyboard.
 * @param {HTMLElement} part
 */
export function visit(part) {
  uncover(part);
  const first = part.matches("button")
    ? part
    : part.querySelector("input:not([type=hidden]), select, button, [tabindex]");
  if (first instanceof HTMLElement) first.focus({ preventScroll: true });
  part.scrollIntoView({ block: "nearest" });
}

/** @param {HTMLElement} form */
export function placeNotes(form) {
  const notes = form.querySelector("#notes");
  if (!(notes instanceof HTMLElement)) return;
  for (const old of form.querySelectorAll(".placed")) old.remove();
  for (const marked of form.querySelectorAll("[aria-invalid]")) {
    marked.removeAttribute("aria-invalid");
    marked.removeAttribute("aria-describedby");
  }

  const idle = notes.dataset.idle?.split(" ");
  if (idle) {
    for (const part of form.querySelectorAll("[data-path]")) {
      const unused = idle.includes(part.getAttribute("data-path") ?? "");
      part.toggleAttribute("hidden", unused && !part.contains(document.activeElement));
    }
  }

  for (const [index, note] of [...notes.children].entries()) {
    const part = partAt(form, note.getAttribute("data-for") ?? "");
    const copy = document.createElement("p");
    copy.className = `${note.className} placed`;
    copy.id = `note-${index}`;
    copy.textContent = note.textContent;
    (part?.closest(".fields") ?? part ?? form.querySelector(".alerts"))?.append(copy);
    if (part && note.matches(".error, .problem")) {
      uncover(part);
      const input = part.matches("label") ? part.querySelector("input, select, textarea") : null;
      input?.setAttribute("aria-invalid", "true");
      input?.setAttribute("aria-describedby", copy.id);
    }
  }
}
