package results

import (
	"fmt"
	"math"
	"slices"

	"manet/figure"
	"manet/internal/report"
	"manet/sim"
	"manet/traffic"
)

// This file has the figures of transports and of beacons.

func (n *network) hasTransports() bool {
	return slices.Contains(n.config.Scenario.Network.Metrics, traffic.Goodput)
}

func (n *network) appendTransfer(f figures, t *sim.Transfer) figures {
	if !n.hasTransports() {
		return f
	}
	return append(f,
		figure.Figure{Metric: traffic.Goodput, Value: t.Goodput},
		figure.Figure{Metric: traffic.Retransmissions, Value: t.Retransmissions},
		figure.Figure{Metric: traffic.RoundTripTime, Value: t.RoundTripTime / sim.TicksPerSecond},
	)
}

func (n *network) printTransfers(flows []sim.FlowResult) {
	if !n.hasTransports() {
		return
	}
	flows = slices.DeleteFunc(slices.Clone(flows), func(f sim.FlowResult) bool { return math.IsNaN(f.Goodput) })
	header := []string{"From", "To", "Goodput", "Retransmissions", "Round trip"}
	report.Table(n.Report, "Transfers, with times in ms", header, flows, func(f *sim.FlowResult) []string {
		return []string{
			n.roster.label(f.Source), n.roster.label(f.Receiver),
			bitrate(f.Goodput), report.Exact(f.Retransmissions), n.time(f.RoundTripTime),
		}
	})
}

// onlyBeacons reports whether a network has no other traffic.
func onlyBeacons(sc *sim.Scenario) bool {
	return sc.Network.HasBeacons() && !sc.Network.HasRoutedTraffic()
}

func appendBand(f figures, b *sim.Band) figures {
	return append(f,
		figure.New("from", figure.Metres, b.From),
		figure.New("to", figure.Metres, b.To),
		figure.New("pairs", figure.Count, b.Pairs),
		figure.New("received", figure.Count, b.Received),
		figure.New("ratio", "of the pairs", b.Ratio()),
	)
}

// appendBands gives a study a figure for each band of distance, which it names by its far edge.
func appendBands(f figures, sc *sim.Scenario, t *sim.Total) figures {
	for i, band := range sc.Bands() {
		if t.Bands != nil {
			band = t.Bands[i]
		}
		name := fmt.Sprintf("beacon_reception_at_%.0f_percent", 100*band.To/sc.Range)
		f = append(f, figure.New(name, "of those at that share of the range", band.Ratio()))
	}
	return f
}

func printBands(out *report.Report, bands []sim.Band) {
	header := []string{"Distance (m)", "Pairs", "Received", "Ratio"}
	const title = "Beacons, by the distance of each node from their sender"
	report.Table(out, title, header, bands, func(b *sim.Band) []string {
		return []string{
			metres(b.From) + " to " + metres(b.To), report.Exact(b.Pairs), report.Exact(b.Received), report.Percent(b.Ratio()),
		}
	})
}
