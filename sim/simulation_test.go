package sim_test

import (
	"context"
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"manet/field"
	"manet/internal/property"
	"manet/sim"
)

func between(low, high int64) sim.Between { return sim.Between{Low: low, High: high} }

// drawScenario favours what is hard: ties, revisited mules, full fields, idle
// senders, and hops too long for the event list's wheel.
func drawScenario(t *rapid.T) sim.Scenario {
	side := rapid.OneOf(rapid.IntRange(2, 16), rapid.IntRange(17, 400)).Draw(t, "side")
	sc := sim.Scenario{
		Seed:   rapid.Uint64Max(sim.MaxSeed).Draw(t, "seed"),
		Radios: rapid.SampledFrom([]int{0, 1, 2, 3, sim.UnlimitedRadios}).Draw(t, "radios"),
		Shape: field.Shape{
			Senders:   rapid.IntRange(1, min(side-1, 24)).Draw(t, "senders"),
			Receivers: rapid.IntRange(1, min(side-1, 4)).Draw(t, "receivers"),
			Mules:     4 * rapid.IntRange(1, min(side*side/4, 6)).Draw(t, "quarter"),
			Dimension: side,
		},
	}
	traffic := rapid.SampledFrom([]sim.Traffic{
		{Start: between(0, 0), Packets: between(0, 30), Size: between(1, 1), RouteLength: between(2, 4)},
		{Start: between(0, 40), Packets: between(0, 25), Size: between(1, 3), RouteLength: between(2, 9)},
		{Start: between(0, 900), Packets: between(0, 3), Size: between(40, 90), RouteLength: between(2, 5)},
	}).Draw(t, "traffic")
	flows, err := traffic.Generate(sc.Shape, sc.Seed)
	if err != nil {
		t.Fatal(err)
	}
	sc.Flows = rapid.Permutation(flows).Draw(t, "order")[rapid.IntRange(0, len(flows)/3).Draw(t, "silent"):]
	return sc
}

type fataler interface {
	Fatalf(string, ...any)
	Helper()
}

func run(t fataler, sc sim.Scenario) sim.Result {
	t.Helper()
	r, err := sim.Run(context.Background(), sc)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return r
}

func same(t fataler, want, got sim.Result) {
	t.Helper()
	// Percentiles come from a histogram.
	for _, p := range [][2]*float64{{&want.Total.Median, &got.Total.Median}, {&want.Total.P95, &got.Total.P95}, {&want.Total.P99, &got.Total.P99}} {
		if math.Abs(*p[0]-*p[1]) <= *p[0]/2048 {
			*p[1] = *p[0]
		}
	}
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(1e-10, 1e-10), cmpopts.EquateNaNs(), cmpopts.EquateEmpty()); diff != "" {
		t.Fatalf("-want +got:\n%s", diff)
	}
}

func TestEngineAgreesWithTheNaiveModel(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		sc := drawScenario(t)
		same(t, runNaive(sc), run(t, sc))
	})
}

func TestAdvancingInPiecesChangesNothing(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		sc := drawScenario(t)
		if rapid.Bool().Draw(t, "imperfect") {
			impair(t, &sc)
		}
		s, err := sim.New(sc)
		if err != nil {
			t.Fatal(err)
		}
		for until, step := int64(0), rapid.Int64Range(1, 50).Draw(t, "step"); !s.Done(); until += step {
			if err := s.Advance(t.Context(), until); err != nil {
				t.Fatal(err)
			}
			if r := s.Summary(); r.EndTime > until || r.Partial == s.Done() {
				t.Fatalf("asked for tick %d, got %+v", until, r)
			}
		}
		same(t, run(t, sc), s.Result())
	})
}

func congested(packets int64) sim.Scenario {
	return sim.Scenario{Shape: field.Shape{Senders: 2, Receivers: 1, Mules: 4, Dimension: 8}, Flows: []sim.Flow{
		{Route: []int32{1, 3, 7}, Packets: packets, Size: 1},
		{Route: []int32{2, 3, 7}, Packets: packets, Size: 1},
	}}
}

