package load

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"manet/internal/suggest"
	"manet/units"
)

// maxColumns is as many as a spreadsheet has.
const maxColumns = 1 << 14

// Columns says what a table may and must have in its header.
type Columns struct {
	Required, Optional []string
	// Text is those of them in which a point or a comma is no part of a number.
	Text []string
	// Aliases has, for some of them, other headings that mean the same. Messages do not list these.
	Aliases map[string][]string
	// Unit, if set, is the only one that the cells can have, so a heading may end with it, as in "delay (ticks)".
	Unit string
	// Open lets the table have columns of its own too, which go by their headings.
	// One known column then makes a header, and a # within a row is text.
	Open bool
}

func (c Columns) isHeadingOf(name, cell string) bool {
	isCell := func(heading string) bool {
		return fold(heading) == fold(cell) || c.Unit != "" && fold(heading+c.Unit) == fold(cell)
	}
	return isCell(name) || slices.ContainsFunc(c.Aliases[name], isCell)
}

// Row is one row of a table.
type Row struct {
	Line   int
	cells  map[string]string
	commas bool
	names  []string
}

// Columns returns the names of the table's columns in their order, but for those of notes.
func (r Row) Columns() []string { return r.names }

// NewRow returns a row with the given cells, by the name of their column.
func NewRow(line int, cells map[string]string) Row {
	return Row{Line: line, cells: cells, commas: true}
}

// Text returns a cell by the name of its column. It is empty if there is no such column.
func (r Row) Text(column string) string { return r.cells[column] }

// Number returns a cell that holds a number, with a point for its decimal comma
// if it has one. A comma that may group thousands is an error, worded to follow
// the name of the column.
func (r Row) Number(column string) (string, error) { return withPoint(r.cells[column], r.commas) }

// withPoint is [Row.Number] for a cell. commas says whether they may group thousands.
func withPoint(text string, commas bool) (string, error) {
	whole, rest, found := strings.Cut(text, ",")
	if !found {
		return text, nil
	}
	if strings.Contains(whole, ".") || strings.ContainsAny(rest, ".,") {
		return "", fmt.Errorf("is %s: write it with no thousands separator", units.Quote(text))
	}
	if commas && mayGroup(whole, rest) {
		return "", twoReadings(text, whole, rest)
	}
	return whole + "." + rest, nil
}

// Whole returns a cell that holds a whole number. Its error names the column.
func (r Row) Whole(column string) (n int64, err error) {
	text, err := r.Number(column)
	if err == nil {
		n, err = units.Whole(units.Trim(text, column)) // as in "64 bytes" under bytes
	}
	if err != nil {
		return 0, fmt.Errorf("%s %w", column, err)
	}
	return n, nil
}

// table reads a CSV file with a header, as spreadsheets save one.
type table struct {
	*lines
	columns   Columns
	names     []string // by position; empty for a column with no heading
	data      []string // the names that are not of notes
	separator rune
	headings  int
	hasText   bool   // in which a # starts no comment
	percent   []bool // by position, whether the heading says that the cells are per cent
	marks     decimalMarks
}

// Table calls read with each row of a CSV file, and collects its errors as
// [Faults]. Columns may come in any order and letter case, under a title, and
// with commas, semicolons, tabs or spaces between them. A quoted cell cannot span lines.
func Table(r io.Reader, name string, columns Columns, read func(Row) error) error {
	return readTable(newLines(r, name), columns, read)
}

func readTable(l *lines, columns Columns, read func(Row) error) error {
	t := table{lines: l, columns: columns}
	rows := 0
	for line, ok := t.next(); ok; line, ok = t.next() {
		if len(bytes.Trim(line, " \t,;\"`")) == 0 {
			continue
		}
		if t.names == nil {
			t.hasData()
			t.findHeader(line)
			t.data = slices.DeleteFunc(slices.Clone(t.names), func(name string) bool { return name == "" || t.isNote(name) })
			t.hasText = columns.Open || slices.ContainsFunc(t.names, t.isNote)
			continue
		}
		comment, err := t.isComment(line)
		if comment {
			continue
		}
		t.hasData()
		rows++
		if err == nil {
			err = t.readRow(line, read)
		}
		if joined, ok := err.(interface{ Unwrap() []error }); ok {
			for _, err := range joined.Unwrap() {
				t.fault(err)
			}
		} else if err != nil {
			t.fault(err)
		}
	}
	if t.readWhole() && t.names == nil {
		t.fileFault(t.noHeader())
	} else if t.readWhole() && rows == 0 {
		t.fileFault(errors.New("there are no rows under the header"))
	}
	t.faults = append(t.faults, t.marks.faults(t.separator)...)
	slices.SortStableFunc(t.faults, func(a, b Fault) int { return a.Line - b.Line })
	return t.faults.err()
}

func (t *table) readRow(line []byte, read func(Row) error) error {
	row, err := t.row(line)
	if err != nil {
		return err
	}
	if err := read(row); err != nil {
		return err
	}
	for _, name := range t.data {
		if !slices.Contains(t.columns.Text, name) {
			t.marks.note(name, row.Text(name), t.here(nil))
		}
	}
	return nil
}

const unitAdvice = "a unit goes in the cells, as in 50ms"

