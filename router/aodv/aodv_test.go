package aodv_test

import (
	"context"
	"math"
	"strings"
	"testing"

	"manet/internal/routertest"
	"manet/packet"
	"manet/plane"
	"manet/router"
	"manet/router/aodv"
	"manet/sim"
)

const milli, second = router.Millisecond, router.Second

var steady = routertest.Steady

// chain returns nodes of which each reaches only the next, and then any others.
func chain(nodes int, others ...plane.Point) map[int32]*plane.Path {
	var g routertest.Graph
	for i := range nodes {
		g = append(g, plane.Point{X: float64(200 * i)})
	}
	return append(g, others...).Paths()
}

var farAway = plane.Point{Y: 5000}

// counts is figures by name.
type counts map[string]float64

// expect runs a scenario and checks some of its figures. Those of a kind of control packet go by that kind.
func expect(t *testing.T, sc sim.Scenario, want counts) {
	t.Helper()
	total := routertest.Run(t, sc).Total
	for name, value := range want {
		var got float64
		switch name {
		case "delivered":
			got = float64(total.Delivered)
		case "in_flight":
			got = float64(total.InFlight)
		case "request", "reply", "error", "hello":
			got = total.Count(router.ControlMetric(name).Name)
			if math.IsNaN(got) { // none was ever made
				got = 0
			}
		default:
			got = total.Count(name)
		}
		if got != value {
			t.Errorf("%s is %v, want %v", name, got, value)
		}
	}
}

func scenario(o aodv.Options, paths map[int32]*plane.Path, seconds int64, flows ...sim.NetworkFlow) sim.Scenario {
	return routertest.Scenario(o.Protocol, paths, seconds, flows...)
}

func TestAChainTakesOneRequestAndOneReplyForEachHop(t *testing.T) {
	sc := scenario(aodv.Options{}, chain(5), 30, steady(0, 4, 1, 26))
	want := counts{"delivered": 25, "discoveries": 1, "route_requests": 1, "route_replies": 1, "request": 4, "reply": 4, "error": 0, "hello": 0}
	expect(t, sc, want)
	sc.Network.MAC = sim.CSMA
	expect(t, sc, want)
}

func TestPacketsHaveTheirSizes(t *testing.T) {
	paths := chain(2)
	paths[1].Jump(1.5, farAway)
	sc := scenario(aodv.Options{}, paths, 3, steady(0, 1, 1, 3))
	sizes := map[string]int64{}
	sc.Observe.Trace = func(e packet.Event) {
		if e.Step == packet.TransmissionStart {
			sizes[e.Control] = e.Journey.Size
		}
	}
	routertest.Run(t, sc)
	for kind, want := range map[string]int64{"": 64 + 20, "request": 48, "reply": 44, "error": 32} {
		if sizes[kind] != want {
			t.Errorf("%q has %d bytes, want %d", kind, sizes[kind], want)
		}
	}
}

func TestRingsWidenUntilTheyReachTheDestination(t *testing.T) {
	for _, c := range []struct {
		options        aodv.Options
		hops           int32
		rings, request float64
	}{
		{aodv.Options{}, 5, 1, 5},
		{aodv.Options{}, 6, 2, 5 + 6},
		{aodv.Options{}, 9, 3, 5 + 7 + 9},
		{aodv.Options{TTLStart: 1, TTLIncrement: 3, TTLThreshold: 4}, 9, 3, 1 + 4 + 9},
	} {
		sc := scenario(c.options, chain(10), 5, steady(0, c.hops, 1, 2))
		expect(t, sc, counts{"delivered": 1, "discoveries": 1, "route_requests": c.rings, "request": c.request})
	}
}

func TestASearchGivesUpAndRests(t *testing.T) {
	// Two rings and four floods take 0.3 + 0.42 + 1.8 + 3.6 + 5.4 + 7.2 = 18.72 s, and the rest 10 s more.
	run := func(seconds int64) sim.Scenario {
		return scenario(aodv.Options{}, chain(1, farAway), seconds, steady(0, 1, 1, 23))
	}
	expect(t, run(19), counts{"route_requests": 6, "in_flight": 18})
	expect(t, run(29), counts{"route_requests": 6, "in_flight": 3, "discoveries": 1})
	expect(t, run(30), counts{"route_requests": 7, "in_flight": 3, "discoveries": 2})
}

