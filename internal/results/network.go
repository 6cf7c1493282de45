package results

import (
	"math"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"manet/field"
	"manet/figure"
	"manet/internal/report"
	"manet/internal/setting"
	"manet/radio"
	"manet/sim"
)

// network is the report of a network.
type network struct{ packets }

func newNetwork(out *report.Report, config *setting.Config) *network {
	sc := &config.Scenario
	seconds, milliseconds := clock{"s", sim.TicksPerSecond}, clock{"ms", sim.TicksPerSecond / 1e3}
	causes := append(sim.NetworkCauses(), sc.Network.Causes...)
	headlines := []string{"delivery_ratio", "mean_delay", "p95_delay", "routing_transmissions"}
	shown := milliseconds
	switch {
	case sc.Network.Carrier != nil:
		shown, headlines[3] = seconds, "overhead_ratio"
	case onlyBeacons(sc):
		headlines = []string{sim.BeaconReception.Name, "mean_delay", "p95_delay"}
	case sc.Network.RoutedMetrics() != nil:
		headlines = []string{sim.RoutedDeliveryRatio.Name, sim.RoutedMeanDelay.Name, "routing_transmissions"}
	}
	m := newMeasures(sc, seconds, shown, causes, headlines...)
	return &network{packets{out, m, config, newRoster(sc.Network)}}
}

// isRouted reports whether a routing protocol had any part in a run. One that waits for data has none in beacons.
func (n *network) isRouted(t *sim.Total) bool {
	sc := &n.config.Scenario
	return sc.Network.Protocol != nil && (!onlyBeacons(sc) || t.Overhead.Transmissions > 0)
}

// worthALine returns the figures of the models, without the zeros of what has no part in the run.
func (n *network) worthALine(t *sim.Total) figures {
	sc := &n.config.Scenario
	idle := sc.Network.Protocol != nil && !n.isRouted(t)
	return slices.DeleteFunc(n.counted(t), func(f figure.Figure) bool {
		ofRouting := slices.ContainsFunc(n.config.Chosen(setting.Routing).Metrics, func(m figure.Metric) bool {
			return m.Name == f.Name
		})
		// Collisions are those at a frame's addressee, and a beacon has none.
		uncounted := f.Name == "collisions" && onlyBeacons(sc)
		if f.Name == sim.RoutedDeliveryRatio.Name { // which is on the line of what was delivered
			return true
		}
		return f.Value == 0 && (idle && ofRouting || uncounted || strings.HasPrefix(f.Name, "copies_dropped."))
	})
}

func appendCarriage(f figures, c *sim.Carriage) figures {
	return append(f, figure.New("mean_hops", figure.Hops, c.MeanHops), figure.New("throughput", "bit/s", c.Throughput))
}

// routingLoad is the routing transmissions for each delivered packet, beacons apart if there are others.
func routingLoad(t *sim.Total) float64 {
	delivered := t.Count(sim.RoutedDelivered.Name)
	if math.IsNaN(delivered) {
		delivered = float64(t.Delivered)
	}
	if delivered == 0 {
		return math.NaN()
	}
	return float64(t.Overhead.Transmissions) / delivered
}

func (n *network) appendTotal(f figures, t *sim.Total) figures {
	own := append(appendCarriage(nil, &t.Carriage),
		figure.New("hops_over_shortest", figure.Hops, t.Overhead.ExtraHops),
		figure.New("duplicates", figure.Packets, t.Overhead.Duplicates),
		figure.New("routing_transmissions", figure.Packets, t.Overhead.Transmissions),
		figure.New("routing_load", "per delivered packet", routingLoad(t)),
		figure.New("routing_bytes", figure.Bytes, t.Overhead.Bytes),
	)
	for _, m := range n.config.Scenario.Network.Metrics {
		own = append(own, figure.Figure{Metric: m, Value: t.Count(m.Name)})
	}
	own = appendEnergy(own, n.config.Scenario.Network, &t.Energy)
	return n.appendTotals(f, t, own)
}

func (n *network) Summary(f figures, r *sim.Result) figures {
	f = appendBands(n.appendTotal(f, &r.Total), &n.config.Scenario, &r.Total)
	return append(f, n.clock.figure("end_time", float64(r.EndTime)))
}

