package contact

import (
	"cmp"
	"math"
	"slices"

	"manet/plane"
)

// solver gives the contacts of a movement, which it solves a little ahead of need.
type solver struct {
	links   *plane.Links
	seconds float64
	// Of the events that have been found, the first given are past, and those before ready are in their final order.
	found        []foundEvent
	given, ready int
	count        int
	done         bool
	err          error
}

// foundEvent has its place in the order of finding, which is that of time for the events of a pair in one tick.
type foundEvent struct {
	Event
	place int
}

// FromMovement returns the contacts of a movement over so many seconds, solved exactly from its paths. ranges is
// by node, and a pair has the smaller. A contact that lasts past those seconds has no end. If the nodes
// are too crowded, the events stop and [Err] says so.
func FromMovement(m plane.Movement, seed uint64, ranges []float64, seconds float64) Source {
	s := &solver{seconds: seconds}
	s.links, s.err = plane.NewLinks(m, seed, ranges, seconds, func(c plane.LinkChange) {
		s.found = append(s.found, foundEvent{eventOf(c), s.count})
		s.count++
	})
	return s
}

// eventOf gives a change the nearest tick.
func eventOf(c plane.LinkChange) Event { return Event{nearestTick(c.Time), c.A, c.B, c.Up} }

func nearestTick(seconds float64) int64 { return int64(math.Round(seconds * Second)) }

func (s *solver) Next() (Event, bool) {
	for s.given == s.ready {
		if s.done || s.err != nil {
			return Event{}, false
		}
		s.solve()
	}
	s.given++
	return s.found[s.given-1].Event, true
}

func (s *solver) solve() {
	s.found = append(s.found[:0], s.found[s.given:]...)
	var until float64
	until, s.err = s.links.Step()
	s.done = until >= s.seconds
	slices.SortFunc(s.found, func(a, b foundEvent) int { return cmp.Or(compareEvents(a.Event, b.Event), a.place-b.place) })
	s.given, s.ready = 0, len(s.found)
	// The next step may add to the last tick of this one.
	for !s.done && s.ready > 0 && s.found[s.ready-1].Tick == nearestTick(until) {
		s.ready--
	}
}

func (s *solver) Err() error { return s.err }
