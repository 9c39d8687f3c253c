// The teacher's controls. In the dialog, they go to whichever table it was opened for.
import { Outbox } from "../../tabletop/outbox.js";
import { newKey } from "../../tabletop/requests.js";
import { setUnsent, toastAnswer } from "../../tabletop/toasts.js";

// An order that is very late would only confuse the room, so it is given up, with those behind it.
const PATIENCE_MS = 20_000;
const outbox = new Outbox({ timeoutMs: PATIENCE_MS, giveUpMs: PATIENCE_MS, onStall: setUnsent });
const dialog = document.getElementById("orders");

document.addEventListener("click", ({ target }) => {
  const { ordersFor, offers, title } = target.closest("button")?.dataset ?? {};
  if (!ordersFor) return;
  dialog.dataset.base = ordersFor;
  document.getElementById("orders-title").textContent = title;
  for (const choice of dialog.querySelectorAll(".order-grid button")) {
    choice.hidden = !offers.split(" ").includes(choice.getAttribute("hx-post").replace("/", ""));
  }
  dialog.showModal();
});

// The second click of a pair would land on Resume, having just paused.
document.addEventListener("htmx:confirm", (event) => {
  if (event.detail.verb === "post" && event.detail.triggeringEvent?.detail > 1) event.preventDefault();
});

// htmx asks, and gathers the fields. The outbox keeps the orders in order.
document.addEventListener("htmx:beforeRequest", async (event) => {
  const { elt, verb, path, formData, headers } = event.detail.requestConfig;
  if (verb !== "post") return;
  event.preventDefault();
  const [url, body] = [dialog?.contains(elt) ? dialog.dataset.base + path : path, new URLSearchParams(formData)];
  dialog?.close();
  // Pressing again because nothing seems to happen must not add a second minute.
  const last = outbox.waiting.at(-1);
  if (outbox.isStalled && last.url === url && `${last.body}` === `${body}`) return;

  elt.classList.add("sending");
  const answer = await outbox.post(url, { body, headers: { ...headers, "Idempotency-Key": newKey() } });
  elt.classList.remove("sending");
  toastAnswer(answer);
  if (answer?.ok && elt.matches("form")) elt.reset();
  htmx.trigger(document.body, "ordered");
});
