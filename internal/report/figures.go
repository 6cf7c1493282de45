// Package report prints a result as tables, JSON or CSV, and its events as a trace.
package report

import (
	"math"
	"slices"
	"strconv"

	"manet/packet"
	"manet/sim"
)

// figure is one number of a record. Its key names it in JSON and CSV alike:
// "a.b" is b in the object a, or the column a_b.
// Counts stay below 2^53, so a float holds them exactly; NaN is no data.
type figure[R any] struct {
	key   string
	value func(*R) float64
}

// truth is the key of the one figure that is true or false, as 1 or 0.
const truth = "over_target"

func when[R any](on bool, figures ...figure[R]) []figure[R] {
	if !on {
		return nil
	}
	return figures
}

func delayFigures[R any](delay func(*R) *sim.Delay) []figure[R] {
	return []figure[R]{
		{"mean_delay", func(r *R) float64 { return delay(r).Mean }},
		{"delay_variance", func(r *R) float64 { return delay(r).Variance }},
		{"min_delay", func(r *R) float64 { return delay(r).Min }},
		{"max_delay", func(r *R) float64 { return delay(r).Max }},
		{"jitter", func(r *R) float64 { return delay(r).Jitter }},
	}
}

func ratio(c *sim.Counts) float64 { return float64(c.Delivered) / float64(c.Sent) }

// countFigures has the fates of packets only if asked, and their order only if it was counted.
func countFigures[R any](counts func(*R) *sim.Counts, fates, order bool) []figure[R] {
	rest := []figure[R]{
		{"delivery_ratio", func(r *R) float64 { return ratio(counts(r)) }},
		{"in_flight", func(r *R) float64 { return float64(counts(r).InFlight) }},
	}
	for cause := range packet.Cause(packet.Causes) {
		rest = append(rest, figure[R]{"dropped." + cause.String(), func(r *R) float64 { return float64(counts(r).Dropped[cause]) }})
	}
	return slices.Concat([]figure[R]{
		{"sent", func(r *R) float64 { return float64(counts(r).Sent) }},
		{"delivered", func(r *R) float64 { return float64(counts(r).Delivered) }},
	}, when(fates, rest...), when(order, figure[R]{"out_of_order", func(r *R) float64 { return float64(counts(r).OutOfOrder) }}))
}

func totalFigures(sc *sim.Scenario) []figure[sim.Total] {
	type total = sim.Total
	return slices.Concat(
		countFigures(func(t *total) *sim.Counts { return &t.Counts }, true, sc.Imperfect()),
		delayFigures(func(t *total) *sim.Delay { return &t.Delay }),
		[]figure[total]{
			{"median_delay", func(t *total) float64 { return t.Median }},
			{"p95_delay", func(t *total) float64 { return t.P95 }},
			{"p99_delay", func(t *total) float64 { return t.P99 }},
		},
		when(sc.Imperfect(), []figure[total]{
			{"delay_parts.queueing", func(t *total) float64 { return t.Parts.Queueing }},
			{"delay_parts.carrying", func(t *total) float64 { return t.Parts.Carrying }},
			{"delay_parts.transmission", func(t *total) float64 { return t.Parts.Transmission }},
			{"delay_parts.propagation", func(t *total) float64 { return t.Parts.Propagation }},
			{"delay_parts.link", func(t *total) float64 { return t.Parts.Link }},
			{"links_over_target", func(t *total) float64 { return float64(t.LinksOverTarget) }},
		}...),
	)
}

func flowFigures(sc *sim.Scenario) []figure[sim.FlowResult] {
	type flow = sim.FlowResult
	return slices.Concat(
		[]figure[flow]{
			{"source", func(f *flow) float64 { return float64(f.Source) }},
			{"receiver", func(f *flow) float64 { return float64(f.Receiver) }},
		},
		countFigures(func(f *flow) *sim.Counts { return &f.Counts }, sc.Imperfect(), sc.Imperfect()),
		delayFigures(func(f *flow) *sim.Delay { return &f.Delay }),
	)
}

func receiverFigures() []figure[sim.ReceiverResult] {
	type receiver = sim.ReceiverResult
	return append([]figure[receiver]{
		{"id", func(r *receiver) float64 { return float64(r.ID) }},
		{"delivered", func(r *receiver) float64 { return float64(r.Delivered) }},
	}, delayFigures(func(r *receiver) *sim.Delay { return &r.Delay })...)
}

func muleFigures() []figure[sim.MuleResult] {
	type mule = sim.MuleResult
	return []figure[mule]{
		{"id", func(m *mule) float64 { return float64(m.ID) }},
		{"x", func(m *mule) float64 { return float64(m.Place.X) }},
		{"y", func(m *mule) float64 { return float64(m.Place.Y) }},
		{"forwarded", func(m *mule) float64 { return float64(m.Forwarded) }},
		{"max_queue", func(m *mule) float64 { return float64(m.MaxQueue) }},
	}
}

func linkFigures() []figure[sim.LinkResult] {
	type link = sim.LinkResult
	return []figure[link]{
		{"from", func(l *link) float64 { return float64(l.From) }},
		{"to", func(l *link) float64 { return float64(l.To) }},
		{"sent", func(l *link) float64 { return float64(l.Sent) }},
		{"lost", func(l *link) float64 { return float64(l.Lost) }},
		{"jitter", func(l *link) float64 { return l.Jitter }},
		{"movement_jitter", func(l *link) float64 { return l.MovementJitter }},
		{truth, func(l *link) float64 {
			if l.OverTarget {
				return 1
			}
			return 0
		}},
	}
}

// appendNumber writes the shortest digits that read back as v, or none for NaN.
func appendNumber(text []byte, v float64, none string) []byte {
	switch {
	case math.IsNaN(v):
		return append(text, none...)
	case v == math.Trunc(v) && math.Abs(v) < 1<<53:
		return strconv.AppendInt(text, int64(v), 10)
	default:
		return strconv.AppendFloat(text, v, 'f', -1, 64)
	}
}
