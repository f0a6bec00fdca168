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
    const heading = headings.find((it) => `${it.cellIndex}` === view.get("sort"));
    const sign = view.get("order") === "descending" ? -1 : 1;
    headings.forEach((it) => it.removeAttribute("aria-sort"));
    heading?.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    const keyed = byName.map((row) => ({ row, key: heading ? sign * keyOf(row, heading) : 0 }));
    keyed.sort((x, y) => Number(isNaN(x.key)) - Number(isNaN(y.key)) || x.key - y.key || 0);
    // Moving a row takes the focus from it, so rows that are in order stay untouched.
    const rows = keyed.map((it) => it.row);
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
    (it) => it instanceof HTMLElement,
  );
  /** A bar picks the rows that agree with all of its data attributes. */
  const filterOf = (/** @type {HTMLElement} */ bar) => Object.values(bar.dataset).join(" ");
  const firstTest = [...table.rows[0].cells].findIndex((it) => it.matches(".test"));

  watchView((view) => {
    const pressed = bars.find((it) => filterOf(it) === view.get("only"));
    const [wanted, sought] = [Object.entries(pressed?.dataset ?? {}), view.get("find") ?? ""];
    if (search.value !== sought) search.value = sought;
    for (const row of rows) {
      const differs = wanted.some(([key, value]) => row.dataset[key] !== value);
      row.hidden = differs || !holds(nameOf(row), sought.trim());
    }
    bars.forEach((it) => it.setAttribute("aria-pressed", `${it === pressed}`));
    showAll.hidden = !pressed && !sought;
    const shown = rows.filter((it) => !it.hidden);
    const count = `${shown.length} of ${counted(rows.length, "submission")}`;
    showText("count", showAll.hidden ? "" : count);
    table.tFoot?.querySelectorAll(".failures").forEach((cell, test) => {
      const runs = shown.map((row) => row.cells.item(firstTest + test));
      cell.textContent = `${runs.filter((it) => it?.matches("[data-ms]:not(.AC)")).length}`;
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
 * Whether `text` holds `sought`, whatever the letter case and the accents of either.
 * @param {string} text
 * @param {string} sought
 */
function holds(text, sought) {
  const [whole, part] = [text, sought].map((it) => it.normalize("NFKD").replace(/\p{M}/gu, ""));
  // Some letters, such as ø and ł, do not come apart into a plain letter and a mark.
  for (let at = 0; at + part.length <= whole.length; at++)
    if (BY_LETTER.compare(whole.slice(at, at + part.length), part) === 0) return true;
  return false;
}

/** @param {HTMLTableRowElement} row */
function nameOf(row) {
  return row.querySelector("bdi")?.textContent ?? "";
}
