package load

import (
	"errors"
	"fmt"
	"iter"
	"math"

	"manet/plane"
)

// RestWarning warns if a movement file seems made for a shorter run, and its nodes do come to rest in this one.
// It also warns if the nodes have not yet come when the run ends, or have long gone.
func RestWarning(recording *plane.Recording, name string, seconds float64) Faults {
	absences := recording.Traits().Absences
	if err := checkEmptiness(absences, seconds); err != nil {
		return Faults{{File: name, Err: err}}
	}
	last, early := recording.EndsEarly(seconds)
	if !early {
		return nil
	}
	moved, resting := 0, 0
	for node := range recording.IDs() {
		arrival := 0.0
		for leg := range legs(recording, node) {
			if leg.Moving() {
				arrival = leg.End
			}
		}
		if arrival > 0 {
			moved++
		}
		if arrival > 0 && arrival < seconds && absences.Present(int32(node), seconds) {
			resting++
		}
	}
	if 4*resting < moved { // a few that arrive early are no sign
		return nil
	}
	err := fmt.Errorf("no node sets off after %.0f s, so %d of them will come to rest: "+
		"was it made for a shorter --duration?", last, resting)
	return Faults{{File: name, Err: err}}
}

// checkEmptiness reports a run that ends before any node comes, or well after all have left.
func checkEmptiness(absences plane.Absences, seconds float64) error {
	if absences == nil {
		return nil
	}
	first, last := math.Inf(1), 0.0
	for _, spans := range absences {
		comes, leaves := 0.0, math.Inf(1)
		if len(spans) > 0 && spans[0].From == 0 {
			comes = spans[0].To
		}
		if len(spans) > 0 && math.IsInf(spans[len(spans)-1].To, 1) {
			leaves = spans[len(spans)-1].From
		}
		first, last = min(first, comes), max(last, leaves)
	}
	switch {
	case last == 0:
		return errors.New("no node is ever there")
	case first > seconds:
		return fmt.Errorf("no node is there until %v s, and the run ends before that", first)
	case last < 0.9*seconds:
		return fmt.Errorf("no node is there after %v s: was it made for a shorter --duration?", last)
	}
	return nil
}

// legs yields the whole path of a node, by its index. The last leg is a rest that never ends.
func legs(recording *plane.Recording, index int) iter.Seq[plane.Leg] {
	return func(yield func(plane.Leg) bool) {
		node := plane.Node{Index: index}
		state := recording.First(node)
		for yield(state.Leg) && !math.IsInf(state.End, 1) {
			state = recording.Next(node, state)
		}
	}
}
