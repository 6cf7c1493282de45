// Package dsr is Dynamic Source Routing, after RFC 4728. docs/dsr.md lists what
// of the RFC is left out.
package dsr

import (
	"slices"

	"manet/internal/chance"
	"manet/packet"
	"manet/router"
)

// The constants of RFC 4728, section 9, in nanoseconds.
const (
	millisecond           = 1_000_000
	second                = 1_000 * millisecond
	broadcastJitter       = 10 * millisecond
	nonpropRequestTimeout = 30 * millisecond
	requestPeriod         = 500 * millisecond
	maxRequestPeriod      = 10 * second
	sendBufferTimeout     = 30 * second
	gratReplyHoldoff      = second
	maxSalvageCount       = 15

	// maxRoute is the most nodes of a route that fits the one-byte length of an option.
	maxRoute = 64
	// sendBufferSize is left open by the RFC. This is ns-2's.
	sendBufferSize = 64
)

// Optimisation is a set of the parts of DSR that it can do without.
type Optimisation uint8

// The optimisations.
const (
	// NeighboursFirst asks only the neighbours before flooding a request.
	NeighboursFirst Optimisation = 1 << iota
	// CacheReplies lets any node that knows a route answer a request.
	CacheReplies
	// Salvaging sends a packet on by another route when its own breaks.
	Salvaging
	// Overhearing learns routes and broken links from packets for other nodes.
	Overhearing
	// Shortening tells a source when a node overhears a packet that it would get later.
	Shortening
	// ErrorSpreading has a source's next request carry the broken link that it was told of.
	ErrorSpreading
	// FlowState leaves the route out of most packets of a steady flow, so nobody learns it from them.
	FlowState
)

// Counts is what the protocol has done.
type Counts struct {
	// Discoveries counts the times that a node began to look for a route.
	Discoveries int64
	// Requests, Replies and Errors count the packets that nodes originated.
	Requests, Replies, Errors int64
	Salvaged                  int64
}

// DSR is the protocol of all the nodes of a network.
type DSR struct {
	Counts
	network router.Network
	off     Optimisation
	nodes   []node
	headers packet.Column[header]
}

type node struct {
	cache       cache
	lastRoute   []int32
	buffer      []buffered
	discoveries map[int32]*discovery // by target
	flows       map[int32]*flow      // by destination
	// lastError is a broken link for its next request to spread.
	lastError *brokenLink
	// reported is the last error that it sent, and shortened the routes that it has lately shortened.
	reported  report
	shortened []report
	key       chance.Key
	draws     int64
}

type kind uint8

const (
	data kind = iota
	request
	reply
	routeError
)

// header is the DSR options of a packet. Its slices are shared, and never change.
type header struct {
	// route is the source route, of which the packet is at route[at]. In a request
	// it is the nodes passed so far.
	route    []int32
	at       int32
	kind     kind
	salvages uint8
	implied  bool // the route is not in the packet, but in the nodes' flow tables
	payload  int64
	found    []int32 // the route that a reply returns
	flood    *flood  // of a request
	broken   *brokenLink
}

type brokenLink struct{ from, to int32 }

// bytes returns the size of the packet, with its IP header (RFC 4728, section 6).
func (h *header) bytes() int64 {
	const ip, fixed, address = 20, 4, 4
	n := ip + fixed + int(h.payload)
	if h.kind == request {
		n += 8 + address*(len(h.route)-1)
	} else if between := len(h.route) - 2 + min(int(h.salvages), 1); between > 0 && !h.implied {
		n += 4 + address*between
	}
	if h.kind == reply {
		n += 3 + address*(len(h.found)-1)
	}
	if h.broken != nil {
		n += 16
	}
	return int64(n)
}

// New returns the protocol, less the optimisations that are off.
func New(network router.Network, seed uint64, off Optimisation) *DSR {
	d := &DSR{network: network, off: off, nodes: make([]node, network.Routers())}
	for i := range d.nodes {
		d.nodes[i].key = chance.NewKey(seed, chance.BroadcastJitter, uint64(i))
	}
	return d
}

