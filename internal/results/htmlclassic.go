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
	parts := runPage{&c.packets, r, recording, "mule"}
	p := parts.start("Classic run", delays, paths)
	p.Replay.Router = "Router" // not all are mules
	p.Add(parts.flows(len(paths)))
	p.Headline = append(p.Headline, page.Figure{Name: "End time", Value: report.Readable(r.EndTime), Unit: "ticks"})
	return p
}
