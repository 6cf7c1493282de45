package load

import (
	"errors"
	"iter"
	"math"
	"slices"

	"manet/plane"
)

// readBonnMotion takes each row for the waypoints of a node, in groups of so many numbers.
// It makes each path at once, so that it never holds the waypoints of more than one.
func (m *movementReader) readBonnMotion(rows iter.Seq2[int, []float64], group int) {
	if group == 0 {
		return
	}
	cast, degrees := m.set.newCast(m.name), newDegreeWatch()
	var t track
	for line, numbers := range rows {
		if m.number = line; !m.readWhole() {
			return
		}
		if len(numbers)%group != 0 {
			m.faultf(`there are %d numbers: a BonnMotion line has groups of "t x y", `+
				`or of "t x y z" after a line "#3D"`, len(numbers))
			continue
		}
		m.admit(0, 1)
		t.waypoints = t.waypoints[:0]
		for len(numbers) > 0 && m.extend(&t, numbers[:group]) {
			degrees.see(plane.Point{X: numbers[1], Y: numbers[2]})
			numbers = numbers[group:]
		}
		if len(t.waypoints) > 0 {
			cast.members = append(cast.members, member{noNumber, t.path(false)})
		}
	}
	m.checkMetres(degrees, "project them to metres")
}

// startsAsBonnMotion reports whether the only row so far is too long for a table's, and settles if there are heights.
func (m *movementReader) startsAsBonnMotion(first *numberRows) bool {
	if first.width <= widestTable {
		return false
	}
	_, solid := dimensions(first)
	tool := m.set.format.tool
	return !solid || m.says2D || m.says3D || tool == bonnMotion || tool == bonnMotion3D
}

// bonnMotionGroup returns the numbers of a waypoint, or 0 after a fault.
func (m *movementReader) bonnMotionGroup(rows *numberRows) int {
	tool := m.set.format.tool
	m.set.formatUsed = m.set.formatUsed || tool == bonnMotion || tool == bonnMotion3D && !m.says2D
	switch {
	case m.says3D || tool == bonnMotion3D && !m.says2D:
		return 4
	case m.says2D || tool == bonnMotion:
		return 3
	}
	flat, solid := dimensions(rows)
	switch {
	case !solid:
		return 3
	case !flat:
		m.set.note(`The waypoints are read as "t x y z", since they make no sense as "t x y".`)
		return 4
	}
	m.fileFault(errDimensions)
	return 0
}

var errDimensions = errors.New(`the waypoints could be "t x y" or "t x y z": ` +
	`give --movement-format bonnmotion or bonnmotion-3d, or start the file with a line "#2D" or "#3D"`)

// extend adds a waypoint to a track, or records a fault.
func (m *movementReader) extend(t *track, numbers []float64) bool {
	var values [4]float64
	for i, n := range numbers {
		most := float64(plane.MaxCoordinate)
		if i == 0 {
			most = maxSeconds
		}
		if values[i] = n; math.Abs(n) > most {
			m.faultf("%s is %v: it must be from %.0g to %.0g", [...]string{"the time", "x", "y", "z"}[i], n, -most, most)
			return false
		}
	}
	w := waypoint{values[0], plane.Position{Point: plane.Point{X: values[1], Y: values[2]}, Z: values[3]}}
	if last := len(t.waypoints) - 1; last >= 0 && w.time < t.waypoints[last].time {
		m.faultf("the time %v comes after %v: a node's waypoints go forward in time", w.time, t.waypoints[last].time)
		return false
	}
	t.waypoints = append(t.waypoints, w)
	return m.admit(1, 0)
}

// The statuses of a waypoint of the DisasterArea model.
const (
	unchanged = iota
	comesBack
	leaves
)

// readDisasterArea reads what BonnMotion writes for that model: t, x, y and a status, each
// on its own line. A node's waypoints start where the time goes back to 0.
func (m *movementReader) readDisasterArea(rows *numberRows) {
	const group = 4
	m.set.formatUsed = m.set.formatUsed || m.set.format.tool == bonnMotion
	ts := m.newTracks()
	var t *track
	for i := 0; i < len(rows.numbers) && len(m.faults) == 0; i += group {
		m.number = int(rows.lines[i])
		numbers := rows.numbers[i:min(i+group, len(rows.numbers))]
		hasStatus := len(numbers) == group && slices.Contains([]float64{unchanged, comesBack, leaves}, numbers[3])
		if !hasStatus || t == nil && numbers[0] != 0 {
			m.faultf("every line has one number, but from here they are not the t, x, y and status " +
				"of BonnMotion's DisasterArea: a table needs a row for each place")
			return
		}
		time, status := numbers[0], numbers[3]
		if time == 0 {
			t = ts.start(m, "")
		}
		m.extend(t, numbers[:3])
		if status != unchanged {
			t.absent = switched(t.absent, time, status == comesBack)
			m.set.notePresence("A node is absent from where it leaves the disaster area until it comes back.")
		}
	}
}

// switched returns the absences of a node after it is switched on or off, which must be in order of time.
func switched(absent []plane.Span, time float64, on bool) []plane.Span {
	last := len(absent) - 1
	isOff := last >= 0 && math.IsInf(absent[last].To, 1)
	if on && isOff {
		absent[last].To = time
	} else if !on && !isOff {
		absent = append(absent, plane.Span{From: time, To: math.Inf(1)})
	}
	return absent
}