func (d *DSR) does(o Optimisation) bool { return d.off&o == 0 }

// Send implements [router.Protocol].
func (d *DSR) Send(p *packet.Journey, source, destination int32) {
	*d.headers.Of(p) = header{payload: p.Size}
	d.originate(p, source, destination)
}

// originate sends a packet from its source or its salvager, or keeps it until there is a route.
func (d *DSR) originate(p *packet.Journey, source, destination int32) {
	if route := d.routeTo(source, destination); route != nil {
		d.launch(p, route)
	} else {
		d.await(p, source, destination)
	}
}

// routeTo returns the route by which a node sends to another, or nil.
func (d *DSR) routeTo(source, destination int32) []int32 {
	n := &d.nodes[source]
	path := n.cache.use(destination)
	if path == nil {
		return nil
	}
	if len(n.lastRoute) == 0 || !slices.Equal(n.lastRoute[1:], path) {
		n.lastRoute = append(append(make([]int32, 0, 1+len(path)), source), path...)
	}
	return n.lastRoute
}

// launch starts a packet along a route.
func (d *DSR) launch(p *packet.Journey, route []int32) {
	h := d.headers.Of(p)
	h.route, h.at = route, 0
	h.implied = h.kind == data && h.salvages == 0 && d.does(FlowState) && d.implies(route)
	p.Size = h.bytes()
	d.network.Transmit(p, route[0], route[1])
}

func (d *DSR) newControl(h header) *packet.Journey {
	p := d.network.NewControl(h.bytes())
	*d.headers.Of(p) = h
	return p
}

// sendControl starts a reply or an error along its route.
func (d *DSR) sendControl(h header) { d.launch(d.newControl(h), h.route) }

// Receive implements [router.Protocol].
func (d *DSR) Receive(p *packet.Journey, at int32) {
	h := d.headers.Of(p)
	h.at++
	arrived := int(h.at) == len(h.route)-1
	if h.broken != nil {
		if d.nodes[at].cache.cut(at, *h.broken); arrived && d.does(ErrorSpreading) {
			d.nodes[at].lastError = h.broken
		}
	}
	if i := slices.Index(h.found, at); i >= 0 {
		d.learn(at, h.found[i+1:], arrived)
	}
	if !h.implied {
		d.learn(at, h.route[h.at+1:], false)
	}
	if arrived {
		d.network.Deliver(p)
	} else {
		d.network.Transmit(p, at, h.route[h.at+1])
	}
}

// Hear implements [router.Protocol].
func (d *DSR) Hear(p *packet.Journey, at, _ int32) {
	h := d.headers.Of(p)
	if h.kind == request {
		d.hearRequest(h, at)
		return
	} else if h.implied && len(h.route)-int(h.at) == 2 {
		return // a last hop cannot be shortened
	}
	ahead := h.route[h.at:]
	i := slices.Index(ahead, at)
	if i > 1 && h.kind == data && h.salvages == 0 && d.does(Shortening) {
		d.shorten(h, at, ahead[i:])
	}
	if h.implied || !d.does(Overhearing) {
		return
	}
	if h.broken != nil {
		d.nodes[at].cache.cut(at, *h.broken)
	}
	// It can reach the node that it heard, and so all that lie ahead of that.
	d.learn(at, ahead[i+1:], false)
	if on := slices.Index(h.found, at); on >= 0 {
		d.learn(at, h.found[on+1:], false)
	}
}

// learn adds a way from a node to its cache, and sends what was waiting for it.
func (d *DSR) learn(at int32, onward []int32, asked bool) {
	if n := &d.nodes[at]; len(onward) > 0 && n.cache.add(onward, asked) && (asked || len(n.buffer) > 0) {
		d.release(at, onward)
	}
}

// jitter calls do after a random wait, so that the nodes that heard one broadcast do not all answer at once.
func (d *DSR) jitter(at int32, do func()) {
	n := &d.nodes[at]
	n.draws++
	d.network.After(n.key.Below(n.draws, broadcastJitter), do)
}

func reversed(route []int32) []int32 {
	back := slices.Clone(route)
	slices.Reverse(back)
	return back
}
