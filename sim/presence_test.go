package sim_test

import (
	"math"
	"testing"

	"manet/energy"
	"manet/internal/routertest"
	"manet/mac"
	"manet/packet"
	"manet/plane"
	"manet/radio"
	"manet/router"
	"manet/router/aodv"
	"manet/router/dsdv"
	"manet/router/dsr"
	"manet/router/flood"
	"manet/router/gpsr"
	"manet/router/olsr"
	"manet/sim"
)

func TestARelayCarriesNothingWhileItIsAway(t *testing.T) {
	for name, protocol := range map[string]routertest.Maker{
		"dsr": dsr.Options{}.Protocol, "aodv": aodv.Options{}.Protocol, "flood": flood.Options{}.Protocol, "shortest": nil,
	} {
		for _, medium := range []mac.Model{sim.Ideal, sim.CSMA} {
			paths := routertest.Line(0, 200, 400).Paths()
			paths[1].Absent = []plane.Span{{From: 10.5, To: 20.5}}
			sc := routertest.Scenario(protocol, paths, 60, routertest.Steady(0, 2, 1, 50))
			sc.Network.MAC, sc.Network.Routing = medium, sim.Shortest
			var before, during, after int
			sc.Observe.Fate = func(f sim.Fate) {
				switch end := sim.Seconds(f.End); {
				case !f.Delivered:
				case end < 10.5:
					before++
				case end < 20.5:
					during++
				default:
					after++
				}
			}
			if routertest.Run(t, sc); before != 10 || during != 0 || after < 25 {
				t.Errorf("%s on %v: %d arrive before, %d during and %d after", name, medium, before, during, after)
			}
		}
	}
}

func TestANodeThatLeavesDropsWhatItHeldAndSendsNoMore(t *testing.T) {
	// The packets wait in DSR's buffer for want of a route, or in the queue of a slow link.
	for _, c := range []struct {
		far     float64
		bitrate float64
		medium  mac.Model
	}{{900, 2e6, sim.Ideal}, {900, 2e6, sim.CSMA}, {100, 10, sim.Ideal}, {100, 10, mac.DCF{NoARP: true}}} {
		paths := routertest.Line(0, c.far).Paths()
		paths[0].Absent = []plane.Span{{From: 5.5, To: 27.5}}
		sc := routertest.Scenario(dsr.Options{}.Protocol, paths, 30, routertest.Steady(0, 1, 1, 30))
		sc.Network.MAC, sc.Network.Bitrate = c.medium, c.bitrate
		if c.far == 100 {
			sc.Network.Flows[0].Route = []int32{0, 1}
		}
		if total := routertest.Run(t, sc).Total; total.Sent != 7 || total.Dropped[packet.Absent] != 5 || total.InFlight != 2 {
			t.Errorf("%+v: got %+v", c, total.Counts)
		}
	}
}

func TestAnAbsentNodeUsesNoEnergy(t *testing.T) {
	paths := routertest.Line(0, 100).Paths()
	paths[1].Absent = []plane.Span{{From: 2, To: 9}}
	sc := routertest.Scenario(dsr.Options{}.Protocol, paths, 20, routertest.Steady(0, 1, 19, 20))
	sc.Network.MAC, sc.Network.Energy = sim.CSMA, energy.Settings{IdleWatts: 1, Battery: 2.5}
	nodes := routertest.Run(t, sc).Nodes
	if math.Abs(nodes[0].Energy.Death-2.5) > 1e-6 || math.Abs(nodes[1].Energy.Death-9.5) > 1e-6 {
		t.Errorf("got %+v", nodes)
	}
}

func TestRandomFlowsJoinNodesThatAreThereAsTheyStart(t *testing.T) {
	paths := map[int32]*plane.Path{}
	for id := range int32(100) {
		paths[id] = plane.NewPath(plane.Point{}, 0)
		paths[id].Absent = []plane.Span{{To: float64(id)}, {From: float64(id + 5), To: math.Inf(1)}}
	}
	sc := routertest.Scenario(nil, paths, 100)
	sc.Network.RandomFlows = sim.RandomFlows{Flows: 50, Interval: 1, Bytes: 1, Start: &sim.Between{Low: 2 * router.Second, High: 99 * router.Second}}
	for _, f := range sc.NetworkFlows() {
		if start := int32(f.Start / router.Second); f.From == f.To || max(f.From, f.To) > start || min(f.From, f.To) <= start-5 {
			t.Errorf("got %+v", f)
		}
	}
}

