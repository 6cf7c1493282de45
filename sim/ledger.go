package sim

import (
	"slices"

	"manet/packet"
	"manet/stats"
)

// percentileBits makes percentiles exact below 2,048 ticks and within 0.05% above.
const percentileBits = 11

// ledger accounts for every message of a run.
type ledger struct {
	flows []flow // those of a classic run in order of source
	// Those settled are delivered or dropped.
	sent, settled, dropped int64
	delaySum               stats.Sum
	percentiles            stats.Histogram
}

// flow is a flow of either kind, and what has become of its messages.
type flow struct {
	source, destination int32
	size                int64
	route               []int32 // nil if routing must find one
	start, packets      int64   // of a classic flow
	// acknowledges is set for the way back of a transport, whose packets are no messages.
	acknowledges bool
	network      *flowSource // of a network's

	// made counts those of the warm-up too.
	made, sent int64
	delays     stats.Delays
	dropped    []dropCount // which is quicker than Drops for a few
	outOfOrder int64
	newest     uint32 // the highest serial delivered
}

type dropCount struct {
	cause packet.Cause
	n     int64
}

func newLedger() ledger { return ledger{percentiles: stats.NewHistogram(percentileBits)} }

func (l *ledger) countSent(f *flow) {
	f.sent++
	l.sent++
}

func (l *ledger) countDelivered(f *flow, delay int64) {
	f.delays.Record(delay)
	l.percentiles.Record(delay)
	l.delaySum.Add(delay)
	l.settled++
}

func (l *ledger) countDropped(f *flow, cause packet.Cause) {
	i := slices.IndexFunc(f.dropped, func(d dropCount) bool { return d.cause == cause })
	if i < 0 {
		i = len(f.dropped)
		f.dropped = append(f.dropped, dropCount{cause: cause})
	}
	f.dropped[i].n++
	l.dropped++
	l.settled++
}

// partSums adds up the parts of the delivered packets' delays. Queueing is the rest.
type partSums struct {
	route, channel, carrying  stats.Sum
	transmission, propagation stats.Sum
	onLinks                   stats.Sum // propagation and added delay, which alone may be negative
}

func (p *partSums) means(delivered *stats.Delays) Parts {
	n := delivered.Count()
	waits := delivered.Sum().Minus(p.carrying).Minus(p.transmission).Minus(p.onLinks)
	return Parts{
		Route:        p.route.Over(n),
		Channel:      p.channel.Over(n),
		Queueing:     waits.Minus(p.route).Minus(p.channel).Over(n),
		Carrying:     p.carrying.Over(n),
		Transmission: p.transmission.Over(n),
		Propagation:  p.propagation.Over(n),
		Link:         p.onLinks.Over(n) - p.propagation.Over(n),
	}
}

func describe(d *stats.Delays) Delay {
	least, greatest := d.Range()
	return Delay{Mean: d.Mean(), Variance: d.Variance(), Min: least, Max: greatest, Jitter: d.Jitter()}
}

// add counts a flow's messages too.
func (c *Counts) add(f *flow) {
	c.Sent += f.sent
	c.Delivered += f.delays.Count()
	c.InFlight += f.sent - f.delays.Count()
	c.OutOfOrder += f.outOfOrder
	for _, d := range f.dropped {
		if c.Dropped == nil {
			c.Dropped = Drops{}
		}
		c.Dropped[d.cause] += d.n
		c.InFlight -= d.n
	}
}

// Summary returns the result so far without its lists, which on a large field
// take time and memory.
func (s *Simulation) Summary() Result {
	r := Result{Seed: s.scenario.Seed, Partial: !s.Done(), EndTime: s.Now()}
	t := &r.Total
	var all stats.Delays
	for i := range s.flows {
		f := &s.flows[i]
		all.Merge(&f.delays)
		t.add(f)
	}
	t.Delay = describe(&all)
	t.Median = s.percentiles.Percentile(50, &all)
	t.P95 = s.percentiles.Percentile(95, &all)
	t.P99 = s.percentiles.Percentile(99, &all)
	s.engine.addTotals(&r, &all)
	return r
}

// Result returns the result so far.
func (s *Simulation) Result() Result {
	r := s.Summary()
	r.Flows = make([]FlowResult, 0, len(s.flows))
	for f := range s.madeFlows {
		result := FlowResult{Source: int(s.id(f.source)), Receiver: int(s.id(f.destination)), Delay: describe(&f.delays)}
		result.add(f)
		r.Flows = append(r.Flows, result)
	}
	s.engine.addLists(&r)
	return r
}

// madeFlows yields the flows, less the places that the ranks of messages from outside left empty,
// and those of acknowledgements.
func (l *ledger) madeFlows(yield func(*flow) bool) {
	for i := range l.flows {
		if f := &l.flows[i]; f.source != f.destination && !f.acknowledges && !yield(f) {
			return
		}
	}
}
