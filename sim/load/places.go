package load

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"manet/plane"
	"manet/units"
)

// placeTable reads rows that each have a place, and may say whose it is and when.
type placeTable struct {
	*movementReader
	columns   placeColumns
	separator rune
	// width is the cells of a row, which may have more only if they are empty.
	width  int
	tracks *tracks
	// origin is taken from every row, as The ONE takes the least values of its header.
	origin waypoint
	marks  decimalMarks
	// rows counts those with a place, and dates those of them whose time is a date.
	rows, dates int
}

func (m *movementReader) newPlaceTable(columns placeColumns, separator rune, width int) *placeTable {
	t := &placeTable{movementReader: m, columns: columns, separator: separator, width: width, tracks: m.newTracks()}
	t.tracks.presence = byRowsIfSeen
	return t
}

// readUnderHeader reads the rows of a table with a header. A format overrules it, unless that may be another file's.
func (m *movementReader) readUnderHeader(h *header) {
	if m.set.Format != "" && m.set.files == 1 {
		if line, ok := m.nextData(); ok {
			m.readHeaderless(line)
			return
		}
	}
	t := m.newPlaceTable(h.columns, h.separator, len(h.headings))
	if h.columns.has(timeRole) && fold(h.headings[h.columns[timeRole].index]) == "timesteptime" { // SUMO's own
		t.tracks.presence = byRows
	}
	if h.separator == ' ' && strings.Join(h.headings, " ") == "node time(s) x y" { // as Cooja's own sample has it
		t.behaveAsIn(cooja)
	}
	if unread := h.columns.unread(h.headings); len(unread) > 0 {
		list := units.Quote(strings.Join(unread, ", "))
		if h.columns.has(timeRole) && h.columns.has(nodeRole) {
			m.set.note("The movement's columns %s are not read.", list)
		} else {
			m.set.warn(m.name, "the columns %s are not read: if one has times or nodes, head it time or node", list)
		}
	}
	t.read()
}

// nextData returns the next line that is not blank or a comment.
func (m *movementReader) nextData() ([]byte, bool) {
	for line, ok := m.next(); ok; line, ok = m.next() {
		if bare := bytes.TrimLeft(line, " \t,;|\"`"); len(bare) > 0 && !isRemark(bare) {
			m.hasData()
			return line, true
		}
	}
	return nil, false
}

// isRemark tells a comment from a row that starts with a spreadsheet's error.
func isRemark(line []byte) bool { return line[0] == '#' && len(stripComment(line)) == 0 }

func (t *placeTable) read() {
	for line, ok := t.nextData(); ok; line, ok = t.nextData() {
		if err := t.readRow(line); err != nil {
			t.fault(err)
		}
	}
	if t.faults = append(t.faults, t.marks.faults(t.separator)...); len(t.faults) == 0 {
		t.finish()
	}
}

func (t *placeTable) readRow(line []byte) error {
	if t.separator == ' ' {
		line = stripComment(line)
	}
	cells, err := splitRow(line, t.separator)
	if err != nil {
		return err
	}
	isFilled := func(cell string) bool { return strings.TrimSpace(cell) != "" }
	tooMany := len(cells) > t.width && slices.ContainsFunc(cells[t.width:], isFilled)
	if tooMany || t.separator == ' ' && len(cells) < t.width {
		return fmt.Errorf("there are %d cells, for %d columns", len(cells), t.width)
	}
	var text [roles]string
	for r, column := range t.columns {
		if column.scale != 0 && column.index < len(cells) {
			text[r] = strings.TrimSpace(cells[column.index])
		}
	}
	if text == [roles]string{timeRole: text[timeRole]} && t.tracks.presence == byRows {
		return nil // a step in which SUMO has no vehicle
	}
	w, err := t.waypoint(&text)
	switch {
	case err != nil:
		return err
	case t.columns.has(nodeRole) && text[nodeRole] == "":
		return errors.New("the node is empty: every row needs one")
	}
	t.add(text[nodeRole], w)
	return nil
}

func (t *placeTable) add(id string, w waypoint) {
	t.rows++
	if t.columns.has(nodeRole) || t.columns.has(timeRole) {
		t.tracks.add(t.movementReader, id, w)
	} else {
		t.tracks.start(t.movementReader, "").waypoints = []waypoint{w}
	}
}

