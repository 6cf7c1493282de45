package road

import (
	"math"
	"slices"
)

// A small map keeps, for each goal, the way to it from everywhere: at most 64 MiB in all.
// A large one searches for each way, guided by landmarks (Goldberg and Harrelson, 2005).
const (
	maxSmall  = 8192 // vertices
	landmarks = 16
)

// tree has, by vertex, which of its exits leads to one goal.
type tree []uint8

// sightings is a vertex's distance by road from each landmark.
type sightings [landmarks]float64

func (m *Map) fitsTrees() bool {
	for v := range m.places {
		if len(m.leaving(int32(v))) > math.MaxUint8 {
			return false
		}
	}
	return m.Vertices() <= maxSmall
}

// Small reports whether the map has [Map.Toward].
func (m *Map) Small() bool { return m.trees != nil }

// Toward returns the first arc of the shortest way to another vertex, on a small map.
func (m *Map) Toward(from, goal int32) int32 {
	t := m.trees[goal].Load()
	if t == nil {
		t = m.grow(goal)
		m.trees[goal].Store(t) // another run may have just stored its equal
	}
	return m.first[from] + int32((*t)[from])
}

func (m *Map) grow(goal int32) *tree {
	s := m.searches.Get().(*search)
	defer m.searches.Put(s)
	s.run(goal, everywhere, nil)
	t := make(tree, m.Vertices())
	for v := range t {
		if int32(v) != goal {
			t[v] = uint8(m.Back(s.labels[v].by) - m.first[v])
		}
	}
	return &t
}

// Way returns the arcs of the shortest way between two vertices. It is the same way every time.
func (m *Map) Way(from, goal int32) (arcs []int32) {
	if m.Small() {
		for from != goal {
			arc := m.Toward(from, goal)
			arcs, from = append(arcs, arc), m.arcs[arc].To
		}
		return arcs
	}
	s := m.searches.Get().(*search)
	defer m.searches.Put(s)
	s.run(from, goal, m.landmarks())
	for v := goal; v != from; v = m.arcs[s.labels[v].by].From {
		arcs = append(arcs, s.labels[v].by)
	}
	slices.Reverse(arcs)
	return arcs
}

// Span returns a length that no shortest way exceeds: none is longer than the way by a vertex near the middle.
func (m *Map) Span() float64 { return m.span() }

func (m *Map) measureSpan() (span float64) {
	middle := m.bounds.Low
	middle.X, middle.Y = (middle.X+m.bounds.High.X)/2, (middle.Y+m.bounds.High.Y)/2
	hub, _ := m.Nearest(middle, math.Inf(1))
	s := m.searches.Get().(*search)
	defer m.searches.Put(s)
	s.run(hub, everywhere, nil)
	for _, l := range s.labels {
		span = max(span, 2*l.distance)
	}
	return span
}

// chooseLandmarks puts each as far as it can be from those before.
func (m *Map) chooseLandmarks() []sightings {
	all := make([]sightings, m.Vertices())
	s := newSearch(m)
	landmark := int32(0)
	for i := range landmarks {
		s.run(landmark, everywhere, nil)
		farthest := 0.0
		for v := range all {
			all[v][i] = s.labels[v].distance
			if nearest := slices.Min(all[v][:i+1]); nearest > farthest {
				landmark, farthest = int32(v), nearest
			}
		}
	}
	return all
}

// atLeast returns a length that the way between two vertices cannot be under, by the triangle inequality.
func (a *sightings) atLeast(b *sightings) (length float64) {
	for i := range a {
		if gap := math.Abs(a[i] - b[i]); gap > length {
			length = gap
		}
	}
	return length
}
