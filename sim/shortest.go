package sim

import (
	"manet/packet"
	"manet/plane"
)

// sourceRouting gives a packet of a network its whole route as it is created, at
// no cost: its flow's own, or else the shortest of that moment.
type sourceRouting struct {
	fixed
	routes packet.Column[[]int32]
}

// yardstick finds the shortest routes of flows.
type yardstick struct {
	index  *plane.Index
	search *plane.Search
	last   []lastRoute // by flow
	// The hops over the shortest, summed over the packets sampled.
	extraHops, sampled float64
}

// shortest returns a flow's route of the fewest hops now, or nil.
func (t *tracker) shortest(flow int32) []int32 {
	y, f, now := &t.yardstick, &t.flows[flow], t.nodes.now()
	if y.index == nil {
		y.index = plane.NewIndex(t.nodes.plane, t.scenario.Range)
		y.search = plane.NewSearch(y.index)
	}
	y.last = append(y.last, make([]lastRoute, len(t.flows)-len(y.last))...)
	last := &y.last[flow]
	if now >= last.until {
		*last = lastRoute{y.search.Route(f.source, f.destination, now, last.route), y.index.StillUntil(now)}
		t.work += t.Routers() / 8
	}
	return last.route
}

// sampleEvery spaces the delivered packets of a flow that are compared with the
// shortest route, since a search costs more than their whole journey.
const sampleEvery = 16

func (t *tracker) compareWithShortest(p *packet.Journey) {
	f := &t.flows[p.Flow]
	if t.scenario.Network.Routing == Given && t.scenario.Network.Protocol == nil || f.delays.Count()%sampleEvery != 1 {
		return
	}
	if route := t.shortest(p.Flow); route != nil {
		t.yardstick.extraHops += float64(int(p.Hops) - (len(route) - 1))
		t.yardstick.sampled++
	}
}

// lastRoute is the outcome of a flow's last search, which holds until something moves.
type lastRoute struct {
	route []int32
	until float64
}

// Send implements router.Protocol.
func (r *sourceRouting) Send(p *packet.Journey, source, _ int32) {
	route := r.flows[p.Flow].route
	if route == nil {
		route = r.shortest(p.Flow)
	}
	if *r.routes.Of(p) = route; route == nil {
		r.Drop(p, source, packet.NoRoute)
	} else {
		r.Receive(p, source)
	}
}

// Receive implements router.Protocol.
func (r *sourceRouting) Receive(p *packet.Journey, at int32) {
	if route := *r.routes.Of(p); int(p.Hops)+1 < len(route) {
		r.Transmit(p, at, route[p.Hops+1])
	} else {
		r.Deliver(p)
	}
}
