// The scene editor: rings over a real deal, moved by pointer or keyboard.
import { all, guard, latest, post } from "../packs/forms.js";
import { shortcutOf } from "../tabletop/keys.js";
import { Spots } from "./spots.js";

const byId = (id) => document.getElementById(id);
const [editor, stage, field, details, chooser] = ["editor", "stage", "id_spots", "details", "chosen"].map(byId);
const words = editor.dataset;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const NUDGES = { "+": ["size", 2], "=": ["size", 2], "-": ["size", -2], "[": ["tilt", -3], "]": ["tilt", 3] };
const BRACKETS = { BracketLeft: "[", BracketRight: "]" }; // By place, where those keys type letters.

const spots = new Spots(JSON.parse(field.value || "[]"), Number(words.width), Number(words.height), words.shapes.split(" "), changed);
let trial = { answer: {}, faults: [], spotFaults: {} };
let seed = 0;
let corner = -1; // Of the chosen place, the one that the arrow keys move. With -1 they move it all.

// Drawing

const rings = () => all(".spot", stage);
const titleOf = (spot, index) => `${words.spot} ${index + 1}${spot.place && `: ${spot.place}`}`;
// Near the top edge, the handle for tilting hangs below the ring.
const isHigh = (spot) => spot.y - spot.size / 2 < 50;
const symbolOf = (spot) => (spot.variant ? `${spot.shape}-${spot.variant}` : "");

function drawCorners(ring, { x, y, size, face }) {
  const corners = face.corners.map((point) => [(point[0] - x) / size, (point[1] - y) / size]);
  ring.querySelector("polygon").setAttribute("points", corners.join(" "));
  all("[data-corner]", ring).forEach((grip, index) => {
    Object.assign(grip.style, { left: `${50 + 100 * corners[index][0]}%`, top: `${50 + 100 * corners[index][1]}%` });
    grip.classList.toggle("held", index === corner);
  });
}

function drawRing(ring, spot, index) {
  const place = { x: spot.x / spots.width, y: spot.y / spots.height, size: spot.size / spots.width, tilt: spot.tilt, squash: spot.squash };
  for (const [name, value] of Object.entries(place)) ring.style.setProperty(`--${name}`, value);
  const drawnIn = spot.variant && details.querySelector(`[value="${symbolOf(spot)}"]`)?.text;
  ring.querySelector(".number").textContent = `${index + 1}${trial.spotFaults[index] ? "!" : ""}`;
  ring.querySelector(".answer").textContent = drawnIn || (trial.answer[index] ?? "");
  ring.ariaLabel = [titleOf(spot, index), trial.spotFaults[index]].filter(Boolean).join(". ");
  ring.tabIndex = index === spots.chosen ? 0 : -1;
  ring.classList.toggle("chosen", index === spots.chosen);
  ring.classList.toggle("high", isHigh(spot));
  ring.classList.toggle("low", spot.y + spot.size / 2 > spots.height - 50);
  ring.classList.toggle("shaped", "face" in spot);
  if (spot.face) drawCorners(ring, spot);
  ring.classList.toggle("faulty", index in trial.spotFaults);
}

function draw() {
  const hadFocus = stage.contains(document.activeElement);
  for (const ring of rings().slice(spots.list.length)) ring.remove();
  while (rings().length < spots.list.length) stage.append(editor.querySelector("template").content.cloneNode(true));
  rings().forEach((ring, index) => drawRing(ring, spots.list[index], index));
  if (hadFocus) (rings()[spots.chosen] ?? button("add")).focus({ preventScroll: true });

  chooser.replaceChildren(...spots.list.map((spot, index) => new Option(titleOf(spot, index), index)));
  chooser.value = spots.chosen;
  byId("areas").replaceChildren(...[...new Set(spots.list.map((spot) => spot.area))].map((area) => new Option(area)));
  details.disabled = !spots.current;
  for (const input of spots.current ? all("[data-key]", details) : []) {
    const value = String(input.dataset.key === "symbol" ? symbolOf(spots.current) : spots.current[input.dataset.key]);
    if (input.value !== value) input.value = value;
  }
  for (const input of spots.current?.face ? all("[data-face]", details) : []) input.value = spots.current.face[input.dataset.face];
  for (const part of all("[data-kinds]", editor)) part.hidden = !part.dataset.kinds.includes(spots.kind);
  const possible = { undo: spots.canUndo, redo: spots.canRedo, add: spots.list.length < words.most, topUp: spots.list.length < words.wanted };
  for (const [action, isPossible] of Object.entries(possible)) button(action).ariaDisabled = !isPossible;
}

