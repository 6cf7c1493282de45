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

	"manet/plane"
	"manet/sim"
	"manet/sim/load"
)

// Each folder has a movement from setdest, its flows, and what ns-2.35 made of them with bench/ns2/dsr.tcl.
func TestDSRAgreesWithNS2(t *testing.T) {
	for name, within := range map[string]struct{ delivery, hops, median float64 }{
		"fast-pause30": {0.015, 0.15, 1.35}, "sparse-pause0": {0.05, 0.2, 2},
	} {
		read := func(file string) string {
			text, err := os.ReadFile(filepath.Join("testdata", name, file))
			must(t, err)
			return string(text)
		}
		var ns2 map[string]float64
		must(t, json.Unmarshal([]byte(read("ns2.json")), &ns2))
		movement, _, err := load.Movement(strings.NewReader(read("movement.ns2")), name)
		must(t, err)
		network := &sim.Network{Movement: movement, Bitrate: 2e6, Routing: sim.DSR, MAC: sim.CSMA}
		network.Flows, err = load.Flows(strings.NewReader(read("flows.csv")), name, network.FlowChecker())
		must(t, err)

		total := run(t, sim.Scenario{Seed: 1, Network: network, Range: 250, Queue: 50, Duration: 300 * second}).Total
		factor := func(a, b float64) float64 { return max(a/b, b/a) }
		if float64(total.Sent) != ns2["sent"] || math.Abs(float64(total.Delivered)/ns2["sent"]-ns2["delivery_ratio"]) > within.delivery ||
			math.Abs(total.MeanHops/ns2["mean_hops"]-1) > within.hops || factor(total.Median/sim.TicksPerSecond, ns2["median_delay_s"]) > within.median ||
			factor(float64(total.Overhead.Transmissions), ns2["routing_transmissions"]) > 2 {
			t.Errorf("%s: ns-2 has %v, and manet %+v", name, ns2, total)
		}

		topology, err := plane.Survey(t.Context(), movement, 1, 250, 300, nil)
		must(t, err)
		footer := regexp.MustCompile(`Link Changes: (\d+)`).FindStringSubmatch(read("movement.ns2"))[1]
		if got := strconv.FormatInt(topology.LinksMade+topology.LinksBroken, 10); got != footer {
			t.Errorf("%s: %s link changes, but setdest counted %s", name, got, footer)
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