func TestHeightsCountOnEveryChannel(t *testing.T) {
	for height, want := range map[float64]int64{140: 5, 160: 0} { // 200 m along and 150 m up is just the range
		for _, network := range []sim.Network{{}, {MAC: sim.CSMA}, {MAC: sim.CSMA, Radio: radio.Settings{Propagation: radio.TwoRay}}} {
			paths := routertest.Line(0).Paths()
			paths[1] = plane.NewPath3D(plane.Position{Point: plane.Point{X: 200}, Z: height}, 0)
			sc := routertest.Scenario(dsr.Options{}.Protocol, paths, 10, routertest.Steady(0, 1, 1, 6))
			sc.Network.MAC, sc.Network.Radio = network.MAC, network.Radio
			if got := routertest.Run(t, sc).Total.Delivered; got != want {
				t.Errorf("at %v m on %+v, %d arrive", height, network, got)
			}
		}
	}
}

func TestEachGroupHasItsOwnQueue(t *testing.T) {
	for _, medium := range []mac.Model{sim.Ideal, sim.CSMA} {
		burst := sim.NetworkFlow{From: 0, To: 1, Start: 1, Interval: 1, Count: 30, Bytes: 64}
		back := burst
		back.From, back.To = 1, 0
		sc := routertest.Scenario(nil, routertest.Line(0, 100).Paths(), 5, burst, back)
		sc.Queue, sc.Network.Routing, sc.Network.Groups = 20, sim.Shortest, []sim.Group{{Nodes: 1, Queue: 3}, {Nodes: 1}}
		if medium != nil {
			sc.Network.MAC = mac.DCF{NoARP: true}
		}
		if flows := routertest.Run(t, sc).Flows; flows[0].Delivered != 1+3 || flows[1].Delivered != 1+20 {
			t.Errorf("on %v: got %+v", medium, flows)
		}
	}
}

func TestAbsentNodesSayNoHellos(t *testing.T) {
	for name, protocol := range map[string]routertest.Maker{
		"olsr": olsr.Options{}.Protocol, "dsdv": dsdv.Options{}.Protocol, "gpsr": gpsr.Options{}.Protocol,
	} {
		// More come than OLSR and DSDV take at once. Each pair is there for 100 s, with a break.
		const nodes = 4100
		paths := map[int32]*plane.Path{}
		for id := range int32(nodes) {
			came := float64(id/2) * 100
			paths[id] = plane.NewPath(plane.Point{X: float64(id % 2)}, 0)
			paths[id].Absent = []plane.Span{{To: came}, {From: came + 20, To: came + 40}, {From: came + 100, To: math.Inf(1)}}
		}
		sc := routertest.Scenario(protocol, paths, 200, routertest.Steady(2, 3, 170, 190))
		total := routertest.Run(t, sc).Total
		if total.Delivered != 20 {
			t.Errorf("%s: %d of 20 arrive after both ends have come back", name, total.Delivered)
		}
		for _, f := range total.Counted {
			if f.Name == "hello_messages" && f.Value > 4*80/2+2 {
				t.Errorf("four nodes that are there for 80 s each say %v hellos", f.Value)
			}
		}
	}
}

func TestRandomMessagesAreBetweenThoseWhoAreThere(t *testing.T) {
	paths := map[int32]*plane.Path{}
	for id := range int32(100) {
		came := float64(id/2) * 10
		paths[id] = plane.NewPath(plane.Point{}, 0)
		paths[id].Absent = []plane.Span{{To: came}, {From: came + 10, To: math.Inf(1)}}
	}
	sc := routertest.Scenario(flood.Options{}.Protocol, paths, 500)
	sc.Network.RandomMessages = sim.RandomMessages{Gap: sim.Between{Low: 3e9, High: 3e9}, Bytes: sim.Between{Low: 9, High: 9}}
	total := routertest.Run(t, sc).Total
	if total.Sent != 166 || total.Delivered != 166 {
		t.Errorf("of a message every 3 s for 500 s, %d are sent and %d delivered", total.Sent, total.Delivered)
	}
	if want := 166 * 9 * 8 / 500.0; math.Abs(total.Throughput-want) > 1e-9 {
		t.Errorf("the throughput is %v bit/s, not %v", total.Throughput, want)
	}
}
