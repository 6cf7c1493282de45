package plane

import (
	"math"
	"strings"
	"testing"
)

// spoilt is a walk whose later legs have a fault.
type spoilt struct {
	Walk
	spoil func(before State, s *State)
}

func (m spoilt) Next(n Node, before State) State {
	s := m.Walk.Next(n, before)
	m.spoil(before, &s)
	return s
}

func TestVerifyFindsAMovementThatBreaksItsWord(t *testing.T) {
	walk := Walk{Static{Nodes: 9, Area: Point{100, 100}}, Pace{Slowest: 1, Fastest: 2, Pause: 3}, 10}
	if err := Verify(walk, 9, 1000); err != nil {
		t.Error(err)
	}
	for want, spoil := range map[string]func(State, *State){
		"must start at":   func(_ State, s *State) { s.Start++ },
		"is not a number": func(_ State, s *State) { s.From.X = math.NaN() },
		"TopSpeed says 2": func(_ State, s *State) { s.Velocity.X = 3 },
		"take no time":    func(before State, s *State) { s.End = before.End },
	} {
		if err := Verify(spoilt{walk, spoil}, 9, 1000); err == nil || !strings.HasPrefix(err.Error(), "Next") || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
