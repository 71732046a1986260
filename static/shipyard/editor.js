/** Looks after a form that htmx keeps up to date: its notes, its focus, and work that is not yet saved. */

import { partAt, placeNotes, visit } from "./notes.js";

const editor = () => document.getElementById("editor");

/**
 * @typedef {object} Exchange
 * @property {HTMLElement} elt
 * @property {FormData} formData
 * @property {XMLHttpRequest} xhr
 */

/**
 * @param {string} name
 * @param {(form: HTMLElement, exchange: Exchange) => void} listener
 */
function on(name, listener) {
  document.addEventListener(`htmx:${name}`, (event) => {
    const form = editor();
    if (form && event instanceof CustomEvent) listener(form, event.detail);
  });
}

/** @type {string[]} */
let opened = [];

on("configRequest", (form, { formData }) => {
  // A number field reports what it cannot read as empty, which would pass for "left out".
  for (const input of form.querySelectorAll("input")) if (input.validity.badInput) formData.set(input.name, "?");
});

on("beforeRequest", (form, { elt }) => {
  // The answer replaces the whole form, so anything typed meanwhile would be lost.
  if (elt !== form || !form.hasAttribute("data-focus")) return;
  form.inert = true;
  opened = [...form.querySelectorAll("details[open]")].map((section) => section.id);
});

on("beforeOnLoad", (form, { xhr }) => {
  if (xhr.getResponseHeader("HX-Redirect")) delete form.dataset.unsaved;
  form.querySelector("[data-offline]")?.setAttribute("hidden", "");
});

for (const failure of ["sendError", "responseError"]) {
  on(failure, (form) => {
    form.inert = false;
    form.querySelector("[data-offline]")?.removeAttribute("hidden");
  });
}

on("afterSettle", (form) => {
  for (const id of opened.splice(0)) document.getElementById(id)?.setAttribute("open", "");
  placeNotes(form);
  const focus = form.dataset.focus;
  if (!focus) return;
  form.dataset.focus = "";
  const button = form.querySelector(`button[value="${CSS.escape(focus)}"], button[value="add ${CSS.escape(focus)}"]`);
  const faulty = form.querySelector("[data-refusal]") && form.querySelector(".error.placed")?.parentElement;
  const next = faulty || button || partAt(form, focus);
  if (next instanceof HTMLElement) visit(next);
});

document.addEventListener("input", ({ target }) => {
  const form = editor();
  if (!(target instanceof HTMLElement) || !form?.contains(target)) return;
  form.querySelector("[data-refusal]:not(:has(button))")?.remove();
  if ("keeps" in form.dataset && !("unkept" in target.dataset)) form.dataset.unsaved = "";
});

// Most turrets hold one kind of weapon, so the later lists of a set follow the first until they are told otherwise.
document.addEventListener("input", ({ target }) => {
  if (!(target instanceof HTMLSelectElement) || !target.dataset.leads) return;
  for (const other of editor()?.querySelectorAll("select") ?? []) {
    if (other.name === target.name && other.value === target.dataset.leads && target.value) other.value = target.value;
  }
  target.dataset.leads = target.value || target.dataset.leads;
});

document.addEventListener("click", (event) => {
  const form = editor();
  const path = event.target instanceof HTMLElement && event.target.dataset.show;
  const part = form && path && partAt(form, path);
  if (!part) return;
  event.preventDefault();
  visit(part);
});

window.addEventListener("beforeunload", (event) => {
  if (editor()?.hasAttribute("data-unsaved")) event.preventDefault();
});

window.addEventListener("pageshow", () => editor()?.removeAttribute("inert"));

const first = editor();
if (first) placeNotes(first);

// On a slow line a field can be changed before the scripts arrive.
window.addEventListener("load", () => {
  const fields = [...(editor()?.querySelectorAll("input") ?? [])];
  const changed = fields.find((field) =>
    field.type === "checkbox" ? field.checked !== field.defaultChecked : field.value !== field.defaultValue,
  );
  const chosen = editor()?.querySelector("option:checked:not([selected], :first-child)")?.closest("select");
  (changed ?? chosen)?.dispatchEvent(new Event("input", { bubbles: true }));
});
