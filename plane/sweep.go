package plane

import (
	"math"
	"math/bits"
	"slices"
)

// sweep finds the pairs of nodes whose boxes come within range. It cuts the ground into
// strips, and goes along each from left to right. It keeps its scratch space between windows.
type sweep struct {
	pairs [][2]int32
	// near has the pairs by their first node.
	near adjacency

	// margins has every node's box with half its range round it, by its left edge.
	margins []margin
	// Strips wrap round, so that memory follows the nodes and not the area.
	perMetre float64
	strips   int64
	starts   []int32 // by strip, an index into filed
	filed    []margin
}

type margin struct {
	Rect
	node int32
}

// findPairs fills pairs and near. It gives up, and reports false, if there are more pairs than a budget.
func (s *sweep) findPairs(w *window, budget int) bool {
	s.sortMargins(w)
	s.file()
	s.pairs = s.pairs[:0]
	for strip := range s.strips {
		filed := s.filed[s.starts[strip]:s.starts[strip+1]]
		for i := range filed {
			a := &filed[i]
			for j := i + 1; j < len(filed) && filed[j].Low.X <= a.High.X; j++ {
				b := &filed[j]
				// Two that share several strips count in only one.
				if b.Low.Y <= a.High.Y && a.Low.Y <= b.High.Y &&
					s.row(max(a.Low.Y, b.Low.Y))&(s.strips-1) == strip && w.mayMeet(a.node, b.node) {
					s.pairs = append(s.pairs, [2]int32{min(a.node, b.node), max(a.node, b.node)})
				}
			}
			if len(s.pairs) > budget {
				return false
			}
		}
	}
	s.near.starts, s.near.nodes = groupBy(s.near.starts, s.near.nodes, w.Len(), func(add func(int64, int32)) {
		for _, pair := range s.pairs {
			add(int64(pair[0]), pair[1])
		}
	})
	return true
}

// padded allows for the rounding of places, as two that are just within range must not be missed.
func padded(reach float64) float64 { return float64(reach*1.001) + 1e-6 }

// mayMeet tells a node of a long range from those of a short one that are only near its margin.
func (w *window) mayMeet(a, b int32) bool {
	return w.ranges[a] == w.ranges[b] || w.boxes[a].Grown(padded(min(w.ranges[a], w.ranges[b]))).Meets(w.boxes[b])
}

// sortMargins starts from the order of the last window, which is nearly right.
func (s *sweep) sortMargins(w *window) {
	s.margins = slices.Grow(s.margins, w.Len()-len(s.margins))
	for node := len(s.margins); node < w.Len(); node++ {
		s.margins = append(s.margins, margin{node: int32(node)})
	}
	for i := range s.margins {
		m := &s.margins[i]
		m.Rect = w.boxes[m.node].Grown(padded(w.ranges[m.node]) / 2)
	}
	slices.SortFunc(s.margins, func(a, b margin) int {
		switch {
		case a.Low.X < b.Low.X:
			return -1
		case a.Low.X > b.Low.X:
			return 1
		}
		return 0
	})
}

// file puts each margin in the strips that it touches, which are twice as high as the mean margin.
func (s *sweep) file() {
	present := s.margins
	for len(present) > 0 && present[len(present)-1].Empty() { // an absent node's left edge is infinite
		present = present[:len(present)-1]
	}
	heights := 0.0
	for i := range present {
		heights += present[i].Size().Y
	}
	s.perMetre = float64(len(present)) / heights / 2
	s.strips = 1 << bits.Len(uint(math.Sqrt(float64(len(present)))))
	s.starts, s.filed = groupBy(s.starts, s.filed, int(s.strips), func(add func(int64, margin)) {
		for _, m := range present {
			first := s.row(m.Low.Y)
			for row := min(s.row(m.High.Y), first+s.strips-1); row >= first; row-- {
				add(row&(s.strips-1), m)
			}
		}
	})
}

func (s *sweep) row(y float64) int64 { return int64(math.Floor(y * s.perMetre)) }

// groupBy sorts items into groups by counting, in slices that it reuses. each is called twice, and adds them all.
func groupBy[T any](starts []int32, items []T, groups int, each func(add func(group int64, item T))) ([]int32, []T) {
	starts = slices.Grow(starts[:0], groups+2)[:groups+2]
	clear(starts)
	each(func(group int64, _ T) { starts[group+2]++ })
	for i := 1; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	items = slices.Grow(items[:0], int(starts[groups+1]))[:starts[groups+1]]
	each(func(group int64, item T) {
		items[starts[group+1]] = item
		starts[group+1]++
	})
	return starts, items
}
