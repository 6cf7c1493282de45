// Package dsr is Dynamic Source Routing, after RFC 4728. Where the RFC leaves a choice it takes ns-2's.
// docs/dsr.md lists those choices, and what of the RFC is left out.
package dsr

import (
	"slices"

	"manet/chance"
	"manet/figure"
	"manet/packet"
	"manet/router"
)

const millisecond, second = router.Millisecond, router.Second

// The constants of RFC 4728, section 9.
const (
	broadcastJitter       = 10 * millisecond
	nonpropRequestTimeout = 30 * millisecond
	requestPeriod         = 500 * millisecond
	maxRequestPeriod      = 10 * second
	sendBufferTimeout     = 30 * second
	gratReplyHoldoff      = second
	maxSalvageCount       = 15

	// maxRoute is the most nodes of a route that fits the one-byte length of an option.
	maxRoute = 64
)

// DSR is the protocol of all the nodes of a network.
type DSR struct {
	network router.Network
	options Options
	nodes   []node
	headers packet.Column[Header]
	// overheardBy has the nodes that have taken in a packet which was not for them.
	overheardBy packet.Column[nodeSet]
	scratch     []int32

	discoveries, requests, replies, errors, salvaged *figure.Counter
}

type node struct {
	cache       routeCache
	sendBuffer  sendBuffer
	discoveries map[int32]*discovery // by target
	flows       []flow
	heldError   heldError
	lastBreak   linkBreak
	shortened   []shortening
	random      chance.Draws
}

// New returns the protocol of a network.
func New(network router.Network, options Options) *DSR {
	d := &DSR{
		network: network, options: options, nodes: make([]node, network.Routers()),
		discoveries: network.Counter(router.Discoveries),
		requests:    network.Counter(router.RouteRequests),
		replies:     network.Counter(router.RouteReplies),
		errors:      network.Counter(router.RouteErrors),
		salvaged:    network.Counter(salvaged),
	}
	for i := range d.nodes {
		d.nodes[i].random = network.Random(chance.BroadcastJitter, uint64(i))
	}
	return d
}

func (d *DSR) does(o Optimisation) bool { return d.options.Without&o == 0 }

// best returns a node's best cached path to another, or nil. If that is in the secondary cache it also
// returns its place there, or else -1.
func (d *DSR) best(at, to int32) (path []int32, place int) {
	if d.options.RouteCost != nil {
		return d.cheapest(at, to)
	}
	return d.nodes[at].cache.shortest(to)
}

func (d *DSR) find(at, to int32) []int32 {
	path, _ := d.best(at, to)
	return path
}

// use is find for a path that the node will send by.
func (d *DSR) use(at, to int32) []int32 {
	path, place := d.best(at, to)
	if place >= 0 {
		d.nodes[at].cache.promote(place)
	}
	return path
}

// Send implements [router.Protocol].
func (d *DSR) Send(p *packet.Journey, source, destination int32) {
	d.setHeader(p, Header{Source: source, Destination: destination, payload: p.Size})
	d.originate(p, source)
}

func (d *DSR) setHeader(p *packet.Journey, h Header) {
	*d.headers.Of(p) = h
	d.overheardBy.Of(p).clear()
}

func (d *DSR) newControl(h Header) *packet.Journey {
	p := d.network.NewControlOf(h.Kind.String(), h.bytes())
	d.setHeader(p, h)
	return p
}

// originate sends a node's own packet, or keeps it until there is a route.
func (d *DSR) originate(p *packet.Journey, at int32) {
	destination := d.headers.Of(p).Destination
	if path := d.use(at, destination); path != nil {
		d.setPath(p, at, path)
		d.forward(p)
		return
	}
	d.buffer(p, at)
	d.discover(at, destination)
}

// setPath gives a packet its way on from a node, which is its source or its salvager.
func (d *DSR) setPath(p *packet.Journey, at int32, path []int32) {
	h := d.headers.Of(p)
	h.Hop = 0
	if h.Kind == Data && h.Source == at && d.does(FlowState) {
		h.Route, h.form = d.followFlow(at, path)
	} else {
		h.Route = slices.Concat([]int32{at}, path)
		h.form = routeOnly
	}
	p.Size = h.bytes()
}

// forward transmits a packet to the next node of its route.
func (d *DSR) forward(p *packet.Journey) {
	h := d.headers.Of(p)
	d.network.Transmit(p, h.Route[h.Hop], h.Route[h.Hop+1])
}

// sendControl starts a reply or an error along its route.
func (d *DSR) sendControl(h Header) {
	h.Source, h.Destination = h.Route[0], h.Route[len(h.Route)-1]
	d.forward(d.newControl(h))
}

// Receive implements [router.Protocol].
func (d *DSR) Receive(p *packet.Journey, at int32) {
	h, n := d.headers.Of(p), &d.nodes[at]
	h.Hop++
	n.forgetLinks(at, h.Errors)
	if at != h.Destination {
		if h.form != flowOnly {
			n.cache.notice(h.Route[h.Hop+1:])
		}
		d.forward(p)
		return
	}
	switch h.Kind {
	case Reply:
		d.acceptReply(at, h.Found)
	case Error:
		d.acceptErrors(at, h.Errors)
	default:
	}
	d.network.Deliver(p)
}

// Hear implements [router.Protocol].
func (d *DSR) Hear(p *packet.Journey, at, _ int32) { d.hear(p, []int32{at}) }

// unchanged is DSR with no variation round it, which therefore can hear in batches.
type unchanged struct{ *DSR }

// HearAll implements [router.BatchHearer].
func (d unchanged) HearAll(p *packet.Journey, hearers []int32, _ int32) { d.hear(p, hearers) }

func (d *DSR) hear(p *packet.Journey, hearers []int32) {
	h := d.headers.Of(p)
	switch {
	case h.Kind == Request:
		for _, at := range hearers {
			// The target answers every copy, and so gives the initiator several routes.
			if at == h.Destination || h.flood.neighboursOnly || h.flood.seenBy.add(at) {
				d.hearRequest(h, at)
			}
		}
	case h.form != flowOnly:
		overheardBy := d.overheardBy.Of(p)
		for _, at := range hearers {
			if at == h.Source || !overheardBy.add(at) {
				continue
			}
			if d.does(Overhearing) {
				d.overhear(h, at)
			}
			if h.Kind == Data && d.does(Shortening) {
				d.shorten(h, at)
			}
		}
	}
}

// overhear takes in the routes and the errors of a packet for another node.
func (d *DSR) overhear(h *Header, at int32) {
	n := &d.nodes[at]
	n.forgetLinks(at, h.Errors)
	if at == h.Destination {
		d.acceptErrors(at, h.Errors)
	}
	if i := slices.Index(h.Found, at); i >= 0 {
		n.cache.notice(h.Found[i+1:])
	}
	if i := slices.Index(h.Route, at); i >= 0 {
		n.cache.notice(h.Route[i+1:])
	} else { // it can reach the node that it heard, and so all that lie ahead of that
		n.cache.notice(h.Route[h.Hop:])
	}
}

func reversed(route []int32) []int32 {
	back := slices.Clone(route)
	slices.Reverse(back)
	return back
}
