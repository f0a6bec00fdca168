/* global byId, showText, counted */
/* exported makeSortable, makeFilterable, nameOf */

/**
 * @param {HTMLTableElement} table
 * @param {string[]} codes The verdicts, mildest first.
 */
function makeSortable(table, codes) {
  const headings = [...table.rows[0].cells];
  const rows = [...table.tBodies[0].rows];
  const byName = new Intl.Collator(undefined, { numeric: true });

  /**
   * What did not run has no key, and comes last in either order.
   * @param {HTMLTableRowElement} row
   * @param {HTMLTableCellElement} heading
   * @returns {number | undefined}
   */
  const keyOf = (row, heading) => {
    const cell = row.cells.item(heading.cellIndex);
    const shown = table.dataset.figure ?? "verdict";
    if (!cell || cell.matches(".not-run")) return undefined;
    if (heading.dataset.sort === "number")
      return cell.textContent === "–" ? undefined : parseFloat(cell.textContent);
    if (heading.dataset.sort === "test" && shown !== "verdict") return Number(cell.dataset[shown]);
    return codes.findIndex((code) => cell.classList.contains(code));
  };

  for (const heading of headings) {
    heading.addEventListener("click", () => {
      const order = heading.getAttribute("aria-sort");
      const isName = heading.dataset.sort === "name";
      const sign = (order ? order === "descending" : isName) ? 1 : -1;
      headings.forEach((it) => it.removeAttribute("aria-sort"));
      heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
      rows.sort((first, second) => {
        if (isName) return sign * byName.compare(nameOf(first), nameOf(second));
        const [x, y] = [keyOf(first, heading), keyOf(second, heading)];
        return x === undefined || y === undefined
          ? Number(x === undefined) - Number(y === undefined)
          : sign * (x - y);
      });
      table.tBodies[0].replaceChildren(...rows);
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
  /** @type {HTMLElement | undefined} */
  let pressed;

  const filter = () => {
    const wanted = Object.entries(pressed?.dataset ?? {});
    for (const row of rows) {
      const named = nameOf(row).toLowerCase().includes(search.value.trim().toLowerCase());
      row.hidden = !named || wanted.some(([key, value]) => row.dataset[key] !== value);
    }
    bars.forEach((it) => it.setAttribute("aria-pressed", `${it === pressed}`));
    showAll.hidden = !pressed && !search.value;
    const shown = rows.filter((it) => !it.hidden).length;
    showText("count", showAll.hidden ? "" : `${shown} of ${counted(rows.length, "submission")}`);
  };

  for (const bar of bars) {
    bar.addEventListener("click", () => {
      pressed = bar === pressed ? undefined : bar;
      filter();
    });
  }
  search.addEventListener("input", filter);
  showAll.addEventListener("click", () => {
    [pressed, search.value] = [undefined, ""];
    filter();
  });
}

/** @param {HTMLTableRowElement} row */
function nameOf(row) {
  return row.querySelector("bdi")?.textContent ?? "";
}
