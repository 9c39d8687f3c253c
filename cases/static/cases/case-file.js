// A case file's form, simulated again whenever a rule changes.
import { guard, latest, post } from "../packs/forms.js";

const forecast = document.getElementById("forecast");
const form = forecast.closest("form");
const WORDS = ["title", "briefing", "slug"];

const simulate = latest(
  async () => (await post(forecast.dataset.url, new FormData(form))).text(),
  (html) => (forecast.innerHTML = html),
  () => (forecast.textContent = forecast.dataset.failed),
);

form.addEventListener("input", ({ target }) => WORDS.includes(target.name) || simulate());
forecast.addEventListener("click", ({ target }) => {
  if (!target.dataset.difficulty) return;
  const select = form.elements.difficulty;
  select.value = target.dataset.difficulty;
  select.focus();
  select.dispatchEvent(new Event("input", { bubbles: true }));
});
guard(form);
simulate();
