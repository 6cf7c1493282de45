package plane

import (
	"cmp"
	"math"
	"slices"
	"sort"
)

// Span is the seconds from From until just before To, which may be infinite.
type Span struct{ From, To float64 }

// Absences has, by index, the spans in which each node is not there. A node's are in order and apart, and none starts
// before 0. It is nil if all nodes are always there. An absent node still has a place, which counts for nothing.
type Absences [][]Span

// Union returns the time from 0 on that is in any of some spans, in order. It sorts and reuses the slice.
func Union(spans []Span) []Span {
	slices.SortFunc(spans, func(a, b Span) int { return cmp.Compare(a.From, b.From) })
	joined := spans[:0]
	for _, s := range spans {
		s.From = max(s.From, 0)
		switch last := len(joined) - 1; {
		case s.To <= s.From:
		case last >= 0 && s.From <= joined[last].To:
			joined[last].To = max(joined[last].To, s.To)
		default:
			joined = append(joined, s)
		}
	}
	return joined
}

// With returns the absences of both, which are of the same nodes.
func (a Absences) With(more Absences) Absences {
	if a == nil {
		return more
	}
	all := slices.Clone(a)
	for node, spans := range more {
		all[node] = Union(slices.Concat(a[node], spans))
	}
	return all
}

// Present reports whether a node is there at a time.
func (a Absences) Present(node int32, t float64) bool {
	if a == nil {
		return true
	}
	present, _ := a.At(node, t)
	return present
}

// At reports whether a node is there at a time, and when that next changes.
func (a Absences) At(node int32, t float64) (present bool, until float64) {
	if a == nil {
		return true, math.Inf(1)
	}
	spans := a[node]
	switch i := sort.Search(len(spans), func(i int) bool { return spans[i].To > t }); {
	case i == len(spans):
		return true, math.Inf(1)
	case t < spans[i].From:
		return true, spans[i].From
	default:
		return false, spans[i].To
	}
}

// Both is At for two nodes being there together. It may give a time at which nothing changes for the pair.
func (a Absences) Both(first, second int32, t float64) (present bool, until float64) {
	firstThere, firstUntil := a.At(first, t)
	secondThere, secondUntil := a.At(second, t)
	return firstThere && secondThere, min(firstUntil, secondUntil)
}

// Seconds returns for how long the nodes are absent in all, within the first so many seconds.
func (a Absences) Seconds(seconds float64) (sum float64) {
	for _, spans := range a {
		for _, s := range spans {
			sum += max(min(s.To, seconds)-s.From, 0)
		}
	}
	return sum
}

// MostInPlay returns the most nodes that, at one time, have come and have not left for good.
func (a Absences) MostInPlay() (most int) {
	outer := make(Absences, len(a))
	for node, spans := range a {
		isBreak := func(s Span) bool { return s.From > 0 && !math.IsInf(s.To, 1) }
		outer[node] = slices.DeleteFunc(slices.Clone(spans), isBreak)
	}
	crowd := NewCrowd(outer)
	for t := 0.0; ; t = crowd.changes[0].Time {
		if most = max(most, len(crowd.At(t, nil))); len(crowd.changes) == 0 {
			return most
		}
	}
}

// Change is a node's coming or leaving.
type Change struct {
	Time   float64
	Node   int32
	Leaves bool
}

// Changes returns all, in order of time. Every node is there until its first.
func (a Absences) Changes() (changes []Change) {
	for node, spans := range a {
		for _, s := range spans {
			changes = append(changes, Change{s.From, int32(node), true})
			if !math.IsInf(s.To, 1) {
				changes = append(changes, Change{s.To, int32(node), false})
			}
		}
	}
	slices.SortStableFunc(changes, func(a, b Change) int { return cmp.Compare(a.Time, b.Time) })
	return changes
}

// Crowd is the nodes that are present, as time goes on. It costs only their comings and goings.
type Crowd struct {
	changes []Change
	// The first present of the nodes are there. places has where among them each node is.
	nodes, places []int32
	present       int32
}

// NewCrowd starts with all nodes there, in order.
func NewCrowd(a Absences) *Crowd {
	all := Static{Nodes: len(a)}
	return &Crowd{a.Changes(), all.IDs(), all.IDs(), int32(all.Nodes)}
}

// At returns those who are there at a time, which must never go back. Each change swaps two places of
// its list. If swapped is given it is told of that, with the place that the node who changes has moved to first.
func (c *Crowd) At(t float64, swapped func(change Change, to, from int32)) []int32 {
	for ; len(c.changes) > 0 && c.changes[0].Time <= t; c.changes = c.changes[1:] {
		change := c.changes[0]
		from, border := c.places[change.Node], c.present
		if change.Leaves {
			border--
			c.present--
		} else {
			c.present++
		}
		c.nodes[border], c.nodes[from] = c.nodes[from], c.nodes[border]
		c.places[c.nodes[border]], c.places[c.nodes[from]] = border, from
		if swapped != nil {
			swapped(change, border, from)
		}
	}
	return c.nodes[:c.present]
}
