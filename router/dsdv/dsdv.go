// Package dsdv is Destination-Sequenced Distance-Vector routing, after Perkins and Bhagwat (SIGCOMM 1994).
// Where the paper leaves a choice it takes ns-2's. docs/dsdv.md lists those choices, and what is left out.
package dsdv

import (
	"fmt"

	"manet/chance"
	"manet/packet"
	"manet/router"
	"manet/router/internal/tables"
)

// MaxNodes is the size of the largest network. Every node has an entry for every other, so its tables take 1 GB.
// There may be more if they come and go, as a node has its tables only while it is in play.
const MaxNodes = 4000

// DSDV is the protocol of all the nodes of a network.
type DSDV struct {
	network router.Network
	options Options
	nodes   []node
	// A data packet's header is its destination, and an update's is its advertisements.
	destinations packet.Column[int32]
	updates      packet.Column[[]advertisement]
}

type node struct {
	id int32
	// The routing table, by destination. It is in two parts because most of a run is spent reading just the first.
	routes    []route
	histories []history
	// heardAt has the time of each neighbour's last update, or 0 for a node that is no neighbour.
	heardAt     []int64
	waiting     []waitingPackets
	lastFailure linkFailure

	// quietUntil is the soonest that it may send a triggered update.
	quietUntil                            int64
	dumpTimer, triggerTimer, silenceTimer timer
	random                                chance.Draws
}

// linkFailure is the shared channel's giving up on a packet.
type linkFailure struct {
	neighbour int32
	when      int64
}

// New returns the protocol of a network. It fails the run if there are too many nodes, or an option is out of bounds.
func New(network router.Network, options Options) *DSDV {
	if err := tables.Check(network, MaxNodes); err != nil {
		network.Fail(fmt.Errorf("dsdv %w", err))
	}
	if err := options.complete(); err != nil {
		network.Fail(err)
	}
	d := &DSDV{network: network, options: options, nodes: make([]node, network.Routers())}
	for i := range d.nodes {
		n := &d.nodes[i]
		*n = node{
			id:           int32(i),
			dumpTimer:    timer{do: func() { d.dumpIfThere(n) }},
			triggerTimer: timer{do: func() { d.sendTriggeredUpdate(n) }},
			silenceTimer: timer{do: func() { d.breakSilentLinks(n) }},
			random:       network.Random(chance.BroadcastJitter, uint64(i)),
		}
		d.startDumps(n)
	}
	return d
}

// startDumps has a node send a full dump soon after it is next there.
func (d *DSDV) startDumps(n *node) {
	n.dumpTimer.set(d.network, d.network.Now()+d.network.Away(n.id)+n.random.Below(startJitter))
}

// node returns that of a router, whose tables are made when they are first needed.
func (d *DSDV) node(id int32) *node {
	n := &d.nodes[id]
	if size := len(d.nodes); n.routes == nil {
		n.routes, n.histories, n.heardAt = make([]route, size), make([]history, size), make([]int64, size)
	}
	return n
}

// dumpIfThere sends a full dump, or waits for an absent node to come back. One that never will frees its tables.
func (d *DSDV) dumpIfThere(n *node) {
	switch d.network.Away(n.id) {
	case 0:
		d.sendFullDump(d.node(n.id))
	case router.ForGood:
		n.routes, n.histories, n.heardAt = nil, nil, nil
	default:
		d.startDumps(n)
	}
}

// Send implements [router.Protocol].
func (d *DSDV) Send(p *packet.Journey, source, destination int32) {
	*d.destinations.Of(p) = destination
	p.Size += router.IPHeaderBytes
	d.Receive(p, source)
}

// Receive implements [router.Protocol].
func (d *DSDV) Receive(p *packet.Journey, at int32) {
	n := d.node(at)
	destination := *d.destinations.Of(p)
	switch r := n.routes[destination]; {
	case p.Expired:
		d.network.Drop(p, at, packet.Expired)
	case at == destination:
		d.network.Deliver(p)
	case r.usable():
		d.network.Transmit(p, at, int32(r.nextHop))
	default:
		d.keepWaiting(n, p, destination)
	}
}

// Hear implements [router.Protocol]. All that a node hears is updates.
func (d *DSDV) Hear(p *packet.Journey, at, from int32) {
	n := d.node(at)
	d.noteNeighbour(n, from)
	d.learn(n, from, *d.updates.Of(p))
	d.releaseWaiting(n)
}

// LinkBroke implements [router.Protocol]. The packet is lost, but the route stays until the neighbour times out.
func (d *DSDV) LinkBroke(p *packet.Journey, at, to int32, cause packet.Cause) {
	// The shared channel hands back the packet that failed, and in the same tick those that were queued behind it.
	// DSDV takes no notice of the failure, so these go back in the queue to have their own try.
	n, failure := &d.nodes[at], linkFailure{to, d.network.Now()}
	untried := cause == packet.RetryLimit && n.lastFailure == failure
	if cause == packet.RetryLimit {
		n.lastFailure = failure
	}
	switch {
	case p == nil:
	case untried:
		d.network.Transmit(p, at, to)
	default:
		d.network.Drop(p, at, cause)
	}
}

// Overhears implements [router.Overhearer].
func (*DSDV) Overhears() bool { return false }
