package sim

import (
	"manet/packet"
	"manet/plane"
)

// sourceRouting gives a packet of a network its whole route as it is created, at
// no cost: its flow's own, or else the shortest of that moment.
type sourceRouting struct {
	*tracker
	routes packet.Column[[]int32]

	index  *plane.Index
	search *plane.Search
	last   []lastRoute // by flow
}

// lastRoute is the outcome of a flow's last search, which holds until something moves.
type lastRoute struct {
	route []int32
	until float64
}

// Send implements router.Protocol.
func (r *sourceRouting) Send(p *packet.Journey, source, destination int32) {
	route := r.flows[p.Flow].route
	if route == nil {
		last, now := &r.last[p.Flow], r.nodes.now()
		if now >= last.until {
			*last = lastRoute{r.search.Route(source, destination, now, last.route), r.index.StillUntil(now)}
			r.work += 8 * max(len(last.route), 64)
		}
		route = last.route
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
