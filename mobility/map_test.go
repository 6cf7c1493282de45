package mobility

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"gonum.org/v1/gonum/graph/path"
	"gonum.org/v1/gonum/graph/simple"

	"manet/plane"
	"manet/road"
)

// testMap is a crooked grid with so many vertices a side. Some of its streets are missing, so it has bends and dead ends.
func testMap(t testing.TB, side int) *road.Map {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 2))
	places := make([]plane.Point, side*side)
	var lines [][]plane.Point
	for i := range places {
		places[i] = plane.Point{X: 40*float64(i%side) + 30*random.Float64(), Y: 40*float64(i/side) + 30*random.Float64()}
		if i%side > 0 && random.Float64() < 0.8 {
			lines = append(lines, []plane.Point{places[i-1], places[i]})
		}
		if i >= side && random.Float64() < 0.8 {
			lines = append(lines, []plane.Point{places[i-side], places[i]})
		}
	}
	m, _, err := road.New(lines)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// tripsOf returns the vertices of each whole trip between two pauses. It fails if a leg is not a road, at the trip's speed.
func tripsOf(t *testing.T, m *Map, node int, seconds float64) (trips [][]int32) {
	t.Helper()
	roads := m.ground.Map
	var trip []int32
	var speed float64
	for _, s := range statesOf(m, node, seconds) {
		from, atVertex := roads.Nearest(s.From, 1e-6)
		to, _ := roads.Nearest(s.At(s.End), 1e-6)
		first, end := roads.Exits(from)
		switch {
		case !s.Moving() && atVertex:
			if trip != nil {
				trips = append(trips, trip)
			}
			trip = []int32{from}
		case trip == nil:
		case !atVertex || !slices.ContainsFunc(roads.Arcs()[first:end], func(a road.Arc) bool { return a.To == to }):
			t.Fatalf("node %d is off the road at %v s", node, s.Start)
		case len(trip) > 1 && math.Abs(s.Speed()-speed) > 1e-9:
			t.Fatalf("node %d changes its speed at %v s", node, s.Start)
		default:
			trip, speed = append(trip, to), s.Speed()
		}
	}
	return trips
}

func TestMapTripsAreShortestAndToUniformVertices(t *testing.T) {
	for side, seconds := range map[int]float64{10: 10_000, 95: 3000} {
		roads := testMap(t, side)
		if roads.Small() != (side == 10) {
			t.Fatalf("the map of side %d does not try the other kind of search", side)
		}
		peer := simple.NewWeightedUndirectedGraph(0, math.Inf(1))
		for _, a := range roads.Arcs() {
			length := roads.Place(a.From).Distance(roads.Place(a.To))
			peer.SetWeightedEdge(simple.WeightedEdge{F: simple.Node(a.From), T: simple.Node(a.To), W: length})
		}
		m := NewMap(road.Ground{Nodes: 4, Map: roads}, MapOptions{Pace: testPace})
		var goals mean
		for node := range 4 {
			for _, trip := range tripsOf(t, m, node, seconds) {
				length := 0.0
				for i := range trip[1:] {
					length += roads.Place(trip[i]).Distance(roads.Place(trip[i+1]))
				}
				goal := trip[len(trip)-1]
				_, want := path.DijkstraFromTo(simple.Node(trip[0]), simple.Node(goal), peer)
				near(t, "the length of a trip", length, want, 1e-6)
				near(t, "the length of a trip, in spans", length/roads.Span(), 0.5, 0.5)
				goals.add(float64(goal) / float64(roads.Vertices()))
			}
		}
		near(t, "the mean goal", goals.value(), 0.5, 1/math.Sqrt(goals.count))
	}
}

