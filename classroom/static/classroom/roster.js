// A class list and its preview.

const MAX_BYTES = 5 * 2 ** 20;
const form = document.getElementById("roster");
const { file, text } = form.elements;

/** Answers about how to read one list say nothing of the next. */
function forget(selector) {
  for (const answer of document.querySelectorAll(selector)) answer.remove();
}

// The names travel in one field, since a long list would have more than Django accepts.
function splitName(select) {
  const { names } = select.form.elements;
  const { family } = select.selectedOptions[0].dataset;
  const list = JSON.parse(names.value);
  list[select.dataset.line] = [select.value, family];
  names.value = JSON.stringify(list);
  select.closest("tr").querySelector("[data-family-name]").textContent = family;
}

text.addEventListener("input", () => {
  file.value = "";
  file.setCustomValidity("");
  forget("[data-reading]");
});

file.addEventListener("change", () => {
  forget("[data-reading]");
  file.setCustomValidity(file.files[0]?.size > MAX_BYTES ? form.dataset.tooLarge : "");
  if (file.files.length) form.requestSubmit();
});

document.getElementById("preview").addEventListener("change", ({ target }) => {
  if (target.dataset.line) splitName(target);
  if (target.name === "sheet") {
    forget("details[data-reading]");
    form.requestSubmit();
  }
});

form.addEventListener("htmx:afterRequest", (event) => {
  document.getElementById("roster-failed").hidden = event.detail.successful;
});
