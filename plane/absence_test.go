package plane

import (
	"context"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"manet/chance"
	"manet/internal/property"
)

// comingAndGoing draws nodes that fly, and that are each away for a few spells.
func comingAndGoing(t *rapid.T, nodes int, seconds float64) Movement {
	ground := Static{Nodes: nodes, Area: Point{900, 500}, Ceiling: rapid.SampledFrom([]float64{0, 400}).Draw(t, "ceiling")}
	pace := Pace{Slowest: 5, Fastest: 30, Pause: 1, MorePause: 3}
	m := rapid.SampledFrom([]Movement{Waypoint{Static: ground, Pace: pace}, Walk{ground, pace, 7}, ground}).Draw(t, "model")
	traits := TraitsOf(m)
	traits.Absences = make(Absences, nodes)
	random := chance.NewKey(rapid.Uint64Max(1000).Draw(t, "absences"), chance.SampledNodes, 0).Draws()
	for node := range nodes {
		var spans []Span
		for range random.Below(3) {
			from := float64(random.Below(int64(seconds))) - 5
			spans = append(spans, Span{from, from + float64(1+random.Below(int64(2*seconds)))/2})
		}
		traits.Absences[node] = Union(spans)
	}
	return WithTraits(m, traits)
}

// linked measures a pair by the definition.
func linked(p *Plane, absences Absences, a, b int32, t, reach float64) bool {
	away := func(s Span) bool { return s.From <= t && t < s.To }
	first, second := p.Position(a, t), p.Position(b, t)
	return !slices.ContainsFunc(absences[a], away) && !slices.ContainsFunc(absences[b], away) &&
		math.Hypot(math.Hypot(first.X-second.X, first.Y-second.Y), first.Z-second.Z) <= reach
}

func TestASurveyWithHeightsAndAbsencesAgreesWithAFineSteppedCount(t *testing.T) {
	const nodes, seconds, reach, steps = 6, 40, 250, 4000
	property.Check(t, func(t *rapid.T) {
		m, seed := comingAndGoing(t, nodes, seconds), rapid.Uint64Max(1000).Draw(t, "seed")
		p, absences := New(m, seed), TraitsOf(m).Absences
		var up [nodes][nodes]bool
		var changes, links, present float64
		for step := range steps + 1 {
			now := min(float64(step)*seconds/steps, seconds-1e-9)
			for a := range int32(nodes) {
				if linked(p, absences, a, a, now, reach) {
					present++
				}
				for b := range a {
					is := linked(p, absences, a, b, now, reach)
					if is != up[a][b] && step > 0 {
						changes++
					}
					if up[a][b] = is; is {
						links++
					}
				}
			}
		}
		got, err := Survey(context.Background(), m, seed, reach, seconds, nil)
		// Steps can miss a graze, which is two changes, but can make none up.
		missed := float64(got.LinksMade+got.LinksBroken) - changes
		if err != nil || missed != 0 && missed != 2 || math.Abs(got.MeanDegree-2*links/present) > 0.01 ||
			math.Abs(got.MeanNodes-present/steps) > 0.01 {
			t.Fatalf("got %+v and %v, for %v changes, a degree of %v and %v nodes", got, err, changes, 2*links/present, present/steps)
		}
	})
}

func TestSearchesFindJustThoseWhoAreInReachThroughTheAir(t *testing.T) {
	const seconds, reach = 30, 120
	property.Check(t, func(t *rapid.T) {
		nodes := rapid.SampledFrom([]int{3, 20, 140}).Draw(t, "nodes")
		m := comingAndGoing(t, nodes, seconds)
		p, absences := New(m, 1), TraitsOf(m).Absences
		index, vicinity := NewIndex(p, reach), NewVicinity(p, reach, 2*reach)
		vicinity.Foresee(seconds)
		for step := range 100 {
			now, node := float64(step)*seconds/100, int32(step%min(nodes, 7))
			if !p.Present(node, now) {
				continue
			}
			var want, near []int32
			for other := range int32(nodes) {
				if other != node && linked(p, absences, node, other, now, reach) {
					want = append(want, other)
				}
			}
			around, seating := vicinity.Around(node, now)
			for _, n := range around {
				near = seating.Append(near, n.Group, n.Near)
			}
			near = slices.DeleteFunc(near, func(other int32) bool { return !p.Present(other, now) })
			for _, got := range [][]int32{index.Neighbours(node, now, nil, nil), near} {
				if slices.Sort(got); !slices.Equal(got, want) {
					t.Fatalf("at %v s node %d has %v, not %v", now, node, got, want)
				}
			}
		}
	})
}

// In a steady state the share of nodes that pause, and how far they are from the middle, do not change with time.
func TestFlyingModelsStartInTheirSteadyState(t *testing.T) {
	const nodes = 20_000
	ground, pace := Static{Nodes: nodes, Area: Point{100, 100}, Ceiling: 300}, Pace{Slowest: 5, Fastest: 20, Pause: 2, MorePause: 16}
	for _, m := range []Movement{Waypoint{Static: ground, Pace: pace}, Walk{ground, pace, 10}} {
		p := New(m, 3)
		var paused, offCentre []float64
		for _, now := range []float64{0, 4, 9, 300} {
			resting, sum := 0.0, 0.0
			for node := range int32(nodes) {
				z := p.Position(node, now).Z
				if z < 0 || z > 300 {
					t.Fatalf("%T: node %d is at a height of %v", m, node, z)
				}
				if sum += math.Abs(z - 150); !p.State(node, now).Moving() {
					resting++
				}
			}
			paused, offCentre = append(paused, resting/nodes), append(offCentre, sum/nodes)
		}
		if slices.Max(paused)-slices.Min(paused) > 0.015 || slices.Max(offCentre)-slices.Min(offCentre) > 1.5 || offCentre[0] > 77 {
			t.Errorf("%T: the shares that pause are %v, and the mean heights from the middle %v", m, paused, offCentre)
		}
	}
}

func TestGroupsOfOneModelGoTheirOwnWays(t *testing.T) {
	ground := Static{Nodes: 2, Area: Point{100, 100}}
	alone, both := New(ground, 1), New(NewGroups(ground, ground), 1)
	if both.Len() != 4 || both.At(1, 0) != alone.At(1, 0) || both.At(2, 0) == both.At(0, 0) || both.At(2, 0) == both.At(3, 0) {
		t.Errorf("the nodes are at %v", both.states)
	}
}
