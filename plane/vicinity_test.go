package plane

import (
	"slices"
	"testing"
)

// The fastest few nodes are restless, and look for their pairs in another way than the rest.
func TestARestlessNodeWatchesOnlyThoseThatItCanMeet(t *testing.T) {
	const nodes, near, far, seconds = 1000, 100, 220, 20
	m := Waypoint{Static: Static{Nodes: nodes, Area: Point{6000, 6000}}, Pace: Pace{Slowest: 1, Fastest: 30}}
	p := New(m, 1)
	v := NewVicinity(p, near, far)
	v.Foresee(seconds)
	asked := 0
	for now := 0.0; now < seconds; now += 0.05 {
		v.index.Refresh(now)
		for _, node := range slices.Clone(v.index.restless) {
			var got, want []int32
			nearby, seating := v.Around(node, now)
			for _, n := range nearby {
				got = seating.Append(got, n.Group, n.Near|n.Far)
			}
			for other := range int32(nodes) {
				if other != node && p.SquaredDistance(node, other, now) <= Squared(far) {
					want = append(want, other)
				}
			}
			if slices.Sort(got); !slices.Equal(got, want) || len(v.views[node].pairs) > nodes/10 {
				t.Fatalf("at %v s node %d watches %d, and has %v round it, not %v", now, node, len(v.views[node].pairs), got, want)
			}
			asked++
		}
	}
	if asked == 0 {
		t.Error("no node was restless")
	}
}