// counted returns the figures of the models that are in use.
func (n *network) counted(t *sim.Total) figures {
	return slices.DeleteFunc(slices.Clone(t.Counted), func(f figure.Figure) bool {
		return f.Always && !slices.ContainsFunc(n.config.Catalogue.Models, func(m setting.Model) bool {
			sameName := func(own figure.Metric) bool { return own.Name == f.Name }
			return n.config.InUse(&m) && slices.ContainsFunc(m.Metrics, sameName)
		})
	})
}

func bitrate(v float64) string {
	if math.IsNaN(v) {
		return report.NoData
	}
	return humanize.SIWithDigits(v, 3, "bps")
}

// queueLength returns NaN for a queue with no limit.
func queueLength(sc *sim.Scenario) float64 {
	if sc.Queue == 0 || sc.Queue == math.MaxInt64 || sc.Network.Carrier != nil {
		return math.NaN()
	}
	return float64(max(sc.Queue, 0))
}

// bufferSize returns NaN for a buffer with no limit.
func bufferSize(c *sim.Carrier) float64 {
	if c.Buffer == 0 || c.Buffer == sim.NoBufferLimit {
		return math.NaN()
	}
	return float64(c.Buffer)
}

// describeRoom says how much may wait at a node.
func describeRoom(sc *sim.Scenario) string {
	switch c := sc.Network.Carrier; {
	case c == nil:
		return "Queue: " + string(report.AppendNumber(nil, queueLength(sc), "unlimited"))
	case math.IsNaN(bufferSize(c)):
		return "Buffer: unlimited"
	default:
		return "Buffer: " + humanize.SIWithDigits(bufferSize(c), 3, "B")
	}
}

// linkRange returns NaN for a trace of contacts.
func linkRange(sc *sim.Scenario) float64 {
	if sc.Network.Contacts != nil {
		return math.NaN()
	}
	return sc.Range
}

func describeRange(sc *sim.Scenario) string {
	if sc.Network.Contacts != nil {
		return "by contacts"
	}
	return metres(sc.Range) + " m"
}

func (n *network) Begin(*sim.Simulation) error {
	if !n.hasHeading() {
		return nil
	}
	sc, network := &n.config.Scenario, n.config.Scenario.Network
	n.Printf("Nodes: %d   Flows: %d   Duration: %s s   Seed: %d\n", len(network.Movement.IDs()),
		len(sc.NetworkFlows()), report.Exact(sim.Seconds(sc.Duration)), sc.Seed)
	n.Printf("Routing: %s   MAC: %s   Range: %s   Bit rate: %s   %s\n",
		n.config.Chosen(setting.Routing).Name, n.config.Chosen(setting.Medium).Name,
		describeRange(sc), bitrate(network.Bitrate), describeRoom(sc))
	printRadio(n.Report, n.radio())
	printNotes(n.Report, n.config.MovementNotes)
	if network.WarmUp > 0 {
		n.Printf("Warm-up: the first %s s are left out of every figure\n", report.Exact(sim.Seconds(network.WarmUp)))
	}
	n.printLinkFlags()
	return n.Flush()
}

// radio returns nil on the ideal medium.
func (n *network) radio() *radio.Radio {
	r, _ := n.config.Scenario.Radio() // it has been checked
	return r
}

// Frame is never called, as a network has no grid.
func (*network) Frame(int64, *field.Grid) error { return nil }

func (n *network) End(r *sim.Result) error {
	sc := &n.config.Scenario
	settings := report.Object{}.
		With("nodes", len(sc.Network.Movement.IDs())).
		With("duration", sim.Seconds(sc.Duration)).
		With("range", linkRange(sc)).
		With("bitrate", sc.Network.Bitrate).
		With("queue", queueLength(sc)).
		With("routing", n.config.Chosen(setting.Routing).Name).
		With("mac", n.config.Chosen(setting.Medium).Name)
	settings = withNotes(radioSettings(settings, n.radio()), n.config.MovementNotes)
	if sc.Network.Carrier != nil {
		settings = settings.With("buffer", bufferSize(sc.Network.Carrier))
	}
	if sc.Network.WarmUp > 0 {
		settings = settings.With("warm_up", sim.Seconds(sc.Network.WarmUp))
	}
	d := report.Document{Seed: r.Seed, Partial: r.Partial, Text: func() { n.printTables(r) }}
	d.JSON = header(r.Seed, "s", r.Partial).With("settings", settings).
		With("end_time", sim.Seconds(r.EndTime)).With("total", n.appendTotal(nil, &r.Total))
	if r.Total.Bands != nil {
		d.JSON = d.JSON.With("beacons", report.RecordsOf(r.Total.Bands, appendBand))
	}
	if n.config.Report.Summary {
		d.CSV = report.OneRecord(n.Summary(nil, r))
		return n.Print(d)
	}
	d.CSV = report.RecordsOf(r.Flows, func(f figures, flow *sim.FlowResult) figures {
		f = append(n.appendFlow(f, flow), n.clock.figure("median_delay", flow.Median))
		return n.appendTransfer(appendCarriage(f, &flow.Carriage), &flow.Transfer)
	})
	d.CSV.Texts = n.roster.namesOfEnds(r.Flows)
	d.JSON = d.JSON.With("flows", d.CSV).
		With("nodes", n.roster.records(r.Nodes, n.appendNode)).
		With("links", report.RecordsOf(r.Links, n.appendLink))
	return n.Print(d)
}

