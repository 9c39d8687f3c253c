// The deck's editor: the story is told afresh as it is typed, and cards change places.
import { all } from "../packs/forms.js";

const [story, told, blanks, racks] = ["id_story", "told", "blanks", "racks"].map((id) => document.getElementById(id));
const BLANK = /\{([^{}]*)\}/g;

const fieldOf = (slot, column) => slot.querySelector(`[name$="-${column}"]`);
const nameOf = (slot) => fieldOf(slot, "name").value.trim();
const keptIn = (parent) => [...parent.children].filter((slot) => nameOf(slot) && !fieldOf(slot, "remove").checked);
const cardsOf = (rack) => keptIn(rack.querySelector(".rack-cards"));
const shown = new Map(); // The card that stands for each rack in the telling.

function phraseFor(name) {
  const rack = keptIn(racks).find((rack) => nameOf(rack).toLowerCase() === name.toLowerCase());
  const cards = rack ? cardsOf(rack) : [];
  const card = cards.includes(shown.get(rack)) ? shown.get(rack) : cards[0];
  return card && (fieldOf(card, "phrase").value.trim() || nameOf(card));
}

function tell() {
  // Splitting on a pattern with one group leaves the blanks at the odd places.
  const parts = story.value.split(BLANK).map((text, at) => {
    if (at % 2 === 0) return text;
    const phrase = phraseFor(text);
    return Object.assign(document.createElement(phrase ? "b" : "mark"), { textContent: phrase ?? `{${text}}` });
  });
  told.replaceChildren(...parts);
  const unused = keptIn(racks).map((rack) => `{${nameOf(rack)}}`).filter((blank) => !story.value.toLowerCase().includes(blank.toLowerCase()));
  blanks.replaceChildren(...unused.map(blankButton));
}

function blankButton(blank) {
  const onclick = () => {
    story.setRangeText(blank, story.selectionStart, story.selectionEnd, "end");
    story.focus();
    story.dispatchEvent(new Event("input", { bubbles: true }));
  };
  return Object.assign(document.createElement("button"), { type: "button", className: "button", textContent: `+ ${blank}`, onclick });
}

/** A new name carries over to the story's blank, or to the card's own phrase. */
function rename(slot) {
  const [before, after] = [slot.dataset.name, nameOf(slot)];
  if (!after) return;
  slot.dataset.name = after;
  if (!before) return;
  if (slot.matches(".rack")) story.value = story.value.replaceAll(`{${before}}`, () => `{${after}}`);
  else fieldOf(slot, "phrase").value = renamed(fieldOf(slot, "phrase").value, before, after);
}

/** Swaps whole words only, in any case, as packs/mentions.py does on saving. */
function renamed(phrase, before, after) {
  const edge = "[^\\p{L}\\p{N}]|[\\u2e80-\\ud7ff]";
  const finder = (name) => new RegExp(`(^|${edge})${name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")}(?=$|${edge})`, "giu");
  const isThere = finder(after).test(phrase) && !finder(after).test(before);
  return isThere ? phrase : phrase.replace(finder(before), (_, start) => start + after);
}

function moveEarlier(slot) {
  const other = slot.previousElementSibling;
  const [mine, theirs] = [slot, other].map((each) => fieldOf(each, "position"));
  [mine.value, theirs.value] = [theirs.value, mine.value];
  slot.after(other);
  mine.dispatchEvent(new Event("input", { bubbles: true }));
  if (!slot.previousElementSibling) fieldOf(slot, "name").focus();
}

function markRemoved() {
  for (const slot of all("[data-slot]")) slot.classList.toggle("removed", fieldOf(slot, "remove").checked);
}

/** Makes each box as tall as its text. All are measured before any is set, to lay the page out once. */
function fitBoxes(boxes = all("textarea", racks)) {
  for (const box of boxes) box.style.height = "";
  const heights = boxes.map((box) => box.scrollHeight + box.offsetHeight - box.clientHeight);
  boxes.forEach((box, at) => (box.style.height = `${heights[at]}px`));
}

story.form.addEventListener("input", tell);
racks.addEventListener("input", ({ target }) => target.matches("textarea") && fitBoxes([target]));
racks.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || !event.target.matches("[data-one-line]")) return;
  event.preventDefault();
  fieldOf(event.target.closest(".piece"), "phrase").focus();
});
addEventListener("resize", () => fitBoxes());
document.fonts.ready.then(() => fitBoxes());
racks.addEventListener("change", ({ target }) => {
  if (target.name.endsWith("-remove")) markRemoved();
  if (!target.name.endsWith("-name")) return;
  rename(target.closest("[data-slot]"));
  fitBoxes(all("textarea", target.closest("[data-slot]")));
  tell();
});
racks.addEventListener("focusin", ({ target }) => {
  if (!target.closest(".piece")) return;
  shown.set(target.closest(".rack"), target.closest(".piece"));
  tell();
});
racks.addEventListener("click", ({ target }) => target.matches("[data-earlier]") && moveEarlier(target.closest("[data-slot]")));
document.getElementById("retell").addEventListener("click", () => {
  for (const rack of keptIn(racks)) shown.set(rack, cardsOf(rack)[Math.floor(Math.random() * cardsOf(rack).length)]);
  tell();
});

// A form that comes back with errors may have its slots out of order.
const byPosition = (one, other) => fieldOf(one, "position").value - fieldOf(other, "position").value;
for (const parent of [racks, ...all(".rack-cards")]) parent.append(...[...parent.children].sort(byPosition));

// After Back, the browser fills the fields in again once this script has run.
function start() {
  for (const slot of all("[data-slot]")) {
    // A name that is being typed while the pictures load has yet to be carried over.
    const field = fieldOf(slot, "name");
    slot.dataset.name = field === document.activeElement ? (slot.dataset.name ?? field.defaultValue) : nameOf(slot);
  }
  markRemoved();
  fitBoxes();
  tell();
}
addEventListener("pageshow", start);
start();
