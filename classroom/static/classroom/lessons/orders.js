// The teacher's controls. In the dialog, they go to whichever table it was opened for.
import { Outbox } from "../../tabletop/outbox.js";
import { newKey } from "../../tabletop/requests.js";
import { refresh } from "./live.js";

// An order that is very late would only confuse the room, so it is given up, with those behind it.
const PATIENCE_MS = 20_000;
const outbox = new Outbox({ timeoutMs: PATIENCE_MS, giveUpMs: PATIENCE_MS });
const dialog = document.getElementById("orders");
const answer = document.getElementById("answer");
let toastTimer;

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  const { order, ordersFor, offers, title, ask, says } = button?.dataset ?? {};
  // The second click of a pair would land on Resume, having just paused.
  if ((order && event.detail > 1) || (ask && !confirm(ask))) return event.preventDefault();
  if (order) send(button, order);
  if (says !== undefined) send(button, "message/", new URLSearchParams({ text: button.textContent }));
  if (ordersFor) {
    dialog.dataset.base = ordersFor;
    document.getElementById("orders-title").textContent = title;
    for (const choice of dialog.querySelectorAll("button[data-order]")) {
      choice.hidden = !offers.split(" ").includes(choice.dataset.order.replace("/", ""));
    }
    dialog.showModal();
  }
});

dialog?.querySelector("form[data-order]").addEventListener("submit", async (event) => {
  const form = event.target;
  event.preventDefault();
  if (await send(form, form.dataset.order, new FormData(form))) form.reset();
});

async function send(source, order, body) {
  const url = dialog?.contains(source) ? dialog.dataset.base + order : order;
  const headers = { ...JSON.parse(document.body.getAttribute("hx-headers")), "HX-Request": "true", "Idempotency-Key": newKey() };
  dialog?.close();
  // Pressing again because nothing seems to happen must not add a second minute.
  if (outbox.isStalled && !body && outbox.waiting.at(-1).url === url) return false;
  source.classList.add("sending");
  const response = await outbox.post(url, { body, headers });
  source.classList.remove("sending");
  const isWorded = response?.headers.get("Content-Type")?.startsWith("text/plain");
  toast(isWorded ? response.text : answer.dataset.unsent);
  refresh();
  return isWorded && response.ok;
}

function toast(words) {
  answer.textContent = words;
  answer.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (answer.hidden = true), 4000);
}
