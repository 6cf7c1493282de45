package load

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"

	"manet/plane"
	"manet/units"
)

// isRowOfPlaces tells a line of data, which may have a name or a date among its numbers, from a title.
func isRowOfPlaces(line string) bool {
	const enough = 1000 // bytes
	cells := splitCells(bytes.ReplaceAll([]byte(line[:min(len(line), enough)]), []byte{'|'}, []byte{' '}))
	numbers := 0
	for _, cell := range cells {
		if units.LooksNumeric(string(cell)) {
			numbers++
		}
	}
	return numbers > 0 && numbers == len(cells) || numbers >= 2 && 3*numbers > len(cells)
}

// findSeparator returns what is between the cells of a row.
func findSeparator(line []byte) rune {
	line = bytes.TrimSpace(stripComment(line))
	// In "0 1,5 2,5" the commas are decimal.
	isCell := func(word string) bool {
		return units.LooksNumeric(strings.Replace(word, ",", ".", 1)) && word[len(word)-1] != ','
	}
	switch {
	case bytes.ContainsRune(line, ';'):
		return ';'
	case bytes.ContainsRune(line, '|'):
		return '|'
	case bytes.ContainsRune(line, '\t') && bytes.ContainsRune(line, ':'): // a date has a space in it
		return '\t'
	case !bytes.ContainsRune(line, ','):
		return ' '
	}
	words := strings.Fields(string(line))
	if len(words) > 1 && !slices.ContainsFunc(words, func(word string) bool { return !isCell(word) }) {
		return ' '
	}
	return ','
}

// cellsOf returns those of a line of a file with no header, but for empty ones at its end.
func cellsOf(line []byte) []string {
	cells, _ := splitRow(stripComment(line), findSeparator(line))
	for len(cells) > 0 && strings.TrimSpace(cells[len(cells)-1]) == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}

// readHeaderless reads a file by its format or, if none is given, in the only way that it can be read.
func (m *movementReader) readHeaderless(first []byte) {
	first = bytes.Clone(first)
	format := m.set.format
	if origin, ok := oneHeader(first); ok && (format.tool == theONE || m.set.Format == "") {
		number := m.number
		second, ok := m.nextData()
		if ok && (format.tool == theONE || len(cellsOf(second)) == len(cellsOf(first))/2+1) {
			m.set.formatUsed = true
			m.readByFormat(second, movementFormat{tool: theONE}, origin)
			return
		}
		// The first line is a node's after all.
		m.held = second
		m.readNumbers(first, number)
		return
	}
	if m.set.Format == "" || format.tool == bonnMotion || format.tool == bonnMotion3D {
		m.readNumbers(first, m.number)
		return
	}
	m.set.formatUsed = true
	m.readByFormat(first, format, waypoint{})
}

// oneHeader reads the line that The ONE's traces start with: the least and the greatest of time, x, y and perhaps z.
func oneHeader(line []byte) (least waypoint, ok bool) {
	const longest = 1000 // bytes
	if len(line) > longest {
		return least, false
	}
	var bounds []float64
	for i, cell := range cellsOf(line) {
		n, ok := units.Decimal(strings.TrimSpace(cell))
		if !ok || i%2 == 1 && n < bounds[i-1] || i > 1 && math.Abs(n) > plane.MaxCoordinate || math.Abs(n) > maxSeconds {
			return least, false
		}
		bounds = append(bounds, n)
	}
	if len(bounds) != 6 && len(bounds) != 8 {
		return least, false
	}
	least.time, least.at.X, least.at.Y = bounds[0], bounds[2], bounds[4]
	return least, true
}

// toolColumns returns the format of a tool's rows, which have a height if they have five cells.
func toolColumns(tool string, cells int) movementFormat {
	names := []string{"t", "id", "x", "y"}
	if tool == cooja {
		names = []string{"id", "t", "x", "y"}
	}
	if cells == 5 {
		names = append(names, "z")
	}
	columns, _ := findColumns(names)
	return movementFormat{tool, names, columns}
}

func (m *movementReader) readByFormat(first []byte, format movementFormat, origin waypoint) {
	cells := len(cellsOf(first))
	if format.tool != "" {
		format = toolColumns(format.tool, cells)
	}
	if cells > len(format.names) || cells <= format.columns.last() {
		m.stop(fmt.Errorf("there are %d cells, for the columns %s: --movement-format must name each, or have - to skip it",
			cells, strings.Join(format.names, ",")))
		return
	}
	t := m.formatTable(format, findSeparator(first))
	t.origin = origin
	m.held = first
	t.read()
}

func (m *movementReader) formatTable(format movementFormat, separator rune) *placeTable {
	t := m.newPlaceTable(format.columns, separator, len(format.names))
	if format.tool != "" {
		t.behaveAsIn(format.tool)
	}
	return t
}

// behaveAsIn has the nodes do as they do in a tool, where all are always there.
func (t *placeTable) behaveAsIn(tool string) {
	t.tracks.presence = asGiven
	if tool == cooja {
		t.tracks.jumps = true
		t.set.note("Each node jumps to the place of a row at its time, as in Cooja.")
	}
}
