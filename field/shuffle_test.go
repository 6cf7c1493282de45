package field

import (
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"
	"pgregory.net/rapid"

	"manet/internal/property"
)

func TestShuffleGivesAValidLayout(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		side := rapid.OneOf(rapid.IntRange(2, 12), rapid.Just(MaxDimension)).Draw(t, "side")
		s := Shape{
			Senders: rapid.IntRange(1, min(side-1, 50)).Draw(t, "senders"), Receivers: rapid.IntRange(1, min(side-1, 50)).Draw(t, "receivers"),
			Mules: 4 * rapid.IntRange(1, min(side*side/4, 50)).Draw(t, "quarter"), Dimension: side,
		}
		b := NewLayoutBuilder(s)
		for i, p := range Shuffle(s, rapid.Uint64().Draw(t, "seed")).places {
			if err := b.Put(int64(i+1), int64(p.X), int64(p.Y)); err != nil {
				t.Fatal(err)
			}
		}
		if _, err := b.Layout(); err != nil {
			t.Fatal(err)
		}
	})
}

// Each view of a layout must take all of its values equally often.
func TestPlacementIsUniformAndIndependent(t *testing.T) {
	const seeds = 20_000
	small, vast := Shape{3, 3, 12, 4}, Shape{1, 1, 4, 1_000_000}
	cell := func(p Place) int32 { return (p.X-1)*4 + p.Y }
	for name, view := range map[string]struct {
		shape  Shape
		values int
		of     func(Layout) int32
	}{
		"the order of the senders":   {small, 24, func(l Layout) int32 { return l.Place(1).Y*16 + l.Place(2).Y*4 + l.Place(3).Y }},
		"the order of the receivers": {small, 24, func(l Layout) int32 { return l.Place(16).Y*16 + l.Place(17).Y*4 + l.Place(18).Y }},
		"the first and last mule":    {small, 240, func(l Layout) int32 { return cell(l.Place(4))*16 + cell(l.Place(15)) }},
		"a sender, a mule and a receiver": {small, 256, func(l Layout) int32 {
			return l.Place(1).Y*64 + cell(l.Place(4))*4 + l.Place(16).Y
		}},
		"a mule's part of a vast field": {vast, 100, func(l Layout) int32 { return (l.Place(5).X-1)/100_000*10 + l.Place(5).Y/100_000 }},
	} {
		counts := map[int32]float64{}
		for seed := range uint64(seeds) {
			counts[view.of(Shuffle(view.shape, seed))]++
		}
		expected, chiSquare := seeds/float64(view.values), 0.0
		for _, n := range counts {
			chiSquare += (n - expected) * (n - expected) / expected
		}
		p := distuv.ChiSquared{K: float64(view.values - 1)}.Survival(chiSquare)
		if len(counts) != view.values || p < 0.001 || p > 0.999 {
			t.Errorf("%s: %d of %d values, chi-square %.1f, p = %.4f", name, len(counts), view.values, chiSquare, p)
		}
	}
}

func TestMoreSendersLeaveTheMulesWhereTheyWere(t *testing.T) {
	few, many := Shuffle(Shape{2, 2, 8, 30}, 5), Shuffle(Shape{9, 2, 8, 30}, 5)
	if !slices.Equal(few.places[2:], many.places[9:]) {
		t.Errorf("%v became %v", few.places[2:], many.places[9:])
	}
}
