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
	Pattern         Pattern
	// Each starts at a tick that is drawn from Start or, if that is nil, from the first tenth of the run.
	Start *Between
	// Stop is the tick before which all end. 0 means with the run.
	Stop int64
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
	return slices.Concat(n.Flows, n.RandomFlows.draw(s.Seed, ids, plane.TraitsOf(n.Movement).Absences, s.Duration))
}

func (r RandomFlows) draw(seed uint64, ids []int32, absences plane.Absences, duration int64) []NetworkFlow {
	flows := make([]NetworkFlow, r.Flows)
	starts := r.starts(duration)
	keyOf := func(flow int) chance.Key { return chance.NewKey(seed, chance.RandomFlow, uint64(flow)) }
	for i := range flows {
		flows[i] = NetworkFlow{
			Start: starts.Low + keyOf(i).Below(2, starts.High-starts.Low+1), Stop: r.Stop,
			Interval: r.Interval, Bytes: r.Bytes, Pattern: r.Pattern,
		}
		flows[i].From, flows[i].To = drawPair(keyOf(i), ids)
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
			from, to := drawPair(keyOf(i), present)
			flows[i].From, flows[i].To = ids[from], ids[to]
		}
	}
	return flows
}

func drawPair(key chance.Key, among []int32) (from, to int32) {
	nodes := int64(len(among))
	first := key.Below(0, nodes)
	return among[first], among[(first+1+key.Below(1, nodes-1))%nodes]
}
