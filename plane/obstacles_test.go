package plane

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"manet/internal/property"
)

func TestWalkersNeverEnterAnObstacleOrPassAWall(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		// The wall is two obstacles that only touch, and whole numbers make more corners meet.
		joint := float64(rapid.IntRange(1, 9).Draw(t, "joint"))
		rects := []Rect{{Point{9, 0}, Point{10, joint}}, {Point{10, joint}, Point{11, 10}}}
		for range rapid.IntRange(0, 6).Draw(t, "more") {
			low := Point{float64(rapid.IntRange(0, 19).Draw(t, "x")), float64(rapid.IntRange(0, 9).Draw(t, "y"))}
			rects = append(rects, Rect{low, Point{low.X + 2, low.Y + 3}})
		}
		m := Walk{Static{Nodes: 20, Area: Point{20, 10}, Obstacles: NewObstacles(rects...)}, Pace{Slowest: 1, Fastest: 9, Pause: 0.5}, 3}
		p := New(m, rapid.Uint64().Draw(t, "seed"))
		for node := range int32(m.Nodes) {
			last := p.At(node, 0)
			for step := range 1000 {
				at := p.At(node, float64(step)/10)
				for _, o := range rects {
					if o.Holds(at) || at.X < 10 != (last.X < 10) || at.Distance(last) > 0.9+1e-9 {
						t.Fatalf("node %d went from %v to %v", node, last, at)
					}
				}
				last = at
			}
		}
	})
}

func TestWalkersStayUniformOutsideObstacles(t *testing.T) {
	m := Walk{Static{Nodes: 20000, Area: Point{100, 100}, Obstacles: NewObstacles(Rect{Point{0, 20}, Point{40, 70}}, Rect{Point{30, 60}, Point{50, 100}})}, Pace{Slowest: 1, Fastest: 9, Pause: 0}, 10}
	const want = (5000.0 - 2700) / (10000 - 2700)
	p := New(m, 1)
	for _, time := range []float64{0, 200} {
		left := 0.0
		for node := range int32(m.Nodes) {
			if p.At(node, time).X < 50 {
				left++
			}
		}
		if got := left / float64(m.Nodes); math.Abs(got-want) > 0.011 {
			t.Errorf("at %v s the left half has %v of the nodes, want %v", time, got, want)
		}
	}
}
