package results

import (
	"iter"

	"manet/internal/page"
	"manet/internal/replay"
	"manet/internal/report"
	"manet/sim"
)

func (c *classic) Page(
	r *sim.Result, delays iter.Seq2[int64, int64], recording *replay.Recording, paths []sim.Path,
) *page.Page {
	input := c.config.Files.Input
	p := report.NewPage("Classic run", c.config, c.config.Arguments, r.Seed, input == "" || input == "-")
	parts := runPage{&c.packets, r, recording}
	load := []page.Card{parts.whereDelayWent(), parts.busiest("Busiest mules", "Mule")}
	if r.Total.Delivered < r.Total.Sent {
		load = append(load, parts.fates())
	}
	parts.fill(p, delays, paths, load, parts.flows(len(paths)))
	p.Headline = append(p.Headline, page.Figure{Name: "End time", Value: report.Readable(r.EndTime), Unit: "ticks"})
	return p
}
