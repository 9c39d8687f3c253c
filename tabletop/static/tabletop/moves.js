// Sends moves: gives each an id, makes a double tap count once, and retries until it is stored.
import { isStreaming, poll } from "./connection.js";
import { table } from "./regions.js";

const DOUBLE_TAP_MS = 500;
const RETRY_MS = 1000;
const ATTEMPTS = 60;
const refusal = document.getElementById("refusal");
let last = { fields: "", id: "", at: 0 };
let toastTimer;
let queue = Promise.resolve();

/** For a move that has no button of its own. Such moves arrive in the order that they were made. */
export function sendMove(fields) {
  const body = new URLSearchParams({ ...fields, game: document.getElementById("stage").dataset.game });
  body.set("id", idFor(body.toString()));
  queue = queue.then(() => deliver(`${table.dataset.live}moves`, body));
}

// The second click of a pair may land on whatever the first one put there.
document.addEventListener("click", (event) => {
  const control = event.target.closest("[hx-post], [hx-post] button");
  if (control?.matches("button") && (event.detail > 1 || control.ariaDisabled === "true")) {
    event.preventDefault();
    event.stopPropagation();
  }
}, true);

document.addEventListener("htmx:confirm", (event) => {
  const question = event.target.dataset?.confirmOnce;
  const stage = document.getElementById("stage");
  if (!question || stage.confirmedFor === stage.dataset.game) return;
  if (confirm(question)) stage.confirmedFor = stage.dataset.game;
  else event.preventDefault();
});

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (!["moves", "talk"].includes(detail.path)) return;
  if (detail.path === "moves") {
    const { game } = document.getElementById("stage").dataset;
    if (game) detail.parameters.game = game;
    detail.elt.dispatchEvent(new CustomEvent("move", { bubbles: true, detail: detail.parameters }));
    detail.parameters.id = idFor(new URLSearchParams(detail.formData).toString());
  }
  detail.path = table.dataset.live + detail.path;
});

// Listening on the request itself works even if an update has replaced the button by then.
document.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
  const { path, formData } = requestConfig;
  xhr.addEventListener("loadend", () => {
    const isMove = path.endsWith("/moves");
    if (isMove && (xhr.status === 0 || xhr.status >= 500)) setTimeout(deliver, RETRY_MS, path, new URLSearchParams(formData));
    else settle(xhr.status, xhr.getResponseHeader("X-Refusal"), xhr.responseText);
  });
});

function idFor(fields) {
  const at = performance.now();
  const isRepeat = fields === last.fields && at - last.at < DOUBLE_TAP_MS;
  last = { fields, at, id: isRepeat ? last.id : crypto.getRandomValues(new Uint32Array(2)).join("-") };
  return last.id;
}

async function deliver(path, body) {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    try {
      const response = await fetch(path, { method: "POST", body, signal: AbortSignal.timeout(3000) });
      if (response.status < 500) return settle(response.status, response.headers.get("X-Refusal"), await response.text());
    } catch {
      // It may have been stored all the same, but its id makes a second copy harmless.
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
  settle(0);
}

function settle(status, reason, words) {
  const isRefused = status === 0 || status >= 400;
  if (isRefused && reason !== "stale") toast(status && status < 500 ? words : refusal.dataset.unsent);
  if (isRefused || !isStreaming()) poll();
}

function toast(words) {
  refusal.textContent = words;
  refusal.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (refusal.hidden = true), 4500);
}
