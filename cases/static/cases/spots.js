// The spots being edited, with their history. Nothing here touches the page.

const RANGES = { size: [10, 400], tilt: [-45, 45], squash: [0.5, 1] };
const clamp = (value, low, high) => Math.min(high, Math.max(low, value));
const NEW_FACE = { ground: "#f6ecd4", ink: "#7d2a2c", level: 2, relief: "raised" };
const NEW_FACE_SIZE = 80;
const MOVED = Symbol("moved since it was described"); // A symbol stays out of the JSON.

/** A shaped place follows its ring, and so leaves whatever the picture had drawn there. */
function carried(from, to) {
  const [scale, turn] = [to.size / from.size, ((to.tilt - from.tilt) * Math.PI) / 180];
  if (scale === 1 && !turn && to.x === from.x && to.y === from.y) return from.face;
  const [cos, sin] = [scale * Math.cos(turn), scale * Math.sin(turn)];
  const corners = from.face.corners
    .map(([x, y]) => [x - from.x, y - from.y])
    .map(([x, y]) => [to.x + x * cos - y * sin, to.y + x * sin + y * cos].map((value) => clamp(value, 0, 1600)));
  return { ...from.face, corners, drawn: false };
}

export class Spots {
  #past = [];
  #future = [];
  #gesture;
  chosen = 0;

  constructor(list, width, height, shapes, onChange) {
    Object.assign(this, { list, width, height, shapes, onChange });
  }

  get current() { return this.list[this.chosen]; }
  get kind() {
    if (this.list.some((spot) => spot.face)) return "shaped";
    return this.list.some((spot) => spot.shape) ? "fixed" : "stamps";
  }
  get canUndo() { return this.#past.length > 0; }
  get canRedo() { return this.#future.length > 0; }

  /** Changes in a row that name the same gesture, such as one drag, are undone together. */
  replace(list, chosen = 0, gesture = Symbol()) {
    if (gesture !== this.#gesture) this.#past.push([this.list, this.chosen]);
    this.#future = [];
    this.#become(list, chosen, gesture);
  }

  edit(changes, gesture) {
    const spot = this.#fitted({ ...this.current, ...changes });
    if (JSON.stringify(spot) === JSON.stringify(this.current)) return;
    spot[MOVED] ||= spot.x !== this.current.x || spot.y !== this.current.y;
    if (spot.face) spot.face = carried(this.current, spot);
    this.#replaceCurrent(spot, gesture);
  }

  /** Whatever the picture had drawn there is no form of another shape. */
  editFace(changes, gesture) {
    const { face } = this.current;
    this.#replaceCurrent({ ...this.current, face: { ...face, ...changes, drawn: face.drawn && !changes.shape } }, gesture);
  }

  moveCorner(corner, x, y, gesture) {
    const point = [clamp(x, 0, this.width), clamp(y, 0, this.height)].map(Math.round);
    const corners = this.current.face.corners.map((each, index) => (index === corner ? point : each));
    const middle = (axis) => Math.round(corners.reduce((sum, each) => sum + each[axis], 0) / 4);
    const sides = corners.map(([x, y], index) => Math.hypot(x - corners[(index + 1) % 4][0], y - corners[(index + 1) % 4][1]));
    const size = clamp(Math.round(Math.max(...sides)), ...RANGES.size);
    const face = { ...this.current.face, corners, drawn: false };
    this.#replaceCurrent({ ...this.current, x: middle(0), y: middle(1), size, face, [MOVED]: true }, gesture);
  }

  /** Starts again, with one shaped place. */
  useFaces() { this.replace([this.#shaped({ x: this.width / 2, y: this.height / 2, [MOVED]: true })]); }

  /** An upright place, of the shape that the scene has fewest of. */
  #shaped(details) {
    const count = (shape) => this.list.filter((spot) => spot.face?.shape === shape).length;
    const [shape] = [...this.shapes].sort((a, b) => count(a) - count(b));
    const spot = this.blank({ ...details, size: NEW_FACE_SIZE });
    const corners = [[-1, -1], [1, -1], [1, 1], [-1, 1]].map(([x, y]) => [spot.x + (x * spot.size) / 2, spot.y + (y * spot.size) / 2]);
    return { ...spot, face: { ...NEW_FACE, shape, corners } };
  }

  #replaceCurrent(spot, gesture) {
    this.replace(this.list.map((each, index) => (index === this.chosen ? spot : each)), this.chosen, gesture);
  }

  /** Gives the spots that have moved their new words, as part of the move. Blanks wait for the curator. */
  describe(words) {
    this.list = this.list.map((spot, index) => {
      const filled = Object.entries(words[index]).filter(([key]) => spot[key]);
      return spot[MOVED] ? { ...spot, ...Object.fromEntries(filled), [MOVED]: false } : spot;
    });
  }

  /** A new spot shares its nearest neighbour's area. */
  add(x, y) {
    const away = (spot) => Math.hypot(spot.x - x, spot.y - y);
    const [nearest] = [...this.list].sort((a, b) => away(a) - away(b));
    const details = { x, y, area: nearest?.area ?? "", [MOVED]: true };
    this.replace([...this.list, this.kind === "shaped" ? this.#shaped(details) : this.blank(details)], this.list.length);
  }

  blank(details) {
    return this.#fitted({ size: 60, tilt: 0, squash: 1, style: "painted", area: "", place: "", shape: "", variant: 0, ...details });
  }

  /** The free point nearest the middle, for a spot that is added without a pointer. */
  clearing() {
    for (let step = 0; step < 400; step++) {
      const [x, y] = [this.width / 2 + step * Math.cos(step), this.height / 2 + step * Math.sin(step)];
      if (this.list.every((spot) => Math.hypot(spot.x - x, spot.y - y) > spot.size / 2 + 40)) return [x, y];
    }
    return [this.width / 2, this.height / 2];
  }

  remove() { this.replace(this.list.filter((_, index) => index !== this.chosen), this.chosen); }
  undo() { this.#travel(this.#past, this.#future); }
  redo() { this.#travel(this.#future, this.#past); }

  #travel(from, to) {
    if (!from.length) return;
    to.push([this.list, this.chosen]);
    this.#become(...from.pop());
  }

  #become(list, chosen, gesture) {
    this.list = list;
    this.chosen = clamp(chosen, 0, Math.max(0, list.length - 1));
    this.#gesture = gesture;
    this.onChange();
  }

  #fitted(spot) {
    for (const [key, range] of Object.entries(RANGES)) spot[key] = clamp(spot[key], ...range);
    const size = Math.round(Math.min(spot.size, this.width, this.height));
    const reach = Math.ceil(size / 2);
    const [x, y] = [clamp(spot.x, reach, this.width - reach), clamp(spot.y, reach, this.height - reach)].map(Math.round);
    return { ...spot, size, x, y, tilt: Math.round(spot.tilt) };
  }
}
