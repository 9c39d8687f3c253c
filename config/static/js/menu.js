// The masthead's Menu, on a narrow screen.
const button = document.querySelector("[aria-controls=site-menu]");
const isOpen = () => button?.ariaExpanded === "true";

button?.addEventListener("click", () => (button.ariaExpanded = !isOpen()));

for (const type of ["pointerdown", "focusin"]) {
  document.addEventListener(type, ({ target }) => {
    if (isOpen() && !target.closest("#site-menu, [aria-controls=site-menu]")) button.ariaExpanded = false;
  });
}

document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape" || !isOpen()) return;
  button.ariaExpanded = false;
  button.focus();
});
