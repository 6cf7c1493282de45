package mobility

import (
	"cmp"
	"math"

	"manet/plane"
)

// Direction is the random direction model (Royer, Melliar-Smith and Moser, 2001): a node goes straight until it
// meets a wall, pauses, and leaves in a direction that is uniform among those that lead inward.
type Direction struct {
	plane.Static
	plane.Pace
}

// Check implements [plane.Movement].
func (m Direction) Check(seconds float64) error {
	legs := float64(m.Nodes) / (1/(m.Fastest*wallsPerMetre(m.Static)) + m.MeanPause())
	return cmp.Or(checkOpen(m.Static, "direction"), checkSteady(m.Pace, seconds, legs))
}

// TopSpeed implements [plane.Movement].
func (m Direction) TopSpeed(float64) (float64, bool) { return m.Fastest, false }

// First implements [plane.Movement].
func (m Direction) First(n plane.Node) (s plane.State) {
	const settling = 8 // crossings, after which a node has all but forgotten where it began
	d := s.Dice(n)
	diagonal := plane.Position{Point: m.Area, Z: m.Ceiling}.Distance(plane.Position{})
	now := steady(m.Pace, d, diagonal, func() float64 {
		s.Stay(m.Anywhere(d), 0, 0)
		for range settling {
			m.leave(&s, d, 0, 1)
		}
		return s.End
	})
	if now.paused {
		s.Stay(s.Position(0), 0, m.DrawRestOfPause(d))
	} else {
		m.Roam(&s, s.Position(now.along), times(velocity(&s), now.speed), 0, math.Inf(1))
	}
	return s
}

// Next implements [plane.Movement].
func (m Direction) Next(n plane.Node, s plane.State) plane.State {
	if d := s.Dice(n); s.Moving() && m.MeanPause() > 0 {
		s.Stay(s.Position(s.End), s.End, s.End+m.DrawPause(d))
	} else {
		m.leave(&s, d, s.End, m.DrawSpeed(d))
	}
	return s
}

// leave sends a node away from the wall that its leg ends at.
func (m *Direction) leave(s *plane.State, d plane.Dice, start, speed float64) {
	at, heading := s.Position(s.End), m.Heading(d)
	x, y, z := min(at.X, m.Area.X-at.X), min(at.Y, m.Area.Y-at.Y), min(at.Z, m.Ceiling-at.Z)
	switch {
	case m.Ceiling > 0 && z < min(x, y):
		heading.Z = math.Copysign(heading.Z, m.Ceiling/2-at.Z)
	case y < x:
		heading.Y = math.Copysign(heading.Y, m.Area.Y/2-at.Y)
	default:
		heading.X = math.Copysign(heading.X, m.Area.X/2-at.X)
	}
	m.Roam(s, at, times(heading, speed), start, math.Inf(1))
}
