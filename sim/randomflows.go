package sim

import (
	"cmp"
	"slices"

	"manet/chance"
	"manet/plane"
)

// RandomFlows is flows between uniformly chosen nodes.
type RandomFlows struct {
	Flows           int
	Interval, Bytes int64
	// MostBytes, if above Bytes, has each flow draw its size from between the two.
	MostBytes int64
	Pattern   Pattern
	// Each starts at a tick that is drawn from Start or, if that is nil, from the first tenth of the run.
	Start *Between
	// Stop is the tick before which all end. 0 means with the run.
	Stop int64
	// Sink, if set, is the node that all go to.
	Sink *int32
}

func (r RandomFlows) starts(duration int64) Between {
	if r.Start != nil {
		return *r.Start
	}
	return Between{0, duration / 10}
}

// NetworkFlows returns those of a scenario with a network: the listed ones, then the random ones of its seed.
func (s *Scenario) NetworkFlows() []NetworkFlow { return s.allFlows(s.Network.Movement.IDs()) }

func (s *Scenario) allFlows(ids []int32) []NetworkFlow {
	n := s.Network
	var flows []NetworkFlow
	for i, f := range n.Flows {
		if f.From == All {
			flows = appendFromAll(flows, f, ids, chance.NewKey(s.Seed, chance.RandomFlow, ^uint64(i)))
		} else {
			flows = append(flows, f)
		}
	}
	absences := plane.TraitsOf(n.Movement).Absences
	flows = append(flows, n.RandomFlows.draw(s.Seed, ids, absences, s.Duration)...)
	return append(flows, n.RandomMessages.draw(s.Seed, ids, absences, s.Duration)...)
}

// appendFromAll appends a flow from each node. They start apart, or their packets would all collide.
func appendFromAll(flows []NetworkFlow, f NetworkFlow, ids []int32, key chance.Key) []NetworkFlow {
	spread := max(min(f.Interval, cmp.Or(f.Stop, MaxNetworkTicks)-f.Start), 1)
	for _, id := range ids {
		if own := f; id != f.To {
			own.From, own.Start = id, f.Start+key.Below(int64(id), spread)
			flows = append(flows, own)
		}
	}
	return flows
}

func (r RandomFlows) draw(seed uint64, ids []int32, absences plane.Absences, duration int64) []NetworkFlow {
	flows := make([]NetworkFlow, r.Flows)
	starts := r.starts(duration)
	keyOf := func(flow int) chance.Key { return chance.NewKey(seed, chance.RandomFlow, uint64(flow)) }
	for i := range flows {
		flows[i] = NetworkFlow{
			Start: starts.Low + keyOf(i).Below(2, starts.High-starts.Low+1), Stop: r.Stop,
			Interval: r.Interval, Bytes: r.Bytes + keyOf(i).Below(3, max(r.MostBytes-r.Bytes, 0)+1), Pattern: r.Pattern,
		}
		flows[i].From, flows[i].To = r.drawPair(keyOf(i), ids, func(id int32) int32 { return id })
	}
	if absences == nil {
		return flows
	}
	// Two of all who ever come would seldom be there together, so a flow takes two who are there as it starts.
	order := make([]int, len(flows))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(flows[a].Start, flows[b].Start) })
	crowd := plane.NewCrowd(absences)
	for _, i := range order {
		if present := crowd.At(Seconds(flows[i].Start), nil); len(present) >= 2 {
			flows[i].From, flows[i].To = r.drawPair(keyOf(i), present, func(index int32) int32 { return ids[index] })
		}
	}
	return flows
}

// drawPair draws two different nodes, or one that is not the sink. idOf gives the number of one that it draws.
func (r RandomFlows) drawPair(key chance.Key, among []int32, idOf func(int32) int32) (from, to int32) {
	nodes := int64(len(among))
	first := key.Below(0, nodes)
	from, to = idOf(among[first]), idOf(among[(first+1+key.Below(1, nodes-1))%nodes])
	switch {
	case r.Sink == nil:
		return from, to
	case from == *r.Sink:
		return to, from
	}
	return from, *r.Sink
}
