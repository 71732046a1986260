// A great fleet has more figures than a request may carry, so only those that were changed are sent.

const form = /** @type {HTMLFormElement} */ (document.querySelector("form.result"));

form.addEventListener("formdata", ({ formData }) => {
  for (const input of form.querySelectorAll("input[type=number]"))
    if (input instanceof HTMLInputElement && input.value === input.placeholder) formData.delete(input.name);
});
