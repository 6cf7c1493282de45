package plane

import (
	"errors"
	"math"
)

// Waypoint is the random waypoint model: a node goes straight to a uniformly
// chosen place, pauses, and does so again.
//
// Over time nodes gather toward the centre and on slow legs, so a uniform start is
// not its steady state. Unless StartPaused is set, nodes start in the steady state,
// as derived by Navidi and Camp (2004).
type Waypoint struct {
	Static
	Pace
	// StartPaused starts as version 1 of ns-2's setdest does: at uniform places, with a pause.
	StartPaused bool
}

// Check implements [Movement].
func (m Waypoint) Check(seconds float64) error {
	if err := m.Static.Check(seconds); err != nil {
		return err
	}
	if err := m.CheckPace(seconds, float64(m.Nodes)/(m.meanLength()/m.Fastest+m.MeanPause())); err != nil {
		return err
	}
	if len(m.Obstacles.All()) > 0 {
		return errors.New("random waypoint would go straight through obstacles: they are for walk and static mobility")
	}
	if m.Slowest == 0 && !m.StartPaused {
		return errors.New("with speeds from 0, random waypoint slows down for ever and has no steady state: " +
			"give a least speed, as in 1..20, or start paused")
	}
	return nil
}

// TopSpeed implements [Movement].
func (m Waypoint) TopSpeed(float64) (float64, bool) { return m.Fastest, false }

// meanLength returns the mean distance between two uniform places of the area.
func (m Waypoint) meanLength() float64 {
	long := max(m.Area.X, m.Area.Y)
	r := min(m.Area.X, m.Area.Y) / long
	d := math.Hypot(1, r)
	// The usual formula for a rectangle, arranged so that a thin one cancels nothing.
	return long * ((r*r*r-1/(1+d)+d*(3-r*r))/15 + (r*r*math.Asinh(1/r)+math.Asinh(r)/r)/6)
}

// First implements [Movement].
func (m Waypoint) First(n Node) (s State) {
	d := s.Dice(n)
	if m.StartPaused {
		s.Stay(m.Anywhere(d), 0, m.DrawPause(d))
		return s
	}
	// A moment falls in a pause or a leg in proportion to how long that lasts.
	slowness := 1 / m.Fastest
	if m.Slowest < m.Fastest {
		slowness = math.Log(m.Fastest/m.Slowest) / (m.Fastest - m.Slowest)
	}
	diagonal := Position{m.Area, m.Ceiling}.Distance(Position{})
	// With heights there is no formula, so every leg is taken for the longest, and a pair that is refused starts over.
	// With no pauses the length decides nothing, and is a third of the cost.
	length := diagonal
	if m.Ceiling == 0 && m.MeanPause() > 0 {
		length = m.meanLength()
	}
	for first := true; ; first = false {
		if (first || m.Ceiling > 0) && d.Uniform()*(m.MeanPause()+length*slowness) < m.MeanPause() {
			s.Stay(m.Anywhere(d), 0, m.DrawRestOfPause(d))
			return s
		}
		if from, to := m.Anywhere(d), m.Anywhere(d); d.Uniform()*diagonal <= from.Distance(to) {
			speed := m.Slowest * math.Pow(m.Fastest/m.Slowest, d.Uniform())
			share := d.Uniform()
			at := Position{from.minus(from.minus(to.Point).times(share)), from.Z - float64((from.Z-to.Z)*share)}
			s.Go(at, to, 0, speed)
			return s
		}
	}
}

// Next implements [Movement].
func (m Waypoint) Next(n Node, s State) State {
	at, d := s.Position(s.End), s.Dice(n)
	if s.Moving() && m.MeanPause() > 0 {
		s.Stay(at, s.End, s.End+m.DrawPause(d))
	} else {
		s.Go(at, m.Lift(d.Place(m.Area), d), s.End, m.DrawSpeed(d))
	}
	return s
}
