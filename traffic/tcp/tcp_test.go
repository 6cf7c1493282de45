package tcp_test

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"manet/internal/property"
	"manet/internal/routertest"
	"manet/link"
	"manet/packet"
	"manet/plane"
	"manet/router"
	"manet/router/aodv"
	"manet/router/dsr"
	"manet/router/flood"
	"manet/sim"
	"manet/traffic"
	"manet/traffic/tcp"
)

const millisecond = router.Millisecond

func transfer(o tcp.Options, protocol routertest.Maker, g routertest.Graph, seconds int64) sim.Scenario {
	sc := routertest.Scenario(protocol, g.Paths(), seconds, sim.NetworkFlow{To: int32(len(g) - 1), Bytes: 1000, Pattern: sim.TCP})
	sc.Network.Routing, sc.Network.Patterns = sim.Shortest, map[sim.Pattern]traffic.Pattern{sim.TCP: o.Pattern}
	return sc
}

// longLink is one fast hop with a round trip of 100 ms.
func longLink(o tcp.Options, protocol routertest.Maker, seconds int64) sim.Scenario {
	sc := transfer(o, protocol, routertest.Line(0, 100), seconds)
	sc.Queue, sc.Network.Bitrate, sc.Link = 0, 1e10, link.Settings{Delay: 50 * millisecond}
	return sc
}

// The segments are those that ns-2.35 has acknowledged after 100 s, as means of three seeds.
func TestChainsAgreeWithNS2(t *testing.T) {
	for hops, want := range map[int]float64{1: 14122, 2: 7049, 3: 3949, 4: 2875, 6: 2198, 8: 1749} {
		chain, got := make(routertest.Graph, hops+1), 0.0
		for i := range chain {
			chain[i].X = 200 * float64(i)
		}
		for seed := range uint64(5) {
			sc := transfer(tcp.Options{}, aodv.Options{}.Protocol, chain, 100)
			sc.Seed, sc.Network.MAC = seed+1, sim.CSMA
			got += float64(routertest.Run(t, sc).Total.Delivered) / 5
		}
		t.Logf("%d hops: %.0f segments, %+.1f%%", hops, got, 100*(got/want-1))
		if math.Abs(got/want-1) > map[bool]float64{true: 0.01, false: 0.15}[hops <= 2] {
			t.Errorf("%d hops: %.0f segments, and ns-2 has %.0f", hops, got, want)
		}
	}
}

// Mathis and others (1997): a round trip carries the square root of 3/2p segments, or of 3/4p with delayed ACKs.
func TestRandomLossFollowsTheSquareRootFormula(t *testing.T) {
	for _, o := range []tcp.Options{{}, {Variant: tcp.Reno}, {DelayedAck: 100 * millisecond}} {
		for _, loss := range []float64{0.001, 0.003, 0.01} {
			o.Window = 1000
			sc := longLink(o, nil, 400)
			sc.Links = map[link.Pair]link.Settings{{From: 0, To: 1}: {Delay: 50 * millisecond, Loss: loss}}
			want := 8000 / 0.1 * math.Sqrt(map[bool]float64{true: 1.5, false: 0.75}[o.DelayedAck == 0]/loss)
			total := routertest.Run(t, sc).Total
			got := total.Count("goodput")
			t.Logf("%+v at %v: %+.1f%%", o, loss, 100*(got/want-1))
			if math.Abs(got/want-1) > 0.2 || math.Abs(total.Count("round_trip_time")-0.1) > 0.01 {
				t.Errorf("%+v at a loss of %v: %.0f bit/s for %.0f, with %v", o, loss, got, want, total.Counted)
			}
		}
	}
}

func TestTheWindowBoundsALinkWithNoLoss(t *testing.T) {
	sc := longLink(tcp.Options{Window: 8}, nil, 20)
	sc.Network.WarmUp = 10*router.Second - 25*millisecond
	if got := routertest.Run(t, sc).Flows[0]; math.Abs(got.Goodput/(8*8000/0.1)-1) > 0.005 || got.Retransmissions != 0 {
		t.Errorf("got %+v", got)
	}
}

// dropper is a protocol of one hop that loses the next transmission of each of some segments.
type dropper struct {
	router.Network
	lose   []uint32
	rounds []int // the segments sent in each round trip
}

func (d *dropper) Send(p *packet.Journey, source, destination int32) {
	if source == 0 {
		round := int(d.Now() / (100 * millisecond))
		d.rounds = append(d.rounds, make([]int, round+1-len(d.rounds))...)
		d.rounds[round]++
	}
	if i := slices.Index(d.lose, p.Serial); i >= 0 && source == 0 {
		d.lose = slices.Delete(d.lose, i, i+1)
		d.Drop(p, source, packet.Loss)
		return
	}
	d.Transmit(p, source, destination)
}

