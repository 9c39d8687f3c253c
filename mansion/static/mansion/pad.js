// The cards to pick from. They belong to the page, so no update can change a pick under a finger;
// the server's "workings" region says whose turn it is, and what to lay over them.
import { shortcutOf } from "../tabletop/keys.js";
import { sendMove, unanswered } from "../tabletop/moves.js";
import { presume } from "../tabletop/regions.js";

const MARKS = ["", "out", "maybe", "sure"];
const MARK_KEYS = { x: "out", m: "maybe", s: "sure" };

const pad = () => document.querySelector(".mansion .pad");
const all = (selector) => [...pad().querySelectorAll(selector)];
const workings = () => pad().querySelector(".workings")?.dataset;
const cardsOf = (ids) => ids.split(" ").filter(Boolean).map((id) => pad().querySelector(`[data-card="${id}"]`));
const picks = () => all(":checked").map((input) => input.closest(".pick"));

export function showPad() {
  const form = pad();
  const { task = "", mystery = "", picks: saved = "" } = workings() ?? {};
  if (form.dataset.turn !== task + mystery) {
    form.dataset.turn = task + mystery;
    form.classList.toggle("setting", task === "set");
    form.reset();
    setNoting(false);
    choose(cardsOf(saved));
  }
  for (const badge of all(".suggesters > *")) badge.remove();
  for (const badge of all(".workings .seat-badge")) {
    for (const card of cardsOf(badge.dataset.on)) card.querySelector(".suggesters").append(badge.cloneNode(true));
  }
  showMarks();
  showPicks();
}

function showMarks() {
  const notes = new Map(all("[data-note]").map(({ dataset }) => [dataset.on, dataset.note]));
  for (const { dataset } of all(".pick")) dataset.mark = notes.get(dataset.card) ?? "";
  for (const { type, mystery, category, card, mark } of unanswered()) {
    if (type !== "mark" || mystery !== workings()?.mystery) continue;
    pad().querySelector(`[data-category="${category}"] [value="${card}"]`).closest(".pick").dataset.mark = mark;
  }
}

function showPicks() {
  const { task, lastGuess } = workings() ?? {};
  const slots = document.querySelector(task === "set" ? "#stairs .porch" : "#stairs [aria-current] .slots");
  const places = task ? [...slots.querySelectorAll(":scope > :is(.slot, .face-up)")] : [];
  // Whatever is rewritten is laid out and painted again, so what already matches is left alone.
  all(".rack").forEach((rack, index) => {
    const [face, place] = [rack.querySelector(":checked + .face-up"), places[index]];
    if (face && place && !place.isEqualNode(face)) place.replaceWith(face.cloneNode(true));
    rack.querySelector(".pencil[tabindex='0']")?.setAttribute("tabindex", -1);
    face?.closest(".pick").querySelector(".pencil").setAttribute("tabindex", 0);
  });

  // Guessing the same cards twice running is always a slip of the finger.
  const isUnchanged = Boolean(lastGuess) && picks().map((card) => card.dataset.card).join(" ") === lastGuess;
  pad().classList.toggle("unchanged", isUnchanged && !pad().querySelector(".motion"));
  pad().querySelector("#play")?.setAttribute("aria-disabled", isUnchanged);
  const doubted = pad().querySelector(".pad:not(.unchanged) .contradiction")?.dataset.step;
  document.querySelectorAll("#stairs .step").forEach((step, index) => step.classList.toggle("in-question", String(index + 1) === doubted));
}

function choose(cards) {
  for (const card of cards) card.querySelector("input").checked = true;
}

function suggest(cards = []) {
  choose(cards);
  showPicks();
  send("suggest", row());
}

function play() {
  send(workings().task, { ...row(), step: workings().step });
}

function mark(card, wanted) {
  card.dataset.mark = wanted;
  presume(pad().querySelector(".workings"));
  send("mark", { category: card.closest(".rack").dataset.category, card: card.querySelector("input").value, mark: wanted });
}

function row() {
  return Object.fromEntries(picks().map((card) => [card.closest(".rack").dataset.category, card.querySelector("input").value]));
}

function send(type, fields) {
  sendMove({ ...fields, type, mystery: workings().mystery });
}

function setNoting(isNoting) {
  pad().classList.toggle("noting", isNoting);
  pad().querySelector("#notebook").ariaPressed = isNoting;
}

document.addEventListener("change", ({ target }) => {
  if (target.closest(".mansion .pad")) suggest();
});

document.addEventListener("submit", (event) => {
  if (event.target !== pad()) return;
  event.preventDefault();
  if (pad().querySelector("#play[aria-disabled=false]")) play();
});

document.addEventListener("click", (event) => {
  const button = event.target.closest(".mansion .pad button");
  if (!button) return;
  if (button.matches(".pencil")) {
    const card = button.closest(".pick");
    return mark(card, MARKS[(MARKS.indexOf(card.dataset.mark) + 1) % MARKS.length]);
  }
  if (button.id === "notebook") return setNoting(button.ariaPressed !== "true");
  if (button.id === "shuffle") return suggest(all(".rack").map(anyCard));
  // The second click of a pair may land on whatever the first one put there.
  if (event.detail > 1) return event.preventDefault();
  const { takes, plays, withdraws } = button.dataset;
  if (withdraws !== undefined) send("withdraw", { step: workings().step });
  else if (plays !== undefined) {
    choose(cardsOf(takes));
    play();
  } else if (takes) suggest(cardsOf(takes));
});

document.addEventListener("keydown", (event) => {
  const card = event.target.closest(".mansion .pick");
  if (!card) return;
  const [key, rack] = [shortcutOf(event), card.closest(".rack")];
  const numbered = /^[1-6]$/.test(key) && rack.querySelectorAll(".pick")[key - 1];
  const wanted = MARK_KEYS[key];
  if (numbered) {
    event.preventDefault();
    suggest([numbered]);
    const next = rack.nextElementSibling ?? rack;
    (next.querySelector(":checked") ?? next.querySelector("input")).focus();
  } else if (wanted && workings().task === "guess") {
    mark(card, card.dataset.mark === wanted ? "" : wanted);
  }
});

function anyCard(rack) {
  const cards = rack.querySelectorAll(".pick");
  return cards[Math.floor(Math.random() * cards.length)];
}
