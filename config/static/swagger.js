// Swagger UI gives a request's body no label.
new MutationObserver(() => {
  for (const body of document.querySelectorAll("textarea:not([aria-label])")) body.ariaLabel = "Request body";
}).observe(document.body, { childList: true, subtree: true });