func (n *network) appendNode(f figures, node *sim.NodeResult) figures {
	f = append(n.roster.appendPlace(f, node),
		figure.New("transmissions", figure.Packets, node.Transmissions),
		figure.New("max_queue", figure.Packets, node.MaxQueue),
	)
	if !n.config.Scenario.Network.CountsEnergy() {
		return f
	}
	return append(f,
		figure.New("energy", "J", node.Energy.Joules),
		figure.New("tx_time", figure.Seconds, node.Energy.Tx),
		figure.New("rx_time", figure.Seconds, node.Energy.Rx),
		figure.New("death", figure.Seconds, node.Energy.Death),
	)
}

func (n *network) printTables(r *sim.Result) {
	if n.config.Report.Summary {
		n.Printf("Seed: %d\n", r.Seed)
	} else {
		n.printFlows(r.Flows)
		n.printTransfers(r.Flows)
		printBands(n.Report, r.Total.Bands)
		if n.carries {
			n.printBusiest(r, "Busiest nodes", "Node", "Transfers", "Most copies held")
		} else {
			n.printBusiest(r, "Busiest nodes", "Node", "Transmissions", "Max queue")
		}
		if n.config.Scenario.MeasureLinks {
			n.printLinks(r)
		}
		n.Printf("\n")
	}
	t := &r.Total
	end := report.Exact(sim.Seconds(r.EndTime)) + " s"
	hasProtocol := n.isRouted(t)
	n.printOverall(r, n.time, end)
	n.Printf("Mean hops:     %s", report.Rounded(t.MeanHops))
	if hasProtocol && !math.IsNaN(t.Overhead.ExtraHops) {
		n.Printf(" (%s over the shortest)", report.Rounded(t.Overhead.ExtraHops))
	}
	n.Printf("\n")
	n.Printf("Throughput:    %s\n", bitrate(t.Throughput))
	if hasProtocol {
		n.Printf("Routing:       %d transmissions, %d bytes, %s for each delivered packet\n",
			t.Overhead.Transmissions, t.Overhead.Bytes, report.Rounded(routingLoad(t)))
	}
	printEnergy(n.Report, n.config.Scenario.Network, &t.Energy)
	printFigures(n.Report, len("Throughput:   "), n.worthALine(t))
	n.printEnd(r, end)
}

func (n *network) printFlows(flows []sim.FlowResult) {
	const mostSingles = 20
	if len(flows) > mostSingles && !slices.ContainsFunc(flows, func(f sim.FlowResult) bool { return f.Sent > 1 }) {
		n.Printf("\nEach of the %d flows is a single message: --format csv lists them.\n", len(flows))
		return
	}
	header := []string{"From", "To", "Sent", "Delivered", "Ratio", "Hops", "Mean delay", "Median", "Jitter", "Throughput"}
	title := "Flows, with times in " + n.shown.unit + " (-1 is no data)"
	report.Table(n.Report, title, header, flows, func(f *sim.FlowResult) []string {
		return []string{
			n.roster.label(f.Source), n.roster.label(f.Receiver), report.Exact(f.Sent), report.Exact(f.Delivered),
			report.Percent(ratio(&f.Counts)), report.Rounded(f.MeanHops),
			n.time(f.Delay.Mean), n.time(f.Median), n.time(f.Delay.Jitter), bitrate(f.Throughput),
		}
	})
}
