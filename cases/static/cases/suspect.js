// One suspect's form, with the portrait as it will be.
import { guard } from "../packs/forms.js";
import { redrawing } from "./portraits.js";

const portrait = document.querySelector(".portrait");
const form = portrait.closest("form");
const redraw = redrawing(portrait, () => new FormData(form));

form.addEventListener("input", ({ target }) => target.matches("[data-trait], [name=figure], [name=dressed]") && redraw());
guard(form);
if (form.querySelector(".errornote")) redraw();
