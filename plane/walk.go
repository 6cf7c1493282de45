package plane

import (
	"errors"
)

// Walk is the random walk model: a node goes in a uniformly chosen direction for
// Time seconds, bouncing off walls and obstacles, pauses, and does so again. Its steady
// state is uniform, and it starts in it.
type Walk struct {
	Static
	Pace
	Time float64
}

// Check implements [Movement].
func (m Walk) Check(seconds float64) error {
	if err := m.Static.Check(seconds); err != nil {
		return err
	}
	if !(m.Time > 0) {
		return errors.New("walk-time must be more than 0")
	}
	faces := m.Area.X + m.Area.Y
	for _, o := range m.Obstacles.All() {
		size := o.Intersect(Rect{High: m.Area}).Size()
		faces += size.X + size.Y
	}
	bounces := faces / m.Area.X / m.Area.Y // in a metre
	if m.Ceiling > 0 {
		bounces += 1 / m.Ceiling
	}
	return m.CheckPace(seconds, float64(m.Nodes)*(1/(m.Time+m.MeanPause())+m.Fastest*bounces))
}

// TopSpeed implements [Movement].
func (m Walk) TopSpeed(float64) (float64, bool) { return m.Fastest, false }

// First implements [Movement].
func (m Walk) First(n Node) (s State) {
	d := s.Dice(n)
	at := m.Anywhere(d)
	switch left := d.Uniform() * (m.Time + m.MeanPause()); {
	case left <= m.Time:
		m.Roam(&s, at, m.velocity(d), 0, left)
	case m.MorePause > 0:
		s.Stay(at, 0, m.DrawRestOfPause(d))
	default:
		s.Stay(at, 0, left-m.Time)
	}
	return s
}

// Next implements [Movement].
func (m Walk) Next(n Node, s State) State {
	switch at, d := s.Position(s.End), s.Dice(n); {
	case s.End < s.Memory:
		m.Bounce(&s)
	case s.Moving() && m.MeanPause() > 0:
		s.Stay(at, s.End, s.End+m.DrawPause(d))
	default:
		m.Roam(&s, at, m.velocity(d), s.End, s.End+m.Time)
	}
	return s
}

func (m *Walk) velocity(d Dice) Position {
	heading, speed := m.Heading(d), m.DrawSpeed(d)
	return Position{heading.times(speed), float64(heading.Z * speed)}
}
