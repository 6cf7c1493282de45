// Lets each table be sorted, saved as CSV and printed whole.

/* global addButton, child, onPrint, save */

const collator = new Intl.Collator("en", { numeric: true });

/** The width of the columns that fit across a sheet of paper, at the screen's size of type. */
const paperWidth = 860;

/**
 * Returns a cell's plain number, or else its text.
 * @param {HTMLTableCellElement} cell
 */
function plain(cell) { return cell.dataset.value ?? cell.textContent; }

/**
 * Quotes a field of a CSV, and keeps a spreadsheet from taking its text for a formula.
 * @param {string} text
 */
function csvField(text) {
  const safe = /^\s*[=+\-@]/.test(text) && !/^-\d+(\.\d+)?$/.test(text) ? `'${text}` : text;
  return /[",;\t\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

class Table {
  /** @param {HTMLTableElement} table */
  constructor(table) {
    this.table = table;
    this.body = table.tBodies[0];
    this.headings = [...table.rows[0].cells].filter((cell) => cell.className !== "tool");
    this.naming = Number(table.dataset.naming);
    this.shown = this.body.querySelectorAll("tr:not([hidden])").length;
    for (const heading of this.headings) heading.firstElementChild?.addEventListener("click", () => this.sortBy(heading));
    for (const row of table.rows) {
      for (const cell of [...row.cells].slice(0, this.naming)) {
        cell.classList.add("naming");
        cell.classList.toggle("long", cell.textContent.length > 14);
      }
    }
    const all = this.body.rows.length;
    if (this.shown < all) {
      const more = addButton(table, `Show all ${all.toLocaleString("en")} rows`, () => {
        this.shown = all;
        this.arrange([...this.body.rows]);
        more.remove();
      });
    }
    addButton(table, "CSV", () => save(table, "csv", new Blob([this.csv()], { type: "text/csv" })));
    new ResizeObserver(() => this.pinNames()).observe(table);
    const box = /** @type {HTMLElement} */ (table.parentElement);
    box.addEventListener("scroll", () => box.classList.toggle("scrolled", box.scrollLeft > 0));
    onPrint((printing) => (printing ? this.cutForPaper() : this.printed?.remove()));
  }

  /** Keeps in view as many of the naming columns as leave room for the others. */
  pinNames() {
    const room = 0.65 * (this.table.parentElement?.clientWidth ?? 0);
    const widths = this.headings.slice(0, this.naming).map((heading) => heading.getBoundingClientRect().width);
    let left = 0;
    widths.forEach((width, column) => {
      for (const row of this.table.rows) row.cells[column].style.left = left + width < room ? `${left}px` : "";
      left += width;
    });
  }

  /**
   * Cells with no value stay last.
   * @param {HTMLTableCellElement} heading
   */
  sortBy(heading) {
    const direction = heading.ariaSort === "ascending" ? -1 : 1;
    for (const other of this.headings) other.ariaSort = null;
    heading.ariaSort = direction > 0 ? "ascending" : "descending";
    const rows = [...this.body.rows].map((row) => {
      const text = plain(row.cells[heading.cellIndex]);
      return { row, text, number: Number(text || NaN) };
    });
    rows.sort((a, b) =>
      Number(isNaN(a.number)) - Number(isNaN(b.number)) || direction * (a.number - b.number || collator.compare(a.text, b.text)));
    this.arrange(rows.map(({ row }) => row));
  }

  /** @param {HTMLTableRowElement[]} rows */
  arrange(rows) {
    this.body.replaceChildren();
    rows.forEach((row, i) => { this.body.appendChild(row).hidden = i >= this.shown; });
  }

  /** Returns all the rows. A column with intervals is followed by one of their half-widths. */
  csv() {
    const rows = [...this.body.rows];
    const columns = this.headings.flatMap((heading, i) => {
      const name = heading.textContent.replace("\n", " ");
      const values = [name, ...rows.map((row) => plain(row.cells[i]))];
      const margins = rows.map((row) => row.cells[i].dataset.margin ?? "");
      return margins.some(Boolean) ? [values, [`${name}: half-width`, ...margins]] : [values];
    });
    const text = columns[0].map((_, row) => `${columns.map((column) => csvField(column[row])).join(",")}\r\n`).join("");
    return /[^\p{ASCII}]/u.test(text) ? `\ufeff${text}` : text; // Excel needs the mark to read UTF-8
  }

  /** Makes tables that fit on paper, of which each has the naming columns and some of the others. */
  cutForPaper() {
    this.printed?.remove();
    this.table.style.width = "min-content";
    const widths = this.headings.map((heading) => heading.offsetWidth);
    this.table.style.width = "";
    const room = (this.table.closest(".wide") ? 1 : 0.5) * paperWidth - widths.slice(0, this.naming).reduce((a, b) => a + b, 0);
    /** @type {number[][]} */
    const parts = [];
    for (let column = this.naming, used = Infinity; column < widths.length; column++) {
      used += widths[column];
      if (used > room) {
        parts.push([]);
        used = widths[column];
      }
      parts[parts.length - 1].push(column);
    }
    this.printed = document.createElement("div");
    this.printed.className = "printed";
    this.table.parentElement?.after(this.printed);
    for (const columns of parts) {
      const part = child(this.printed, "table");
      const [head, body] = [part.createTHead(), part.createTBody()];
      for (const row of [...this.table.rows].slice(0, 1 + this.shown)) {
        const cells = [...row.cells].filter((_, i) => i < this.naming || columns.includes(i));
        child(row.rowIndex ? body : head, "tr").append(...cells.map((cell) => cell.cloneNode(true)));
      }
    }
    for (const button of this.printed.querySelectorAll("th button")) button.replaceWith(button.textContent); // or no sheet but the first has it
    const all = this.body.rows.length;
    if (this.shown < all) child(this.printed, "p", `These are the first ${this.shown} of ${all} rows.`, "note");
  }
}

for (const table of document.querySelectorAll("table")) new Table(table);
