// Brings a region up to date, without disturbing what the player is doing.

/** Elements with an id stay, with their focus and state. The rest are new, so their animations play. */
export function morphRegion(shown, wanted) {
  // htmx would go on posting from a button that has lost its `hx-post`.
  const nameOf = (element) => `${element.id} ${element.getAttribute("hx-post")}`;
  const names = new Set([...wanted.querySelectorAll("[id]")].map(nameOf));
  keepOnly(shown, (element) => names.has(nameOf(element)));
  // Given a list of children, Idiomorph would adopt them into the page. Their pictures would then
  // load where nothing can cancel them, and on a dead network hold all six connections.
  Idiomorph.morph(shown, wanted, {
    callbacks: {
      // A region inside this one has a turn of its own.
      beforeNodeMorphed: (node) => node === shown || !node.dataset?.region,
      beforeAttributeUpdated: (name, element) => element !== shown && !isSetByPlayer(name, element),
    },
  });
  htmx.process(shown);
}

function keepOnly(parent, stays) {
  for (const child of [...parent.children]) {
    if (child.matches("[data-region]") && stays(child)) continue;
    if (child.querySelector("[id]")) keepOnly(child, stays);
    if (!stays(child) && !child.querySelector("[id]")) child.remove();
  }
}

/** What was unfolded, typed or ticked. A form that saves each change shows what the table has. */
function isSetByPlayer(name, element) {
  if (name === "open") return true;
  if (!element.matches("input") || element.closest("[hx-trigger=change]")) return false;
  return name === "value" || (name === "checked" && element.checked);
}
