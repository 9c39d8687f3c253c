// Says so if the browser is too old. This file keeps to ES5, so that any browser can run it.
(function () {
  var isRecent =
    window.HTMLDialogElement &&
    window.AbortSignal &&
    "throwIfAborted" in AbortSignal.prototype && // Chrome 100, Safari 15.4
    "ariaPressed" in Element.prototype; // Firefox 119
  if (!isRecent) document.getElementById("old-browser").removeAttribute("hidden");
})();
