package router

import "manet/packet"

// Network is what a routing protocol can ask of the simulation. Each packet that
// a protocol is given, it hands on in exactly one of these calls.
type Network interface {
	// Transmit queues a packet at a router, for a neighbour.
	Transmit(p *packet.Journey, from, to int32)
	// Deliver ends a packet's journey at its destination.
	Deliver(p *packet.Journey)
	// Drop ends a packet's journey anywhere else.
	Drop(p *packet.Journey, at int32, cause packet.Cause)
}

// Protocol decides the way of packets, for all the routers of a run.
type Protocol interface {
	// Send takes a new packet at its source.
	Send(p *packet.Journey, source, destination int32)
	// Receive takes a packet that has reached a router from a neighbour.
	Receive(p *packet.Journey, at int32)
}
