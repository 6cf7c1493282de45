package routertest

import (
	"context"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"manet/link"
	"manet/packet"
	"manet/plane"
	"manet/router"
	"manet/sim"
)

// Maker makes the protocol under test.
type Maker = func(router.Network) router.Protocol

// Tester is a *testing.T or a *rapid.T.
type Tester interface {
	Helper()
	Fatalf(format string, args ...any)
}

// Scenario is a run of so many seconds on the ideal medium.
func Scenario(protocol Maker, paths map[int32]*plane.Path, seconds int64, flows ...sim.NetworkFlow) sim.Scenario {
	return sim.Scenario{Seed: 1, Range: Range, Queue: 50, Duration: seconds * router.Second, Network: &sim.Network{
		Movement: plane.NewRecording(paths), Flows: flows, Bitrate: 2e6, Protocol: protocol,
	}}
}

// Steady is a flow of one packet a second, from one second until before another.
func Steady(from, to int32, start, stop int64) sim.NetworkFlow {
	return sim.NetworkFlow{
		From: from, To: to, Start: start * router.Second, Stop: stop * router.Second, Interval: router.Second, Bytes: 64,
	}
}

// Run runs a scenario that must not fail.
func Run(t Tester, sc sim.Scenario) sim.Result {
	t.Helper()
	r, err := sim.Run(context.Background(), sc)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return r
}

// DeliversAll checks that on a still, connected graph a protocol delivers every packet, once it has had so many
// seconds to settle. It returns the mean hops of each flow, and the fewest possible.
func DeliversAll(t *rapid.T, protocol Maker, settle int64) (hops, fewest []float64) {
	g := Connected(t, 25)
	var flows []sim.NetworkFlow
	for range rapid.IntRange(1, 8).Draw(t, "flows") {
		from := rapid.IntRange(0, len(g)-1).Draw(t, "from")
		to := (from + rapid.IntRange(1, len(g)-1).Draw(t, "to")) % len(g)
		flows = append(flows, Steady(int32(from), int32(to), settle, settle+20))
		fewest = append(fewest, float64(g.Hops(from)[to]))
	}
	sc := Scenario(protocol, g.Paths(), settle+50, flows...)
	sc.Seed, sc.Queue = rapid.Uint64Max(1000).Draw(t, "seed"), 0
	for _, f := range Run(t, sc).Flows {
		if f.Delivered != 20 {
			t.Fatalf("%d of 20 packets from %d reach %d; dropped: %v", f.Delivered, f.Source, f.Receiver, f.Dropped)
		}
		hops = append(hops, f.MeanHops)
	}
	return hops, fewest
}

// Rough draws 20 s of a small network on either medium, with fast nodes that may come and go, short queues,
// losses and packets that expire. It has no protocol, and takes the shortest routes.
func Rough(t *rapid.T) sim.Scenario {
	const milli = router.Millisecond
	static := plane.Static{Nodes: rapid.IntRange(2, 20).Draw(t, "nodes"), Area: plane.Point{X: 900, Y: 400}}
	flows := rapid.IntRange(1, 6).Draw(t, "flows")
	return sim.Scenario{
		Seed: rapid.Uint64Max(1000).Draw(t, "seed"), Range: Range, Duration: 20 * router.Second,
		Queue: oneOf[int64](t, "queue", 50, 2, sim.NoQueue),
		TTL:   oneOf(t, "ttl", 0, 20*milli, 5*router.Second),
		Link:  link.Settings{Loss: oneOf(t, "loss", 0, 0.2), Jitter: oneOf(t, "jitter", 0, 30*milli)},
		Network: &sim.Network{
			Movement:    withOutages(t, plane.Waypoint{Static: static, Pace: plane.Pace{Slowest: 10, Fastest: 90}}),
			RandomFlows: sim.RandomFlows{Flows: flows, Interval: 200 * milli, Bytes: 500, Pattern: sim.Poisson},
			Bitrate:     oneOf(t, "bitrate", 2e6, 1e5),
			MAC:         oneOf(t, "mac", sim.Ideal, sim.CSMA),
			Routing:     sim.Shortest,
		},
	}
}

func withOutages(t *rapid.T, m plane.Movement) plane.Movement {
	traits := plane.TraitsOf(m)
	for range oneOf(t, "outages", 0, 3, 20) {
		more := make(plane.Absences, len(m.IDs()))
		from := rapid.Float64Range(0, 20).Draw(t, "from")
		span := plane.Span{From: from, To: from + oneOf(t, "for", 0.001, 1, 30)}
		more[rapid.IntRange(0, len(more)-1).Draw(t, "node")] = []plane.Span{span}
		traits.Absences = traits.Absences.With(more)
	}
	return plane.WithTraits(m, traits)
}

func oneOf[T any](t *rapid.T, name string, values ...T) T {
	return rapid.SampledFrom(values).Draw(t, name)
}

// Accounted checks that each message meets at most one fate, that the result counts just those, and that a second
// run gives the same.
func Accounted(t Tester, sc sim.Scenario) {
	t.Helper()
	want, inFlight := Run(t, sc), map[uint32]bool{}
	absences := plane.TraitsOf(sc.Network.Movement).Absences
	sc.Observe.Trace = func(e packet.Event) {
		if e.Step == packet.TransmissionStart && !absences.Present(e.Router, sim.Seconds(e.Tick)) {
			t.Fatalf("an absent node transmits: %+v", e)
		}
		switch e.Step {
		case packet.Create:
			inFlight[e.Journey.Serial] = true
		case packet.Deliver, packet.Drop:
			if !inFlight[e.Journey.Serial] {
				t.Fatalf("packet %d meets a second fate: %+v", e.Journey.Serial, e)
			}
			delete(inFlight, e.Journey.Serial)
		default:
		}
	}
	if diff := cmp.Diff(want, Run(t, sc), cmpopts.EquateNaNs()); diff != "" {
		t.Fatalf("a traced run differs:\n%s", diff)
	}
	total := want.Total
	late := sc.TTL > 0 && total.Delay.Max > float64(sc.TTL)
	if int64(len(inFlight)) != total.InFlight || total.Parts.Queueing > total.Delay.Mean || late {
		t.Fatalf("the trace leaves %d in flight, for %+v", len(inFlight), total)
	}
}
