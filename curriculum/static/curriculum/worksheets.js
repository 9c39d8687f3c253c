// Until a new choice is dealt, Print would give the sheets of the old one.

const form = document.getElementById("deal");
const choices = () => String(new URLSearchParams(new FormData(form)));
const dealt = choices();

form.addEventListener("input", () => {
  const isStale = choices() !== dealt;
  document.getElementById("print").hidden = isStale;
  form.querySelector("button").classList.toggle("primary", isStale);
});
