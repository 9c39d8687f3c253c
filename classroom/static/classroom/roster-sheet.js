// The rows of a class list's preview. Only a page of them is drawn, so a long list stays quick.

const MAX_ROWS = 100; // On a page.
const MAX_CELLS = 2500;
const MAX_NAME = 60;
const FILTERS = {
  all: () => true,
  doubtful: (row) => row.isDoubtful,
  unticked: (row) => !row.ticked,
};
const STEPS = { Enter: 1, ArrowDown: 1, ArrowUp: -1 };

const byId = (id) => document.getElementById(id);

function words(element, values) {
  return element.dataset.words.replace(/{(\w+)}/g, (_, name) => values[name]);
}

export class Sheet {
  constructor(form, edits, view) {
    const { rows, enrolled } = JSON.parse(form.dataset.table);
    this.rows = rows.map((row) => ({ ...row, ...edits.get(row.key) }));
    this.enrolled = enrolled;
    this.edits = edits;
    this.form = form;
    this.body = this.form.querySelector("tbody");
    this.scroller = this.form.querySelector(".sheet-scroll");
    this.headings = this.form.querySelector("thead tr");
    this.width = this.headings.querySelectorAll(".source").length;
    this.pageSize = Math.min(MAX_ROWS, Math.ceil(MAX_CELLS / this.width));
    this.form.addEventListener("click", (event) => this.click(event));
    this.form.addEventListener("input", (event) => this.input(event));
    this.form.addEventListener("keydown", (event) => this.keydown(event));
    this.form.addEventListener("submit", (event) => this.submit(event));
    this.show("all", view?.page ?? 0);
    if (view) {
      this.scroller.scrollTo(view.left, view.top);
      this.headings.scrollLeft = view.headingsLeft;
    } else {
      const used = [...this.headings.querySelectorAll(".used")].slice(0, 2).pop();
      used?.scrollIntoView({ block: "nearest", inline: "nearest" });
    }
  }

  get view() {
    const { scrollLeft: left, scrollTop: top } = this.scroller;
    const page = this.filter === "all" ? this.page : 0;
    return { page, left, top, headingsLeft: this.headings.scrollLeft };
  }

  /** Rows are picked once, so that none vanishes while it is being changed. */
  show(filter, page = 0) {
    this.filter = filter;
    this.picked = this.rows.filter(FILTERS[filter]);
    this.turnTo(page);
  }

  turnTo(page) {
    const pages = Math.max(1, Math.ceil(this.picked.length / this.pageSize));
    this.page = Math.max(0, Math.min(page, pages - 1));
    this.shown = this.picked.slice(this.page * this.pageSize, (this.page + 1) * this.pageSize);
    this.body.replaceChildren(...this.shown.map((row) => this.draw(row)));
    this.scroller.scrollTop = 0;
    byId("pager").hidden = pages === 1;
    byId("page-place").textContent = words(byId("page-place"), { page: this.page + 1, pages });
    byId("page-back").setAttribute("aria-disabled", this.page === 0);
    byId("page-next").setAttribute("aria-disabled", this.page === pages - 1);
    this.count();
  }

  draw(row) {
    const line = byId("sheet-row").content.firstElementChild.cloneNode(true);
    const label = words(byId("sheet-row"), row);
    for (const control of line.querySelectorAll("[data-field]")) {
      const own = control.getAttribute("aria-label") ?? control.textContent;
      control.id = `${control.dataset.field}-${row.key}`;
      control.setAttribute("aria-label", `${own} (${label})`);
      control.setAttribute("aria-describedby", `note-${row.key}`);
    }
    line.querySelector(".tick span").textContent = row.line;
    Object.assign(line.querySelector(".note span"), { id: `note-${row.key}`, textContent: row.note });
    if (row.splits.length < 2 || !row.isDoubtful) line.querySelector("button").remove();
    line.classList.toggle("headings", row.isHeading);
    line.classList.toggle("doubtful", row.isDoubtful);
    line.classList.toggle("has-note", Boolean(row.note));
    for (let column = 0; column < this.width; column++) {
      Object.assign(line.insertCell(), {
        className: row.used.includes(column) ? "source used" : "source",
        textContent: row.cells[column] ?? "",
        dir: "auto",
        translate: false,
      });
    }
    this.fill(line, row);
    return line;
  }

