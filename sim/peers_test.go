package sim_test

import (
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"manet/energy"
	"manet/mac"
	"manet/plane"
	"manet/router/aodv"
	"manet/router/dsdv"
	"manet/router/dsr"
	"manet/router/olsr"
	"manet/sim"
	"manet/sim/load"
)

// peerCase is a folder with a movement, its flows, and the means of what ns-2.35 and ns-3.37 made of them
// with the programs in bench.
type peerCase string

func (c peerCase) read(t *testing.T, file string) string {
	text, err := os.ReadFile(filepath.Join("testdata", string(c), file))
	must(t, err)
	return string(text)
}

func (c peerCase) decode(t *testing.T, file, key string, into any) {
	var all map[string]json.RawMessage
	must(t, json.Unmarshal([]byte(c.read(t, file)), &all))
	must(t, json.Unmarshal(all[key], into))
}

func (c peerCase) scenario(t *testing.T) sim.Scenario {
	movement, _, err := load.Movement(strings.NewReader(c.read(t, "movement.ns2")), string(c))
	must(t, err)
	network := &sim.Network{Movement: movement, Bitrate: 2e6, Routing: sim.Shortest, MAC: sim.CSMA}
	network.Flows, err = load.Flows(strings.NewReader(c.read(t, "flows.csv")), string(c), network.FlowChecker())
	must(t, err)
	var seconds int64
	c.decode(t, "ns2.json", "seconds", &seconds)
	return sim.Scenario{Seed: 1, Network: network, Range: 250, Queue: 50, Duration: seconds * second}
}

type answer struct {
	Delivery float64 `json:"delivery_ratio"`
	Hops     float64 `json:"mean_hops"`
	Median   float64 `json:"median_delay_s"`
	Routing  float64 `json:"routing_transmissions"`
}

func TestProtocolsAgreeWithTheirPeers(t *testing.T) {
	const seeds = 5
	// Delivery is within a difference, and the rest within a factor.
	for _, c := range []struct {
		peerCase
		protocol string
		within   answer
	}{
		{"fast-pause30", "DSR", answer{0.004, 1.06, 1.1, 1.35}},
		{"sparse-pause0", "DSR", answer{0.03, 1.06, 1.1, 1.35}},
		{"large-100-loaded", "DSR", answer{0.05, 1.1, 2, 1.35}},
		{"fast-pause30", "AODV", answer{0.015, 1.15, 1.2, 1.4}},
		{"sparse-pause0", "AODV", answer{0.04, 1.15, 1.2, 1.4}},
		{"large-100-loaded", "AODV", answer{0.07, 1.15, 2, 1.4}},
		{"fast-pause30", "DSDV", answer{0.06, 1.15, 1.2, 1.5}},
		{"fast-pause30", "OLSR", answer{0.05, 1.15, 2, 1.25}},
		{"sparse-pause0", "OLSR", answer{0.05, 1.15, 2, 1.25}},
	} {
		sc, file := c.scenario(t), "ns2.json"
		switch n := sc.Network; c.protocol {
		case "DSR":
			n.Protocol = dsr.Options{}.Protocol
		case "AODV":
			n.Protocol = aodv.Options{}.Protocol
		case "DSDV":
			n.Protocol = dsdv.Options{}.Protocol
		default:
			n.Protocol, n.MAC, file = olsr.Options{}.Protocol, mac.DCF{CarrierSense: 250, NoARP: true, RTSThreshold: math.MaxInt64}, "ns3.json"
		}
		var got, want answer
		c.decode(t, file, c.protocol, &want)
		for sc.Seed = 1; sc.Seed <= seeds; sc.Seed++ {
			total := run(t, sc).Total
			got.Delivery += float64(total.Delivered) / float64(total.Sent) / seeds
			got.Hops += total.MeanHops / seeds
			got.Median += total.Median / sim.TicksPerSecond / seeds
			got.Routing += float64(total.Overhead.Transmissions) / seeds
		}
		factor := func(a, b float64) float64 { return max(a/b, b/a) }
		if math.Abs(got.Delivery-want.Delivery) > c.within.Delivery || factor(got.Hops, want.Hops) > c.within.Hops ||
			factor(got.Median, want.Median) > c.within.Median || factor(got.Routing, want.Routing) > c.within.Routing {
			t.Errorf("%s on %s: got %+v, and its peer %+v", c.protocol, c.peerCase, got, want)
		}
	}
}

func TestEnergyAgreesWithNS2(t *testing.T) {
	sc := peerCase("fast-pause30").scenario(t)
	sc.Network.Protocol, sc.Network.Energy = aodv.Options{}.Protocol, energy.Settings{TxWatts: 0.66, RxWatts: 0.395, IdleWatts: 0.035}
	got := run(t, sc).Total.Energy.Mean
	t.Logf("%.2f J", got)
	if math.Abs(got/23.3-1) > 0.05 {
		t.Errorf("a node uses %v J, and in ns-2 23.3", got)
	}
}

func TestLinkChangesAgreeWithSetdest(t *testing.T) {
	for _, c := range []peerCase{"fast-pause30", "sparse-pause0"} {
		footer := regexp.MustCompile(`Link Changes: (\d+)`).FindStringSubmatch(c.read(t, "movement.ns2"))
		topology, err := plane.Survey(t.Context(), c.scenario(t).Network.Movement, 1, 250, 300, nil)
		must(t, err)
		if got := strconv.FormatInt(topology.LinksMade+topology.LinksBroken, 10); got != footer[1] {
			t.Errorf("%s: %s link changes, but setdest counted %s", c, got, footer[1])
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