// waypoint reads a row. Degrees are kept as x and y, until all are projected.
func (t *placeTable) waypoint(text *[roles]string) (w waypoint, err error) {
	values := [roles]*float64{xRole: &w.at.X, yRole: &w.at.Y, zRole: &w.at.Z, latRole: &w.at.Y, lonRole: &w.at.X}
	for r := xRole; r <= lonRole; r++ {
		if !t.columns.has(r) || r == zRole && text[r] == "" {
			continue
		}
		name := [roles]string{xRole: "x", yRole: "y", zRole: "z", latRole: "lat", lonRole: "lon"}[r]
		if *values[r], err = t.number(name, r, text[r], plane.MaxCoordinate); err != nil {
			return w, err
		}
	}
	if t.columns.has(timeRole) {
		w.time, err = t.seconds(text[dateRole], text[timeRole])
	}
	w.time -= t.origin.time
	w.at.X -= t.origin.at.X
	w.at.Y -= t.origin.at.Y
	return w, err
}

// number reads a cell in seconds, metres or degrees.
func (t *placeTable) number(name string, r role, cell string, most float64) (float64, error) {
	if t.separator == ';' || strings.Contains(cell, ",") {
		t.marks.note(name, cell, t.here(nil))
	}
	text, err := withPoint(cell, t.separator != ';')
	if err != nil {
		return 0, fmt.Errorf("%s %w", name, err)
	}
	scale := t.columns[r].scale
	n, err := strconv.ParseFloat(text, 64)
	if err != nil {
		if digits, unit := units.Split(text); unit != "" && r.scale(unit) != 0 {
			scale = r.scale(unit)
			n, err = strconv.ParseFloat(digits, 64)
		}
	}
	if n *= scale; err != nil || !(math.Abs(n) <= most) {
		return 0, fmt.Errorf("%s is %s: it must be a number from %.0g to %.0g", name, units.Quote(cell), -most, most)
	}
	return n, nil
}

// seconds reads a time: a number, a time of day, or a date.
func (t *placeTable) seconds(date, cell string) (float64, error) {
	if !strings.Contains(cell, ":") {
		const latestEpoch = 1e19 // nanoseconds
		n, err := t.number("the time", timeRole, cell, latestEpoch)
		if n >= earliestEpoch {
			t.dates++
			return epochSeconds(n), err
		} else if n > -maxSeconds {
			return n, err
		}
	}
	n, ok := clockSeconds(cell)
	if ok && date != "" {
		cell = date + " " + cell
	}
	if !ok || date != "" {
		n, ok = dateSeconds(cell)
	}
	if !ok {
		return 0, fmt.Errorf("the time is %s: it must be seconds, or as in 14:05:09 or 2024-03-31 14:05:09", units.Quote(cell))
	}
	t.dates++
	return n, nil
}

func (t *placeTable) finish() {
	ts := t.tracks
	ts.dated = t.dates > 0
	clashes := ts.sort()
	const naming = "head that column %s, or name the columns with --movement-format"
	switch {
	case t.rows == 0:
		t.fileFault(errors.New("there are no rows under the header"))
	case t.dates > 0 && t.dates < t.rows:
		t.fileFault(fmt.Errorf("%d of its %d times are dates, and the rest are seconds: write all alike", t.dates, t.rows))
	case clashes == 0:
	case !t.columns.has(timeRole):
		t.fileFault(fmt.Errorf("a node has several places, and no column is known to have times: "+naming, "time"))
	case t.columns.has(nodeRole):
		t.set.warn(t.name, "in %d rows a node is at a second place at one time, and jumps there", clashes)
	case ts.all[0].waypoints[0].time == ts.all[0].waypoints[t.rows-1].time:
		t.splitStillNodes()
	default:
		t.fileFault(fmt.Errorf("a time has several places, and no column is known to have nodes: "+naming, "node"))
	}
	if t.columns.has(latRole) {
		t.projectTracks(ts)
	} else {
		t.checkMetres(ts, "call their columns lon and lat, in a header or in --movement-format,")
	}
}

// splitStillNodes makes a node of each row, as all are at one time.
func (t *placeTable) splitStillNodes() {
	all := t.tracks.all[0].waypoints
	t.tracks.all = nil
	for i := range all {
		t.tracks.start(t.movementReader, "").waypoints = all[i : i+1]
	}
}