  fill(line, row) {
    const [tick, given, family] = line.querySelectorAll("input");
    tick.checked = row.ticked;
    [given.value, family.value] = row.name;
    this.mark(line, row);
  }

  mark(line, row) {
    const label = `${row.name.join(" ").trim()} (${words(byId("sheet-row"), row)})`;
    line.querySelector("input").setAttribute("aria-label", label);
    line.classList.toggle("left-out", !row.ticked);
  }

  count() {
    for (const button of this.form.querySelectorAll("[data-filter]")) {
      const { filter } = button.dataset;
      const count = this.rows.filter(FILTERS[filter]).length;
      button.lastElementChild.textContent = count;
      button.setAttribute("aria-pressed", filter === this.filter);
      button.hidden = !count && filter !== this.filter;
    }
    const count = this.rows.filter((row) => row.ticked).length;
    const summary = words(byId("ticked-count"), { count });
    if (byId("ticked-count").textContent !== summary) byId("ticked-count").textContent = summary;
    const named = this.tickable();
    byId("tick-all").checked = named.length > 0 && named.every((row) => row.ticked);
    byId("add-pupils").setCustomValidity("");
  }

  /** "Tick all" must not add the headings, or a second copy of everyone who is here already. */
  tickable() {
    return this.picked.filter((row) => row.ticked || (row.name[0] && !row.isHeading && !row.isKnown));
  }

  edit(row, changes) {
    Object.assign(row, changes);
    this.edits.set(row.key, { ...this.edits.get(row.key), ...changes });
  }

  click({ target }) {
    const button = target.closest("button");
    if (!button) return;
    const { filter, step, field } = button.dataset;
    if (filter) this.show(filter);
    if (step && button.getAttribute("aria-disabled") === "false") {
      this.turnTo(this.page + Number(step));
      this.body.firstElementChild.scrollIntoView({ block: "nearest", inline: "nearest" });
    }
    if (field === "split") {
      const line = button.closest("tr");
      const row = this.shown[line.sectionRowIndex];
      const current = row.splits.findIndex(([given]) => given === row.name[0]);
      this.edit(row, { name: row.splits[(current + 1) % row.splits.length] });
      this.fill(line, row);
    }
  }

  input({ target }) {
    if (target.id === "tick-all") {
      for (const row of this.tickable()) this.edit(row, { ticked: target.checked });
      this.shown.forEach((row, at) => this.fill(this.body.rows[at], row));
    } else if (target.dataset.field) {
      const line = target.closest("tr");
      const [tick, given, family] = line.querySelectorAll("input");
      const changes = target === tick ? { ticked: tick.checked } : { name: [given.value, family.value] };
      const row = this.shown[line.sectionRowIndex];
      this.edit(row, changes);
      this.mark(line, row);
      for (const field of [given, family]) field.setCustomValidity("");
    }
    this.count();
  }

  /** As in a spreadsheet. Enter would otherwise add the pupils while a name is being typed. */
  keydown(event) {
    const { target, key, isComposing } = event;
    if (!target.matches("input") || !STEPS[key] || isComposing) return;
    event.preventDefault();
    const next = this.shown[target.closest("tr")?.sectionRowIndex + STEPS[key]];
    if (next) byId(`${target.dataset.field}-${next.key}`)?.focus();
  }

  submit(event) {
    const button = byId("add-pupils");
    const ticked = this.rows.filter((row) => row.ticked);
    const tooLong = (part) => [...part].length > MAX_NAME;
    const faulty = ticked.find(({ name }) => !name[0].trim() || name.some(tooLong));
    if (ticked.length && !faulty) {
      // The names travel in one field, since a long list would have more than Django accepts.
      const names = [...this.enrolled, ...ticked.map((row) => row.name)];
      this.form.elements.names.value = JSON.stringify(names);
      return;
    }
    event.preventDefault();
    let [control, message] = [button, button.dataset.none];
    if (faulty) {
      this.show("all", Math.floor(this.rows.indexOf(faulty) / this.pageSize));
      control = byId(`${tooLong(faulty.name[1]) ? "family" : "given"}-${faulty.key}`);
      message = faulty.name.some(tooLong) ? button.dataset.long : button.dataset.blank;
    }
    control.setCustomValidity(message);
    control.reportValidity();
  }
}