func TestTheBufferHasASizeAndATimeout(t *testing.T) {
	// Packets wait from 1, 2, 3 and 4 s, until the flood at 7.12 s finds the destination.
	for options, delivered := range map[aodv.Options]float64{{}: 4, {BufferSize: 3}: 3, {BufferTimeout: 5 * second}: 2} {
		paths := chain(1, farAway)
		paths[1].Jump(5, plane.Point{X: 100})
		expect(t, scenario(options, paths, 10, steady(0, 1, 1, 5)), counts{"delivered": delivered, "in_flight": 0})
	}
}

func TestANodeWithAFreshRouteReplies(t *testing.T) {
	// Node 1 finds node 4 with 4 requests and 3 replies. Then node 0 asks.
	flows := []sim.NetworkFlow{steady(1, 4, 1, 2), steady(0, 4, 3, 4)}
	expect(t, scenario(aodv.Options{}, chain(5), 5, flows...), counts{"delivered": 2, "request": 4 + 1, "reply": 3 + 1})
	only := aodv.Options{DestinationOnly: true}
	expect(t, scenario(only, chain(5), 5, flows...), counts{"delivered": 2, "request": 4 + 4, "reply": 3 + 4})
}

func TestTwoSourcesWithTheSameRequestIDBothGetRoutes(t *testing.T) {
	// Both first requests cross node 2, and neither needs a second.
	sc := scenario(aodv.Options{}, chain(5), 3, steady(0, 3, 1, 2), steady(4, 1, 1, 2))
	expect(t, sc, counts{"delivered": 2, "route_requests": 2})
}

func TestUnusedRoutesExpire(t *testing.T) {
	for _, c := range []struct {
		options     aodv.Options
		later       sim.NetworkFlow
		discoveries float64
	}{
		{aodv.Options{}, steady(0, 2, 10, 11), 1},
		{aodv.Options{}, steady(0, 2, 12, 13), 2},
		{aodv.Options{ActiveRouteTimeout: 12 * second}, steady(0, 2, 12, 13), 1},
		{aodv.Options{}, steady(2, 0, 6, 7), 1},
		{aodv.Options{}, steady(2, 0, 8, 9), 2},
		{aodv.Options{ReverseRouteTimeout: 8 * second}, steady(2, 0, 8, 9), 1},
	} {
		expect(t, scenario(c.options, chain(3), 15, steady(0, 2, 1, 2), c.later), counts{"delivered": 2, "discoveries": c.discoveries})
	}
}

// replaced returns a chain of 6 in which, at 3.5 s, a seventh node takes the place of one.
func replaced(id int32) map[int32]*plane.Path {
	paths := chain(6, plane.Point{Y: -5000})
	paths[id].Jump(3.5, farAway)
	paths[6].Jump(3.5, plane.Point{X: float64(200 * id)})
	return paths
}

func TestAnErrorGoesBackToTheSource(t *testing.T) {
	// Node 2 loses the packet of 4 s and reports it. Node 1 passes that on, and node 0 has nobody to tell.
	sc := scenario(aodv.Options{}, replaced(3), 9, steady(0, 5, 1, 8))
	expect(t, sc, counts{"delivered": 6, "route_errors": 1, "error": 2, "discoveries": 2, "local_repairs": 0})
}

func TestAnOldErrorDoesNotLowerASequenceNumber(t *testing.T) {
	// Node 0 must ask for a fresher route than the one it gave up. So node 1 cannot reply, and node 2 does.
	sc := routertest.Scenario(func(n router.Network) router.Protocol {
		a := aodv.New(n, aodv.Options{})
		n.After(1500*milli, func() { a.SendError(1, aodv.Unreachable{Destination: 2, Sequence: 1}) })
		return a
	}, chain(3), 4, steady(0, 2, 1, 3))
	expect(t, sc, counts{"delivered": 2, "discoveries": 2, "request": 2 + 2, "reply": 2 + 2})
}

func TestABreakPastHalfwayIsRepaired(t *testing.T) {
	for repair, want := range map[aodv.Repair]counts{
		aodv.RepairPersistently: {"delivered": 7, "local_repairs": 1, "error": 0, "discoveries": 1},
		aodv.RepairOnce:         {"delivered": 7, "local_repairs": 1, "error": 0, "discoveries": 1},
		aodv.NoRepair:           {"delivered": 6, "local_repairs": 0, "error": 3, "discoveries": 2},
	} {
		expect(t, scenario(aodv.Options{LocalRepair: repair}, replaced(4), 9, steady(0, 5, 1, 8)), want)
	}
}

