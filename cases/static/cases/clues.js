// Clues: warns of barcodes that look alike, and lays a clue against a culprit's tile.
import { all, report } from "../packs/forms.js";

const sheet = document.getElementById("sheet");
const culprit = document.getElementById("culprit");

const clueCalled = (slug) => sheet.querySelector(`[data-clue="${slug}"]`);
const nameOf = (clue) => clue.querySelector("[name$='-name']").value;
const stripesOf = (clue) => all(".stripes input", clue).map((stripe) => stripe.checked);
const difference = (first, second) => stripesOf(first).filter((inked, at) => inked !== stripesOf(second)[at]).length;

function reviewDeck(deck) {
  const clues = all("[data-clue]", deck);
  const pairs = clues.flatMap((first, at) => clues.slice(at + 1).map((second) => [first, second]));
  const alike = pairs.filter((pair) => difference(...pair) < Number(deck.dataset.least));
  for (const clue of clues) clue.classList.toggle("faulty", alike.flat().includes(clue));
  report(deck.querySelector(".verdict.bad"), alike.map((pair) => pair.map(nameOf).join(" / ")));
  deck.querySelector(".verdict.good").hidden = alike.length > 0;
}

function drawBars(bars, clue) {
  bars.replaceChildren(...stripesOf(clue).map((inked) => document.createElement(inked ? "b" : "i")));
}

function layAgainst(bench, trait) {
  const select = bench.querySelector("select");
  for (const option of select.options) option.text = nameOf(clueCalled(option.value));
  const [own, laid] = [trait, select.value].map(clueCalled);
  if (!own) return;
  drawBars(bench.querySelector(".culprit-tile .bars"), own);
  drawBars(bench.querySelector(".clue-tile .bars"), laid);
  bench.querySelector("img").src = laid.querySelector(".swap img").src;
  const output = bench.querySelector("output");
  const apart = difference(own, laid);
  output.value = apart ? `${output.dataset.miss} ${apart}` : output.dataset.match;
  output.classList.toggle("matches", !apart);
}

function review() {
  all("[data-deck]").forEach(reviewDeck);
  all("[data-bench]").forEach((bench, at) => layAgainst(bench, culprit.value.split(" ")[at]));
  if (culprit.value) document.getElementById("culprit-portrait").src = culprit.selectedOptions[0].dataset.portrait;
  sheet.classList.toggle("greyscale", document.getElementById("greyscale").checked);
}

sheet.addEventListener("input", ({ target }) => {
  // A new tile would otherwise leave the suspects wearing the old thing.
  if (target.type === "file") target.closest("[data-clue]").querySelector("[name$='-badge']").checked = target.name.endsWith("-picture");
  review();
});
review();
