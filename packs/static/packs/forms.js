// What the studio's editors share.

export const all = (selector, root = document) => [...root.querySelectorAll(selector)];
// From the cookie, which is still right after signing in again in another tab.
export const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";

/** Posts fields. Being sent to the sign-in page counts as a failure. */
export async function post(url, fields) {
  const body = fields instanceof FormData ? fields : new URLSearchParams(fields);
  const response = await fetch(url, { method: "POST", body, redirect: "error", headers: { "X-CSRFToken": csrfToken() } });
  if (!response.ok) throw new Error(response.statusText);
  return response;
}

/** Returns a trigger that asks once the edits pause, and shows only the latest answer. */
export function latest(ask, show, fail) {
  let timer, turn = 0;
  return () => {
    const mine = ++turn;
    clearTimeout(timer);
    timer = setTimeout(() => ask().then((answer) => mine === turn && show(answer), () => mine === turn && fail()), 200);
  };
}

/** Asks before leaving with unsaved edits. Controls marked `data-preview` edit nothing. */
export function guard(form) {
  let isUnsaved = "unsaved" in form.dataset || Boolean(form.querySelector(".errornote"));
  form.addEventListener("input", ({ target }) => (isUnsaved ||= !target.matches("[data-preview]")));
  form.addEventListener("submit", () => (isUnsaved = false));
  warnBeforeLeaving(() => isUnsaved);
}

export function warnBeforeLeaving(wouldLoseWork) {
  addEventListener("beforeunload", (event) => {
    if (!wouldLoseWork()) return;
    event.preventDefault();
    event.returnValue = true; // Chrome before 119 asks only for this.
  });
}

/** Shows a verdict with these items listed in it, or hides it if there are none. */
export function report(verdict, items) {
  const text = items.join("; ");
  verdict.hidden = !items.length;
  // Rewriting the same words would have a screen reader repeat them.
  if (verdict.querySelector("b").textContent !== text) verdict.querySelector("b").textContent = text;
}

/** Shows a file that is chosen but not yet sent. SVG runs no script inside an img. */
export function showChosen(input, image) {
  if (!input.files.length) return;
  image.onerror = () => image.removeAttribute("src"); // Few browsers can show HEIC.
  image.src = URL.createObjectURL(input.files[0]);
}
