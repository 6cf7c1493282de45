package contact

import (
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"manet/chance"
	"manet/internal/property"
	"manet/plane"
)

func all(s Source) (events []Event) {
	for e, more := s.Next(); more; e, more = s.Next() {
		events = append(events, e)
	}
	return events
}

func TestATracePutsItsContactsRight(t *testing.T) {
	trace, err := NewTrace([]Contact{{30, 40, 7, 3}, {5, 20, 3, 7}, {10, 15, 7, 3}, {20, 25, 3, 7}, {30, 30, 9, 3}, {35, Forever, 7, 9}}, map[int32]string{9: "p9"})
	if err != nil {
		t.Fatal(err)
	}
	if trace, err = trace.WithNodes([]int32{5}); err != nil {
		t.Fatal(err)
	}
	want := []Event{{5, 0, 2, true}, {25, 0, 2, false}, {30, 0, 2, true}, {30, 0, 3, true}, {30, 0, 3, false}, {35, 2, 3, true}, {40, 0, 2, false}}
	if diff := cmp.Diff(want, all(trace.Source())); diff != "" {
		t.Error(diff)
	}
	if !slices.Equal(trace.IDs(), []int32{3, 5, 7, 9}) || !slices.Equal(trace.Names(), []string{"", "", "", "p9"}) || trace.End() != 40 {
		t.Errorf("got nodes %v, names %q and end %d", trace.IDs(), trace.Names(), trace.End())
	}
	for _, wrong := range []Contact{{2, 1, 0, 1}, {-1, 1, 0, 1}, {1, 2, 1, 1}} {
		if _, err := NewTrace([]Contact{wrong}, nil); err == nil {
			t.Errorf("%+v was taken", wrong)
		}
	}
}

// drawMovement has nodes that fly, rest, jump and go missing.
func drawMovement(t *rapid.T) plane.Movement {
	random := chance.NewKey(rapid.Uint64().Draw(t, "paths"), 0, 0).Draws()
	height := rapid.SampledFrom([]float64{0, 30}).Draw(t, "height")
	place := func() plane.Position {
		return plane.Position{Point: plane.Point{X: 200*random.Uniform() - 100, Y: 200*random.Uniform() - 100}, Z: height * random.Uniform()}
	}
	paths := map[int32]*plane.Path{}
	for id := range rapid.Int32Range(2, 14).Draw(t, "nodes") {
		p := plane.NewPath3D(place(), 0)
		for now := 10 * random.Uniform(); now < 60; now += 8 * random.Uniform() {
			switch random.Below(6) {
			case 0:
				p.Jump3D(now, place())
			case 1:
				p.Absent = append(p.Absent, plane.Span{From: now, To: now + 5*random.Uniform()})
			default:
				p.Head3D(now, place(), 30*random.Uniform())
			}
		}
		paths[id] = p
	}
	return plane.NewRecording(paths)
}

func TestContactsAreThoseThatFineStepsFind(t *testing.T) {
	changes := 0
	property.Check(t, func(t *rapid.T) {
		m := drawMovement(t)
		p := plane.New(m, 1)
		ranges := rapid.SliceOfN(rapid.SampledFrom([]float64{5, 20, 40, 500}), p.Len(), p.Len()).Draw(t, "ranges")
		events := all(FromMovement(m, 1, ranges, 60))
		changes += len(events)
		up := make([]bool, p.Len()*p.Len())
		last := int64(0)
		for tick := int64(0); tick < 60*Second; tick += Second / 20 {
			for ; len(events) > 0 && events[0].Tick <= tick; events = events[1:] {
				e := events[0]
				state := &up[int(e.A)*p.Len()+int(e.B)]
				if e.Tick < last || e.A >= e.B || *state == e.Up {
					t.Fatalf("%+v is out of order", e)
				}
				*state, last = e.Up, e.Tick
			}
			for b := range int32(p.Len()) {
				for a := range b {
					near := p.SquaredDistance(a, b, float64(tick)/Second) <= plane.Squared(min(ranges[a], ranges[b]))
					if near != up[int(a)*p.Len()+int(b)] {
						t.Fatalf("at tick %d, whether %d and %d are in range is %v", tick, a, b, near)
					}
				}
			}
		}
	})
	if changes < 1000 {
		t.Errorf("only %d changes were checked", changes)
	}
}

