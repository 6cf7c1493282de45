package plane

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"manet/internal/property"
)

// drawMovement gives a model, or a recording with jumps, a few very fast nodes and far-flung places.
func drawMovement(t *rapid.T) Movement {
	s := Static{Nodes: rapid.IntRange(1, 150).Draw(t, "nodes"), Area: Point{rapid.Float64Range(50, 2500).Draw(t, "width"), 700}}
	switch rapid.IntRange(0, 3).Draw(t, "kind") {
	case 0:
		return Waypoint{Static: s, Pace: Pace{Slowest: 1, Fastest: 40, Pause: 3}}
	case 1:
		return Walk{Static: s, Pace: Pace{Slowest: 0, Fastest: 40, Pause: 0}, Time: 4}
	case 2:
		return s
	}
	paths, d := map[int32]*Path{}, new(State).Dice(Node{Seed: rapid.Uint64().Draw(t, "paths")})
	for id := range int32(s.Nodes) {
		path := NewPath(d.Place(s.Area).minus(Point{300, 300}), 0)
		for at := 60 * d.Uniform(); at < 60; at += 60 * d.Uniform() {
			switch to, kind := d.Place(s.Area), d.Uniform(); {
			case kind < 0.02:
				path.Jump(at, to.times(1e4))
			case kind < 0.1:
				path.Jump(at, to)
			default:
				path.Head(at, to, 1/math.Pow(d.Uniform(), 1.5))
			}
		}
		paths[3*id] = path
	}
	return NewRecording(paths)
}

// allPairs finds every node's neighbours with no index.
func allPairs(p *Plane, reach, t float64) [][]int32 {
	links := make([][]int32, p.Len())
	for a := range int32(p.Len()) {
		for b := range int32(p.Len()) {
			if a != b && p.At(a, t).Distance(p.At(b, t)) <= reach {
				links[a] = append(links[a], b)
			}
		}
	}
	return links
}

func fewestHops(links [][]int32, from int32) map[int32]int {
	hops := map[int32]int{from: 0}
	for queue := []int32{from}; len(queue) > 0; queue = queue[1:] {
		for _, next := range links[queue[0]] {
			if _, seen := hops[next]; !seen {
				hops[next], queue = hops[queue[0]]+1, append(queue, next)
			}
		}
	}
	return hops
}

func TestIndexAndSearchAgreeWithAllPairs(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		m, reach := drawMovement(t), rapid.Float64Range(60, 300).Draw(t, "reach")
		x, naive := NewIndex(New(m, 1), reach), New(m, 1)
		search, to := NewSearch(x), int32(x.Len()-1)
		var route []int32
		for now := 0.0; now < 60; now += rapid.Float64Range(0.5, 8).Draw(t, "wait") {
			links := allPairs(naive, reach, now)
			for node, want := range links {
				got := x.Neighbours(int32(node), now, nil, nil)
				candidates := x.Candidates(int32(node), nil)
				if slices.Sort(got); !slices.Equal(got, want) || slices.ContainsFunc(want, func(n int32) bool { return !slices.Contains(candidates, n) }) {
					t.Fatalf("at %v s node %d has neighbours %v of candidates %v, want %v", now, node, got, candidates, want)
				}
			}
			hops := fewestHops(links, 0)
			want, connected := hops[to]
			if route = search.Route(0, to, now, route); connected != (route != nil) || connected && len(route)-1 != want {
				t.Fatalf("at %v s the route is %v, want %d hops", now, route, want)
			}
			for i := 1; i < len(route); i++ {
				if !slices.Contains(links[route[i-1]], route[i]) || route[0] != 0 || route[len(route)-1] != to {
					t.Fatalf("at %v s the route %v is broken", now, route)
				}
			}
			if reached, _ := search.Flood(0, now, math.MaxInt); reached != len(hops)-1 {
				t.Fatalf("a flood reached %d, want %d", reached, len(hops)-1)
			}
		}
	})
}

// At this density there are many islands, so long searches both succeed and fail.
func TestLongSearches(t *testing.T) {
	m := Static{Nodes: 2_000, Area: Point{8_000, 8_000}}
	links, search := allPairs(New(m, 1), 250, 0), NewSearch(NewIndex(New(m, 1), 250))
	hops, found := fewestHops(links, 0), 0
	for to := range int32(m.Nodes) {
		want, connected := hops[to]
		if route := search.Route(0, to, 0, nil); connected != (route != nil) || connected && len(route)-1 != want {
			t.Fatalf("to %d: %d hops, want %d", to, len(route)-1, want)
		} else if connected {
			found++
		}
	}
	if found < 1_000 || found == m.Nodes {
		t.Errorf("%d nodes can be reached", found)
	}
}

func TestSurveyOfAPassingNode(t *testing.T) {
	// Node 1 passes 150 m from node 0 at 10 m/s, so it is in range over 400 m: from 30 s to 70 s.
	passing := NewPath(Point{-500, 150}, 0)
	passing.Head(0, Point{500, 150}, 10)
	m := NewRecording(map[int32]*Path{0: NewPath(Point{}, 0), 1: passing})
	got, err := Survey(t.Context(), m, 1, 250, 100, nil)
	if err != nil || got.LinksMade != 1 || got.LinksBroken != 1 || math.Abs(got.LinkLifetime-40) > 1e-6 ||
		math.Abs(got.MeanDegree-0.4) > 1e-6 || got.Connected != 0.4 || got.MeanHops != 1 {
		t.Errorf("got %+v, error %v", got, err)
	}
	if next := New(m, 1).NextChange(0, 1, 250, 5); math.Abs(next-30) > 1e-6 {
		t.Errorf("the link comes up at %v s", next)
	}
}

func TestSurveyAgreesWithFineSteps(t *testing.T) {
	for seed := range 6 {
		m := rapid.Custom(drawMovement).Filter(func(m Movement) bool { n := len(m.IDs()); return n > 20 && n < 80 }).Example(seed)
		const steps, seconds = 1_500, 60.0
		p, changes, degree := New(m, 1), 0.0, 0.0
		last := allPairs(p, 200, 0)
		for i := range steps {
			links := allPairs(p, 200, seconds*float64(i+1)/steps-1e-9)
			for a := range links {
				both := len(slices.DeleteFunc(slices.Clone(links[a]), func(b int32) bool { return !slices.Contains(last[a], b) }))
				changes += float64(len(links[a])+len(last[a])-2*both) / 2
				degree += float64(len(links[a])) / float64(steps*len(links))
			}
			last = links
		}
		got, err := Survey(t.Context(), m, 1, 200, seconds, nil)
		// Steps miss the briefest links, and never see one that is not there.
		if exact := float64(got.LinksMade + got.LinksBroken); err != nil || exact < changes || exact > 1.1*changes || math.Abs(got.MeanDegree/degree-1) > 0.003 {
			t.Errorf("seed %d: got %+v, error %v; steps give %v changes and degree %v", seed, got, err, changes, degree)
		}
	}
}
