package load

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"

	"manet/plane"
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

// readNumbers reads a file of bare numbers, given its first line and the number of that.
func (m *movementReader) readNumbers(first []byte, number int) {
	rows := new(numberRows)
	separator := findSeparator(first)
	reached := m.number
	m.number = number
	m.addNumbers(rows, first, separator)
	m.number = reached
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
		m.readBonnMotion(rows)
	}
}

func (m *movementReader) addNumbers(rows *numberRows, line []byte, separator rune) {
	var cells []string
	if separator == ' ' {
		cells = strings.Fields(string(stripComment(line)))
	} else if cells = cellsOf(line); findSeparator(line) != separator {
		m.faultf("the cells are not separated by %q, as those of the first row are", separator)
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
	if len(rows.ends) == 0 {
		rows.width = len(cells)
	} else if len(cells) != rows.width {
		rows.width = 0
	}
	rows.ends = append(rows.ends, int32(len(rows.numbers)))
	rows.lines = append(rows.lines, int32(m.number))
	if len(rows.numbers) > 4*MaxMoves {
		m.stop(errTooManyMoves)
	}
}

// isTable reports whether each row seems to be a place, and not all the waypoints of a node.
func (r *numberRows) isTable(says3D bool) bool {
	const widest, manyRows = 12, 10
	switch {
	case r.width == 3 || r.width == 4 && says3D:
		return !r.startAlike()
	case r.width >= 2 && r.width <= 5:
		return true
	}
	// A wider table has more columns, such as speeds.
	return r.width > 5 && r.width <= widest && len(r.ends) >= manyRows && !r.startAlike() &&
		(r.fit([]string{"id", "t"}) || r.fit([]string{"t", "id"}))
}

// fit reports whether the rows make sense with some columns: nodes are whole numbers, and each one's times go forward.
func (r *numberRows) fit(names []string) bool {
	node, time := slices.Index(names, "id"), slices.Index(names, "t")
	if node < 0 && time < 0 {
		return true
	}
	latest := map[float64]float64{}
	for _, row := range r.all() {
		var id, t float64
		if node >= 0 {
			id = row[node]
		}
		if time >= 0 {
			t = row[time]
		}
		if last, seen := latest[id]; id < 0 || id != math.Trunc(id) || seen && t <= last {
			return false
		}
		latest[id] = t
	}
	return true
}

// choices returns the usual formats that the rows fit.
func (r *numberRows) choices() (formats []string) {
	usual := map[int]string{
		2: "x,y",
		3: "t,x,y id,x,y x,y,z",
		4: "id,t,x,y t,id,x,y id,x,y,t t,x,y,id id,x,y,z t,x,y,z",
		5: "id,t,x,y,z t,id,x,y,z id,x,y,z,t t,x,y,z,id",
	}[r.width]
	if skipped := strings.Repeat(",-", max(r.width-4, 0)); r.width >= 5 && r.width <= 12 {
		usual += " id,t,x,y" + skipped + " t,id,x,y" + skipped
	}
	return slices.DeleteFunc(strings.Fields(usual), func(format string) bool { return !r.fit(strings.Split(format, ",")) })
}

// guessColumns reads a table that only one of the usual formats fits, and refuses any other with the choices.
func (m *movementReader) guessColumns(rows *numberRows) {
	choices := rows.choices()
	only := strings.Join(choices, " ")
	format, _ := parseMovementFormat(only)
	switch only {
	case "x,y":
		m.set.note("Each row is read as the x and y of a still node.")
	case "t,id,x,y":
		m.set.warn(m.name, "it has no header, and is read as t,id,x,y: --movement-format names the columns")
	case "id,t,x,y":
		format.tool = cooja
		m.set.warn(m.name, "it has no header, and is read as Cooja's id t x y, with jumps: "+
			"say so with --movement-format cooja, or give id,t,x,y for straight travel")
	default:
		m.fileFault(errColumns(rows, choices))
		return
	}
	t := m.formatTable(format, ' ')
	for line, row := range rows.all() {
		m.number = line
		var words []string
		for _, n := range row {
			words = append(words, strconv.FormatFloat(n, 'f', -1, 64))
		}
		if err := t.readRow([]byte(strings.Join(words, " "))); err != nil {
			m.fault(err)
		}
		if !m.readWhole() {
			return
		}
	}
	if len(m.faults) == 0 {
		t.finish()
	}
}

func errColumns(rows *numberRows, choices []string) error {
	for i, choice := range choices {
		choices[i] += map[string]string{
			"t,x,y": " (one node's path)", "t,x,y,z": " (one node's path)",
			"x,y,z": " (still nodes)", "id,x,y": " (still nodes)", "id,x,y,z": " (still nodes)",
			"id,t,x,y": " (or cooja, if nodes jump)", "t,id,x,y": " (or one, for The ONE)",
		}[choice]
	}
	if rows.width%3 == 0 {
		choices = append(choices, bonnMotion+" (a line for each node)")
	}
	if rows.width%4 == 0 {
		choices = append(choices, bonnMotion3D+" (a line for each node)")
	}
	if len(choices) == 0 {
		return errors.New("it has no header: name its columns, as in --movement-format id,t,x,y,z (- skips one)")
	}
	return fmt.Errorf("it has no header, so say what its columns are with --movement-format: they could be %s",
		units.Either(choices))
}

// waypointOf checks the numbers t, x and y, and z if there is one.
func (m *movementReader) waypointOf(numbers []float64) (w waypoint, ok bool) {
	var z float64
	for i, n := range numbers {
		most := [...]float64{maxSeconds, plane.MaxCoordinate, plane.MaxCoordinate, plane.MaxCoordinate}[i]
		if math.Abs(n) > most {
			m.faultf("%s is %v: it must be from %.0g to %.0g", [...]string{"the time", "x", "y", "z"}[i], n, -most, most)
			return w, false
		}
		if i == 3 {
			z = n
		}
	}
	return waypoint{numbers[0], plane.Position{Point: plane.Point{X: numbers[1], Y: numbers[2]}, Z: z}}, true
}
