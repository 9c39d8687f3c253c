// One suspect's form, with the portrait as it will be.
import { guard, showChosen } from "../packs/forms.js";
import { dress } from "./portraits.js";

const suspect = document.querySelector("[data-suspect]");
const form = suspect.closest("form");

function draw() {
  dress(suspect);
  suspect.querySelector(".portrait").classList.toggle("dressed", form.elements.dressed.checked);
}

form.elements.figure.addEventListener("input", ({ target }) => showChosen(target, suspect.querySelector("[data-figure]")));
form.addEventListener("input", draw);
guard(form);
draw();
