package load

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// widestTable is the most columns of a table with no header.
const widestTable = 12

// isTable reports whether each row seems to be a place, and not all the waypoints of a node.
func (r *numberRows) isTable(says3D bool) bool {
	const manyRows = 10
	switch {
	case r.width == 3 || r.width == 4 && says3D:
		return !r.startAlike()
	case r.width >= 2 && r.width <= 5:
		return true
	}
	// A wider table has more columns, such as speeds.
	return r.width > 5 && r.width <= widestTable && len(r.ends) >= manyRows && !r.startAlike() &&
		(r.repeats(0) && r.fit([]string{"id", "t"}) || r.repeats(1) && r.fit([]string{"t", "id"}))
}

// repeats reports whether a column has each of its values twice or more on average, as one of nodes does.
func (r *numberRows) repeats(column int) bool {
	values := map[float64]bool{}
	for _, row := range r.all() {
		values[row[column]] = true
	}
	return 2*len(values) <= len(r.ends)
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
	if skipped := strings.Repeat(",-", max(r.width-4, 0)); r.width >= 5 && r.width <= widestTable {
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
			"id,t,x,y": " (cooja, if nodes jump)", "t,id,x,y": " (one, for The ONE)",
		}[choice]
	}
	mayBeBonnMotion := rows.width > 4 || rows.startAlike()
	if mayBeBonnMotion && rows.width%3 == 0 {
		choices = append(choices, bonnMotion+" (a line for each node)")
	}
	if mayBeBonnMotion && rows.width%4 == 0 {
		choices = append(choices, bonnMotion3D+" (a line for each node)")
	}
	if len(choices) == 0 {
		return errors.New("it has no header: name its columns, as in --movement-format id,t,x,y,z (- skips one)")
	}
	return fmt.Errorf("it has no header, so say what its columns are with --movement-format: they could be %s",
		strings.Join(choices, " or "))
}
