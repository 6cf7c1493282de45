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

// unit returns the ticks in the unit of time of JSON and CSV.
func unit(sc *sim.Scenario) float64 {
	if sc.Network != nil {
		return sim.TicksPerSecond
	}
	return 1
}

func delayFigures[R any](u float64, delay func(*R) *sim.Delay) []figure[R] {
	return []figure[R]{
		{"mean_delay", func(r *R) float64 { return delay(r).Mean / u }},
		{"delay_variance", func(r *R) float64 { return delay(r).Variance / (u * u) }},
		{"min_delay", func(r *R) float64 { return delay(r).Min / u }},
		{"max_delay", func(r *R) float64 { return delay(r).Max / u }},
		{"jitter", func(r *R) float64 { return delay(r).Jitter / u }},
	}
}

func carriageFigures[R any](carriage func(*R) *sim.Carriage) []figure[R] {
	return []figure[R]{
		{"mean_hops", func(r *R) float64 { return carriage(r).MeanHops }},
		{"throughput", func(r *R) float64 { return carriage(r).Throughput }},
	}
}

func ratio(c *sim.Counts) float64 { return float64(c.Delivered) / float64(c.Sent) }

// countFigures has the fates of packets only if asked.
func countFigures[R any](sc *sim.Scenario, counts func(*R) *sim.Counts, fates bool) []figure[R] {
	rest := []figure[R]{
		{"delivery_ratio", func(r *R) float64 { return ratio(counts(r)) }},
		{"in_flight", func(r *R) float64 { return float64(counts(r).InFlight) }},
	}
	for cause := range packet.Cause(packet.Causes) {
		if cause == packet.NoRoute && sc.Network == nil {
			break
		}
		rest = append(rest, figure[R]{"dropped." + cause.String(), func(r *R) float64 { return float64(counts(r).Dropped[cause]) }})
	}
	return slices.Concat([]figure[R]{
		{"sent", func(r *R) float64 { return float64(counts(r).Sent) }},
		{"delivered", func(r *R) float64 { return float64(counts(r).Delivered) }},
	}, when(fates, rest...), when(sc.Imperfect(), figure[R]{"out_of_order", func(r *R) float64 { return float64(counts(r).OutOfOrder) }}))
}

func totalFigures(sc *sim.Scenario) []figure[sim.Total] {
	type total = sim.Total
	u := unit(sc)
	return slices.Concat(
		countFigures(sc, func(t *total) *sim.Counts { return &t.Counts }, true),
		delayFigures(u, func(t *total) *sim.Delay { return &t.Delay }),
		[]figure[total]{
			{"median_delay", func(t *total) float64 { return t.Median / u }},
			{"p95_delay", func(t *total) float64 { return t.P95 / u }},
			{"p99_delay", func(t *total) float64 { return t.P99 / u }},
		},
		when(sc.Network != nil, carriageFigures(func(t *total) *sim.Carriage { return &t.Carriage })...),
		when(sc.Network != nil, []figure[total]{
			{"hops_over_shortest", func(t *total) float64 { return t.Overhead.ExtraHops }},
			{"routing_transmissions", func(t *total) float64 { return float64(t.Overhead.Transmissions) }},
			{"discoveries", func(t *total) float64 { return float64(t.Overhead.Discoveries) }},
			{"route_requests", func(t *total) float64 { return float64(t.Overhead.Requests) }},
			{"route_replies", func(t *total) float64 { return float64(t.Overhead.Replies) }},
			{"route_errors", func(t *total) float64 { return float64(t.Overhead.Errors) }},
			{"salvaged", func(t *total) float64 { return float64(t.Overhead.Salvaged) }},
			{"collisions", func(t *total) float64 { return float64(t.Overhead.Collisions) }},
		}...),
		when(sc.Imperfect(), []figure[total]{
			{"delay_parts.queueing", func(t *total) float64 { return t.Parts.Queueing / u }},
			{"delay_parts.carrying", func(t *total) float64 { return t.Parts.Carrying / u }},
			{"delay_parts.transmission", func(t *total) float64 { return t.Parts.Transmission / u }},
			{"delay_parts.propagation", func(t *total) float64 { return t.Parts.Propagation / u }},
			{"delay_parts.link", func(t *total) float64 { return t.Parts.Link / u }},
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
		countFigures(sc, func(f *flow) *sim.Counts { return &f.Counts }, sc.Imperfect()),
		delayFigures(unit(sc), func(f *flow) *sim.Delay { return &f.Delay }),
		when(sc.Network != nil, figure[flow]{"median_delay", func(f *flow) float64 { return f.Median / unit(sc) }}),
		when(sc.Network != nil, carriageFigures(func(f *flow) *sim.Carriage { return &f.Carriage })...),
	)
}

func receiverFigures() []figure[sim.ReceiverResult] {
	type receiver = sim.ReceiverResult
	return append([]figure[receiver]{
		{"id", func(r *receiver) float64 { return float64(r.ID) }},
		{"delivered", func(r *receiver) float64 { return float64(r.Delivered) }},
	}, delayFigures(1, func(r *receiver) *sim.Delay { return &r.Delay })...)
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

// nodeFigures starts with the three of a node's place.
func nodeFigures() []figure[sim.NodeResult] {
	type node = sim.NodeResult
	return []figure[node]{
		{"id", func(n *node) float64 { return float64(n.ID) }},
		{"x", func(n *node) float64 { return n.Place.X }},
		{"y", func(n *node) float64 { return n.Place.Y }},
		{"transmissions", func(n *node) float64 { return float64(n.Transmissions) }},
		{"max_queue", func(n *node) float64 { return float64(n.MaxQueue) }},
	}
}

func linkFigures(u float64) []figure[sim.LinkResult] {
	type link = sim.LinkResult
	return []figure[link]{
		{"from", func(l *link) float64 { return float64(l.From) }},
		{"to", func(l *link) float64 { return float64(l.To) }},
		{"sent", func(l *link) float64 { return float64(l.Sent) }},
		{"lost", func(l *link) float64 { return float64(l.Lost) }},
		{"jitter", func(l *link) float64 { return l.Jitter / u }},
		{"movement_jitter", func(l *link) float64 { return l.MovementJitter / u }},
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