func TestARepairThatFailsIsReported(t *testing.T) {
	// The source needed one request. A persistent repair of a route that was never lost makes four floods.
	for repair, requests := range map[aodv.Repair]float64{aodv.RepairOnce: 1 + 1, aodv.RepairPersistently: 1 + 4} {
		paths := chain(4)
		paths[3].Jump(1.5, farAway)
		sc := scenario(aodv.Options{LocalRepair: repair, ActiveRouteTimeout: 60 * second}, paths, 30, steady(0, 3, 1, 3))
		expect(t, sc, counts{"delivered": 1, "in_flight": 0, "route_requests": requests, "route_errors": 1, "error": 2})
	}
}

func TestARepairOfARouteThatWasLostBeforeStartsWithRings(t *testing.T) {
	// The route of the first packet has expired when the second finds it again. The third meets the break.
	paths := chain(4)
	paths[3].Jump(20.5, farAway)
	sc := scenario(aodv.Options{}, paths, 60, steady(0, 3, 1, 2), steady(0, 3, 20, 22))
	// Each of the two discoveries needs one request. The repair tries rings of 3, 5 and 7, and then four floods.
	expect(t, sc, counts{"delivered": 2, "local_repairs": 1, "route_requests": 2 + 7})
}

func TestHellosGiveRoutesToNeighbours(t *testing.T) {
	sc := scenario(aodv.Options{Hellos: true, HelloInterval: 500 * milli}, chain(2), 50, steady(0, 1, 20, 21))
	total := routertest.Run(t, sc).Total
	if hellos := total.Count("control_packets.hello"); hellos < 190 || hellos > 210 {
		t.Errorf("two nodes said %v hellos in 100 intervals", hellos)
	}
	expect(t, sc, counts{"delivered": 1, "discoveries": 0, "error": 0})
}

func TestSilenceBreaksALinkThatIsNotReported(t *testing.T) {
	deaf := aodv.Options{NoLinkReports: true}
	expect(t, scenario(deaf, replaced(3), 21, steady(0, 5, 1, 20)), counts{"delivered": 3, "error": 0})
	deaf.Hellos = true
	// The last word from node 3 is at 2.25 to 3.5 s, and it is missed 3 to 4.25 s later.
	total := routertest.Run(t, scenario(deaf, replaced(3), 21, steady(0, 5, 1, 20))).Total
	if lost := 19 - total.Delivered; lost < 2 || lost > 4 {
		t.Errorf("%d packets are lost, want 2 to 4", lost)
	}
}

func TestOptionsOutOfBoundsAreRefused(t *testing.T) {
	for setting, options := range map[string]aodv.Options{
		"aodv-hello-interval": {Hellos: true, HelloInterval: 1},
		"aodv-buffer":         {BufferSize: -1},
		"aodv-net-diameter":   {NetDiameter: 256},
		"aodv-local-repair":   {LocalRepair: "twice"},
	} {
		_, err := sim.Run(context.Background(), scenario(options, chain(2), 1, steady(0, 1, 0, 1)))
		if err == nil || !strings.Contains(err.Error(), setting) {
			t.Errorf("%+v gives the error %v", options, err)
		}
	}
}

func TestAVariationCanForgeARequest(t *testing.T) {
	forging := func(forge func(*aodv.AODV)) sim.Scenario {
		return routertest.Scenario(func(n router.Network) router.Protocol {
			a := aodv.New(n, aodv.Options{})
			n.After(1500*milli, func() { forge(a) })
			return a
		}, chain(3, farAway), 4, steady(0, 2, 1, 3))
	}
	expect(t, forging(func(a *aodv.AODV) { a.SendRequest(0, 3) }), counts{"request": 2 + 3, "discoveries": 1})
	_, err := sim.Run(context.Background(), forging(func(a *aodv.AODV) { a.SendRequest(0, 4) }))
	if err == nil || !strings.Contains(err.Error(), "SendRequest: there is no node 4") {
		t.Errorf("got the error %v", err)
	}
}
