// Sends photos one at a time: each gets its own progress and error, and games keep their share of the server.
import { all, csrfToken, warnBeforeLeaving } from "../packs/forms.js";
import { canSend } from "../packs/sign-in.js";

const uploader = document.getElementById("uploader");
const gallery = document.getElementById("gallery");
const summary = document.getElementById("upload-summary");
const tally = { total: 0, ready: 0, refused: 0 };
let queue = Promise.resolve();

const isBusy = () => tally.ready + tally.refused < tally.total;
const retryButtons = () => all("#uploads button:not([hidden])");

function showTally() {
  Object.assign(summary.querySelector("progress"), { hidden: false, max: tally.total, value: tally.ready + tally.refused });
  summary.querySelector("b").textContent = uploader.dataset.tally.replace(/{(\w+)}/g, (_, count) => tally[count]);
  summary.querySelector("a").hidden = isBusy() || !gallery.querySelector("li");
}

/** Resolves to the new scene's card, or to the reason why there is none. */
function send(file, item) {
  if (file.size > Number(uploader.dataset.maxBytes)) return { error: uploader.dataset.tooLarge };
  return new Promise((resolve) => {
    const request = new XMLHttpRequest();
    const body = new FormData();
    body.set("picture", file);
    request.upload.onprogress = ({ loaded, total }) => {
      item.querySelector("progress").value = (0.9 * loaded) / total;
      item.querySelector("span").textContent = loaded < total ? "" : uploader.dataset.working;
    };
    request.onloadend = () => {
      if (request.status === 201) resolve({ card: request.responseText });
      else if (request.getResponseHeader("Content-Type") === "application/json") resolve(JSON.parse(request.responseText));
      else resolve({ error: uploader.dataset.failed, canRetry: true });
    };
    request.open("POST", uploader.dataset.url);
    request.setRequestHeader("X-CSRFToken", csrfToken());
    request.send(body);
  });
}

function refuse(file, item, error, canRetry) {
  tally.refused++;
  item.className = "refused";
  item.querySelector("progress").remove();
  item.querySelector("span").textContent = error;
  item.querySelector("button").hidden = !canRetry;
  item.querySelector("button").addEventListener("click", () => {
    item.remove();
    tally.refused--;
    tally.total--;
    enqueue(file);
  });
}

function enqueue(file) {
  const item = uploader.querySelector("template").content.firstElementChild.cloneNode(true);
  item.querySelector("b").textContent = file.name;
  Object.assign(item.querySelector("progress"), { value: 0, ariaLabel: file.name });
  document.getElementById("uploads").append(item);
  tally.total++;
  showTally();
  queue = queue.then(async () => {
    const { card, error, canRetry } = await send(file, item);
    if (card) {
      tally.ready++;
      item.remove();
      gallery.insertAdjacentHTML("afterbegin", card);
    } else refuse(file, item, error, canRetry);
    showTally();
    if (!isBusy() && retryButtons().length) canSend(() => retryButtons().forEach((button) => button.click()));
  });
}

if (uploader) {
  document.getElementById("photos").addEventListener("change", ({ target }) => {
    [...target.files].forEach(enqueue);
    target.value = "";
  });
  addEventListener("dragover", (event) => {
    event.preventDefault();
    uploader.classList.add("hovered");
  });
  addEventListener("dragleave", () => uploader.classList.remove("hovered"));
  addEventListener("drop", (event) => {
    event.preventDefault();
    uploader.classList.remove("hovered");
    [...event.dataTransfer.files].forEach(enqueue);
  });
  warnBeforeLeaving(isBusy);
}
