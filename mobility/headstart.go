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
	s := h.Movement.First(n)
	s.Follow(h.Movement, n, h.seconds)
	extra := s.Extra
	s.Glide(s.Position(h.seconds), velocity(&s), 0, s.End-h.seconds)
	if extra != nil && extra.Notes != nil {
		s.Note(extra.Notes)
	}
	return s
}
