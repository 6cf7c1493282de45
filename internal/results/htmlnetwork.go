package results

import (
	"iter"
	"slices"

	"manet/figure"
	"manet/internal/chart"
	"manet/internal/page"
	"manet/internal/replay"
	"manet/internal/report"
	"manet/sim"
)

func (n *network) Page(
	r *sim.Result, delays iter.Seq2[int64, int64], recording *replay.Recording, paths []sim.Path,
) *page.Page {
	parts := runPage{&n.packets, r, recording, "node"}
	p := parts.start("Network run", delays, paths)
	for i := 0; n.roster.groups != nil && i < len(recording.IDs); i++ {
		p.Replay.Groups = append(p.Replay.Groups, n.roster.of(n.roster.groups, int(recording.IDs[i])))
	}
	p.Add(beaconSection(r.Total.Bands))
	p.Add(parts.energy())
	p.Add(figureSection(n.pageFigures(&r.Total)))
	p.Add(parts.flows(len(paths), n.flowColumns()...))
	if nodeRadio := n.radio(); nodeRadio != nil && !nodeRadio.IsDisk() {
		follows := page.Figure{Name: "tx-power", Value: report.Readable(nodeRadio.TxPower), Unit: "dBm"}
		if n.config.Value(follows.Name) != "" {
			follows = page.Figure{Name: "range", Value: metres(nodeRadio.Range), Unit: "m"}
		}
		p.Facts = append(p.Facts, follows)
	}
	hops := page.Figure{Name: "Mean hops", Value: report.Readable(r.Total.MeanHops), Unit: "of a delivered packet"}
	p.Headline = append(p.Headline, hops)
	for _, f := range n.counted(&r.Total) {
		if f.Headline || slices.Contains(n.headlines, f.Name) {
			p.Headline = append(p.Headline, headlineOf(f))
		}
	}
	return p
}

// pageFigures returns the totals that have no card of their own.
func (n *network) pageFigures(t *sim.Total) (list figures) {
	if t.Overhead.Transmissions > 0 {
		list = figures{
			figure.New("routing_transmissions", figure.Packets, t.Overhead.Transmissions),
			figure.New("routing_load", "per delivered packet", routingLoad(t)),
		}
	}
	return appendEnergy(append(list, n.counted(t)...), n.config.Scenario.Network, &t.Energy)
}

func (n *network) flowColumns() []flowColumn {
	type flow = *sim.FlowResult
	in, number := "\n("+n.shown.unit+")", report.NumberCell[float64]
	columns := []flowColumn{
		{"Hops", func(f flow) float64 { return f.MeanHops }, number},
		{"Throughput\n(bit/s)", func(f flow) float64 { return f.Throughput }, number},
	}
	if !n.hasTransports() {
		return columns
	}
	return append(columns,
		flowColumn{"Goodput\n(bit/s)", func(f flow) float64 { return f.Goodput }, number},
		flowColumn{"Retransmissions", func(f flow) float64 { return f.Retransmissions }, number},
		flowColumn{"Round trip" + in, func(f flow) float64 { return f.RoundTripTime / n.shown.ticks }, number},
	)
}

// beaconSection shows their delivery against distance, if there were any.
func beaconSection(bands []sim.Band) page.Section {
	section := page.Section{Title: "Beacons"}
	table := &page.Table{Header: []string{"From (m)", "To (m)", "Pairs", "Received", "Ratio"}, Naming: 2}
	var points []chart.Point
	for _, b := range bands {
		points = append(points, chart.Exactly((b.From+b.To)/2, 100*b.Ratio()))
		table.Add("", report.NumberCell(b.From), report.NumberCell(b.To),
			report.NumberCell(b.Pairs), report.NumberCell(b.Received), report.ShareCell(b.Ratio()))
	}
	c := &chart.Chart{
		X: "Distance from the sender (m)", Y: "Received (% of the pairs)", FromZero: true, Most: 100,
		Series: []chart.Series{{Points: points}},
	}
	if !c.Empty() {
		section.Note = "A pair is one beacon and one node that was at that distance from its sender."
		section.Cards = []page.Card{{Title: "Delivery against distance", Chart: c}, {File: "beacons", Table: table}}
	} else if bands != nil {
		section.Note = "No node was near the sender of any beacon."
	}
	return section
}
