package load

import (
	"bytes"
	"fmt"
	"iter"
	"math"
	"strconv"
	"strings"

	"manet/units"
)

// numberRows is a file of bare numbers. What they mean may show only once all are read.
type numberRows struct {
	numbers []float64
	// ends has where each row ends among the numbers, and lines the line that it is on.
	ends, lines []int32
	// width is the numbers of every row, or 0 if they differ.
	width int
}

func (r *numberRows) row(i int) []float64 {
	if i == 0 {
		return r.numbers[:r.ends[0]]
	}
	return r.numbers[r.ends[i-1]:r.ends[i]]
}

// all yields each row with its line.
func (r *numberRows) all() iter.Seq2[int, []float64] {
	return func(yield func(int, []float64) bool) {
		for i, line := range r.lines {
			if !yield(int(line), r.row(i)) {
				return
			}
		}
	}
}

// startAlike reports whether all rows have the same first number, as a scenario's nodes all start at one time.
func (r *numberRows) startAlike() bool {
	for _, row := range r.all() {
		if row[0] != r.numbers[0] {
			return false
		}
	}
	return true
}

// addPlain is a short cut, which leaves no garbage, for the usual line of numbers and spaces. It adds all or none.
func (r *numberRows) addPlain(line []byte) bool {
	numbers := r.numbers
	for word := range bytes.FieldsSeq(line) {
		n, err := strconv.ParseFloat(string(word), 64)
		if err != nil || math.IsNaN(n) || math.IsInf(n, 0) {
			return false
		}
		numbers = append(numbers, n)
	}
	r.numbers = numbers
	return true
}

// readNumbers reads a file of bare numbers, given its first line and the number of that.
func (m *movementReader) readNumbers(first []byte, number int) {
	rows := new(numberRows)
	separator := findSeparator(first)
	reached := m.number
	m.number = number
	m.addNumbers(rows, first, separator)
	m.number = reached
	if separator == ' ' && m.startsAsBonnMotion(rows) {
		m.readBonnMotion(m.streamRows(rows), m.bonnMotionGroup(rows))
		return
	}
	for line, ok := m.nextData(); ok; line, ok = m.nextData() {
		m.addNumbers(rows, line, separator)
	}
	switch {
	case len(m.faults) > 0:
	case len(rows.numbers) == 0:
		m.fileFault(errNoNodes)
	case rows.width == 1:
		m.readDisasterArea(rows)
	case m.set.Format == "" && (rows.isTable(m.says3D) || separator != ' '):
		m.guessColumns(rows)
	default:
		m.readBonnMotion(rows.all(), m.bonnMotionGroup(rows))
	}
}

// streamRows yields the one row that has been read, then the rest of the file, each in the memory of the last.
func (m *movementReader) streamRows(rows *numberRows) iter.Seq2[int, []float64] {
	return func(yield func(int, []float64) bool) {
		for {
			reached := m.number
			if len(rows.ends) > 0 && !yield(int(rows.lines[0]), rows.numbers) {
				return
			}
			m.number = reached
			line, ok := m.nextData()
			if !ok {
				return
			}
			*rows = numberRows{numbers: rows.numbers[:0]}
			m.addNumbers(rows, line, ' ')
		}
	}
}

func (m *movementReader) addNumbers(rows *numberRows, line []byte, separator rune) {
	before := len(rows.numbers)
	var cells []string
	if separator == ' ' {
		if line = stripComment(line); !rows.addPlain(line) {
			cells = strings.Fields(string(line))
		}
	} else if cells = cellsOf(line); findSeparator(line) != separator {
		m.faultf("the cells are not separated by %q, as those of the first row are", separator)
		return
	} else if len(cells) == 0 {
		m.faultf("a quote is out of place, or the row has no cells")
		return
	}
	for i, cell := range cells {
		text, err := withPoint(strings.TrimSpace(cell), separator != ';')
		n, notNumber := strconv.ParseFloat(text, 64)
		if err != nil {
			m.faultf("cell %d %w", i+1, err)
			return
		} else if notNumber != nil || math.IsNaN(n) || math.IsInf(n, 0) {
			m.stop(fmt.Errorf("cell %d is %s, which is no number: if the file is a table, "+
				"name its columns, as in --movement-format id,t,x,y (- skips one)", i+1, units.Quote(cell)))
			return
		}
		rows.numbers = append(rows.numbers, n)
	}
	if width := len(rows.numbers) - before; len(rows.ends) == 0 {
		rows.width = width
	} else if width != rows.width {
		rows.width = 0
	}
	rows.ends = append(rows.ends, int32(len(rows.numbers)))
	rows.lines = append(rows.lines, int32(m.number))
	if len(rows.numbers) > 4*MaxMoves {
		m.stop(errTooManyMoves)
	}
}
