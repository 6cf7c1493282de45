package dtn

import (
	"math"
	"slices"

	"manet/figure"
	"manet/packet"
)

// Figures is what the transfers and the buffers of a run come to. A figure with no data is NaN.
type Figures struct {
	// Relayed counts the transfers that were completed, deliveries too, and Aborted those that were not.
	Relayed, Aborted, Delivered int64
	// CopiesDropped has a count for each of [Causes].
	CopiesDropped map[packet.Cause]int64
	// MeanBuffer is the bytes that a node holds, on average over nodes and time. PeakBuffer is the most that any did.
	MeanBuffer float64
	PeakBuffer int64
	// MeanOccupancy is the share of a buffer that is in use, on average over time and the nodes that have a limit.
	MeanOccupancy float64
}

// OverheadRatio returns the transfers that delivered nothing, for each that did.
func (f *Figures) OverheadRatio() float64 {
	if f.Delivered == 0 {
		return math.NaN()
	}
	return float64(f.Relayed-f.Delivered) / float64(f.Delivered)
}

// List returns the figures under their names in reports.
func (f *Figures) List() []figure.Figure {
	of := func(name, unit, help string, value float64) figure.Figure {
		return figure.Figure{Metric: figure.Metric{Name: name, Unit: unit, Help: help}, Value: value}
	}
	list := []figure.Figure{
		of("relayed", figure.Count, "transfers that were completed, deliveries too", float64(f.Relayed)),
		of("aborted", figure.Count, "transfers that were broken off", float64(f.Aborted)),
		of("overhead_ratio", "", "transfers that delivered nothing, for each that did", f.OverheadRatio()),
	}
	for _, cause := range Causes() {
		count := float64(f.CopiesDropped[cause])
		list = append(list, of("copies_dropped."+string(cause), figure.Count, "copies dropped for this cause", count))
	}
	return append(list,
		of("buffer_mean", figure.Bytes, "what a node holds, on average over nodes and time", f.MeanBuffer),
		of("buffer_peak", figure.Bytes, "the most that any node held", float64(f.PeakBuffer)),
		of("buffer_occupancy", "of capacity", "the mean share of a buffer that is in use", f.MeanOccupancy),
	)
}

// Load is how busy a node was.
type Load struct {
	// Transfers counts those that it started as the sender.
	Transfers int64
	// Copies is how many it holds now, and MostCopies the most that it has.
	Copies, MostCopies int64
}

// tally counts what happens to the messages from the number first on, which were made from the tick since.
type tally struct {
	first, since                int64
	relayed, aborted, delivered int64
	dropped                     [5]int64 // in the order of Causes
}

func (t *tally) counts(number int64) bool { return number >= t.first }

func (t *tally) countDrop(number int64, cause packet.Cause) {
	if t.counts(number) {
		t.dropped[slices.Index(Causes(), cause)]++
	}
}

// usage is that of one node. byteTicks sums what it has held until the tick changed.
type usage struct {
	transfers, mostCopies, mostBytes int64
	changed                          int64
	byteTicks                        float64
}

func (u *usage) reach(now int64, b *buffer) {
	u.byteTicks += float64(float64(b.bytes) * float64(now-u.changed))
	u.changed = now
}

func (u *usage) notePeak(b *buffer) {
	u.mostCopies, u.mostBytes = max(u.mostCopies, b.copies), max(u.mostBytes, b.bytes)
}

// Figures returns those so far.
func (e *Engine) Figures() Figures {
	t := &e.tally
	f := Figures{Relayed: t.relayed, Aborted: t.aborted, Delivered: t.delivered, CopiesDropped: map[packet.Cause]int64{}}
	for i, cause := range Causes() {
		f.CopiesDropped[cause] = t.dropped[i]
	}
	limited := 0.0
	for i := range e.nodes {
		n := &e.nodes[i]
		u := n.usage // a copy, so that looking changes no later rounding
		u.reach(e.now, &n.buffer)
		mean := u.byteTicks / float64(e.now-t.since)
		f.MeanBuffer += mean
		f.PeakBuffer = max(f.PeakBuffer, u.mostBytes)
		if n.capacity < math.MaxInt64 {
			f.MeanOccupancy += mean / float64(n.capacity)
			limited++
		}
	}
	f.MeanBuffer /= float64(len(e.nodes))
	f.MeanOccupancy /= limited
	return f
}

// ResetFigures ends a warm-up. Transfers and drops then count only for the messages that are made later.
// Loads and the use of buffers start afresh, and count all.
func (e *Engine) ResetFigures() {
	e.tally = tally{first: e.created, since: e.now}
	for i := range e.nodes {
		n := &e.nodes[i]
		n.usage = usage{changed: e.now}
		n.usage.notePeak(&n.buffer)
	}
}

// Load returns that of a node.
func (e *Engine) Load(node int32) Load {
	n := &e.nodes[node]
	return Load{n.usage.transfers, n.copies, n.usage.mostCopies}
}

// Copies returns how many all the nodes hold.
func (e *Engine) Copies() int64 { return e.copies }
