package load

import (
	"fmt"
	"iter"
	"math"

	"manet/plane"
)

// degreeWatch tells places that look like longitude and latitude: they are in their
// bounds, and in a speck far from the origin. A small field in metres starts near it.
type degreeWatch struct {
	box          plane.Rect
	beyond, fine bool
}

func newDegreeWatch() degreeWatch { return degreeWatch{box: plane.Nowhere()} }

func (w *degreeWatch) see(at plane.Point) {
	const longitude, latitude = 180, 90
	x, y := math.Abs(at.X), math.Abs(at.Y)
	w.beyond = w.beyond || max(x, y) > longitude || min(x, y) > latitude
	if !w.beyond && at != (plane.Point{}) { // which stands for a place that is not yet known
		w.box = w.box.Including(at)
		w.fine = w.fine || !isRound(x) || !isRound(y)
	}
}

func (w *degreeWatch) span() float64 { return max(w.box.High.X-w.box.Low.X, w.box.High.Y-w.box.Low.Y) }

// mayBe reports whether the places could be degrees.
func (w *degreeWatch) mayBe() bool {
	// A city spans under half a degree, and a country a few, which only their many digits tell from a room.
	widest := 0.5
	if w.fine {
		widest = 5
	}
	return !w.beyond && w.span() < widest
}

// seem reports whether they are likelier to be degrees than metres.
func (w *degreeWatch) seem() bool {
	return w.mayBe() && w.span() > 0 && w.box.Low.Distance(plane.Point{}) >= 5*w.span()
}

// check refuses places that seem to be degrees, with advice on what to do if they are.
func (w *degreeWatch) check(advice string) error {
	if !w.seem() {
		return nil
	}
	return fmt.Errorf("x is from %.7g to %.7g and y from %.7g to %.7g, "+
		"which look like degrees of longitude and latitude: "+
		`%s or, if they are metres, start the file with the line "# metres"`,
		w.box.Low.X, w.box.High.X, w.box.Low.Y, w.box.High.Y, advice)
}

// isRound reports whether a length is a multiple of 5 cm, as one that was typed tends to be.
func isRound(metres float64) bool { return math.Abs(math.Remainder(metres, 0.05)) < 1e-9 }

// checkMetres refuses places that seem to be in degrees.
func (m *movementReader) checkMetres(degrees degreeWatch, advice string) {
	if err := degrees.check(advice); err != nil && !m.saysMetres {
		m.fileFault(err)
	}
}

// project turns places whose x is longitude, and whose y is latitude, into metres.
func (s *movementSet) project(places iter.Seq[*plane.Point]) (err error) {
	for at := range places {
		if *at, err = s.Projection.Project(at.Y, at.X); err != nil {
			return err
		}
	}
	s.note("Latitude and longitude are projected to metres, with x east and y north.")
	return nil
}

func (m *movementReader) projectTracks(ts *tracks) {
	err := m.set.project(func(yield func(*plane.Point) bool) {
		ts.waypoints(func(w *waypoint) bool { return yield(&w.at.Point) })
	})
	if err != nil {
		m.fileFault(err)
	}
}
