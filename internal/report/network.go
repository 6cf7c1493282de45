package report

import (
	"math"
	"strconv"

	"github.com/dustin/go-humanize"

	"manet/sim"
)

func bitrate(v float64) string {
	if math.IsNaN(v) {
		return noData
	}
	return humanize.SIWithDigits(v, 3, "bps")
}

// queueLength returns NaN for a queue with no limit.
func queueLength(sc *sim.Scenario) float64 {
	if sc.Queue == 0 || sc.Queue == math.MaxInt64 {
		return math.NaN()
	}
	return float64(max(sc.Queue, 0))
}

func (r *Report) writeNetworkParameters() {
	sc, n := r.scenario, r.scenario.Network
	r.printf("Nodes: %d   Flows: %d   Duration: %s s   Seed: %d\n",
		len(n.Movement.IDs()), len(n.Flows)+n.RandomFlows.Flows, exact(sim.Seconds(sc.Duration)), sc.Seed)
	r.printf("Routing: %v   MAC: %v   Range: %s m   Bit rate: %s   Queue: %s\n",
		n.Routing, n.MAC, exact(sc.Range), bitrate(n.Bitrate), appendNumber(nil, queueLength(sc), "unlimited"))
}

func (r *Report) writeNetworkJSON() {
	sc, n := r.scenario, r.scenario.Network
	r.printf(`  "settings": {"nodes": %d, "duration": %s, "range": %s, "bitrate": %s, "queue": %s, "routing": "%v", "mac": "%v"},`+"\n",
		len(n.Movement.IDs()), exact(sim.Seconds(sc.Duration)), exact(sc.Range), exact(n.Bitrate),
		appendNumber(nil, queueLength(sc), "null"), n.Routing, n.MAC)
}

func (r *Report) writeNetworkTables(result *sim.Result) {
	header := []string{"From", "To", "Sent", "Delivered", "Ratio", "Hops", "Mean delay", "Median", "Jitter", "Throughput"}
	writeRecords(r, "Flows, with times in ms (-1 is no data)", header, result.Flows, func(f *sim.FlowResult) []string {
		return []string{
			strconv.Itoa(f.Source), strconv.Itoa(f.Receiver), count(f.Sent), count(f.Delivered), percent(ratio(&f.Counts)),
			rounded(f.MeanHops), r.time(f.Delay.Mean), r.time(f.Median), r.time(f.Delay.Jitter), bitrate(f.Throughput),
		}
	})
	if r.writeBusiest("nodes", "Node", "Transmissions", result); r.scenario.MeasureLinks {
		r.writeLinks(result)
	}
}

func (r *Report) writeCarriage(t *sim.Total) {
	o, n := &t.Overhead, r.scenario.Network
	r.printf("Mean hops:     %s", rounded(t.MeanHops))
	if n.Routing == sim.DSR && !math.IsNaN(o.ExtraHops) {
		r.printf(" (%s over the shortest)", rounded(o.ExtraHops))
	}
	r.printf("\nThroughput:    %s\n", bitrate(t.Throughput))
	if n.Routing == sim.DSR {
		r.printf("Routing:       %d transmissions, %d discoveries, %d route errors, %d packets salvaged\n",
			o.Transmissions, o.Discoveries, o.Errors, o.Salvaged)
	}
	if n.MAC == sim.CSMA {
		r.printf("Collisions:    %d\n", o.Collisions)
	}
}