func walkers(nodes int, side float64) plane.Movement {
	return plane.Waypoint{Static: plane.Static{Nodes: nodes, Area: plane.Point{X: side, Y: side}}, Pace: plane.Pace{Slowest: 0.5, Fastest: 1.5, MorePause: 120}}
}

func TestALargeFieldHasTheLinksThatAPlainCountFinds(t *testing.T) {
	const nodes, reach, seconds = 1500, 25, 200
	m, up := walkers(nodes, 1200), 0
	for _, e := range all(FromMovement(m, 1, slices.Repeat([]float64{reach}, nodes), seconds)) {
		up += map[bool]int{true: 1, false: -1}[e.Up]
	}
	p, near := plane.New(m, 1), 0
	for b := range int32(nodes) {
		for a := range b {
			if p.SquaredDistance(a, b, seconds) <= reach*reach {
				near++
			}
		}
	}
	if up != near || near < 1000 {
		t.Errorf("%d links are up at the end, and %d pairs are in range", up, near)
	}
}

func TestALongerRunStartsWithTheSameContacts(t *testing.T) {
	ranges := slices.Repeat([]float64{20}, 30)
	short, long := all(FromMovement(walkers(30, 300), 1, ranges, 777)), all(FromMovement(walkers(30, 300), 1, ranges, 2000))
	if len(short) < 100 || !slices.Equal(short, long[:len(short)]) || long[len(short)].Tick < 777*Second {
		t.Errorf("the %d events of the shorter run are not the first of the longer", len(short))
	}
}

func TestCrowdedNodesAreAnError(t *testing.T) {
	source := FromMovement(walkers(50_000, 10), 1, slices.Repeat([]float64{100}, 50_000), 1)
	if events := all(source); len(events) > 0 || !errors.Is(Err(source), plane.ErrCrowded) {
		t.Errorf("got %d events, and the error %v", len(events), Err(source))
	}
}

func TestMeasuresOfATraceWorkedOutByHand(t *testing.T) {
	const s = Second
	trace, _ := NewTrace([]Contact{{0, 10 * s, 0, 1}, {40 * s, 60 * s, 0, 1}, {70 * s, 200 * s, 0, 1}, {0, 60 * s, 1, 2}}, nil)
	got, err := Measure(t.Context(), trace.Source(), 3, 100*s)
	// For 30 s there is a line of three, for 60 s one link, and for 10 s none.
	want := Figures{
		plane.Topology{Seconds: 100, LinksMade: 2, LinksBroken: 3, MeanNodes: 3, MeanDegree: 0.8, LinkLifetime: 40, Connected: 0.5, MeanHops: 1.2},
		Times{Contacts: 4, MeanContact: 30, MedianContact: 20, MeanInterContact: 20, MedianInterContact: 20},
	}
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(1e-9, 0)); diff != "" || err != nil {
		t.Error(diff, err)
	}
}

func TestAMovementMeasuresAsItsContactsDo(t *testing.T) {
	m := walkers(40, 300)
	want, wantErr := Survey(t.Context(), m, 1, 40, 1000, nil)
	got, err := Measure(t.Context(), FromMovement(m, 1, slices.Repeat([]float64{40}, 40), 1000), 40, 1000*Second)
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(1e-6, 0)); diff != "" || err != nil || wantErr != nil {
		t.Error(diff, err, wantErr)
	}
}

func TestVeryManyContactsAreTimedFromASample(t *testing.T) {
	var timer Timer
	const pairs = 3 * mostKept / 2
	for i := range int32(pairs) {
		timer.Take(Event{0, 0, i + 1, true})
		timer.Take(Event{int64(i) * Second, 0, i + 1, false})
	}
	got := timer.Times()
	if got.Contacts != pairs || math.Abs(got.MeanContact/pairs-0.5) > 0.005 || math.Abs(got.MedianContact/pairs-0.5) > 0.005 || len(timer.changed) > mostKept {
		t.Errorf("got %+v from %d pairs, and want times of %d", got, len(timer.changed), pairs/2)
	}
}

func BenchmarkFromMovement(b *testing.B) {
	for b.Loop() {
		all(FromMovement(walkers(10_000, 5000), 1, slices.Repeat([]float64{10}, 10_000), 3600))
	}
}
