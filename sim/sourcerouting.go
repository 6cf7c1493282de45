package sim

import (
	"manet/packet"
	"manet/plane"
)

// sourceRouting gives a packet of a network its whole route as it is created, at
// no cost: its flow's own, or else the shortest of that moment. It implements router.Protocol.
type sourceRouting struct {
	run    *networkRun
	routes packet.Column[[]int32]

	index  *plane.Index
	search *plane.Search
	last   []lastRoute // by flow
	// The hops over the shortest, summed over the packets sampled.
	extraHops, sampled float64
}

// lastRoute is the outcome of a flow's last search, which holds until something moves.
type lastRoute struct {
	route []int32
	until float64
}

func (r *sourceRouting) Send(p *packet.Journey, source, _ int32) {
	route := r.run.flows[p.Flow].route
	if route == nil {
		route = r.shortest(p.Flow)
	}
	if route == nil {
		r.run.Drop(p, source, packet.NoRoute)
		return
	}
	*r.routes.Of(p) = route
	r.Receive(p, source)
}

func (r *sourceRouting) Receive(p *packet.Journey, at int32) {
	if route := *r.routes.Of(p); int(p.Hops)+1 < len(route) {
		r.run.medium.Transmit(p, at, route[p.Hops+1])
	} else {
		r.run.deliver(p)
	}
}

func (*sourceRouting) Hear(*packet.Journey, int32, int32) {}

func (r *sourceRouting) LinkBroke(p *packet.Journey, at, _ int32, cause packet.Cause) {
	if p != nil {
		r.run.Drop(p, at, cause)
	}
}

// shortest returns a flow's route of the fewest hops now, or nil.
func (r *sourceRouting) shortest(flow int32) []int32 {
	n := r.run
	if n.contacts != nil {
		return n.contacts.route(n.flows[flow].source, n.flows[flow].destination)
	}
	if r.index == nil {
		r.index = plane.NewIndex(n.plane, n.scenario.Range)
		r.search = plane.NewSearch(r.index)
	}
	r.last = append(r.last, make([]lastRoute, len(n.flows)-len(r.last))...)
	f := &n.flows[flow]
	last := &r.last[flow]
	now := n.second
	if now >= last.until {
		last.route = r.search.Route(f.source, f.destination, now, last.route)
		last.until = r.index.StillUntil(now)
		n.work += len(n.ids) / 8
	}
	return last.route
}

// sampleEvery spaces the delivered packets of a flow that are compared with the
// shortest route, since a search costs more than their whole journey.
const sampleEvery = 16

func (r *sourceRouting) compareWithShortest(p *packet.Journey) {
	if !r.run.scenario.Network.findsRoutes() || r.run.flows[p.Flow].delays.Count()%sampleEvery != 1 {
		return
	}
	if r.run.isAbsent(r.run.flows[p.Flow].source) || r.run.isBeacon(p) || r.run.carrying != nil {
		return
	}
	if route := r.shortest(p.Flow); route != nil {
		r.extraHops += float64(int(p.Hops) - (len(route) - 1))
		r.sampled++
	}
}

// forget drops what was worked out from where nodes were heading.
func (r *sourceRouting) forget() {
	if r.index != nil {
		r.index.Forget()
	}
	for i := range r.last {
		r.last[i].until = 0
	}
}
