package mobility

import "manet/plane"

// HeadStart returns a model whose nodes have already moved for so many seconds at time 0.
// The model's states must keep no time but their Start and End, as those of [plane.Waypoint] and [Map] do.
func HeadStart(m plane.Movement, seconds float64) plane.Movement {
	if seconds == 0 {
		return m
	}
	return headStart{m, seconds}
}

type headStart struct {
	plane.Movement
	seconds float64
}

func (h headStart) Check(seconds float64) error { return h.Movement.Check(h.seconds + seconds) }

func (h headStart) Traits() plane.Traits { return plane.TraitsOf(h.Movement) }

func (h headStart) First(n plane.Node) plane.State {
	return later(h.Movement, n, h.Movement.First(n), h.seconds)
}

// later follows a node for so many seconds, and makes that moment time 0.
func later(m plane.Movement, n plane.Node, s plane.State, seconds float64) plane.State {
	s.Follow(m, n, seconds)
	extra := s.Extra
	s.Glide(s.Position(seconds), velocity(&s), 0, s.End-seconds)
	if extra != nil && extra.Notes != nil {
		s.Note(extra.Notes)
	}
	return s
}
