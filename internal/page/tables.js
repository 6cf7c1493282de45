// Sorts a table by the column whose heading is pressed. Cells with no value stay last.

const collator = new Intl.Collator("en", { numeric: true });

/**
 * @param {HTMLTableCellElement} heading
 * @param {HTMLTableSectionElement} body
 */
function sortBy(heading, body) {
  const direction = heading.ariaSort === "ascending" ? -1 : 1;
  for (const other of heading.parentElement?.children ?? []) other.ariaSort = null;
  heading.ariaSort = direction > 0 ? "ascending" : "descending";
  const rows = [...body.rows].map((row) => {
    const cell = row.cells[heading.cellIndex];
    return { row, text: cell.textContent, number: Number(cell.dataset.sort) };
  });
  rows.sort((a, b) =>
    Number(isNaN(a.number)) - Number(isNaN(b.number)) || direction * (a.number - b.number || collator.compare(a.text, b.text)));
  body.append(...rows.map(({ row }) => row));
}

for (const table of document.querySelectorAll("table")) {
  for (const heading of table.querySelectorAll("th")) {
    heading.querySelector("button")?.addEventListener("click", () => sortBy(heading, table.tBodies[0]));
  }
}
