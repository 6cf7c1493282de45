package plane

import (
	"math"
	"slices"
)

const (
	// mostLegs bounds those of one node in a window, and usualLegs is as many as a window should have for each node.
	mostLegs  = 256
	usualLegs = 8
	// mostJumps is how many far jumps a window may have. One that jumps seems to be near all between its two places.
	mostJumps = 8
)

// window is the paths of all the nodes over a stretch of time. A longer one costs less for each
// node but has more pairs to follow, so its length is tuned as time goes on.
type window struct {
	*Plane
	ranges    []float64
	meanRange float64

	from, to float64
	length   float64 // that to try next
	// legs has those of each node in turn, from its place in starts.
	legs   []State
	starts []int32
	// boxes hold, by node, where it is while it is present. travel is the metres that all nodes cover.
	boxes  []Rect
	travel float64
	jumps  []float64
}

func newWindow(p *Plane, ranges []float64) window {
	w := window{Plane: p, ranges: ranges, length: 1, starts: make([]int32, p.Len()+1), boxes: make([]Rect, p.Len())}
	w.legs = make([]State, 0, p.Len()+p.Len()/4)
	for _, reach := range ranges {
		w.meanRange += reach / float64(len(ranges))
	}
	return w
}

// open starts the next window, which ends by a time.
func (w *window) open(end float64) {
	w.from = w.to
	w.to = min(max(w.from+w.length, math.Nextafter(w.from, math.Inf(1))), end)
	w.legs, w.jumps = w.legs[:0], w.jumps[:0]
	planned := w.to
	for node := range int32(w.Len()) {
		w.gather(node)
		w.starts[node+1] = int32(len(w.legs))
	}
	if w.to < planned {
		w.length = min(w.length, 2*(w.to-w.from))
	}
	w.measure()
}

// gather adds a node's legs. It ends the window sooner if there are too many legs or jumps.
func (w *window) gather(node int32) {
	w.legs = append(w.legs, *w.State(node, w.from))
	for count := 1; ; count++ {
		last := &w.legs[len(w.legs)-1]
		if count == mostLegs {
			w.to = min(w.to, last.End)
		}
		if last.End >= w.to {
			return
		}
		next := *last
		w.advance(node, &next, last.End)
		if last.At(last.End).SquaredDistance(next.From) > Squared(w.meanRange) && w.Present(node, last.End) {
			w.noteJump(last.End)
		}
		w.legs = append(w.legs, next)
	}
}

func (w *window) noteJump(t float64) {
	place, _ := slices.BinarySearch(w.jumps, t)
	w.jumps = slices.Insert(w.jumps, place, t)
	if len(w.jumps) > mostJumps {
		w.to = min(w.to, w.jumps[mostJumps])
		w.jumps = w.jumps[:mostJumps]
	}
}

// measure finds the boxes and the travel.
func (w *window) measure() {
	w.travel = 0
	for node := range int32(w.Len()) {
		box := Nowhere()
		for i := w.starts[node]; i < w.starts[node+1]; i++ {
			leg := &w.legs[i]
			start, end := max(leg.Start, w.from), min(leg.End, w.to)
			present, change := w.absences.At(node, start)
			if present || change < end {
				first, last := leg.At(start), leg.At(end)
				box = box.Including(first).Including(last)
				w.travel += math.Abs(last.X-first.X) + math.Abs(last.Y-first.Y)
			}
			if leg.End >= w.to {
				break
			}
		}
		w.boxes[node] = box
	}
}

// isWide reports whether the nodes go so far that a shorter window would have fewer pairs.
func (w *window) isWide() bool {
	middle := w.from + (w.to-w.from)/2
	return w.travel > w.meanRange*float64(w.Len())/2 && w.from < middle && middle < w.to
}

// pairBudget returns the most pairs that are worth following, with so many links up.
func (w *window) pairBudget(links int) int {
	if w.isWide() {
		return min(16*(w.Len()+links), MaxCrowding)
	}
	return MaxCrowding
}

func (w *window) halve() {
	w.length = (w.to - w.from) / 2
	w.to = w.from + w.length
	w.measure()
}

// close takes the nodes on to the end of the window. It tunes the next from the pairs that were followed,
// and the links that are up.
func (w *window) close(pairs, links int) {
	for node := range w.Len() {
		i := w.starts[node]
		for w.legs[i].End < w.to {
			i++
		}
		w.states[node] = w.legs[i]
	}
	if len(w.legs) > usualLegs*w.Len() || w.isWide() && pairs > w.Len()+2*links {
		w.length *= 0.75
	} else {
		w.length *= 1.25
	}
}
