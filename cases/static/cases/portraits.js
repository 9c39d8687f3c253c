import { all } from "../packs/forms.js";

/** Dresses the portrait within `suspect` in the traits that are selected there. */
export function dress(suspect) {
  for (const select of all("[data-trait]", suspect)) {
    const layer = select.selectedOptions[0]?.dataset.layer;
    const image = suspect.querySelector(`img[data-layer=${select.dataset.trait}]`);
    if (layer && image.getAttribute("src") !== layer) image.src = layer;
  }
}
