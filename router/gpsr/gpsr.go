// Package gpsr is Greedy Perimeter Stateless Routing, after Karp and Kung (MobiCom 2000).
// docs/gpsr.md says where it adds to the paper, and what of the paper is left out.
package gpsr

import (
	"manet/chance"
	"manet/figure"
	"manet/packet"
	"manet/plane"
	"manet/router"
)

// GPSR is the protocol of all the nodes of a network.
type GPSR struct {
	network router.Network
	options Options
	nodes   []node
	headers packet.Column[header]
	fetched int32 // only keeps the compiler from dropping a loop

	greedyHops, perimeterHops, perimeterEntries, faceChanges *figure.Counter
}

type node struct {
	neighbours table
	beacon     beaconTimer
}

// New returns the protocol of a network.
func New(network router.Network, options Options) *GPSR {
	g := &GPSR{
		network: network, options: options, nodes: make([]node, network.Routers()),
		greedyHops:       network.Counter(greedyHops),
		perimeterHops:    network.Counter(perimeterHops),
		perimeterEntries: network.Counter(perimeterEntries),
		faceChanges:      network.Counter(faceChanges),
	}
	if err := g.options.complete(); err != nil {
		network.Fail(err)
	}
	for i := range g.nodes {
		g.startBeacons(int32(i), network.Random(chance.BroadcastJitter, uint64(i)))
	}
	return g
}

// Overhears implements [router.Overhearer].
func (g *GPSR) Overhears() bool { return !g.options.NoImplicitBeacons }

// Send implements [router.Protocol].
func (g *GPSR) Send(p *packet.Journey, source, destination int32) {
	*g.headers.Of(p) = header{destination: g.locate(destination), payload: p.Size}
	g.forward(p, source)
}

// Receive implements [router.Protocol].
func (g *GPSR) Receive(p *packet.Journey, at int32) {
	h := g.headers.Of(p)
	g.nodes[at].neighbours.update(h.sender, g.network.Now())
	h.hops++
	if h.perimeter.active {
		g.perimeterHops.Add(1)
	} else {
		g.greedyHops.Add(1)
	}
	if at == h.destination.id {
		g.network.Deliver(p)
		return
	}
	h.previous = h.sender
	h.onArrival = h.perimeter
	g.forward(p, at)
}

// Hear implements [router.Protocol]. Beacons and data alike say where their sender is.
func (g *GPSR) Hear(p *packet.Journey, at, _ int32) {
	g.nodes[at].neighbours.update(g.headers.Of(p).sender, g.network.Now())
}

// unchanged is GPSR with no variation round it, which therefore can hear in batches.
type unchanged struct{ *GPSR }

// HearAll implements [router.BatchHearer].
func (g unchanged) HearAll(p *packet.Journey, hearers []int32, _ int32) {
	// In a large network the tables are not in the cache. The processor waits for all of them together here.
	for _, at := range hearers {
		if ids := g.nodes[at].neighbours.ids; len(ids) > 0 {
			g.fetched += ids[0]
		}
	}
	sender, now := g.headers.Of(p).sender, g.network.Now()
	for _, at := range hearers {
		g.nodes[at].neighbours.update(sender, now)
	}
}

// LinkBroke implements [router.Protocol].
func (g *GPSR) LinkBroke(p *packet.Journey, at, to int32, _ packet.Cause) {
	g.nodes[at].neighbours.remove(to)
	if p == nil {
		return
	}
	h := g.headers.Of(p)
	h.perimeter = h.onArrival // what was decided for the broken link no longer holds
	g.forward(p, at)
}

// forward transmits a data packet to its next hop, or drops it.
func (g *GPSR) forward(p *packet.Journey, at int32) {
	h := g.headers.Of(p)
	switch {
	case p.Expired:
		g.network.Drop(p, at, packet.Expired)
		return
	case h.hops >= g.options.HopLimit:
		g.network.Drop(p, at, router.HopLimit)
		return
	}
	self := g.locate(at)
	next, found := g.nextHop(h, self)
	if !found {
		g.network.Drop(p, at, packet.NoRoute)
		return
	}
	h.sender = self
	p.Size = h.bytes()
	if !g.options.NoImplicitBeacons {
		g.nodes[at].beacon.since = g.network.Now()
	}
	g.network.Transmit(p, at, next)
}

// nextHop chooses a packet's mode and its next hop.
func (g *GPSR) nextHop(h *header, self position) (next int32, found bool) {
	g.expireNeighbours(self.id)
	neighbours := &g.nodes[self.id].neighbours
	if neighbours.has(h.destination.id) { // wherever it has moved to, and whoever shares its place
		h.perimeter.active = false
		return h.destination.id, true
	}
	if h.perimeter.active && !h.perimeter.isPastVoid(self, h.destination.place) {
		return g.followPerimeter(h, self, neighbours)
	}
	h.perimeter.active = false
	next, found = greedy(neighbours, self.place, h.destination.place)
	if found {
		return next, true
	}
	return g.enterPerimeter(h, self, neighbours)
}

// greedy returns the neighbour that is closest to the destination, if any is closer than here.
func greedy(neighbours *table, here, destination plane.Point) (next int32, found bool) {
	least := squaredDistance(here, destination)
	for _, n := range neighbours.entries {
		if distance := squaredDistance(n.place, destination); distance < least {
			least = distance
			next, found = n.id, true
		}
	}
	return next, found
}

func (g *GPSR) locate(id int32) position { return position{id, g.network.Place(id)} }

func (g *GPSR) expireNeighbours(at int32) {
	g.nodes[at].neighbours.expire(g.network.Now() - g.options.NeighbourTimeout)
}
