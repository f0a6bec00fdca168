/* global html, meetsGoal */
/* exported Listing */

/** The list of instructions. It can have 10,000 rows, so only those in view are in the document. */
class Listing {
  static ROW_HEIGHT = 26;
  static SPARE_ROWS = 6;

  /** @type {Frame[]} */
  #frames = [];
  /** @type {(frame: Frame) => boolean} */
  #meetsGoal = () => false;
  #numberedByLine = false;
  #current = 0;
  /** @type {Map<number, HTMLElement>} */
  #rows = new Map();
  #sheet = html("div", "sheet");
  #box;
  #choose;

  /**
   * @param {HTMLElement} box
   * @param {(index: number) => void} choose
   */
  constructor(box, choose) {
    this.#box = box;
    this.#choose = choose;
    box.append(this.#sheet);
    box.style.setProperty("--row-height", `${Listing.ROW_HEIGHT}px`);
    box.addEventListener("scroll", () => this.#draw());
    new ResizeObserver(() => this.#draw()).observe(box);
  }

  /**
   * @param {Puzzle} puzzle
   * @param {Frame[]} frames
   * @returns {string} What the rows are numbered by.
   */
  load(puzzle, frames) {
    this.#frames = frames;
    this.#meetsGoal = (frame) => meetsGoal(puzzle, frame);
    this.#numberedByLine = frames.some((frame) => frame.line);
    this.#rows.clear();
    this.#sheet.replaceChildren();
    this.#sheet.style.height = `${frames.length * Listing.ROW_HEIGHT}px`;
    const widest = Math.max(...frames.slice(-2).map((frame) => frame.line ?? frame.moves));
    const card = this.#box.parentElement;
    card?.style.setProperty("--number-digits", `${`${widest}`.length}`);
    card?.style.setProperty("--level-digits", `${`${Math.max(puzzle.a, puzzle.b)}`.length}`);
    return this.#numberedByLine ? "Line" : "Move";
  }

  /**
   * Selects a row, and scrolls no further than it takes to show its neighbours.
   * @param {number} index
   */
  select(index) {
    const { scrollTop, clientHeight } = this.#box;
    const [top, margin] = [index * Listing.ROW_HEIGHT, 2 * Listing.ROW_HEIGHT];
    const lowest = top + Listing.ROW_HEIGHT + margin - clientHeight;
    this.#current = index;
    this.#box.scrollTop = Math.min(Math.max(scrollTop, lowest), top - margin);
    this.#box.setAttribute("aria-activedescendant", `row-${index}`);
    this.#draw();
  }

  #draw() {
    const { scrollTop, clientHeight } = this.#box;
    const first = Math.max(0, Math.floor(scrollTop / Listing.ROW_HEIGHT) - Listing.SPARE_ROWS);
    const count = Math.ceil(clientHeight / Listing.ROW_HEIGHT) + 2 * Listing.SPARE_ROWS;
    const wanted = this.#frames.slice(first, first + count).map((_, offset) => first + offset);
    // A row that is replaced between press and release would get no click.
    if (wanted.join() !== [...this.#rows.keys()].join()) {
      this.#rows = new Map(
        wanted.map((index) => [index, this.#rows.get(index) ?? this.#row(index)]),
      );
      this.#sheet.replaceChildren(...this.#rows.values());
    }
    this.#rows.forEach((row, index) =>
      row.setAttribute("aria-selected", `${index === this.#current}`),
    );
  }

  /** @param {number} index */
  #row(index) {
    const frame = this.#frames[index];
    const number = this.#numberedByLine ? frame.line : frame.kind === "move" && frame.moves;
    const cells = [
      html("span", "number", `${number || ""}`),
      this.#sign(frame),
      html(
        "span",
        "text",
        frame.written === undefined ? frame.text : html("mark", "", frame.written),
      ),
      html("span", "", `${frame.a}`),
      html("span", "", `${frame.b}`),
    ];
    const row = html("div", `row ${frame.kind}`, ...cells);
    row.classList.toggle("offending", Boolean(frame.problem));
    row.classList.toggle("cut-off", Boolean(frame.cutOff));
    row.classList.toggle("suspect", Boolean(frame.isBlamed));
    row.id = `row-${index}`;
    row.style.top = `${index * Listing.ROW_HEIGHT}px`;
    row.setAttribute("role", "option");
    row.setAttribute("aria-posinset", `${index + 1}`);
    row.setAttribute("aria-setsize", `${this.#frames.length}`);
    row.addEventListener("click", () => this.#choose(index));
    return row;
  }

  /** @param {Frame} frame */
  #sign(frame) {
    if (frame.problem) return html("b", "fault", "✕");
    if (frame.cutOff) return html("b", "cut-off", "■");
    if (frame.isClue) return html("b", "clue", "!");
    if (frame.isBlamed) return html("b", "blamed", "?");
    return html("b", "met", this.#meetsGoal(frame) ? "◆" : "");
  }
}
