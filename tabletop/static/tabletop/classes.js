// Classes that stand in for `:has()` and container queries, which the oldest supported browsers lack.
const byContent = [];
const bySize = [];
const measured = new Set();
const mutations = new MutationObserver(reclassify);
const resizes = new ResizeObserver((entries) => entries.forEach(({ target }) => measure(target)));

/** `{".scene": {"has-room": ".room"}}` gives a scene that class for as long as a room is in it. */
export function classifyByContent(rules) {
  byContent.push(...Object.entries(rules));
  reclassify();
}

/** Keeps the classes whose tests pass, and `--width` and `--height`, on whatever matches. */
export function classifyBySize(selector, tests) {
  bySize.push([selector, tests]);
  reclassify();
}

/** Runs by itself when elements come or go. Call it after rewriting `class` attributes. */
export function reclassify() {
  mutations.takeRecords();
  for (const [selector, classes] of byContent) {
    for (const element of document.querySelectorAll(selector)) {
      for (const [name, content] of Object.entries(classes)) element.classList.toggle(name, Boolean(element.querySelector(content)));
    }
  }
  for (const element of measured) {
    if (element.isConnected) continue;
    resizes.unobserve(element);
    measured.delete(element);
  }
  for (const element of bySize.flatMap(([selector]) => [...document.querySelectorAll(selector)])) {
    if (measured.has(element)) continue;
    resizes.observe(element);
    measured.add(element);
  }
}

function measure(element) {
  const size = { width: element.clientWidth, height: element.clientHeight };
  for (const [side, length] of Object.entries(size)) element.style.setProperty(`--${side}`, `${length}px`);
  for (const [selector, tests] of bySize) {
    if (!element.matches(selector)) continue;
    for (const [name, test] of Object.entries(tests)) element.classList.toggle(name, test(size));
  }
}

mutations.observe(document.body, { childList: true, subtree: true });
document.addEventListener("htmx:afterSwap", reclassify);
