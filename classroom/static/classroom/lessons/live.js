// htmx polls for the `data-polls` part of a page. This rests it, and says when it fails.
import { setOffline } from "../../tabletop/toasts.js";

const part = document.querySelector("[data-polls]");

part?.addEventListener("htmx:beforeRequest", (event) => {
  if (event.target === part && document.hidden) event.preventDefault();
});

part?.addEventListener("htmx:beforeOnLoad", (event) => {
  const { status, responseURL } = event.detail.xhr;
  if (![403, 404].includes(status) && new URL(responseURL).pathname === location.pathname) return;
  // This address now leads somewhere else.
  event.preventDefault();
  part.removeAttribute("hx-trigger");
  htmx.process(part);
  location.reload();
});

part?.addEventListener("htmx:afterRequest", ({ detail }) => setOffline(detail.xhr.status !== 200));
