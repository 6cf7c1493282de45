// Package road has maps of two-way roads, and finds the shortest ways on them.
package road

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"manet/plane"
)

// MaxPoints bounds the points of all the lines of a map.
const MaxPoints = 5_000_000

// Ground is what a mobility model on a map is given.
type Ground struct {
	Nodes int
	Map   *Map
	// Routes has the stops of each fixed route.
	Routes [][]plane.Point
}

// Map is a connected graph of straight roads. Runs may use one at the same time.
// Its vertices are numbered in order of place, so the order of a file's lines changes no result.
type Map struct {
	places []plane.Point
	arcs   []Arc   // by the vertex that they leave, then the one that they reach
	first  []int32 // by vertex, its first arc; and then their number
	bounds plane.Rect

	// These are worked out when they are first needed.
	lines     func() [][]plane.Point
	landmarks func() []sightings
	span      func() float64
	trees     []atomic.Pointer[tree] // by goal, on a small map
	searches  sync.Pool
}

// Arc is a straight road, in one direction.
type Arc struct {
	From, To int32
	Length   float64
}

// New makes a map of some lines, which join wherever they have the very same point.
// It keeps the connected part with the most vertices, and returns how many vertices that leaves out.
func New(lines [][]plane.Point) (m *Map, leftOut int, err error) {
	places := slices.Concat(lines...)
	if len(places) > MaxPoints {
		return nil, 0, fmt.Errorf("the roads have %d points: the limit is %d", len(places), MaxPoints)
	}
	for _, p := range places {
		if !(max(math.Abs(p.X), math.Abs(p.Y)) <= plane.MaxCoordinate) {
			return nil, 0, fmt.Errorf("a road is at (%v, %v): each coordinate must be within 10^9 m of 0", p.X, p.Y)
		}
	}
	slices.SortFunc(places, byPlace)
	places = slices.Compact(places)
	arcs := arcsOf(lines, places)
	if len(arcs) == 0 {
		return nil, 0, errors.New("there are no roads")
	}
	m = newMap(places, arcs).largestPart()
	m.lines, m.landmarks, m.span = sync.OnceValue(m.draw), sync.OnceValue(m.chooseLandmarks), sync.OnceValue(m.measureSpan)
	m.searches.New = func() any { return newSearch(m) }
	if m.fitsTrees() {
		m.trees = make([]atomic.Pointer[tree], m.Vertices())
	}
	return m, len(places) - m.Vertices(), nil
}

func byPlace(a, b plane.Point) int { return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y)) }

// arcsOf returns both directions of every stretch of the lines, in order and once each.
func arcsOf(lines [][]plane.Point, places []plane.Point) (arcs []Arc) {
	for _, line := range lines {
		from := -1
		for _, p := range line {
			to, _ := slices.BinarySearchFunc(places, p, byPlace)
			if from >= 0 && from != to {
				length := p.Distance(places[from])
				arcs = append(arcs, Arc{int32(from), int32(to), length}, Arc{int32(to), int32(from), length})
			}
			from = to
		}
	}
	slices.SortFunc(arcs, func(a, b Arc) int { return int(cmp.Or(a.From-b.From, a.To-b.To)) })
	return slices.Compact(arcs)
}

func newMap(places []plane.Point, arcs []Arc) *Map {
	m := &Map{places: places, arcs: arcs, first: make([]int32, len(places)+1), bounds: plane.Nowhere()}
	for _, a := range arcs {
		m.first[a.From+1]++
	}
	for v, p := range places {
		m.first[v+1] += m.first[v]
		m.bounds = m.bounds.Including(p)
	}
	return m
}

func (m *Map) largestPart() *Map {
	var largest []int32
	seen := make([]bool, len(m.places))
	for v := range m.places {
		if seen[v] {
			continue
		}
		seen[v] = true
		part := []int32{int32(v)}
		for i := 0; i < len(part); i++ {
			for _, a := range m.leaving(part[i]) {
				if !seen[a.To] {
					seen[a.To] = true
					part = append(part, a.To)
				}
			}
		}
		if len(part) > len(largest) {
			largest = part
		}
	}
	slices.Sort(largest)
	return m.only(largest)
}

// only returns the map of a connected part, whose vertices are in order.
func (m *Map) only(part []int32) *Map {
	number := make([]int32, len(m.places))
	places := make([]plane.Point, len(part))
	for i, v := range part {
		number[v], places[i] = int32(i), m.places[v]
	}
	arcs := make([]Arc, 0, len(m.arcs))
	for _, v := range part {
		for _, a := range m.leaving(v) {
			arcs = append(arcs, Arc{number[a.From], number[a.To], a.Length})
		}
	}
	return newMap(places, arcs)
}

// Vertices returns their number.
func (m *Map) Vertices() int { return len(m.places) }

// Place returns where a vertex is.
func (m *Map) Place(vertex int32) plane.Point { return m.places[vertex] }

// Arcs returns all of them. An arc's number is its place here.
func (m *Map) Arcs() []Arc { return m.arcs }

// Exits returns the numbers of the arcs that leave a vertex: from first until just before end.
func (m *Map) Exits(vertex int32) (first, end int32) { return m.first[vertex], m.first[vertex+1] }

func (m *Map) leaving(vertex int32) []Arc { return m.arcs[m.first[vertex]:m.first[vertex+1]] }

// Back returns the arc that goes the other way.
func (m *Map) Back(arc int32) int32 {
	back := m.first[m.arcs[arc].To]
	for m.arcs[back].To != m.arcs[arc].From {
		back++
	}
	return back
}

// Bounds returns the least rectangle that holds the roads.
func (m *Map) Bounds() plane.Rect { return m.bounds }

// Nearest returns the vertex nearest to a place, if there is one within reach.
func (m *Map) Nearest(p plane.Point, reach float64) (vertex int32, ok bool) {
	v, _ := slices.BinarySearchFunc(m.places, plane.Point{X: p.X - reach, Y: math.Inf(-1)}, byPlace)
	for ; v < len(m.places) && m.places[v].X <= p.X+reach; v++ {
		if distance := m.places[v].Distance(p); distance <= reach {
			vertex, ok, reach = int32(v), true, distance
		}
	}
	return vertex, ok
}

// Lines returns the roads, to draw. Each stretch is in one line.
func (m *Map) Lines() [][]plane.Point { return m.lines() }

func (m *Map) draw() (lines [][]plane.Point) {
	drawn := make([]bool, len(m.arcs))
	for start := range m.arcs {
		if drawn[start] {
			continue
		}
		line := []plane.Point{m.places[m.arcs[start].From]}
		for arc, end := int32(start), int32(start+1); arc < end; {
			if drawn[arc] {
				arc++
				continue
			}
			drawn[arc], drawn[m.Back(arc)] = true, true
			line = append(line, m.places[m.arcs[arc].To])
			arc, end = m.Exits(m.arcs[arc].To)
		}
		lines = append(lines, line)
	}
	return lines
}