func TestWanderersTurnBackOnlyAtDeadEnds(t *testing.T) {
	roads := testMap(t, 10)
	m := NewMap(road.Ground{Nodes: 1, Map: roads}, MapOptions{Pace: testPace, Trips: Wander})
	var lengths []int
	var length, lowest mean
	for _, trip := range tripsOf(t, m, 0, 500_000) {
		lengths = append(lengths, len(trip)-1)
		length.add(float64(len(trip) - 1))
		for i := 2; i < len(trip); i++ {
			first, end := roads.Exits(trip[i-1])
			if (trip[i] == trip[i-2]) != (end-first == 1) {
				t.Fatalf("%v passes a vertex with %d roads", trip[i-2:i+1], end-first)
			}
			if leftmost := roads.Arcs()[first].To; end-first == 4 && leftmost != trip[i-2] {
				lowest.share(trip[i] == leftmost)
			}
		}
	}
	near(t, "the fewest roads", float64(slices.Min(lengths)), 10, 0)
	near(t, "the most roads", float64(slices.Max(lengths)), 99, 0)
	near(t, "the mean of the roads", length.value(), 54.5, 2)
	near(t, "the share of one of three ways", lowest.value(), 1.0/3, 0.015)
}

func TestRoutesAreDealtInTurnAndFollowed(t *testing.T) {
	roads := testMap(t, 10)
	beside := roads.Place(30)
	beside.X += 0.5
	routes := [][]plane.Point{{roads.Place(1), roads.Place(2)}, {roads.Place(5), beside, roads.Place(80)}}
	for trips, want := range map[Trips][]int32{Loop: {30, 80, 5, 30, 80, 5, 30}, PingPong: {30, 80, 80, 30, 5, 30, 80}} {
		m := NewMap(road.Ground{Nodes: 4, Map: roads, Routes: routes}, MapOptions{Pace: testPace, Trips: trips, FirstStop: 2})
		var stops []int32
		for _, trip := range tripsOf(t, m, 3, 2000)[:len(want)] {
			stops = append(stops, trip[0])
		}
		if !slices.Equal(stops, want) {
			t.Errorf("the stops are %v, want %v", stops, want)
		}
	}
}

func TestANodeThatStartsPausedIsOnARoad(t *testing.T) {
	roads := testMap(t, 10)
	m := NewMap(road.Ground{Nodes: 100, Map: roads}, MapOptions{Pace: testPace, StartPaused: true})
	for node := range 100 {
		states := statesOf(m, node, 20)
		at := states[0].From
		vertex, _ := roads.Nearest(states[1].At(states[1].End), 1e-6)
		first, end := roads.Exits(vertex)
		onRoad := slices.ContainsFunc(roads.Arcs()[first:end], func(a road.Arc) bool {
			return at.Distance(roads.Place(a.From))+at.Distance(roads.Place(a.To)) < a.Length+1e-9
		})
		if states[0].Moving() || !onRoad {
			t.Errorf("node %d starts with %+v", node, states[0].Leg)
		}
	}
}

func TestRunsShareAMap(t *testing.T) {
	for _, side := range []int{20, 95} {
		end := func(roads *road.Map) plane.Point {
			return plane.New(NewMap(road.Ground{Nodes: 1, Map: roads}, MapOptions{Pace: testPace}), 1).At(0, 20_000)
		}
		want, shared := end(testMap(t, side)), testMap(t, side)
		var runs sync.WaitGroup
		for range 4 {
			runs.Go(func() { near(t, "the gap from a run on its own", end(shared).Distance(want), 0, 0) })
		}
		runs.Wait()
	}
}

// BenchmarkMap follows walkers for 12 hours, on a map that nothing has yet been asked of.
func BenchmarkMap(b *testing.B) {
	for _, c := range []struct{ nodes, side int }{{10_000, 55}, {300, 450}} {
		b.Run(fmt.Sprintf("%d nodes on %d vertices", c.nodes, c.side*c.side), func(b *testing.B) {
			for b.Loop() {
				ground := road.Ground{Nodes: c.nodes, Map: testMap(b, c.side)}
				p := plane.New(NewMap(ground, MapOptions{Pace: plane.Pace{Slowest: 0.5, Fastest: 1.5, MorePause: 120}}), 1)
				for node := range int32(c.nodes) {
					p.At(node, 12*3600)
				}
			}
		})
	}
}
