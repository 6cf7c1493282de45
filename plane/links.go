package plane

import (
	"math"
	"slices"
)

// LinkChange is two nodes coming within range of each other, or leaving it. A is below B.
type LinkChange struct {
	Time float64
	A, B int32
	Up   bool
}

// Links finds exactly when the nodes of a movement come within range and leave it. It goes a window of time at
// a time, and in each follows only the pairs whose paths come near. The windows change no time that is found.
type Links struct {
	window  window
	sweep   sweep
	seconds float64
	// up has, for each node, the later nodes that it is linked to. next is the same in the making.
	up, next adjacency
	wasUp    []bool
	report   func(LinkChange)
}

// adjacency is a list of nodes for each node, end to end.
type adjacency struct{ starts, nodes []int32 }

func (a *adjacency) of(node int32) []int32 { return a.nodes[a.starts[node]:a.starts[node+1]] }

// NewLinks starts to follow a movement for so many seconds. ranges is by node, and a pair has the smaller.
// report is told of each change, and of the links at time 0 as changes then. Those of one pair come in order of
// time, and so do the steps. The error is that of [Index.CheckCrowding].
func NewLinks(m Movement, seed uint64, ranges []float64, seconds float64, report func(LinkChange)) (*Links, error) {
	p := New(m, seed)
	l := &Links{window: newWindow(p, ranges), seconds: seconds, wasUp: make([]bool, p.Len()), report: report}
	l.up.starts = make([]int32, p.Len()+1)
	return l, NewIndex(p, slices.Min(ranges)).CheckCrowding(0)
}

// Step reports the changes of the next window, and returns the time at which that ends.
func (l *Links) Step() (until float64, err error) {
	w := &l.window
	w.open(l.seconds)
	// Nodes that suddenly set off would make every pair a candidate.
	for !l.sweep.findPairs(w, w.pairBudget(len(l.up.nodes))) {
		if !w.isWide() {
			return w.from, crowded(MaxCrowding)
		}
		w.halve()
	}
	l.follow()
	w.close(len(l.sweep.pairs), len(l.up.nodes))
	return w.to, nil
}

func (l *Links) follow() {
	l.next = adjacency{append(l.next.starts[:0], 0), l.next.nodes[:0]}
	for a := range int32(len(l.wasUp)) {
		were := l.up.of(a)
		for _, b := range were {
			l.wasUp[b] = true
		}
		for _, b := range l.sweep.near.of(a) {
			if l.followPair(a, b, l.wasUp[b]) {
				l.next.nodes = append(l.next.nodes, b)
			}
			l.wasUp[b] = false
		}
		for _, b := range were {
			if l.wasUp[b] { // one of them jumped or left
				l.wasUp[b] = false
				l.report(LinkChange{l.window.from, a, b, false})
			}
		}
		l.next.starts = append(l.next.starts, int32(len(l.next.nodes)))
	}
	l.up, l.next = l.next, l.up
}

// followPair reports the changes of one link, leg by leg, and returns whether it is up at the end.
func (l *Links) followPair(a, b int32, up bool) bool {
	w := &l.window
	reach := min(w.ranges[a], w.ranges[b])
	set := func(now bool, t float64) {
		if now != up {
			l.report(LinkChange{t, a, b, now})
			up = now
		}
	}
	i, j := w.starts[a], w.starts[b]
	for t := w.from; ; {
		for w.legs[i].End <= t {
			i++
		}
		for w.legs[j].End <= t {
			j++
		}
		first, second := &w.legs[i], &w.legs[j]
		end := min(first.End, second.End, w.to)
		present := true
		if w.absences != nil {
			var change float64
			present, change = w.absences.Both(a, b, t)
			end = min(end, change)
		}
		enter, leave := math.Inf(1), math.Inf(1)
		if present {
			// Solved from the start of the legs, so that every window finds the very same times.
			enter, leave = within(first, second, reach, max(first.Start, second.Start))
		}
		set(enter <= t && t < leave, t)
		if t < enter && enter < end {
			set(true, enter)
		}
		if t < leave && leave < end {
			set(false, leave)
		}
		t = end
		if t >= w.to {
			return up
		}
	}
}