func (t *table) noHeader() error {
	if t.columns.Open {
		return errors.New("there is no header: it needs a column that is named after one of the command's flags, " +
			"and no more than that: " + unitAdvice)
	}
	if len(t.columns.Required) == 0 {
		return fmt.Errorf("there is no header: it may have the columns %s", strings.Join(t.columns.Optional, ","))
	}
	return fmt.Errorf("there is no header: it needs the columns %s, and may have %s",
		strings.Join(t.columns.Required, ","), strings.Join(t.columns.Optional, ","))
}

func splitRow(line []byte, separator rune) ([]string, error) {
	if separator == ' ' {
		return strings.Fields(string(line)), nil
	}
	if !bytes.ContainsRune(line, '"') { // a csv.Reader for each line is slow
		return strings.Split(string(line), string(separator)), nil
	}
	r := csv.NewReader(bytes.NewReader(line))
	r.Comma = separator
	r.TrimLeadingSpace = separator != '\t'
	cells, err := r.Read()
	if err != nil {
		return nil, errors.New("a quote is out of place, or not closed on its line")
	}
	return cells, nil
}

// notes returns the columns that are passed over. Any other unknown one may be a mistyped setting.
func (c Columns) notes() []string {
	notes := []string{"id", "note", "notes", "comment", "comments", "remark", "remarks", "description"}
	if c.Open {
		return notes
	}
	return append(notes, "name", "label")
}

// findHeader takes a line for the header if enough of its cells name columns, and
// they are not mere words of a title.
func (t *table) findHeader(line []byte) {
	known := slices.Concat(t.columns.Required, t.columns.Optional, t.columns.notes())
	for _, separator := range ",;\t| " {
		cells, _ := splitRow(line, separator)
		names := make([]string, len(cells))
		found := 0
		headed := 0
		for i, cell := range cells {
			if k := slices.IndexFunc(known, func(name string) bool { return t.columns.isHeadingOf(name, cell) }); k >= 0 {
				names[i] = known[k]
				found++
			} else if t.columns.Open {
				names[i] = strings.TrimSpace(cell)
			}
			if fold(cell) != "" {
				headed++
			}
		}
		// "loss burst" as one cell is a column, but "loss;burst" is two.
		whole := len(cells) > 1 || !bytes.ContainsAny(line, ";\t|")
		enough := found >= 2 || t.columns.Open && found == 1 && separator != ' ' && whole && line[0] != '#'
		if enough && (separator != ' ' || found >= headed-1 && line[0] != '#') {
			t.names, t.separator = names, separator
			t.checkHeader(cells)
			return
		}
	}
	t.headings++
	if cells := splitCells(stripComment(line)); t.headings > MaxHeadingLines || len(cells) > 0 && !isHeading(cells) {
		t.stop(t.noHeader())
	}
}

func (t *table) checkHeader(cells []string) {
	if len(cells) > maxColumns {
		t.stop(fmt.Errorf("the header has more than the limit of %d columns", maxColumns))
		return
	}
	before := len(t.faults)
	known := slices.Concat(t.columns.Required, t.columns.Optional)
	for i, name := range t.names {
		heading := strings.TrimSpace(cells[i])
		t.percent = append(t.percent, slices.Contains(known, name) && strings.Contains(heading, "%"))
		switch {
		case t.faults.full():
		case name == "" && heading != "":
			t.faultf("there is no column %s%s (the columns are %s; %s)",
				units.Quote(heading), suggest.Nearest(heading, "", known), strings.Join(known, ","), unitAdvice)
		case name != "" && slices.ContainsFunc(t.names[:i], func(earlier string) bool {
			return strings.EqualFold(earlier, name)
		}):
			t.faultf("the column %s comes twice", name)
		}
	}
	for _, name := range t.columns.Required {
		if !slices.Contains(t.names, name) {
			t.faultf("the header has no column %s", name)
		}
	}
	t.broken = len(t.faults) > before
}

func (t *table) isNote(name string) bool {
	return slices.Contains(t.columns.notes(), name)
}

func (t *table) row(line []byte) (Row, error) {
	if !t.hasText {
		line = stripComment(line)
	}
	cells, err := splitRow(line, t.separator)
	if err != nil {
		return Row{}, err
	}
	if t.separator == ' ' && len(cells) != len(t.names) {
		return Row{}, fmt.Errorf("there are %d cells under %d headings: to leave one empty, put commas between them",
			len(cells), len(t.names))
	}
	row := Row{Line: t.number, cells: make(map[string]string, len(t.names)), commas: t.separator != ';', names: t.data}
	for i, cell := range cells {
		cell = strings.TrimSpace(cell)
		if cell == "" {
			continue
		}
		if i >= len(t.names) || t.names[i] == "" {
			return row, fmt.Errorf("cell %d, %s, is under no heading: is there a decimal comma before it?",
				i+1, units.Quote(cell))
		}
		if isErrorValue(cell) && !t.isNote(t.names[i]) {
			return row, fmt.Errorf("%s is %s, a spreadsheet's error: mend its formula", t.names[i], units.Quote(cell))
		}
		if t.percent[i] && !strings.HasSuffix(cell, "%") {
			cell += "%"
		}
		row.cells[t.names[i]] = cell
	}
	for _, name := range t.columns.Required {
		if row.cells[name] == "" {
			return row, fmt.Errorf("%s is empty: every row needs %s", name, strings.Join(t.columns.Required, ", "))
		}
	}
	return row, nil
}
