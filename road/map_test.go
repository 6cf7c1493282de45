package road

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/graph/path"
	"gonum.org/v1/gonum/graph/simple"
	"pgregory.net/rapid"

	"manet/internal/property"
	"manet/plane"
)

// Lines on a small lattice make ties, rings with no junction, repeated roads and parts that are cut off.
func TestWaysAgreeWithAnotherSearch(t *testing.T) {
	point := rapid.Custom(func(t *rapid.T) plane.Point {
		return plane.Point{X: float64(rapid.IntRange(0, 6).Draw(t, "x")), Y: float64(rapid.IntRange(0, 6).Draw(t, "y"))}
	})
	property.Check(t, func(t *rapid.T) {
		lines := rapid.SliceOfN(rapid.SliceOfN(point, 2, 8), 1, 8).Draw(t, "lines")
		m, _, err := New(lines)
		if err != nil {
			t.Skip(err)
		}
		if rapid.Bool().Draw(t, "as if large") {
			m.trees = nil
		}
		peer := simple.NewWeightedUndirectedGraph(0, math.Inf(1))
		stretches := 0
		for _, line := range m.Lines() {
			for i, p := range line[1:] {
				from, _ := m.Nearest(line[i], 0)
				to, _ := m.Nearest(p, 0)
				peer.SetWeightedEdge(simple.WeightedEdge{F: simple.Node(from), T: simple.Node(to), W: p.Distance(line[i])})
				stretches++
			}
		}
		if 2*stretches != len(m.Arcs()) {
			t.Fatalf("%d stretches are drawn for %d arcs", stretches, len(m.Arcs()))
		}
		all := path.DijkstraAllPaths(peer)
		for pair := range int32(m.Vertices() * m.Vertices()) {
			from, goal := pair/int32(m.Vertices()), pair%int32(m.Vertices())
			at, length := from, 0.0
			for _, arc := range m.Way(from, goal) {
				if m.arcs[arc].From != at {
					t.Fatalf("the way from %d to %d is broken at %d", from, goal, at)
				}
				at, length = m.arcs[arc].To, length+m.arcs[arc].Length
			}
			if want := all.Weight(int64(from), int64(goal)); at != goal || math.Abs(length-want) > 1e-9 || length > m.Span()+1e-9 {
				t.Fatalf("the way from %d to %d ends at %d after %v, want %v", from, goal, at, length, want)
			}
		}
	})
}
