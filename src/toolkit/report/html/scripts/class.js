/* global byId, html, showText, pageData, Player, makeSortable, makeFilterable, nameOf */
/* global makeOneTabStop, currentView, changeView, watchView, keepPlace */

/**
 * The JSON of `PageExplanation` in player.rs.
 * @typedef {object} Explanation
 * @property {string} message
 * @property {string} [cause]
 * @property {[title: string, text: string][]} [sections]
 * @property {Replay} [replay]
 * @property {boolean} [noRoom]
 */

{
  const { playerData, explanations } =
    /** @type {{playerData: PlayerData, explanations: Explanation[]}} */ (pageData());
  const table = byId("results", HTMLTableElement);
  const dialog = byId("details", HTMLDialogElement);
  const player = new Player(playerData);
  const verdicts = [...byId("legend", HTMLElement).querySelectorAll("li")].map(
    (item) => item.dataset,
  );
  const rows = [...table.tBodies[0].rows];
  const headings = [...table.rows[0].cells];
  const firstTest = headings.findIndex((heading) => heading.matches(".test"));

  /**
   * @param {HTMLTableRowElement} row
   * @param {HTMLTableCellElement} cell
   */
  const explain = (row, cell) => {
    const { why, ms, mib } = cell.dataset;
    const { message, cause, sections = [], replay, noRoom } = explanations[Number(why)];
    const { code = "", name = "" } =
      verdicts.find((verdict) => cell.classList.contains(`${verdict.code}`)) ?? {};
    showText(
      "details-title",
      html("span", `badge ${code}`, code),
      ` ${name} `,
      html("bdi", "subject", nameOf(row), row.dataset.id ? `, ID ${row.dataset.id}` : ""),
    );
    showText("run", ms ? `Test ${headings[cell.cellIndex].title} · ${ms} ms · ${mib} MiB` : "");
    showText("message", message);
    showText("cause", ...(cause ? [html("b", "", "Likely cause: "), cause] : []));
    showText(
      "section",
      ...sections.map(([title, text]) =>
        html("section", "", html("h2", "", title), html("pre", "", text)),
      ),
    );
    byId("no-room", HTMLElement).hidden = !noRoom;
    dialog.showModal();
    player.open(replay);
    // On the Close button, the space bar would shut the dialog.
    byId("details-title", HTMLElement).focus();
    dialog.scrollTop = 0;
  };

  table.tBodies[0].addEventListener("click", ({ target }) => {
    const clicked = target instanceof Element ? target.closest("td") : null;
    const row = clicked?.closest("tr");
    if (!clicked || !row) return;
    const { test } = clicked.dataset;
    const cell = test ? row.cells[firstTest + Number(test)] : clicked;
    if (cell.dataset.why) changeView({ open: `${rows.indexOf(row)}.${cell.cellIndex}` }, true);
  });
  // Set only when needed: thousands of titles would add to the size of the page.
  table.tBodies[0].addEventListener("mouseover", ({ target }) => {
    const cell = target instanceof Element ? target.closest("td") : null;
    if (cell?.dataset.ms)
      cell.title = `${headings[cell.cellIndex].title}: ${cell.dataset.ms} ms, ${cell.dataset.mib} MiB`;
  });

  // Opening the dialog is a step in the history, so Back closes it and closing it goes back.
  let isLeaving = false;
  const leave = (/** @type {Event} */ event) => {
    event.preventDefault();
    if (isLeaving || !currentView().has("open")) return;
    isLeaving = true;
    if (history.state?.isStep) history.back();
    else changeView({ open: "" });
  };
  byId("close", HTMLElement).addEventListener("click", leave);
  dialog.addEventListener("cancel", leave);
  dialog.addEventListener("close", (event) => dialog.open || leave(event));

  makeSortable(
    table,
    verdicts.map((verdict) => `${verdict.code}`),
  );
  makeFilterable(table);
  makeOneTabStop(table, byId("scroller", HTMLElement));
  watchView((view) => {
    const [row, column] = view.get("open")?.split(".").map(Number) ?? [];
    const cell = rows[row]?.cells[column];
    isLeaving = false;
    if (cell?.dataset.why) return explain(rows[row], cell);
    dialog.close();
    player.open(undefined);
  });
  keepPlace(byId("scroller", HTMLElement));
}
