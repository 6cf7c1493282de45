package patch

import (
	"context"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"manet/internal/property"
	"manet/plane"
)

func TestTheCycleIsTheLongestThatFits(t *testing.T) {
	for _, c := range []struct {
		reach   Reach
		padding float64
		want    int
	}{
		{Reach{1, 5, 1}, 5.9, 0}, {Reach{1, 5, 1}, 6, 1}, {Reach{1, 5, 1}, 17, 2}, {Reach{1, 5, 10}, 12, 7}, {Reach{1, 5, 10}, 20, 10},
		{Reach{1, 5, 10}, 21, 11}, {Reach{0, 5, 4}, 11, 8}, {Reach{0.1, 0.2, 9}, 0.5, 3},
	} {
		if got := c.reach.Cycle(c.padding); got != c.want {
			t.Errorf("%+v: the cycle is %d", c, got)
		}
	}
}

func TestEveryPointHasOneOwner(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		g := Grid{Field: plane.Rect{Low: plane.Point{X: -0.7, Y: 0.1}, High: plane.Point{X: 1, Y: 1.3}}, Columns: rapid.IntRange(1, 7).Draw(t, "columns"), Rows: rapid.IntRange(1, 7).Draw(t, "rows")}
		corners := g.Extent(rapid.SampledFrom(g.Tiles()).Draw(t, "tile"))
		for _, p := range []plane.Point{corners.Low, corners.High, {X: rapid.Float64Range(-2, 2).Draw(t, "x"), Y: rapid.Float64Range(-2, 2).Draw(t, "y")}} {
			for _, tile := range g.Tiles() {
				if g.Own(tile).Holds(p) != (tile == g.Owner(p)) {
					t.Fatalf("%v is %v's, but tile %v holds %v", p, g.Owner(p), tile, g.Own(tile))
				}
			}
		}
	})
}

// drift is a rule that has nothing to do with messages: its items go one to the right in each step.
type drift struct {
	own  plane.Rect
	seen func(item, step int)
}

func (drift) Place(x *int, step int) plane.Point { return plane.Point{X: float64(*x + step)} }

func (d drift) Step(_ context.Context, items []int, step int, _ bool) ([]int, error) {
	for i := range items {
		if d.own.Holds(d.Place(&items[i], step)) {
			d.seen(items[i], step)
		}
	}
	return items, nil
}

func TestItemsAreHandedOnAndSeenOnceInEachStep(t *testing.T) {
	const items, steps = 30, 50
	// The padding is wider than a tile, so borders go past the next one.
	l := &Layout{Grid: Grid{Field: plane.Rect{High: plane.Point{X: 60}}, Columns: 12, Rows: 1}, Padding: 7, Cycle: 7}
	var mu sync.Mutex
	var seen [items][steps + 1]int
	err := RunAll(t.Context(), l, l.Neighbours(nil, 0), steps, func(tile Tile) (Rule[int], []int) {
		var own []int
		for x := range items {
			if l.Owner(plane.Point{X: float64(x)}) == tile {
				own = append(own, x)
			}
		}
		return drift{l.Own(tile), func(item, step int) {
			mu.Lock()
			defer mu.Unlock()
			seen[item][step]++
		}}, own
	})
	for item := range seen {
		for step, n := range seen[item] {
			if n != 1 || err != nil {
				t.Fatalf("item %d is seen %d times in step %d; error %v", item, n, step, err)
			}
		}
	}
}
