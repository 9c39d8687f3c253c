// Puts the server's fragments on the page, without disturbing what the player is doing.
import { setClock } from "./clock.js";

export const table = document.getElementById("table");
let revision = 0;

export function adoptPage() {
  table.removeAttribute("inert");
  readStamp(table.querySelector("[data-revision]"));
  announce(document.getElementById("stage"), { isFresh: false });
}

/** Returns false if the page already shows something newer. */
export function show(html) {
  const message = document.createElement("template");
  message.innerHTML = html;
  if (!readStamp(message.content.querySelector("[data-revision]"))) return false;
  // The stage comes first. Once it is replaced, the regions inside it already match.
  for (const region of message.content.querySelectorAll("[data-region]")) {
    const target = document.getElementById(region.id);
    if (target && target.dataset.region !== region.dataset.region) replace(target, region);
  }
  return true;
}

/** Marks a region that the page has changed ahead of the server, so the next copy replaces it. */
export function presume(element) {
  element.closest("[data-region]").dataset.region = "presumed";
}

function readStamp(stamp) {
  if (Number(stamp.dataset.revision) < revision) return false;
  revision = Number(stamp.dataset.revision);
  setClock(Number(stamp.dataset.elapsed), "ticking" in stamp.dataset);
  return true;
}

function replace(target, region) {
  const hadFocus = target.contains(document.activeElement);
  const lists = [target, region].map((each) => each.querySelector(":scope > [data-list]"));
  Object.assign(target.dataset, region.dataset);
  if (lists.every(Boolean)) amend(...lists);
  else swap(target, region);
  announce(target, { isFresh: true, lostFocus: hadFocus && !target.contains(document.activeElement) });
}

function swap(target, region) {
  const restore = target.id === "stage" ? () => {} : remember(target);
  htmx.swap(target, region.innerHTML, { swapStyle: "innerHTML", settleDelay: 0 });
  restore();
}

/** In a region where only the items of a `data-list` ever change, the unchanged ones stay. */
function amend(list, newList) {
  const focused = list.contains(document.activeElement) && document.activeElement.id;
  const shown = new Map([...list.children].map((item) => [item.outerHTML, item]));
  const items = [...newList.children].map((item) => shown.get(item.outerHTML) ?? item);
  for (const item of [...list.children]) if (!items.includes(item)) item.remove();
  items.forEach((item, index) => {
    if (list.children[index] === item) return;
    list.insertBefore(item, list.children[index]);
    htmx.process(item);
  });
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/** htmx keeps the focus. This keeps what was typed, ticked or unfolded. */
function remember(target) {
  const kept = [...target.querySelectorAll("input[id], details[id]")]
    .filter((element) => !element.closest("[hx-trigger=change]"))
    .map(({ id, value, checked, open }) => ({ id, value, checked, open }));
  return () => {
    for (const { id, ...state } of kept) {
      const element = document.getElementById(id);
      if (element instanceof HTMLDetailsElement) element.open = state.open;
      else if (element?.matches("[type=radio], [type=checkbox]")) element.checked = state.checked;
      else if (element && element.value !== state.value) element.value = state.value;
    }
  };
}

function announce(target, detail) {
  target.dispatchEvent(new CustomEvent("region", { bubbles: true, detail }));
}