func (d *dropper) Receive(p *packet.Journey, _ int32)                  { d.Deliver(p) }
func (*dropper) Hear(*packet.Journey, int32, int32)                    {}
func (*dropper) LinkBroke(*packet.Journey, int32, int32, packet.Cause) {}

// The rounds are worked out by hand. The third has the segments 6 to 13, which fill the window of 8.
func TestEachVariantRecoversInItsOwnWay(t *testing.T) {
	for _, c := range []struct {
		variant tcp.Variant
		lose    []uint32
		rounds  []int
	}{
		{tcp.NewReno, nil, []int{2, 4, 8, 8, 8, 8}},
		{tcp.NewReno, []uint32{6}, []int{2, 4, 8, 1, 4, 4, 5}},
		{tcp.Reno, []uint32{6}, []int{2, 4, 8, 1, 4, 4, 5}},
		{tcp.Tahoe, []uint32{6}, []int{2, 4, 8, 1, 2, 4, 4}},
		// NewReno repairs the second loss a round later, and Reno has to wait for its timer.
		{tcp.NewReno, []uint32{6, 7}, []int{2, 4, 8, 1, 2, 4}},
		{tcp.Reno, []uint32{6, 7}, []int{2, 4, 8, 1, 0, 0, 1}},
		// With no answer at all it waits for 1 s, and then for 2 s.
		{tcp.NewReno, []uint32{0, 1, 0}, slices.Concat([]int{2}, make([]int, 9), []int{1}, make([]int, 19), []int{1, 2})},
	} {
		d := &dropper{lose: slices.Clone(c.lose)}
		routertest.Run(t, longLink(tcp.Options{Variant: c.variant, Window: 8}, func(n router.Network) router.Protocol {
			d.Network = n
			return d
		}, 4))
		if got := d.rounds[:len(c.rounds)]; !slices.Equal(got, c.rounds) {
			t.Errorf("variant %d, losing %v: the rounds have %v, want %v", c.variant, c.lose, got, c.rounds)
		}
	}
}

func TestEachSegmentCountsOnceAndATransferEndsAtItsCount(t *testing.T) {
	sc := longLink(tcp.Options{}, nil, 500)
	sc.Link.Loss, sc.Network.Flows[0].Count = 0.1, 300
	got := routertest.Run(t, sc).Flows[0]
	if got.Sent != 300 || got.Delivered != 300 || got.Dropped.Sum() != 0 || got.Retransmissions < 20 || got.Goodput < 5*got.Throughput {
		t.Errorf("got %+v", got)
	}
}

func TestATransferGoesOnWhenAnEndIsBack(t *testing.T) {
	for node := range int32(2) {
		paths := routertest.Line(0, 100).Paths()
		paths[node].Absent = []plane.Span{{From: 1.01, To: 9}}
		sc := longLink(tcp.Options{}, nil, 40)
		sc.Network.Movement, sc.Network.Flows[0].Count = plane.NewRecording(paths), 1000
		if got := routertest.Run(t, sc).Total; got.Delivered != 1000 || got.Dropped.Sum() != 0 {
			t.Errorf("with node %d away: %+v", node, got.Counts)
		}
	}
}

func TestFairnessIsJainsIndex(t *testing.T) {
	sc := longLink(tcp.Options{}, nil, 100)
	sc.Network.Flows = append(sc.Network.Flows, sim.NetworkFlow{To: 1, Bytes: 3000, Pattern: sim.TCP}, routertest.Steady(1, 0, 0, 9))
	if got := routertest.Run(t, sc).Total; math.Abs(got.Count("fairness")-4.0*4/(2*(1+9))) > 1e-3 {
		t.Errorf("got %v", got.Counted)
	}
}

func TestEverySegmentIsAccountedFor(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		sc := routertest.Rough(t)
		o := tcp.Options{Variant: tcp.Variant(rapid.IntRange(0, 2).Draw(t, "variant")), DelayedAck: rapid.Int64Range(0, 1).Draw(t, "delay") * 1e8}
		sc.TTL, sc.Duration, sc.Network.RandomFlows.Pattern = 0, 3*router.Second, sim.TCP
		sc.Network.Patterns = map[sim.Pattern]traffic.Pattern{sim.TCP: o.Pattern}
		sc.Network.Protocol = rapid.SampledFrom([]routertest.Maker{nil, dsr.Options{}.Protocol, aodv.Options{}.Protocol, flood.Options{}.Protocol}).Draw(t, "routing")
		routertest.Accounted(t, sc)
		if total := routertest.Run(t, sc).Total; total.Dropped.Sum() != 0 {
			t.Fatalf("got %+v", total.Counts)
		}
	})
}
