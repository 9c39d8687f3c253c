// Puts the server's fragments on the page, and tells the game's scripts of each.
import { reclassify } from "./classes.js";
import { setClock } from "./clock.js";
import { loadFiles } from "./files.js";
import { morphRegion } from "./morph.js";

export const table = document.getElementById("table");
let revision = 0;
let held = null; // Messages that wait for a screen's files.

export async function adoptPage() {
  readClock(table.querySelector("[data-revision]"));
  const loading = loadFiles(document.getElementById("screen"));
  if (loading) await loading;
  table.removeAttribute("inert");
  announce(document.getElementById("screen"), { isFresh: false });
}

/** Returns false if the page already shows something newer. */
export function show(html) {
  const message = document.createElement("template");
  message.innerHTML = html;
  if (!readClock(message.content.querySelector("[data-revision]"))) return false;
  if (isOtherGame(message.content.getElementById("screen"))) location.reload();
  else if (held) held.push(message.content);
  else showWhenLoaded([message.content]);
  return true;
}

/** The host has changed to a game whose files this page does not have. */
const isOtherGame = (screen) => screen && !table.dataset.kinds.split(" ").includes(screen.dataset.kind);

function showWhenLoaded(messages) {
  held = null;
  for (const [index, message] of messages.entries()) {
    const loading = loadFiles(message.getElementById("screen"));
    if (loading) {
      held = messages.slice(index);
      loading.then(() => showWhenLoaded(held));
      return;
    }
    showRegions(message);
  }
}

function showRegions(message) {
  // Outer regions come first. Whatever they bring that is new then already matches.
  // An item with no key only marks its place in a list.
  for (const region of message.querySelectorAll('[data-region]:not([data-region=""])')) {
    const target = document.getElementById(region.id);
    if (target && target.dataset.region !== region.dataset.region) replace(target, region);
  }
}

/** Marks a region that the page has changed ahead of the server, so the next copy replaces it. */
export function presume(element) {
  element.closest("[data-region]").dataset.region = "presumed";
}

function readClock(clock) {
  if (Number(clock.dataset.revision) < revision) return false;
  revision = Number(clock.dataset.revision);
  setClock(clock.dataset.elapsed / 1000, "ticking" in clock.dataset);
  return true;
}

function replace(target, region) {
  const focused = target.contains(document.activeElement) && document.activeElement;
  Object.assign(target.dataset, region.dataset);
  // Another screen is another game, whose scripts start afresh.
  if (target.id === "screen") target.replaceChildren();
  morphRegion(target, region);
  reclassify();
  if (focused && !focused.isConnected) document.getElementById(focused.id)?.focus({ preventScroll: true });
  announce(target, { isFresh: true, lostFocus: focused && !target.contains(document.activeElement) });
}

function announce(target, detail) {
  target.dispatchEvent(new CustomEvent("region", { bubbles: true, detail }));
}
