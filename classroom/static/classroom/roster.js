// Sends a class list for its preview, and again whenever the teacher says how to read it.

import { Sheet } from "./roster-sheet.js";

const MAX_BYTES = 5 * 2 ** 20;
const form = document.getElementById("roster");
const preview = document.getElementById("preview");
const failed = document.getElementById("roster-failed");
const tooLarge = document.getElementById("roster-too-large");
const { file, text } = form.elements;

let answers = {}; // Only what the teacher has chosen. The server guesses the rest.
let edits = new Map(); // Ticks and names, by row, which outlast a new reading of the same list.
let sheet = null;
let place = null; // Where the teacher was before a new reading.

const isWaiting = () => form.classList.contains("htmx-request");

function startAgain() {
  answers = {};
  edits = new Map();
}

function complain(message) {
  message.hidden = false;
  message.scrollIntoView({ block: "center" });
}

text.addEventListener("input", () => {
  file.value = "";
  startAgain();
});

file.addEventListener("change", () => {
  startAgain();
  if (file.files.length) htmx.trigger(form, "submit");
});

preview.addEventListener("change", ({ target }) => {
  const { answer } = target.dataset;
  if (!answer) return;
  if (answer === "sheet") startAgain();
  const menus = [...preview.querySelectorAll(`[data-answer="${answer}"]`)];
  answers[answer] = menus.map((menu) => menu.value).join();
  htmx.trigger(form, "reread");
});

// Until the new reading arrives, the rows are not what the menus say.
preview.addEventListener("submit", (event) => {
  if (isWaiting()) event.preventDefault();
});

form.addEventListener("htmx:configRequest", (event) => {
  const [upload] = file.files;
  failed.hidden = tooLarge.hidden = true;
  if ((upload ?? new Blob([text.value])).size > MAX_BYTES) {
    event.preventDefault();
    complain(tooLarge);
  }
  Object.assign(event.detail.parameters, answers);
});

form.addEventListener("htmx:afterRequest", ({ detail }) => {
  // A request that a newer one replaced has not failed.
  setTimeout(() => {
    if (!detail.successful && !isWaiting()) complain(failed);
  });
});

preview.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const isSameList = detail.requestConfig.triggeringEvent.type === "reread";
  place = isSameList ? { focus: document.activeElement.id, view: sheet?.view } : null;
});

preview.addEventListener("htmx:afterSwap", () => {
  const rows = document.getElementById("enrol");
  sheet = rows && new Sheet(rows, edits, place?.view);
  document.getElementById(place?.focus || "preview-title")?.focus({ preventScroll: true });
  if (!place) preview.scrollIntoView();
});
