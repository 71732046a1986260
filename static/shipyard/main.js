import "./editor.js";

document.addEventListener("click", async (event) => {
  const button = event.target instanceof Element && event.target.closest("button");
  if (!button) return;
  if ("print" in button.dataset) window.print();
  const source = document.getElementById(button.dataset.copy ?? "");
  if (source instanceof HTMLInputElement || source instanceof HTMLTextAreaElement) {
    // Browsers keep the clipboard from pages on plain HTTP. There the text is left selected.
    source.select();
    await navigator.clipboard?.writeText(source.value);
    button.textContent = navigator.clipboard ? "Copied" : "Selected: now copy it";
  }
});

document.addEventListener("submit", (event) => {
  const question = event.target instanceof HTMLFormElement && event.target.dataset.confirm;
  if (question && !window.confirm(question)) event.preventDefault();
});

document.addEventListener("change", (event) => {
  const form = event.target instanceof HTMLSelectElement && event.target.form;
  if (form && "submitOnChange" in form.dataset) form.requestSubmit();
});

// On a slow line a choice can be made before this script arrives.
for (const select of document.querySelectorAll("select")) {
  const changed = select.selectedOptions[0]?.defaultSelected === false;
  if (changed && select.form && "submitOnChange" in select.form.dataset) select.form.requestSubmit();
}
