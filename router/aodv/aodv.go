// Package aodv is Ad hoc On-Demand Distance Vector routing, after RFC 3561, whose sections the comments name.
// Its constants are ns-2's. docs/aodv.md lists them, and what of the RFC is left out.
package aodv

import (
	"manet/chance"
	"manet/figure"
	"manet/packet"
	"manet/router"
)

// broadcastJitter keeps the neighbours who pass on one broadcast from all sending at once.
const broadcastJitter = 10 * router.Millisecond

// AODV is the protocol of all the nodes of a network.
type AODV struct {
	network router.Network
	options Options
	nodes   []node
	headers packet.Column[Header]
	// broadcasts has the call that ends a packet's jitter. Journeys are reused, and so are these.
	broadcasts packet.Column[func()]

	discoveries, requests, replies, errors, repairs *figure.Counter
}

type node struct {
	latencies  map[int32]latencies // by destination
	routes     table
	sequence   uint32
	requestID  uint32
	searches   []*search
	buffer     []buffered  // oldest first
	neighbours []neighbour // only with hellos
	random     chance.Draws
}

// New returns the protocol of a network.
func New(network router.Network, options Options) *AODV {
	err := options.complete()
	if err != nil {
		network.Fail(err)
	}
	a := &AODV{
		network: network, options: options, nodes: make([]node, network.Routers()),
		discoveries: network.Counter(router.Discoveries),
		requests:    network.Counter(router.RouteRequests),
		replies:     network.Counter(router.RouteReplies),
		errors:      network.Counter(router.RouteErrors),
		repairs:     network.Counter(localRepairs),
	}
	for i := range a.nodes {
		a.nodes[i].sequence = 1
		a.nodes[i].random = network.Random(chance.BroadcastJitter, uint64(i))
		if options.Hellos {
			a.startHellos(int32(i))
		}
	}
	return a
}

// Overhears implements [router.Overhearer].
func (*AODV) Overhears() bool { return false }

// Send implements [router.Protocol].
func (a *AODV) Send(p *packet.Journey, source, destination int32) {
	*a.headers.Of(p) = Header{Kind: Data, Originator: source, Destination: destination}
	p.Size += router.IPHeaderBytes
	a.forward(p, source)
}

// Receive implements [router.Protocol].
func (a *AODV) Receive(p *packet.Journey, at int32) {
	h := a.headers.Of(p)
	if a.options.Hellos {
		a.noteAlive(at, h.sender)
	}
	h.HopCount++
	if h.Kind == Reply {
		a.receiveReply(p, at)
	} else {
		a.forward(p, at)
	}
}

// Hear implements [router.Protocol].
func (a *AODV) Hear(p *packet.Journey, at, from int32) {
	h := a.headers.Of(p)
	if a.options.Hellos {
		a.noteAlive(at, from)
	}
	switch h.Kind {
	case Request:
		if !h.seenBy.Has(at) {
			a.hearRequest(h, at, from)
		}
	case Error:
		a.hearError(h, at, from)
	case Hello:
		a.hearHello(h, at, from)
	default: // a variation may overhear data and replies
	}
}

// forward takes a data packet one step on from a node, or keeps it until there is a route.
func (a *AODV) forward(p *packet.Journey, at int32) {
	h, n := a.headers.Of(p), &a.nodes[at]
	r := n.routes.findValid(h.Destination, a.network.Now())
	switch {
	case p.Expired:
		a.network.Drop(p, at, packet.Expired)
	case at == h.Destination:
		a.network.Deliver(p)
	case h.HopCount >= maxTTL:
		a.network.Drop(p, at, packet.NoRoute)
	case r != nil:
		a.sendBy(r, p, at)
	case at == h.Originator:
		a.buffer(p, at)
		a.discover(at, h.Destination)
	case n.isRepairing(h.Destination):
		a.buffer(p, at)
	default:
		a.reportNoRoute(at, h.Destination)
		a.network.Drop(p, at, packet.NoRoute)
	}
}

// sendBy transmits a packet by a route, which that keeps alive.
func (a *AODV) sendBy(r *route, p *packet.Journey, at int32) {
	r.keepUntil(a.network.Now() + a.options.ActiveRouteTimeout)
	a.transmit(p, at, r.nextHop)
}

// learn has a node take the route of an advert if that is better than its own, and reports whether it did.
func (a *AODV) learn(at int32, offer advert) bool {
	n, now := &a.nodes[at], a.network.Now()
	if offer.destination == at || offer.hops > maxTTL {
		return false
	}
	r := n.routes.find(offer.destination, now)
	if r == nil {
		r = n.routes.add(offer.destination)
	}
	if !r.isImprovedBy(offer) {
		return false
	}
	r.valid, r.suspended = true, false
	r.nextHop, r.sequence, r.hops = offer.nextHop, offer.sequence, uint8(offer.hops)
	r.keepUntil(now + offer.lifetime)
	if s := n.searchFor(offer.destination); s != nil {
		n.endSearch(s)
		a.release(at, offer.destination)
	}
	return true
}

func (a *AODV) newControl(h Header) *packet.Journey {
	p := a.network.NewControlOf(h.Kind.String(), h.controlBytes())
	*a.headers.Of(p) = h
	return p
}

func (a *AODV) transmit(p *packet.Journey, from, to int32) {
	a.headers.Of(p).sender = from
	a.network.Transmit(p, from, to)
}

func (a *AODV) broadcastAfterJitter(p *packet.Journey, from int32) {
	a.headers.Of(p).sender = from
	broadcast := a.broadcasts.Of(p)
	if *broadcast == nil {
		*broadcast = func() { a.network.Transmit(p, a.headers.Of(p).sender, router.Broadcast) }
	}
	a.network.After(a.nodes[from].random.Below(broadcastJitter), *broadcast)
}
