// Package report prints a result as tables, JSON or CSV.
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

func delayFigures[R any](delay func(*R) *sim.Delay) []figure[R] {
	return []figure[R]{
		{"mean_delay", func(r *R) float64 { return delay(r).Mean }},
		{"delay_variance", func(r *R) float64 { return delay(r).Variance }},
		{"min_delay", func(r *R) float64 { return delay(r).Min }},
		{"max_delay", func(r *R) float64 { return delay(r).Max }},
		{"jitter", func(r *R) float64 { return delay(r).Jitter }},
	}
}

func dropFigures[R any](drops func(*R) *sim.Drops) (figures []figure[R]) {
	for cause := range packet.Cause(packet.Causes) {
		figures = append(figures, figure[R]{"dropped." + cause.String(), func(r *R) float64 { return float64(drops(r)[cause]) }})
	}
	return figures
}

func totalFigures() []figure[sim.Total] {
	type total = sim.Total
	figures := []figure[total]{
		{"sent", func(t *total) float64 { return float64(t.Sent) }},
		{"delivered", func(t *total) float64 { return float64(t.Delivered) }},
		{"delivery_ratio", func(t *total) float64 { return float64(t.Delivered) / float64(t.Sent) }},
		{"in_flight", func(t *total) float64 { return float64(t.InFlight) }},
	}
	return slices.Concat(figures, dropFigures(func(t *total) *sim.Drops { return &t.Dropped }),
		delayFigures(func(t *total) *sim.Delay { return &t.Delay }), []figure[total]{
			{"median_delay", func(t *total) float64 { return t.Median }},
			{"p95_delay", func(t *total) float64 { return t.P95 }},
			{"p99_delay", func(t *total) float64 { return t.P99 }},
		})
}

func flowFigures() []figure[sim.FlowResult] {
	type flow = sim.FlowResult
	return append([]figure[flow]{
		{"source", func(f *flow) float64 { return float64(f.Source) }},
		{"receiver", func(f *flow) float64 { return float64(f.Receiver) }},
		{"sent", func(f *flow) float64 { return float64(f.Sent) }},
		{"delivered", func(f *flow) float64 { return float64(f.Delivered) }},
	}, delayFigures(func(f *flow) *sim.Delay { return &f.Delay })...)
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
