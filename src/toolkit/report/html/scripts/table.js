/* global byId, showText, counted, currentView, changeView, watchView */
/* exported makeSortable, makeFilterable, nameOf */

/**
 * @param {HTMLTableElement} table
 * @param {string[]} codes The verdicts, mildest first.
 */
function makeSortable(table, codes) {
  const headings = [...table.rows[0].cells];
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  const byName = [...table.tBodies[0].rows].sort((x, y) => compare(nameOf(x), nameOf(y)));
  const figure = byId("figure", HTMLSelectElement);

  /**
   * What did not run has no key, and comes last in either order.
   * @param {HTMLTableRowElement} row
   * @param {HTMLTableCellElement} heading
   */
  const keyOf = (row, { cellIndex, dataset: { sort } }) => {
    const cell = row.cells.item(cellIndex);
    if (sort === "name") return byName.indexOf(row);
    if (!cell || cell.matches(".not-run")) return NaN;
    if (sort === "number") return parseFloat(cell.textContent);
    if (sort === "test" && figure.value !== "verdict") return Number(cell.dataset[figure.value]);
    return codes.findIndex((code) => cell.classList.contains(code));
  };

  watchView((view) => {
    figure.value = view.get("figure") ?? "";
    table.dataset.figure = figure.value ||= "verdict";
    const heading = headings.find(({ cellIndex }) => `${cellIndex}` === view.get("sort"));
    const sign = view.get("order") === "descending" ? -1 : 1;
    headings.forEach((other) => other.removeAttribute("aria-sort"));
    heading?.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    const keyed = byName.map((row) => ({ row, key: heading ? sign * keyOf(row, heading) : 0 }));
    keyed.sort((x, y) => Number(isNaN(x.key)) - Number(isNaN(y.key)) || x.key - y.key || 0);
    // Moving a row takes the focus from it, so rows that are in order stay untouched.
    const rows = keyed.map(({ row }) => row);
    if (rows.some((row, at) => row !== table.tBodies[0].rows[at]))
      table.tBodies[0].replaceChildren(...rows);
  });

  figure.addEventListener("change", () => changeView({ figure: figure.value }));
  for (const heading of headings) {
    heading.addEventListener("click", () => {
      const order = heading.getAttribute("aria-sort");
      const ascends = order ? order === "descending" : heading.dataset.sort === "name";
      changeView({ sort: `${heading.cellIndex}`, order: ascends ? "ascending" : "descending" });
    });
  }
}

/**
 * Lets the search box and the summary's bars narrow the rows.
 * @param {HTMLTableElement} table
 */
function makeFilterable(table) {
  const rows = [...table.tBodies[0].rows];
  const search = byId("search", HTMLInputElement);
  const showAll = byId("show-all", HTMLElement);
  const bars = [...document.querySelectorAll(".bars button")].filter(
    (bar) => bar instanceof HTMLElement,
  );
  /** A bar picks the rows that agree with all of its data attributes. */
  const filterOf = (/** @type {HTMLElement} */ bar) => Object.values(bar.dataset).join(" ");
  const firstTest = [...table.rows[0].cells].findIndex((cell) => cell.matches(".test"));

  watchView((view) => {
    const pressed = bars.find((bar) => filterOf(bar) === view.get("only"));
    const [wanted, sought] = [Object.entries(pressed?.dataset ?? {}), view.get("find") ?? ""];
    if (search.value !== sought) search.value = sought;
    for (const row of rows) {
      const differs = wanted.some(([key, value]) => row.dataset[key] !== value);
      row.hidden = differs || !holds(`${nameOf(row)} ${row.dataset.id ?? ""}`, sought);
    }
    bars.forEach((bar) => bar.setAttribute("aria-pressed", `${bar === pressed}`));
    showAll.hidden = !pressed && !sought;
    const shown = rows.filter((row) => !row.hidden);
    const count = `${shown.length} of ${counted(rows.length, "submission")}`;
    showText("count", showAll.hidden ? "" : count);
    table.tFoot?.querySelectorAll(".failures").forEach((cell, test) => {
      const runs = shown.map((row) => row.cells.item(firstTest + test));
      cell.textContent = `${runs.filter((run) => run?.matches("[data-ms]:not(.AC)")).length}`;
    });
  });

  for (const bar of bars) {
    bar.addEventListener("click", () =>
      changeView({ only: currentView().get("only") === filterOf(bar) ? "" : filterOf(bar) }),
    );
  }
  search.addEventListener("input", () => changeView({ find: search.value }));
  showAll.addEventListener("click", () => {
    changeView({ only: "", find: "" });
    search.focus();
  });
}

const BY_LETTER = new Intl.Collator("en", { sensitivity: "base" });

/**
 * Whether `text` holds each word of `sought`, whatever their order, letter case and accents.
 * @param {string} text
 * @param {string} sought
 */
function holds(text, sought) {
  // In capitals, ı becomes I and ß becomes SS.
  const [whole, words] = [text, sought].map((written) =>
    written.toLowerCase().toUpperCase().normalize("NFKD").replace(/\p{M}/gu, ""),
  );
  // Some letters, such as ø and ł, do not come apart into a plain letter and a mark.
  const holdsWord = (/** @type {string} */ word) => {
    for (let at = 0; at + word.length <= whole.length; at++)
      if (BY_LETTER.compare(whole.slice(at, at + word.length), word) === 0) return true;
    return false;
  };
  return words.split(/[\s,]+/).every(holdsWord);
}

/** @param {HTMLTableRowElement} row */
function nameOf(row) {
  return row.querySelector("bdi")?.textContent ?? "";
}
