package sim

import (
	"math"

	"manet/field"
	"manet/packet"
	"manet/router"
)

// percentileBits makes percentiles exact below 2,048 ticks and within 0.05% above.
const percentileBits = 11

// Result is what a run measured. Times are in ticks. A figure for which there
// is no data, such as the variance of one packet, is NaN.
type Result struct {
	Seed uint64
	// Partial is set if the run was stopped before its end.
	Partial bool
	// EndTime is the last tick that was run: that of the last delivery, or 0 if
	// there is none.
	EndTime int64
	Total   Total
	// Flows has every flow, in order of source.
	Flows []FlowResult
	// Receivers and Mules have every router of their role, in order of ID.
	Receivers []ReceiverResult
	Mules     []MuleResult
}

// Drops counts dropped packets by their cause.
type Drops [packet.Causes]int64

// Sum returns the number of dropped packets.
func (d *Drops) Sum() (n int64) {
	for _, count := range d {
		n += count
	}
	return n
}

// Delay describes the delays of delivered packets: arrival less creation.
type Delay struct {
	Mean float64
	// Variance is the sample variance.
	Variance float64
	Min, Max float64
	// Jitter is the mean absolute difference between the delays of packets of
	// one flow that arrived one after the other.
	Jitter float64
}

// Total is the figures of all flows together. Sent is Delivered plus Dropped plus InFlight.
type Total struct {
	Sent, Delivered, InFlight int64
	Dropped                   Drops
	Delay                     Delay
	// Median, P95 and P99 are percentiles of delay by nearest rank.
	Median, P95, P99 float64
	// Queueing is the part of the mean delay that packets spent waiting at
	// mules. It is NaN while any are in flight.
	Queueing float64
}

// FlowResult is the figures of one flow.
type FlowResult struct {
	Source, Receiver int
	Sent, Delivered  int64
	Delay            Delay
}

// ReceiverResult is the figures of all flows to one receiver.
type ReceiverResult struct {
	ID        int
	Delivered int64
	Delay     Delay
}

// MuleResult is where a mule ended and how busy it was.
type MuleResult struct {
	ID    int
	Place field.Place
	// Forwarded counts its transmissions.
	Forwarded int64
	// MaxQueue is the most packets that it left waiting at the end of a tick.
	MaxQueue int64
}

func describe(d *router.Delays) Delay {
	least, greatest := d.Range()
	return Delay{Mean: d.Mean(), Variance: d.Variance(), Min: least, Max: greatest, Jitter: d.Jitter()}
}

// Summary returns the result so far without its three lists, which on a large
// field take time and memory.
func (s *Simulation) Summary() Result {
	var all router.Delays
	var busy router.Sum
	for i := range s.flows {
		f := &s.flows[i]
		all.Merge(&f.delays)
		busy.AddTimes(f.Size, f.sent*int64(len(f.Route)-1))
	}
	total := Total{
		Sent: s.sent, Delivered: s.delivered, InFlight: s.sent - s.delivered,
		Delay:    describe(&all),
		Median:   s.percentiles.Percentile(50, &all),
		P95:      s.percentiles.Percentile(95, &all),
		P99:      s.percentiles.Percentile(99, &all),
		Queueing: math.NaN(),
	}
	if total.InFlight == 0 {
		busy.Add(s.propagation)
		total.Queueing = all.Sum().Minus(busy).Over(s.delivered)
	}
	return Result{Seed: s.scenario.Seed, Partial: !s.Done(), EndTime: s.events.Now(), Total: total}
}

// Result returns the result so far.
func (s *Simulation) Result() Result {
	r, shape := s.Summary(), s.scenario.Shape
	firstReceiver, _ := shape.IDs(field.Receiver)
	heard := make([]router.Delays, shape.Receivers)
	r.Flows = make([]FlowResult, len(s.flows))
	for i := range s.flows {
		f := &s.flows[i]
		r.Flows[i] = FlowResult{f.Source(), f.Destination(), f.sent, f.delays.Count(), describe(&f.delays)}
		heard[f.Destination()-firstReceiver].Merge(&f.delays)
	}
	r.Receivers = make([]ReceiverResult, shape.Receivers)
	for i := range heard {
		r.Receivers[i] = ReceiverResult{firstReceiver + i, heard[i].Count(), describe(&heard[i])}
	}
	firstMule, _ := shape.IDs(field.Mule)
	r.Mules = make([]MuleResult, shape.Mules)
	for i := range r.Mules {
		m := &r.Mules[i]
		m.ID, m.Place = firstMule+i, s.grid.Place(firstMule+i)
		if station := s.stationOf[m.ID]; station != noStation {
			m.Forwarded, m.MaxQueue = s.stations.Started(station), s.stations.MaxQueue(station)
		}
	}
	return r
}
