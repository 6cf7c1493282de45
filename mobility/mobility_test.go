package mobility

import (
	"math"
	"strings"
	"testing"

	"manet/plane"
	"manet/road"
)

func area(nodes int, x, y, ceiling float64) plane.Static {
	return plane.Static{Nodes: nodes, Area: plane.Point{X: x, Y: y}, Ceiling: ceiling}
}

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %.5g, want %.5g ± %.2g", what, got, want, tolerance)
	}
}

// mean is that of the numbers added so far.
type mean struct{ sum, count float64 }

func (m *mean) add(x float64)  { m.sum, m.count = m.sum+x, m.count+1 }
func (m *mean) value() float64 { return m.sum / m.count }

func (m *mean) share(yes bool) {
	m.count++
	if yes {
		m.sum++
	}
}

func statesOf(m plane.Movement, node int, seconds float64) (states []plane.State) {
	for s := range plane.States(m, plane.Node{Index: node, Seed: 1}, seconds) {
		states = append(states, s)
	}
	return states
}

var testPace = plane.Pace{Slowest: 2, Fastest: 20, Pause: 1, MorePause: 10}

func movingModels(t *testing.T, nodes int) map[string]plane.Movement {
	t.Helper()
	onMap := func(m *road.Map, trips Trips) plane.Movement {
		stops := []plane.Point{m.Place(0), m.Place(40), m.Place(45), m.Place(20)}
		return NewMap(road.Ground{Nodes: nodes, Map: m, Routes: [][]plane.Point{stops}}, MapOptions{Pace: testPace, Trips: trips})
	}
	drift := func(ground plane.Static) plane.Movement {
		return GaussMarkov{ground, 0, 20, 0.8, 0.7, 6, 1, 0.3}
	}
	level, high, town := area(nodes, 600, 300, 0), area(nodes, 600, 300, 100), testMap(t, 7)
	return map[string]plane.Movement{
		"direction":    Direction{level, testPace},
		"direction 3D": Direction{high, testPace},
		"gauss":        drift(level),
		"gauss 3D":     drift(high),
		"manhattan":    Manhattan{level, testPace, [2]int{3, 4}, 0.15},
		"group":        Group{level, testPace, 1, 60},
		"group 3D":     Group{high, testPace, 1, 60},
		"shortest":     onMap(town, Shortest),
		"wander":       onMap(town, Wander),
		"loop":         onMap(town, Loop),
		"ping-pong":    onMap(town, PingPong),
	}
}

// The engine relies on TopSpeed and Bounds, and on paths without jumps.
func TestModelsKeepTheirWord(t *testing.T) {
	const seconds, hair = 3000, 1e-6
	models := movingModels(t, 12)
	models["large map"] = HeadStart(NewMap(road.Ground{Nodes: 12, Map: testMap(t, 95)}, MapOptions{Pace: testPace}), 77)
	for name, m := range models {
		if err := m.Check(seconds); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if err := plane.Verify(m, 12, seconds); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		top, _ := m.TopSpeed(seconds)
		bounds, ceiling := m.Bounds(seconds).Grown(hair), plane.TraitsOf(m).Ground.Ceiling
		for node := range m.IDs() {
			states := statesOf(m, node, seconds)
			for i, s := range states {
				end := s.Position(s.End)
				if s.Speed() > top*(1+1e-12) || !bounds.Holds(end.Point) || end.Z < -hair || end.Z > ceiling+hair {
					t.Fatalf("%s: node %d goes at %v m/s to %v", name, node, s.Speed(), end)
				}
				if i+1 < len(states) && (states[i+1].Start != s.End || states[i+1].Position(s.End).Distance(end) > hair) {
					t.Fatalf("%s: node %d jumps at %v s", name, node, s.End)
				}
			}
		}
	}
}

func TestModelsStartInTheirSteadyState(t *testing.T) {
	const nodes = 3000
	for name, m := range movingModels(t, nodes) {
		p, box := plane.New(m, 5), m.Bounds(0)
		middle := partway(flat(box.Low), flat(box.High), 0.5)
		look := func(at float64) (speed, paused, outward mean) {
			for node := range int32(nodes) {
				s := p.State(node, at)
				speed.add(s.Speed())
				paused.share(!s.Moving())
				outward.add(s.At(at).Distance(middle.Point) / box.High.Distance(middle.Point))
			}
			return speed, paused, outward
		}
		later := 600.0
		if strings.HasPrefix(name, "gauss") {
			later = 30
		}
		speed, paused, outward := look(0)
		lateSpeed, latePaused, lateOutward := look(later)
		near(t, name+": the mean speed at first", speed.value(), lateSpeed.value(), 0.5)
		near(t, name+": the share paused at first", paused.value(), latePaused.value(), 0.04)
		near(t, name+": the distance from the middle at first", outward.value(), lateOutward.value(), 0.02)
	}
}

func TestHeadStartIsTheSamePathEarlier(t *testing.T) {
	for _, m := range []plane.Movement{
		plane.Waypoint{Static: area(5, 500, 500, 50), Pace: testPace, StartPaused: true},
		NewMap(road.Ground{Nodes: 5, Map: testMap(t, 95)}, MapOptions{Pace: testPace, StartPaused: true}),
	} {
		plain, early := plane.New(m, 3), plane.New(HeadStart(m, 1000), 3)
		for at := 0.0; at < 2000; at += 50 {
			for node := range int32(5) {
				near(t, "the gap", early.Position(node, at).Distance(plain.Position(node, at+1000)), 0, 1e-6)
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	town := testMap(t, 7)
	routed := func(options MapOptions, stops ...plane.Point) plane.Movement {
		options.Pace, options.Trips = testPace, Loop
		return NewMap(road.Ground{Nodes: 1, Map: town, Routes: [][]plane.Point{stops}}, options)
	}
	for want, m := range map[string]plane.Movement{
		"manhattan mobility keeps to the ground": Manhattan{area(1, 90, 90, 9), testPace, [2]int{2, 2}, 0.5},
		"grid mobility keeps to the ground":      Grid{Static: area(1, 90, 90, 9)},
		"need an area of 200x100":                Grid{area(6, 90, 90, 0), 3, 100},
		"no steady state":                        Direction{area(1, 90, 90, 0), plane.Pace{Fastest: 1}},
		"must fit in the area":                   Group{area(1, 90, 90, 0), testPace, 1, 45},
		"the limit is 10^10":                     GaussMarkov{Static: area(1, 90, 90, 0), Fastest: 1, Step: 1e-9},
		"2 places for 1 nodes":                   Placed{1, make([]plane.Position, 2)},
		"need --routes":                          NewMap(road.Ground{Nodes: 1, Map: town}, MapOptions{Pace: testPace, Trips: PingPong}),
		"route 1: stop 2, at (-500, 0)":          routed(MapOptions{}, town.Place(0), plane.Point{X: -500}),
		"needs stops at two vertices":            routed(MapOptions{}, town.Place(0), town.Place(0)),
		"first-stop is 3":                        routed(MapOptions{FirstStop: 3}, town.Place(0), town.Place(9)),
	} {
		if err := m.Check(100); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
