/* global watchView */
/* exported makeOneTabStop */

/**
 * Makes the table a single stop for the Tab key, within which the arrow keys move.
 * @param {HTMLTableElement} table
 * @param {HTMLElement} scroller
 */
function makeOneTabStop(table, scroller) {
  const corner = table.rows[0].cells[0];
  const focusable = (/** @type {HTMLElement} */ cell) =>
    /** @type {HTMLElement | null} */ (cell.querySelector("button, a")) ?? cell;
  let current = corner;
  const makeCurrent = (/** @type {HTMLTableCellElement} */ cell) => {
    focusable(current).tabIndex = -1;
    focusable((current = cell)).tabIndex = 0;
  };
  table.setAttribute("role", "grid");
  for (const element of [scroller, ...table.querySelectorAll("button, a")])
    element.setAttribute("tabindex", "-1");
  watchView(() => makeCurrent(current.closest("[hidden]") ? corner : current));

  table.addEventListener("focusin", ({ target }) => {
    const cell = target instanceof Element ? target.closest("th, td") : null;
    if (!(cell instanceof HTMLTableCellElement)) return;
    makeCurrent(cell);
    // Scrolling under a pressed mouse button would make the click miss.
    if (!focusable(cell).matches(":focus-visible")) return;
    // The headings and the names stay in place, and would cover what scrolls beneath them.
    const top = cell.closest("thead") ? 0 : corner.offsetHeight;
    scroller.style.scrollPadding = `${top}px 0 0 ${cell.cellIndex ? corner.offsetWidth : 0}px`;
    cell.scrollIntoView({ block: "nearest", inline: "nearest" });
  });

  table.addEventListener("keydown", (event) => {
    const { key, ctrlKey, altKey, metaKey } = event;
    const far = ctrlKey ? Infinity : 0;
    /** @type {Record<string, number[] | undefined>} */
    const steps = {
      ArrowUp: [-1, 0],
      ArrowDown: [1, 0],
      ArrowLeft: [0, -1],
      ArrowRight: [0, 1],
      PageUp: [-10, 0],
      PageDown: [10, 0],
      Home: [-far, -Infinity],
      End: [far, Infinity],
    };
    const step = steps[key];
    if (!step || altKey || metaKey) return;
    event.preventDefault();
    const rows = [table.rows[0], ...table.tBodies[0].rows].filter(({ hidden }) => !hidden);
    const row = nearest(rows, rows.findIndex((other) => other.contains(current)) + step[0]);
    makeCurrent(nearest([...row.cells], current.cellIndex + step[1]));
    focusable(current).focus({ preventScroll: true });
  });
}

/**
 * @template T
 * @param {T[]} items
 * @param {number} index It may lie outside.
 */
function nearest(items, index) {
  return items[Math.max(0, Math.min(items.length - 1, index))];
}
