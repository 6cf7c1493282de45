// Package contact is who can talk to whom, and when, with no places: as a trace
// records it, or as it is solved from a movement. Times are in nanoseconds, and nodes are indexes from 0.
package contact

import (
	"cmp"
	"math"
)

// Second is in ticks.
const Second = 1e9

// Forever is the end of a contact that has none.
const Forever int64 = math.MaxInt64

// Event is the start or the end of a contact. A is below B.
type Event struct {
	Tick int64
	A, B int32
	Up   bool
}

// Source gives events in order of time, and then reports false. Those of a pair start and end in turn.
// A source that can fail also has the method Err() error, which [Err] calls.
type Source interface{ Next() (Event, bool) }

// Err returns why a source ended before its time, if it did.
func Err(s Source) error {
	if failing, ok := s.(interface{ Err() error }); ok {
		return failing.Err()
	}
	return nil
}

// compareEvents orders those of one tick by their nodes, so that a saved trace replays just as it was solved.
func compareEvents(a, b Event) int {
	if a.Tick != b.Tick {
		return cmp.Compare(a.Tick, b.Tick)
	}
	return cmp.Compare(pairOf(a.A, a.B), pairOf(b.A, b.B))
}

func pairOf(a, b int32) uint64 { return uint64(a)<<32 | uint64(b) }

// replay gives the events of a list.
type replay struct{ events []Event }

func (r *replay) Next() (Event, bool) {
	if len(r.events) == 0 {
		return Event{}, false
	}
	event := r.events[0]
	r.events = r.events[1:]
	return event, true
}
