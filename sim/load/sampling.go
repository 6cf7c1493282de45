package load

import (
	"cmp"
	"math"
)

// longTrack is more times than anyone types for each node.
const longTrack = 10

// sampling finds out whether a file has each node's place at every step of one clock, as SUMO's traces do.
type sampling struct {
	// step is the first gap between two times of a node, and 0 until there is one.
	step float64
	// even counts the gaps that are one step, and uneven the rest.
	even, uneven int
	// nodes counts those with more than one time, of which first and last are the first's.
	nodes                    int
	first, last              float64
	startsDiffer, endsDiffer bool
	// latecomers counts the nodes that have many times, and far more would fit before their first.
	latecomers int
}

// see takes in the times of a node, which are in order.
func (s *sampling) see(count int, time func(i int) float64) {
	if count < 2 {
		return
	}
	for i := 1; i < count; i++ {
		gap := time(i) - time(i-1)
		s.step = cmp.Or(s.step, gap)
		if gap > 0 && math.Abs(gap-s.step) < s.step/100 {
			s.even++
		} else {
			s.uneven++
		}
	}
	if s.nodes == 0 {
		s.first, s.last = time(0), time(count-1)
	}
	s.nodes++
	if gap := (time(count-1) - time(0)) / float64(count-1); count >= longTrack && time(0) > 5*longTrack*gap {
		s.latecomers++
	}
	s.startsDiffer = s.startsDiffer || math.Abs(time(0)-s.first) > 0.99*s.step
	s.endsDiffer = s.endsDiffer || math.Abs(time(count-1)-s.last) > 0.99*s.step
}

// isSteady allows for a few gaps, as when SUMO takes a vehicle off the road to get it past a jam.
func (s *sampling) isSteady() bool { return s.even > 0 && s.even >= 20*s.uneven }

// isLong reports whether nodes have more steps than anyone would type.
func (s *sampling) isLong() bool { return s.even+s.uneven >= longTrack*s.nodes }

// showsComings reports whether nodes enter at different times, in a long and steady sample.
func (s *sampling) showsComings() bool { return s.isSteady() && s.isLong() && s.startsDiffer }

// hasLatecomers reports whether a good share of the nodes seem to enter late, whatever the steps.
func (s *sampling) hasLatecomers() bool { return s.startsDiffer && 4*s.latecomers >= s.nodes }

func (s *sampling) spansDiffer() bool { return s.startsDiffer || s.endsDiffer }

// after returns the time of the step after one. With no step to go by it takes SUMO's, a second.
func (s *sampling) after(time float64) float64 { return stepOn(time, cmp.Or(s.step, 1)) }

// stepOn adds a step to a time, and gives the sum as a file would have it: 0.3, not 0.30000000000000004.
func stepOn(time, step float64) float64 { return math.Round((time+step)*1e6) / 1e6 }
