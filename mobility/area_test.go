package mobility

import (
	"math"
	"testing"

	"manet/plane"
)

func heading(s plane.State) float64 { return math.Atan2(s.Velocity.Y, s.Velocity.X) }

// The process is AR(1): its variance is the deviation squared, and its autocorrelation at lag k is alpha^k.
// So the change over k steps has a mean square of 2·deviation²·(1 - alpha^k), which needs no mean direction.
func TestGaussMarkovAutocorrelation(t *testing.T) {
	m := GaussMarkov{area(20, 1e9, 1e9, 1e9), 2, 22, 0.8, 0.1, 2, 0.3, 0.1}
	pitch := func(s plane.State) float64 { return math.Asin(s.Climb() / s.Speed()) }
	for _, lag := range []int{1, 3, 40} {
		var level, speed, turn, climb mean
		for node := range m.Nodes {
			states := statesOf(m, node, 200)
			near(t, "the updates in 200 s", float64(len(states)), 2001, 0)
			for i, s := range states[lag:] {
				level.add(s.Speed())
				speed.add((s.Speed() - 12) * (states[i].Speed() - 12) / 4)
				turn.add(math.Pow(math.Remainder(heading(s)-heading(states[i]), 2*math.Pi)/0.3, 2))
				climb.add(pitch(s) * pitch(states[i]) / 0.01)
			}
		}
		want := math.Pow(0.8, float64(lag))
		near(t, "the mean speed", level.value(), 12, 0.1)
		near(t, "the speed's autocorrelation", speed.value(), want, 0.05)
		near(t, "the direction's autocorrelation", 1-turn.value()/2, want, 0.05)
		near(t, "the pitch's autocorrelation", climb.value(), want, 0.05)
	}
}

// Seen through the mirrors of the walls, a node goes as it would in the open.
func TestGaussMarkovKeepsItsMeanDirectionAtWalls(t *testing.T) {
	m := GaussMarkov{area(1, 30, 40, 20), 5, 15, 0.5, 1, 1, 0.5, 0.5}
	states := statesOf(m, 0, 300)
	slope := func(s plane.State) float64 { return math.Abs(math.Tan(heading(s) - s.Memory)) }
	for _, s := range states {
		near(t, "the slope of the mean direction", slope(s), slope(states[0]), 1e-6)
	}
}

func TestDirectionGoesFromWallToWallAtAUniformAngle(t *testing.T) {
	m := Direction{area(10, 600, 300, 0), testPace}
	var sixths [6]mean
	for node := range m.Nodes {
		for i, s := range statesOf(m, node, 40_000)[1:] {
			x, y := min(s.From.X, 600-s.From.X), min(s.From.Y, 300-s.From.Y)
			near(t, "the distance to a wall", min(x, y), 0, 1e-6)
			if !s.Moving() {
				near(t, "a pause", s.End-s.Start, 6, 5)
				continue
			}
			if s.End-s.Start < 1e-9 {
				t.Fatalf("leg %d leads into the wall", i)
			}
			along := s.Velocity.X
			if x < y {
				along = s.Velocity.Y
			}
			for k := range sixths {
				sixths[k].share(int(math.Acos(along/s.Speed())/math.Pi*6) == k)
			}
		}
	}
	for _, sixth := range sixths {
		near(t, "the share in 30 degrees", sixth.value(), 1.0/6, 0.015)
	}
}

func TestManhattanTurningShares(t *testing.T) {
	m := Manhattan{area(10, 1000, 400, 0), plane.Pace{Slowest: 5, Fastest: 10}, [2]int{10, 8}, 0.4}
	var shares [4]mean
	for node := range m.Nodes {
		states := statesOf(m, node, 30_000)
		for i, s := range states[1:] {
			near(t, "the distance to a crossing", math.Hypot(math.Remainder(s.From.X, 100), math.Remainder(s.From.Y, 50)), 0, 1e-9)
			near(t, "the speed across the street", min(math.Abs(s.Velocity.X), math.Abs(s.Velocity.Y)), 0, 0)
			quarters := int(math.Round((heading(s)-heading(states[i]))/(math.Pi/2))+4) % 4
			if quarters == 2 {
				t.Fatalf("node %d turns back at %v", node, s.From)
			}
			for k := range shares {
				if (plane.Rect{High: m.Area}).Grown(-1).Holds(s.From) {
					shares[k].share(quarters == k)
				}
			}
		}
	}
	for k, want := range []float64{0.6, 0.2, 0, 0.2} {
		near(t, "the share of a way at a crossing", shares[k].value(), want, 0.01)
	}
}

// Two uniform places of a disc are 128/45π of its radius apart on average.
func TestGroupSpread(t *testing.T) {
	const radius = 40
	m := Group{area(400, 3000, 3000, 0), plane.Pace{Slowest: 5, Fastest: 15, Pause: 200}, 4, radius}
	p := plane.New(m, 1)
	var resting, strangers, changed mean
	before := make([]float64, m.Nodes)
	for at := 0.0; at < 50_000; at += 1000 {
		for node := int32(0); node < 400; node += 4 {
			apart := p.At(node, at).Distance(p.At(node+3, at))
			near(t, "the distance within a group", apart, radius, radius)
			if !p.State(node, at).Moving() {
				resting.add(apart)
			}
			changed.share(math.Abs(apart-before[node]) > 1e-3)
			before[node] = apart
			strangers.add(p.At(node+3, at).Distance(p.At((node+4)%400, at)))
		}
	}
	near(t, "the mean distance within a group", resting.value(), radius*128/(45*math.Pi), 1)
	near(t, "the share of pairs that have shifted", changed.value(), 1, 0.01)
	near(t, "the mean distance between groups", strangers.value(), 1400, 200)
}

func TestStillNodes(t *testing.T) {
	sinks := []plane.Position{xyz(-5, 7, 0), xyz(1, 2, 3)}
	for _, c := range []struct {
		plane.Movement
		want []plane.Position
	}{
		{Grid{Static: area(5, 300, 200, 0)}, []plane.Position{xyz(50, 50, 0), xyz(150, 50, 0), xyz(250, 50, 0), xyz(50, 150, 0), xyz(150, 150, 0)}},
		{Grid{area(3, 300, 200, 0), 2, 200}, []plane.Position{{}, xyz(200, 0, 0), xyz(0, 200, 0)}},
		{Placed{3, sinks}, append(sinks, sinks[0])},
	} {
		if err := c.Check(1); err != nil {
			t.Fatal(err)
		}
		p := plane.New(c, 1)
		for node, want := range c.want {
			if got := p.Position(int32(node), 1e6); got != want {
				t.Errorf("%T: node %d is at %v, want %v", c.Movement, node, got, want)
			}
		}
	}
}
