// Holds a form back while its sign-in has ended or the server is away, since sending it would lose it.
import { all, csrfToken } from "./forms.js";

const dialog = document.getElementById("not-sent");
let secret = csrfToken(); // What the page's forms were made for. Signing in again changes it.
let retry;

/** "ended", "unreachable" or nothing. It blocks, because a submit event cannot wait for a promise. */
function obstacle() {
  const request = new XMLHttpRequest();
  request.open("GET", dialog.dataset.url, false);
  request.setRequestHeader("Accept", "application/json");
  try {
    request.send();
  } catch {
    return "unreachable";
  }
  if (request.status >= 500) return "unreachable";
  const isJson = request.getResponseHeader("Content-Type") === "application/json";
  const { user, token } = isJson ? JSON.parse(request.responseText) : {};
  if (user !== dialog.dataset.user) return "ended";
  // Only when it must be, since the server knows a second press by its token.
  if (secret !== csrfToken()) for (const field of all("[name=csrfmiddlewaretoken]")) field.value = token;
  secret = csrfToken();
}

/** Says whether a request would get through. If not, it explains, and offers to call `again`. */
export function canSend(again) {
  const reason = obstacle();
  if (!reason) return true;
  for (const part of all("[data-when]", dialog)) part.hidden = part.dataset.when !== reason;
  [retry, dialog.returnValue] = [again, ""];
  if (!dialog.open) dialog.showModal();
  return false;
}

dialog.addEventListener("close", () => dialog.returnValue === "retry" && retry());

// Captured, so that the form's own listeners never take it for sent.
addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (form.getAttribute("method") !== "post" || form.closest(".masthead")) return;
  if (canSend(() => submitter?.click())) return;
  event.preventDefault();
  event.stopPropagation();
}, true);
