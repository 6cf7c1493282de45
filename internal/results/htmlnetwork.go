package results

import (
	"iter"

	"manet/internal/page"
	"manet/internal/replay"
	"manet/internal/report"
	"manet/sim"
)

func (n *network) Page(
	r *sim.Result, delays iter.Seq2[int64, int64], recording *replay.Recording, paths []sim.Path,
) *page.Page {
	p := report.NewPage("Network run", n.config, n.config.Arguments, r.Seed, false)
	parts := runPage{&n.packets, r, recording}
	load := []page.Card{
		parts.whereDelayWent(),
		parts.busiest("Busiest nodes", "Node"),
		parts.fates(),
	}
	load = append(load, figureCards(appendEnergy(n.counted(&r.Total), n.config.Scenario.Network, &r.Total.Energy))...)
	flows := parts.flows(len(paths))
	flows.Table.Header = append(flows.Table.Header, "Hops", "Throughput\n(bit/s)")
	for i, row := range flows.Table.Rows {
		flows.Table.Rows[i] = append(row, report.NumberCell(r.Flows[i].MeanHops), report.NumberCell(r.Flows[i].Throughput))
	}
	parts.fill(p, delays, paths, load, flows)
	if nodeRadio := n.radio(); nodeRadio != nil && !nodeRadio.IsDisk() {
		follows := page.Figure{Name: "tx-power", Value: report.Readable(nodeRadio.TxPower), Unit: "dBm"}
		if n.config.Value(follows.Name) != "" {
			follows = page.Figure{Name: "range", Value: metres(nodeRadio.Range), Unit: "m"}
		}
		p.Facts = append(p.Facts, follows)
	}
	hops := page.Figure{Name: "Mean hops", Value: report.Readable(r.Total.MeanHops), Unit: "of a delivered packet"}
	p.Headline = append(p.Headline, hops)
	return p
}
