package field

import (
	"testing"

	"pgregory.net/rapid"

	"manet/internal/property"
)

// walker is the movement rule as the model words it.
type walker struct {
	side     int32
	at, step []Place
	taken    map[Place]bool
}

func newWalker(s Shape, l Layout) *walker {
	w := &walker{side: int32(s.Dimension), taken: map[Place]bool{}}
	for i := range s.Mules {
		w.at = append(w.at, l.Place(s.Senders+1+i))
		w.step = append(w.step, []Place{{0, -1}, {0, 1}, {1, 0}, {-1, 0}}[i%4])
		w.taken[w.at[i]] = true
	}
	return w
}

func (w *walker) move() {
	for i, from := range w.at {
		to, step := from, w.step[i]
		for w.taken[to] {
			to = Place{to.X + step.X, to.Y + step.Y}
		}
		if to.X < 1 || to.X > w.side || to.Y < 0 || to.Y >= w.side {
			w.step[i] = Place{-step.X, -step.Y}
			continue
		}
		delete(w.taken, from)
		w.at[i], w.taken[to] = to, true
	}
}

func movers() map[string]func(*Grid) mover {
	return map[string]func(*Grid) mover{
		"stepper":  func(g *Grid) mover { return newStepper(g.index, g.mules()) },
		"crowd":    func(g *Grid) mover { return newCrowd(g.index, g.mules()) },
		"forecast": func(g *Grid) mover { return newForecast(g) },
	}
}

type fataler interface{ Fatalf(string, ...any) }

// follow checks a mover against the rule, move by move. A nil mover is the grid's own choice.
func follow(t fataler, s Shape, l Layout, moves int, choose func(*Grid) mover) {
	g, err := NewGrid(s, l)
	if err != nil {
		t.Fatalf("%v", err)
	}
	if choose != nil {
		g.moveBy(choose(g))
	}
	w := newWalker(s, l)
	for move := 1; move <= moves; move++ {
		g.Move()
		w.move()
		for i, want := range w.at {
			if got := g.Place(s.Senders + 1 + i); got != want {
				t.Fatalf("%v, move %d: mule %d is at %v, want %v", s, move, s.Senders+1+i, got, want)
			}
		}
	}
}

func TestEveryMoverFollowsTheRuleAtEveryDensity(t *testing.T) {
	for name, choose := range movers() {
		t.Run(name, func(t *testing.T) {
			property.Check(t, func(t *rapid.T) {
				side := rapid.OneOf(rapid.IntRange(2, 12), rapid.IntRange(60, 70)).Draw(t, "side")
				s := Shape{Senders: 1, Receivers: 1, Dimension: side}
				s.Mules = 4 * rapid.IntRange(1, min(side*side/4, 100)).Draw(t, "quarter")
				follow(t, s, Shuffle(s, rapid.Uint64().Draw(t, "seed")), 3*side+20, choose)
			})
		})
	}
}

func TestLargeFieldsFollowTheRule(t *testing.T) {
	for _, c := range []struct{ mules, side, moves int }{
		{400, 300, 2_000}, {8_000, 1_200, 400}, {16_900, 130, 4}, {16_800, 130, 20}, {5_000, 100, 50},
	} {
		s := Shape{1, 1, c.mules, c.side}
		follow(t, s, Shuffle(s, 7), c.moves, nil)
	}
}

// On a vast field lanes and diagonals share buckets. Mules meet there only if put together.
func TestClusterInTheCornerOfAVastField(t *testing.T) {
	small, s := Shape{1, 1, 200, 20}, Shape{1, 1, 200, MaxDimension}
	for _, shift := range []int32{0, MaxDimension - 20} {
		l := Layout{s, Shuffle(small, 3).places}
		for i := range l.places {
			l.places[i].X += shift
			l.places[i].Y += shift
		}
		follow(t, s, l, 5_000, nil)
	}
}

func TestPlacesAndSpansAfterAMove(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		s := Shape{rapid.IntRange(1, 3).Draw(t, "senders"), 3, 8, rapid.IntRange(3, MaxDimension).Draw(t, "side")}
		layout := Shuffle(s, rapid.Uint64().Draw(t, "seed"))
		g, err := NewGrid(s, layout)
		if err != nil {
			t.Fatal(err)
		}
		g.Move()
		for i, want := range layout.places {
			if got := g.Place(i + 1); s.Role(i+1) != Mule && got != want {
				t.Fatalf("router %d went from %v to %v", i+1, want, got)
			}
		}
		from, to := rapid.IntRange(1, s.Routers()).Draw(t, "from"), rapid.IntRange(1, s.Routers()).Draw(t, "to")
		dx, dy := int64(g.Place(from).X-g.Place(to).X), int64(g.Place(from).Y-g.Place(to).Y)
		spans := []Span{{Ends: [2]int32{int32(from), int32(to)}}}
		if g.Measure(spans); spans[0].SquaredLength != dx*dx+dy*dy {
			t.Fatalf("from %v to %v: got %d", g.Place(from), g.Place(to), spans[0].SquaredLength)
		}
	})
}
