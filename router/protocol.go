package router

import "manet/packet"

// Broadcast is the address of all of a router's neighbours.
const Broadcast = packet.Nobody

// Network is what a routing protocol can ask of the simulation. Routers are
// numbered from 0, and times are in nanoseconds. A protocol hands on each packet
// that it owns in exactly one call of Transmit, Deliver or Drop.
type Network interface {
	Routers() int
	Now() int64
	// After calls do that much later, and at least one tick.
	After(ticks int64, do func())
	// NewControl makes a packet of the protocol's own, of so many bytes.
	NewControl(bytes int64) *packet.Journey

	// Transmit queues a packet at a router, for a neighbour or for Broadcast.
	Transmit(p *packet.Journey, from, to int32)
	// Deliver ends a packet's journey at its destination.
	Deliver(p *packet.Journey)
	// Drop ends a packet's journey anywhere else.
	Drop(p *packet.Journey, at int32, cause packet.Cause)
}

// Protocol decides the way of packets, for all the routers of a run. It keeps its
// headers in a [packet.Column], and adds their bytes to a packet's Size.
type Protocol interface {
	// Send takes a new packet at its source.
	Send(p *packet.Journey, source, destination int32)
	// Receive takes a packet that a neighbour addressed to a router.
	Receive(p *packet.Journey, at int32)
	// Hear shows a router a broadcast, or a packet addressed to another. It stays the medium's.
	Hear(p *packet.Journey, at, from int32)
	// LinkBroke takes back a packet that did not get to a neighbour. It is nil if it
	// did get there, but the router never learnt so.
	LinkBroke(p *packet.Journey, at, to int32, cause packet.Cause)
}
