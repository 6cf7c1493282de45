package plane

import (
	"math"
	"testing"
)

// average takes the mean of f over all nodes, at every second from one time to another.
func average(p *Plane, from, to float64, f func(l *Leg, at Point) float64) float64 {
	sum, n := 0.0, 0.0
	for t := from; t < to; t++ {
		for node := range int32(p.Len()) {
			sum, n = sum+f(&p.State(node, t).Leg, p.At(node, t)), n+1
		}
	}
	return sum / n
}

func speed(l *Leg, _ Point) float64 { return l.Velocity.Distance(Point{}) }

func TestWaypointStartsInItsSteadyState(t *testing.T) {
	area := Point{1500, 300}
	offCentre := func(_ *Leg, at Point) float64 { return at.Distance(area.times(0.5)) }
	for _, pause := range []float64{0, 60} {
		m := Waypoint{Static: Static{Nodes: 6_000, Area: area}, Pace: Pace{Slowest: 1, Fastest: 20, Pause: pause}}
		// By the renewal theorem, the mean speed is a leg's mean length over a cycle's mean time.
		want := m.meanLength() / (m.meanLength()*math.Log(20)/19 + pause)
		p, q := New(m, 1), New(m, 1)
		first, last := average(p, 0, 100, speed), average(p, 900, 1000, speed)
		if math.Abs(first/want-1) > 0.025 || math.Abs(last/want-1) > 0.025 {
			t.Errorf("pause %v: mean speed %.3f in the first tenth and %.3f in the last, want %.3f", pause, first, last, want)
		}
		if first, last := average(q, 0, 1, offCentre), average(q, 999, 1000, offCentre); math.Abs(first/last-1) > 0.03 {
			t.Errorf("pause %v: nodes are %.1f m off centre at first and %.1f m at last", pause, first, last)
		}
	}
}

func TestWaypointStartedPausedSlowsDown(t *testing.T) {
	p := New(Waypoint{Static: Static{Nodes: 2_000, Area: Point{1500, 300}}, Pace: Pace{Slowest: 1, Fastest: 20, Pause: 5}, StartPaused: true}, 1)
	paused, early, late := average(p, 0, 5, speed), average(p, 5, 6, speed), average(p, 900, 950, speed)
	if paused != 0 || math.Abs(early-10.5) > 0.4 || late > 7 {
		t.Errorf("mean speeds %v, %v and %v", paused, early, late)
	}
}

func TestMeanLegLength(t *testing.T) {
	// The unit square's is a known constant, and a line's is a third.
	for area, want := range map[Point]float64{{1, 1}: 0.5214054, {1, 2}: 0.8047718, {3e8, 1}: 1e8} {
		if got := (Waypoint{Static: Static{Area: area}}).meanLength(); math.Abs(got/want-1) > 1e-6 {
			t.Errorf("%v: got %v, want %v", area, got, want)
		}
	}
}

// After n turns a walker's mean squared distance is n steps squared; one going straight would have n² of them.
func TestWalkDiffuses(t *testing.T) {
	const nodes, turns, step = 4_000, 100, 20.0
	p := New(Walk{Static: Static{Nodes: nodes, Area: Point{1e7, 1e7}}, Pace: Pace{Slowest: 2, Fastest: 2, Pause: 0}, Time: 10}, 1)
	squares, drift := 0.0, Point{}
	for node := range int32(nodes) {
		start := p.At(node, 0)
		moved := p.At(node, 10*turns).minus(start)
		squares, drift = squares+moved.dot(moved)/nodes, drift.minus(moved.times(1.0/nodes))
	}
	if math.Abs(squares/(turns*step*step)-1) > 0.06 || drift.Distance(Point{}) > 10 {
		t.Errorf("mean squared distance %.0f, want %.0f; drift %v", squares, turns*step*step, drift)
	}
}

func TestWalkStaysUniformWithinItsWalls(t *testing.T) {
	area := Point{100, 30}
	p := New(Walk{Static: Static{Nodes: 1_000, Area: area}, Pace: Pace{Slowest: 1, Fastest: 20, Pause: 3}, Time: 10}, 1)
	nearWall := average(p, 0, 300, func(_ *Leg, at Point) float64 {
		if at.X < -1e-9 || at.Y < -1e-9 || at.X > area.X+1e-9 || at.Y > area.Y+1e-9 {
			t.Fatalf("a node is at %v", at)
		}
		return math.Floor(math.Abs(at.X-50) / 40)
	})
	if mean := average(p, 300, 400, speed); math.Abs(nearWall-0.2) > 0.01 || math.Abs(mean/(10.5*10/13)-1) > 0.03 {
		t.Errorf("%.3f of the time is in the outer fifth, at a mean speed of %.2f", nearWall, mean)
	}
}
