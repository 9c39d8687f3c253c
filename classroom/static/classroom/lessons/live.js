// Keeps the `data-live` part of a page current, without disturbing focus, scroll or a click.
import { reclassify } from "../../tabletop/classes.js";
import { request } from "../../tabletop/requests.js";

const part = document.querySelector("[data-live]");
const TIMEOUT_MS = 10_000;
let timer;
let asked = 0;

export function keepCurrent() {
  if (!part) return;
  timer = setTimeout(refresh, Number(part.dataset.live));
  document.addEventListener("visibilitychange", refresh);
}

export async function refresh() {
  clearTimeout(timer);
  if (document.hidden) return;
  const turn = ++asked;
  const html = await load();
  if (turn !== asked) return;
  document.getElementById("lost-touch").hidden = html !== null;
  if (html) show(html);
  reclassify();
  timer = setTimeout(refresh, Number(part.dataset.live));
}

async function load() {
  const answer = await request(location.pathname, { headers: { "HX-Request": "true" }, redirect: "manual", timeoutMs: TIMEOUT_MS });
  if (answer?.ok) return answer.text;
  if (answer?.type !== "opaqueredirect" && ![403, 404].includes(answer?.status)) return null;
  // This address now leads somewhere else.
  location.reload();
  return new Promise(() => {});
}

function show(html) {
  const fresh = document.createElement("template");
  fresh.innerHTML = html;
  const stageOf = (root) => root.querySelector("[data-stage]")?.dataset.stage;
  if (stageOf(fresh.content) === stageOf(part)) morph(part, fresh.content);
  else location.reload();
}

/** Makes one node's children like another's, keeping every element that can stay. */
function morph(shown, wanted) {
  const isContent = (node) => node.nodeType !== Node.TEXT_NODE || node.data.trim() || node.data === " ";
  const spare = [...shown.childNodes];
  const children = [...wanted.childNodes].filter(isContent).map((node) => {
    const index = spare.findIndex((old) => old.nodeName === node.nodeName && old.id === node.id);
    return index < 0 ? node : update(spare.splice(index, 1)[0], node);
  });
  for (const node of spare) node.remove();
  children.forEach((node, index) => {
    if (shown.childNodes[index] !== node) shown.insertBefore(node, shown.childNodes[index] ?? null);
  });
}

function update(old, node) {
  if (old.isEqualNode(node)) return old;
  if (!(old instanceof Element)) return Object.assign(old, { data: node.data });
  for (const { name } of [...old.attributes]) if (!node.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of node.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  morph(old, node);
  return old;
}
