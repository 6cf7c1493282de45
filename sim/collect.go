package sim

import (
	"cmp"
	"slices"

	"manet/field"
	"manet/router"
)

// percentileBits makes percentiles exact below 2,048 ticks and within 0.05% above.
const percentileBits = 11

// partSums adds up the parts of the delivered packets' delays. Queueing is the rest.
type partSums struct {
	carrying, transmission, propagation router.Sum
	onLinks                             router.Sum // propagation and added delay, which alone may be negative
}

func (p *partSums) means(delivered *router.Delays) Parts {
	n := delivered.Count()
	return Parts{
		Queueing: delivered.Sum().Minus(p.carrying).Minus(p.transmission).Minus(p.onLinks).Over(n),
		Carrying: p.carrying.Over(n), Transmission: p.transmission.Over(n), Propagation: p.propagation.Over(n),
		Link: p.onLinks.Over(n) - p.propagation.Over(n),
	}
}

func describe(d *router.Delays) Delay {
	least, greatest := d.Range()
	return Delay{Mean: d.Mean(), Variance: d.Variance(), Min: least, Max: greatest, Jitter: d.Jitter()}
}

func (s *Simulation) addCounts(c *Counts, f *flow) {
	c.Sent += f.sent
	c.Delivered += f.delays.Count()
	c.InFlight += f.sent - f.delays.Count() - f.dropped.Sum()
	for cause, n := range f.dropped {
		c.Dropped[cause] += n
	}
	if s.scenario.Imperfect() { // a trace alone must not change the result
		c.OutOfOrder += f.outOfOrder
	}
}

// Summary returns the result so far without its lists, which on a large field
// take time and memory.
func (s *Simulation) Summary() Result {
	r := Result{Seed: s.scenario.Seed, Partial: !s.Done(), EndTime: s.events.Now()}
	if s.timeUp {
		r.EndTime = s.scenario.Duration
	}
	var all router.Delays
	t := &r.Total
	for i := range s.flows {
		all.Merge(&s.flows[i].delays)
		s.addCounts(&t.Counts, &s.flows[i])
	}
	t.Delay, t.Parts = describe(&all), s.traffic.split(&all)
	t.Median, t.P95, t.P99 = s.percentiles.Percentile(50, &all), s.percentiles.Percentile(95, &all), s.percentiles.Percentile(99, &all)
	for _, l := range s.traffic.usedLinks() {
		if l.OverTarget() {
			t.LinksOverTarget++
		}
	}
	return r
}

// Result returns the result so far.
func (s *Simulation) Result() Result {
	r := s.Summary()
	r.Flows = make([]FlowResult, len(s.flows))
	for i := range s.flows {
		f := &s.flows[i]
		r.Flows[i] = FlowResult{Source: f.Source(), Receiver: f.Destination(), Delay: describe(&f.delays)}
		s.addCounts(&r.Flows[i].Counts, f)
	}
	r.Receivers, r.Mules = s.receiverResults(), s.muleResults()
	if s.scenario.Imperfect() {
		for _, l := range s.traffic.usedLinks() {
			r.Links = append(r.Links, LinkResult{int(l.From), int(l.To), l.Sent, l.Lost, l.Jitter(), l.MovementJitter(), l.OverTarget()})
		}
		slices.SortFunc(r.Links, func(a, b LinkResult) int { return cmp.Or(a.From-b.From, a.To-b.To) })
	}
	return r
}

func (s *Simulation) receiverResults() []ReceiverResult {
	first, _ := s.scenario.Shape.IDs(field.Receiver)
	heard := make([]router.Delays, s.scenario.Shape.Receivers)
	for i := range s.flows {
		heard[s.flows[i].Destination()-first].Merge(&s.flows[i].delays)
	}
	results := make([]ReceiverResult, len(heard))
	for i := range heard {
		results[i] = ReceiverResult{first + i, heard[i].Count(), describe(&heard[i])}
	}
	return results
}

func (s *Simulation) muleResults() []MuleResult {
	first, _ := s.scenario.Shape.IDs(field.Mule)
	results := make([]MuleResult, s.scenario.Shape.Mules)
	for i := range results {
		load := s.traffic.load(int32(first + i))
		results[i] = MuleResult{first + i, s.grid.Place(first + i), load.Transmissions, load.MaxQueue}
	}
	return results
}
