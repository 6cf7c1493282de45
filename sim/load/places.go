package load

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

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
		if hasData(line) {
			m.hasData()
			return line, true
		}
	}
	return nil, false
}

// hasData reports whether a line is more than empty cells or a comment.
func hasData(line []byte) bool {
	bare := bytes.TrimLeft(line, " \t,;|\"`")
	return len(bare) > 0 && (bare[0] != '#' || len(stripComment(bare)) > 0)
}

func (t *placeTable) read() {
	for line, ok := t.next(); ok; line, ok = t.next() {
		isData, err := t.isData(line)
		if isData {
			t.hasData()
			err = t.readRow(line)
		}
		if err != nil {
			t.fault(err)
		}
	}
	if t.faults = append(t.faults, t.marks.faults(t.separator)...); len(t.faults) == 0 {
		t.finish()
	}
}

// isData tells a row from a blank line or a comment. A row may start with a node such as #1, in quotes.
func (t *placeTable) isData(line []byte) (bool, error) {
	if hasData(line) {
		return true, nil
	}
	cells, _ := splitRow(line, t.separator)
	startsWithNode := t.columns.has(nodeRole) && t.columns[nodeRole].index == 0
	if !startsWithNode || t.separator == ' ' || len(cells) != t.width || !strings.HasPrefix(cells[0], "#") ||
		strings.HasPrefix(cells[0], "# ") {
		return false, nil
	}
	if line[0] == '"' {
		return true, nil
	}
	return false, fmt.Errorf("%s could start a comment, or be a node: put a space after the # of a comment, "+
		"or quotes round the node", units.Quote(cells[0]))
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
	case t.passesMidnight(&text, w.time):
		return errors.New("the time of day goes back by over 12 hours: if it passes midnight, add a column date")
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
	t.warnOfSlips()
	if t.columns.has(latRole) {
		t.projectTracks(ts)
	} else {
		t.checkMetres(ts.degrees(), "call their columns lon and lat, in a header or in --movement-format,")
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

// warnOfSlips warns of names that are nearly alike, and of times that no run is likely to reach.
func (t *placeTable) warnOfSlips() {
	first, last := math.Inf(1), math.Inf(-1)
	spellings := map[string]string{}
	for _, track := range t.tracks.all {
		first, last = min(first, track.waypoints[0].time), max(last, track.waypoints[len(track.waypoints)-1].time)
		key := strings.ToLower(strings.TrimRight(track.id, "."))
		if other := spellings[key]; other != "" && !t.set.warnings.full() {
			t.set.warn(t.name, "%s and %s are read as two nodes", units.Quote(other), units.Quote(track.id))
		}
		spellings[key] = track.id
	}
	const hour = 3600
	if !t.tracks.dated && last > first && first > max(hour, last-first) {
		t.set.warn(t.name, "its times start at %v s, and a run at 0: subtract that from them or, "+
			"if they are a spreadsheet's dates, save them as in 2024-03-31 14:05:09", first)
	}
}
