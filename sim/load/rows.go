package load

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
)

// rows reads lines of whole numbers, however they are separated, and passes over
// comments, blank lines, and a title or header before the first.
type rows struct {
	*lines
	// columns names the numbers of a row. The last name stands for all the rest.
	columns []string
	started bool
	values  []int64
}

func newRows(r io.Reader, name string, columns ...string) *rows {
	return &rows{lines: newLines(r, name), columns: columns}
}

// nextRow returns the numbers of the next data line, which are valid until the
// next call. A line with a fault gives those before the fault, and whole = false.
func (r *rows) nextRow() (values []int64, whole, ok bool) {
	for {
		line, ok := r.next()
		if !ok {
			return nil, false, false
		}
		if r.started && r.parsePlain(line) {
			r.hasData()
			return r.values, true, true
		}
		line, _, _ = bytes.Cut(line, []byte{'#'})
		cells := splitCells(line)
		switch {
		case len(cells) == 0:
		case !r.started && isHeading(cells):
			r.checkHeader(cells)
		default:
			whole = r.parseCells(cells)
			r.started = true
			r.hasData()
			return r.values, whole, true
		}
	}
}

// parsePlain is a short cut for the usual line: short numbers, with spaces or
// one other separator between them. It reports false for anything else.
func (r *rows) parsePlain(line []byte) bool {
	values, n, digits, separated := r.values[:0], int64(0), 0, true
	for _, c := range line {
		if d := c - '0'; d <= 9 {
			n, digits = n*10+int64(d), digits+1
			continue
		}
		if digits > 18 {
			return false
		} else if digits > 0 {
			values, n, digits, separated = append(values, n), 0, 0, false
		}
		if (c == ',' || c == ';') && !separated {
			separated = true
		} else if c != ' ' && c != '\t' {
			return false
		}
	}
	if digits > 0 {
		values = append(values, n)
	}
	r.values = values
	return len(values) > 0 && digits <= 18
}

// splitCells cuts a line at commas, semicolons and white space. An empty cell
// between two others is kept, as nil; quotes round cells are dropped.
func splitCells(line []byte) (cells [][]byte) {
	blank := func(c rune) bool { return unicode.IsSpace(c) || c == '"' || c == '\ufeff' }
	gap := false
	for len(line) > 0 {
		end := bytes.IndexAny(line, ",;")
		if end < 0 {
			end = len(line)
		}
		empty := true
		for word := range bytes.FieldsFuncSeq(line[:end], blank) {
			if gap {
				cells, gap = append(cells, nil), false
			}
			cells, empty = append(cells, word), false
		}
		gap = empty && len(cells) > 0
		line = line[min(end+1, len(line)):]
	}
	return cells
}

func (r *rows) parseCells(cells [][]byte) (whole bool) {
	r.values = r.values[:0]
	for i, cell := range cells {
		n, err := Whole(string(cell))
		if err != nil {
			if !r.started && i == 0 {
				err = fmt.Errorf("%w (if the line is a title, put # before it)", err)
			}
			r.faultf("%s %w", r.column(i), err)
			return false
		}
		r.values = append(r.values, n)
	}
	return true
}

func (r *rows) column(i int) string {
	last := len(r.columns) - 1
	if name, many := strings.CutSuffix(r.columns[last], "..."); many && i >= last {
		return fmt.Sprintf("%s entry %d", name, i-last+1)
	} else if i > last {
		return fmt.Sprintf("column %d", i+1)
	}
	return r.columns[i]
}

// isHeading tells a title or a header from a data line, even a mistyped one.
func isHeading(cells [][]byte) bool {
	numbers, words, others, digitRuns := 0, 0, 0, 0
	for _, cell := range cells {
		runs := len(bytes.FieldsFunc(cell, func(c rune) bool { return !unicode.IsDigit(c) }))
		digitRuns += runs
		switch {
		case cell == nil:
		case runs == 0:
			words++
		case looksNumeric(string(cell)):
			numbers++
		default:
			others++
		}
		if words == 3 && digitRuns == 0 {
			return true // a header may number its later columns
		}
	}
	// Many numbers with an unknown separator between them make one cell, but no title.
	const shortestInputLine = 7
	return numbers <= words+others && (words > 0 || digitRuns < shortestInputLine)
}

// checkHeader refuses a header that puts known columns in another order, since
// the numbers under it would be misread.
func (r *rows) checkHeader(cells [][]byte) {
	var order []int
	for _, cell := range cells {
		if i := slices.IndexFunc(r.columns, func(name string) bool { return fold(name) == fold(string(cell)) }); i >= 0 {
			order = append(order, i)
		}
	}
	if 2*len(order) > min(len(cells), 2*len(r.columns)-3) && !slices.IsSorted(order) {
		r.stop(fmt.Errorf("the header has its columns in another order: they must be %s", strings.Join(r.columns, " ")))
	}
}

// fold drops the case and the punctuation of a column's name.
func fold(name string) string {
	return strings.Map(func(c rune) rune {
		if !unicode.IsLetter(c) && !unicode.IsDigit(c) {
			return -1
		}
		return unicode.ToLower(c)
	}, name)
}