function verdict(kind, text, index) {
  const line = Object.assign(document.createElement(index ? "button" : "p"), { className: `verdict ${kind}`, textContent: text });
  if (index) Object.assign(line, { type: "button", onclick: () => goTo(Number(index)) });
  return line;
}

function showTrial(answer) {
  trial = answer;
  spots.describe(trial.words);
  field.value = JSON.stringify(spots.list);
  stage.querySelector("img").src = trial.picture;
  const lines = [
    ...trial.faults.map((fault) => verdict("bad", fault)),
    ...Object.entries(trial.spotFaults).map(([index, fault]) => verdict("bad", `${words.spot} ${Number(index) + 1}: ${fault}`, index)),
  ];
  byId("findings").replaceChildren(...(lines.length ? lines : [verdict("good", `${words.sound} ${spots.list.length}`)]));
  draw();
}

// Asking the server

const ask = async (list, more) => (await post(words.url, { spots: JSON.stringify(list), ...more })).json();
const showFailure = () => byId("findings").replaceChildren(verdict("bad", words.failed));
const preview = latest(() => ask(spots.list, { difficulty: byId("difficulty").value, seed }), showTrial, showFailure);
const propose = (kept) => ask(kept, { propose: true }).then((answer) => spots.replace(answer.spots), showFailure);

function changed() {
  field.value = JSON.stringify(spots.list);
  field.dispatchEvent(new Event("input", { bubbles: true }));
  draw();
  preview();
}

// Buttons and fields

const button = (action) => editor.querySelector(`[data-do=${action}]`);

function choose(index) {
  spots.chosen = index;
  corner = -1;
  draw();
}

function goTo(index) {
  choose(index);
  rings()[index]?.focus();
}

function addAt(x, y) {
  if (spots.list.length >= words.most) return;
  spots.add(x, y);
  goTo(spots.chosen);
}

const ACTIONS = {
  add: () => addAt(...spots.clearing()),
  remove: () => spots.remove(),
  undo: () => spots.undo(),
  redo: () => spots.redo(),
  deal: () => preview(seed++),
  topUp: () => propose(spots.list),
  startOver: () => propose([]),
  shape() {
    spots.useFaces();
    goTo(0);
  },
  fix() {
    const markers = spots.shapes.map((shape, at) => spots.blank({ shape, x: (spots.width * (at + 1)) / 6, y: spots.height / 2, size: 90 }));
    spots.replace(markers);
    goTo(0);
  },
};

editor.addEventListener("click", ({ target }) => {
  const pressed = target.closest("[data-do]");
  if (pressed && pressed.ariaDisabled !== "true") ACTIONS[pressed.dataset.do]();
  if (target.dataset.toggle) target.ariaPressed = editor.classList.toggle(target.dataset.toggle);
});
byId("difficulty").addEventListener("input", preview);
chooser.addEventListener("input", () => {
  choose(Number(chooser.value));
  rings()[spots.chosen].scrollIntoView({ block: "nearest", inline: "nearest" });
});
details.addEventListener("input", ({ target }) => {
  const { key, face } = target.dataset;
  if (face) return spots.editFace({ [face]: face === "level" ? Number(target.value) : target.value }, `${face} ${spots.chosen}`);
  const [shape, variant] = target.value.split("-");
  const symbol = { shape: shape || spots.current.shape, variant: Number(variant ?? 0) };
  const value = target.type === "range" ? target.valueAsNumber : target.value;
  spots.edit(key === "symbol" ? symbol : { [key]: value }, `${key} ${spots.chosen}`);
});
details.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("input:not([type=color])")) return;
  event.preventDefault();
  goTo(spots.chosen);
});

