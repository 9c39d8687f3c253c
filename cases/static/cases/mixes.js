// Rank mixes: draws each shift as a row of folders, and marks what the pack cannot supply.
import { all } from "../packs/forms.js";

const supplies = all("[data-supply]").map((heading) => Number(heading.dataset.supply));

function review() {
  for (const row of all(".mixes tbody tr")) {
    const folders = all("input", row).flatMap((input, level) => {
      input.closest("td").querySelector(".short").hidden = !(input.valueAsNumber > supplies[level]);
      const length = Math.min(input.valueAsNumber, Number(input.max));
      return Array.from({ length }, () => Object.assign(document.createElement("i"), { className: `level-${level}` }));
    });
    row.querySelector(".folders").replaceChildren(...folders);
  }
}

document.getElementById("sheet").addEventListener("input", review);
review();
