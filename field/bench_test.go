package field

import (
	"fmt"
	"testing"
)

// BenchmarkMove times each mover where it might be the fastest, set-up included.
func BenchmarkMove(b *testing.B) {
	for _, c := range []struct{ mules, side int }{
		{16, 36}, {100, 100}, {400, 300}, {1_200, 300}, {10_000, 1_200}, {20_000, 1_200}, {200_000, 6_000}, {400_000, 6_000},
		{250_000, 1_000}, {750_000, 1_000}, {1_000_000, 1_000}, {1_000, 1_000_000}, {1_000_000, 1_000_000},
	} {
		s, emptiness := Shape{1, 1, c.mules, c.side}, c.side*c.side/c.mules
		layout, moves := Shuffle(s, 1), min(100_000_000/c.mules, 100_000)
		for name, choose := range movers() {
			if name == "forecast" && emptiness < 50 || name == "crowd" && emptiness > 4 ||
				name == "stepper" && (emptiness > 1_000 || c.mules == c.side*c.side) {
				continue
			}
			b.Run(fmt.Sprintf("mules=%d/side=%d/%s", c.mules, c.side, name), func(b *testing.B) {
				for b.Loop() {
					g, err := NewGrid(s, layout)
					if err != nil {
						b.Fatal(err)
					}
					g.moveBy(choose(g))
					for range moves {
						g.Move()
					}
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N*moves*s.Mules), "ns/move")
			})
		}
	}
}
