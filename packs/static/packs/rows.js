// A gallery of a pack's rows.
import { all } from "./forms.js";

document.getElementById("select-all").addEventListener("click", () => {
  const boxes = all("#gallery [type=checkbox]");
  const checked = boxes.some((box) => !box.checked);
  for (const box of boxes) box.checked = checked;
});
