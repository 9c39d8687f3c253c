// The museum's screen: what happens between the server's updates.
import "./arrest.js";
import "./layout.js";
import "./news.js";
import { isOn, open } from "../tabletop/controls.js";
import { shortcutOf } from "../tabletop/keys.js";
import { unanswered } from "../tabletop/moves.js";
import { presume } from "../tabletop/regions.js";

const GUIDED_TO = { check: "#check", rule_out: ".hand .cards", arrest: "#arrest" };

const find = (selector) => document.querySelector(`.museum ${selector}`);

// A move names the scene that it was made for, so that a late one cannot spoil the next.
document.addEventListener("move", ({ target, detail: fields }) => {
  if (target.closest("[data-for-scene]") && fields.type !== "hint") fields.scene = find("[data-scene]").dataset.scene;
  if (target.matches(".hand .card")) {
    // The card may be ahead of the server, which chose the move that it carries.
    fields.type = target.ariaPressed === "true" ? "restore" : "rule_out";
    cross(fields);
  }
});

/** Shows a card as a move will leave it. */
function cross({ type, suspect }) {
  const card = ["rule_out", "restore"].includes(type) && document.getElementById(`card-${suspect}`);
  if (!card || card.ariaPressed === String(type === "rule_out")) return;
  card.ariaPressed = type === "rule_out";
  presume(card);
}

document.addEventListener("region", ({ target, detail }) => {
  if (!find(".desk")) return;
  // Beside a scene there is no space to explain a hint, so it opens the hand of whoever holds its card.
  const hinted = target.querySelector(".next-step")?.dataset.suspect;
  if (target.querySelector("[data-calm]") || document.getElementById(`card-${hinted}`)) spread(true);
  unanswered().forEach(cross);
  showGuide();
  if (detail.isFresh && target.querySelector(".what-now, .latest-statement")) find("#spread").classList.add("beckoning");
  if (target.querySelector(".latest-clue, .next-step")) uncoverCards();
  if (target.id === "decks" && detail.lostFocus && !target.querySelector(".deck")) find(".dial-window").focus();
  if (target.querySelector(".deck") && document.activeElement.closest(".codex, .described")) find(".deck").focus();
  if (target.querySelector(".deck, .answer, .scene .proposal, [data-phase=last_chance]")) spread(false);
  if (target.querySelector(".verdict")) {
    for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
    for (const part of document.querySelectorAll(".scene, .codex, .desk")) {
      delete part.dataset.covered;
      part.toggleAttribute("inert", true);
    }
    target.querySelector(".verdict [data-focus]").focus();
  }
});

document.addEventListener("click", ({ target }) => {
  target.closest(".museum .fresh")?.classList.remove("fresh");
  if (target.closest("#spread")) spread(!find(".desk.spread"));
});

document.addEventListener("pointerdown", ({ target }) => target.closest(".room-fact") || uncoverCards());

document.addEventListener("keydown", (event) => {
  if (!find(".desk") || event.target.closest("input, dialog")) return;
  const key = shortcutOf(event);
  if (key === "Escape") spread(false);
  if (isOn("no-shortcuts")) return;
  if (key === "r") open(find("#reference"));
  if (key === "c") find("#check")?.click();
});

/** Lights up whatever the guide is talking about. */
function showGuide() {
  const { guide, guideShape } = find("[data-guide]")?.dataset ?? {};
  const wanted = [find(`.dial[data-shape="${guideShape}"]`), guide in GUIDED_TO && find(GUIDED_TO[guide])];
  for (const part of document.querySelectorAll(".guided-to")) if (!wanted.includes(part)) part.classList.remove("guided-to");
  for (const part of wanted.filter(Boolean)) part.classList.add("guided-to");
}

/** A fact that lies over the cards gives way to a clue or a hint, and to whatever the player does next. */
function uncoverCards() {
  const fact = find(".room-fact.fresh");
  if (fact && getComputedStyle(fact).position === "absolute") fact.classList.remove("fresh");
}

export function spread(isWanted) {
  const isSpread = isWanted || Boolean(find("[data-calm]"));
  find("#spread").ariaExpanded = isSpread;
  if (isSpread) find("#spread").classList.remove("beckoning");
  find(".desk").classList.toggle("spread", isSpread);
  document.dispatchEvent(new Event("spread"));
}