func TestCancellingGivesTheFiguresSoFar(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	sc := congested(1_000_000)
	sc.Observe.Progress = func(done float64) {
		if done > 0.02 {
			cancel()
		}
	}
	r, err := sim.Run(ctx, sc)
	total := r.Total
	if !errors.Is(err, context.Canceled) || !r.Partial || total.Delivered == 0 || total.InFlight == 0 || total.Sent > 500_000 ||
		total.Sent != r.Flows[0].Sent+r.Flows[1].Sent || total.Sent != total.Delivered+total.InFlight {
		t.Errorf("error %v, result %+v", err, r)
	}
}

func TestGrowingQueuesStopTheRun(t *testing.T) {
	sc := congested(1_000_000)
	sc.MaxInFlight = 1_000
	if r, err := sim.Run(t.Context(), sc); !errors.Is(err, sim.ErrInFlight) || !r.Partial || r.Total.InFlight > 1_002 {
		t.Errorf("error %v with %d in flight", err, r.Total.InFlight)
	}
}

func TestScenariosOutsideTheRulesAreRefused(t *testing.T) {
	for want, spoil := range map[string]func(*sim.Scenario){
		"the seed is 9007199254740992":   func(sc *sim.Scenario) { sc.Seed = 1 << 53 },
		"radios is -1":                   func(sc *sim.Scenario) { sc.Radios = -1 },
		"MULES is 5":                     func(sc *sim.Scenario) { sc.Shape.Mules = 5 },
		"SR_size is 0":                   func(sc *sim.Scenario) { sc.Flows[0].Route = nil },
		"SR starts with 3":               func(sc *sim.Scenario) { sc.Flows[0].Route = []int32{3, 7} },
		"SR goes on past receiver 7":     func(sc *sim.Scenario) { sc.Flows[0].Route = []int32{1, 7, 3, 7} },
		"there is no router 8":           func(sc *sim.Scenario) { sc.Flows[0].Route = []int32{1, 8} },
		"sender 1 already has a flow":    func(sc *sim.Scenario) { sc.Flows[1] = sc.Flows[0] },
		"the limit is 4000000000 in all": func(sc *sim.Scenario) { sc.Flows[0].Packets = sim.MaxPackets },
		"the limit of 10^12 moves":       func(sc *sim.Scenario) { sc.Flows[0].Size = 1 << 62 },
		"wait their turn at mule 3":      func(sc *sim.Scenario) { sc.Flows[0].Size, sc.Flows[1].Size = 2e11, 2e11 },
		"the layout is for the field": func(sc *sim.Scenario) {
			sc.Layout = field.Shuffle(field.Shape{Senders: 2, Receivers: 1, Mules: 4, Dimension: 9}, 1)
		},
	} {
		sc := congested(10)
		spoil(&sc)
		if _, err := sim.Run(t.Context(), sc); !errors.Is(err, sim.ErrScenario) || !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want %q", err, want)
		}
	}
}

func BenchmarkRun(b *testing.B) {
	for name, w := range map[string]struct {
		shape              field.Shape
		packets, lastStart int64
	}{
		"classroom": {field.Shape{Senders: 20, Receivers: 12, Mules: 16, Dimension: 36}, 50, 500},
		"congested": {field.Shape{Senders: 20, Receivers: 12, Mules: 16, Dimension: 36}, 50_000, 500},
		"city":      {field.Shape{Senders: 1_000, Receivers: 200, Mules: 10_000, Dimension: 1_200}, 1_000, 500},
		"swarm":     {field.Shape{Senders: 5_000, Receivers: 1_000, Mules: 200_000, Dimension: 6_000}, 100, 2_000},
		"quiet":     {field.Shape{Senders: 200, Receivers: 50, Mules: 400, Dimension: 300}, 20, 2_000_000},
	} {
		b.Run(name, func(b *testing.B) {
			traffic := sim.Traffic{Start: between(0, w.lastStart), Packets: between(w.packets, w.packets), Size: between(1, 3), RouteLength: between(4, 16)}
			flows, err := traffic.Generate(w.shape, 1)
			if err != nil {
				b.Fatal(err)
			}
			sc := sim.Scenario{Shape: w.shape, Flows: flows, Layout: field.Shuffle(w.shape, 1)}
			for b.Loop() {
				run(b, sc)
			}
		})
	}
}
