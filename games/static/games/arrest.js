// The arrest dialog offers the cards that the page already shows, so that none is sent twice.
// At the last chance, and on a controller, the server sends the line-up instead.

const IN_SIGHT = "#hand .card[aria-pressed=false], .open-hand .card:not(.caught)";
const FACE = ":scope > :is(.card-name, img, .background-name)";

const slugOf = (card) => card.dataset.card ?? card.id.replace("card-", "");
const nameOf = (card) => card.querySelector(".card-name").textContent;

document.addEventListener("region", ({ target }) => {
  const list = document.getElementById("in-sight");
  if (list && (target.matches("#screen, #last-line-up") || target.closest(".hand-cards"))) offer(list);
  const suspects = document.querySelectorAll(".line-up input");
  if (suspects.length === 1) suspects[0].checked = true;
});

/** Cards that stay are left alone, with the choice and the focus. */
function offer(list) {
  const isLastChance = document.querySelector("#last-line-up .card");
  const cards = isLastChance ? [] : [...document.querySelectorAll(IN_SIGHT)];
  const wanted = new Map(cards.map((card) => [slugOf(card), card]));
  for (const input of list.querySelectorAll("input")) {
    if (!wanted.delete(input.value)) withdraw(input);
  }
  for (const [slug, card] of wanted) {
    const next = [...list.children].find((other) => nameOf(other).localeCompare(nameOf(card)) > 0);
    list.insertBefore(choiceOf(slug, card), next);
  }
}

function withdraw(input) {
  const { id, checked } = input;
  const hadFocus = input === document.activeElement;
  input.parentElement.remove();
  const atLastChance = document.getElementById(id);
  if (checked && atLastChance) atLastChance.checked = true;
  if (hadFocus) atLastChance?.focus();
}

function choiceOf(slug, card) {
  const label = document.getElementById("blank-choice").content.firstElementChild.cloneNode(true);
  Object.assign(label.querySelector("input"), { id: `accuse-${slug}`, value: slug });
  for (const part of card.querySelectorAll(FACE)) label.append(part.cloneNode(true));
  return label;
}
