import { latest, post } from "../packs/forms.js";

/** Returns a trigger that has the server draw this portrait afresh, from the form fields that `fields` gives. */
export function redrawing(portrait, fields) {
  return latest(
    async () => (await post(portrait.dataset.url, fields())).text(),
    (address) => (portrait.src = address),
    () => portrait.removeAttribute("src"), // The old one would show the wrong traits.
  );
}