// Pointer

function pointOf(event) {
  const box = stage.getBoundingClientRect();
  return [((event.clientX - box.x) / box.width) * spots.width, ((event.clientY - box.y) / box.height) * spots.height];
}

stage.addEventListener("dblclick", (event) => event.target.closest(".spot") || editor.matches(".unmarked") || addAt(...pointOf(event)));
stage.addEventListener("pointerdown", (down) => {
  const ring = down.target.closest(".spot");
  if (!ring || down.button) return;
  choose(rings().indexOf(ring));
  const [start, [fromX, fromY], gesture] = [spots.current, pointOf(down), Symbol()];
  const away = (x, y) => Math.hypot(x - start.x, y - start.y);
  const up = isHigh(start) ? -1 : 1;
  const drags = {
    move: (x, y) => ({ x: start.x + x - fromX, y: start.y + y - fromY }),
    size: (x, y) => ({ size: start.size + 2 * (away(x, y) - away(fromX, fromY)) }),
    tilt: (x, y) => ({ tilt: (Math.atan2(up * (x - start.x), up * (start.y - y)) * 180) / Math.PI }),
  };
  ring.setPointerCapture(down.pointerId);
  const { grip = "move", corner: dragged } = down.target.dataset;
  ring.onpointermove = (move) =>
    dragged ? spots.moveCorner(Number(dragged), ...pointOf(move), gesture) : spots.edit(drags[grip](...pointOf(move)), gesture);
  ring.onlostpointercapture = () => (ring.onpointermove = null);
});

// Keyboard

/** The key, whatever the layout. Ctrl and Alt are for the caller to judge. */
function keyOf({ key, code, shiftKey }) {
  return key in NUDGES ? key : (BRACKETS[code] ?? shortcutOf({ key, code, shiftKey }));
}

stage.addEventListener("keydown", (event) => {
  const [key, { shiftKey, ctrlKey, altKey, metaKey }] = [keyOf(event), event];
  const [spot, count] = [spots.current, spots.list.length];
  // Some keyboards need Option for brackets, or AltGr, which arrives as Ctrl and Alt together.
  if (metaKey || (altKey ? !(event.key in NUDGES) : ctrlKey)) return;
  if (key in ARROWS) {
    const [x, y] = ARROWS[key].map((way) => way * (shiftKey ? 20 : 2));
    const point = spot.face?.corners[corner];
    if (point) spots.moveCorner(corner, point[0] + x, point[1] + y, `corner ${corner} ${spots.chosen}`);
    else spots.edit({ x: spot.x + x, y: spot.y + y }, `move ${spots.chosen}`);
  } else if (spot.face && /^[0-4]$/.test(key)) {
    corner = key - 1;
    draw();
  } else if (key in NUDGES) {
    const [name, step] = NUDGES[key];
    spots.edit({ [name]: spot[name] + step }, `${name} ${spots.chosen}`);
  } else if (key === "n" || key === "p") goTo((spots.chosen + (key === "n" ? 1 : count - 1)) % count);
  else if (key === "Delete" || key === "Backspace") spots.remove();
  else if (key === "Enter") details.querySelector("[data-key=area]").focus();
  else return;
  event.preventDefault();
});
editor.addEventListener("keydown", (event) => {
  const key = keyOf(event);
  if (!(event.ctrlKey || event.metaKey) || event.altKey || !["y", "z"].includes(key)) return;
  event.preventDefault();
  ACTIONS[key === "y" || event.shiftKey ? "redo" : "undo"]();
});

guard(field.form);
stage.style.setProperty("--ratio", spots.width / spots.height);
draw();
preview();

function followLink() {
  const [, linked] = location.hash.match(/^#id_spots-(\d+)$/) ?? [];
  if (linked && linked <= spots.list.length) goTo(linked - 1);
}
addEventListener("hashchange", followLink);
followLink();
