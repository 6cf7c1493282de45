package spread

import (
	"fmt"
	"testing"

	"manet/plane"
)

// BenchmarkAMillionMules is a short run, so that setting up shows.
func BenchmarkAMillionMules(b *testing.B) {
	for _, patches := range []int{1, 2} {
		b.Run(fmt.Sprint(patches, " patches"), func(b *testing.B) {
			ground := plane.Static{Nodes: 1_000_000, Area: plane.Point{X: 20_000, Y: 20_000}}
			s := Scenario{
				Seed: 1, Movement: plane.Waypoint{Static: ground, Pace: plane.Pace{Slowest: 1, Fastest: 1}},
				Duration: 150e9, Range: 5, Carriers: 1000, Split: Split{Columns: patches, Rows: 1},
			}
			for b.Loop() {
				plan, err := s.Plan(patches)
				if err == nil {
					_, err = plan.Run(b.Context(), Observers{})
				}
				if err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
