// Package router is the contract between a routing protocol and the network that it runs on.
// The protocols themselves are in the packages below it.
package router

import (
	"manet/chance"
	"manet/eventlist"
	"manet/figure"
	"manet/packet"
	"manet/plane"
)

// Broadcast is the address of all of a router's neighbours.
const Broadcast = packet.Nobody

// Times are in nanoseconds.
const (
	Millisecond int64 = 1_000_000
	Second            = 1_000 * Millisecond
)

// ForGood is a wait that is longer than any run, and can be added to.
const ForGood int64 = 1 << 62

// IPHeaderBytes is what a protocol adds to each packet for IP.
const IPHeaderBytes = 20

// Timer is a call that is still to come. Its zero value is none.
type Timer = eventlist.Alarm

// World is what any model can ask of a run.
type World interface {
	Now() int64
	// After calls do that much later, and at least one tick.
	After(ticks int64, do func()) Timer
	// Random starts the draws of one subject, such as a node. They depend only on the run's seed and the two
	// arguments, so drawing from them shifts no others. [chance.Named] gives a purpose of your own.
	Random(purpose chance.Purpose, subject uint64) chance.Draws
	// Counter returns what a metric is counted with. Ask once, and keep it.
	Counter(figure.Metric) *figure.Counter
	// Fail ends the run with an error. It does not return.
	Fail(err error)
}

// Network is what a routing protocol can ask of the simulation. Routers are numbered from 0.
//
// A protocol holds each packet that it is given or makes, until it hands that on in exactly one call of
// Transmit, Deliver or Drop. A call that breaks a rule ends the run, with an error that names the call.
type Network interface {
	World
	Routers() int
	// Away returns the ticks until a router is next there: 0 if it is now, and [ForGood] if it will never be.
	// An absent router can send nothing, so its timers may as well sleep that long.
	Away(router int32) int64
	// MostInPlay returns the most routers that, at one time, have come and have not left for good.
	MostInPlay() int
	// Place returns where a router is now over the ground, and Height how far above it.
	Place(router int32) plane.Point
	Height(router int32) float64
	// Charge returns the joules that a router has left, which are infinite if it has no battery.
	Charge(router int32) float64
	// Power returns that of the last frame that a router tuned to, in dBm: in Receive and Hear, the packet's own
	// unless a link has delayed it. It is NaN on a disk and on the ideal medium.
	Power(router int32) float64

	// NewControl makes a packet of the protocol's own, of so many bytes.
	NewControl(bytes int64) *packet.Journey
	// NewControlOf is NewControl for one of a kind, such as "hello", which reports and traces then name.
	NewControlOf(kind string, bytes int64) *packet.Journey
	// Copy gives a router its own copy of a packet that the protocol holds or is hearing. The protocol copies
	// its own header. However many copies a message has, it counts once: as delivered when the first is,
	// or else as dropped when the last has ended.
	Copy(p *packet.Journey, at int32) *packet.Journey

	// Transmit queues a packet at a router, for a neighbour or for Broadcast. A broadcast ends once
	// it has been heard, as dropped for want of a route, so a router that wants it must Copy it.
	Transmit(p *packet.Journey, from, to int32)
	// Deliver ends the journey of a packet that is at its destination.
	Deliver(p *packet.Journey)
	// Drop ends a packet's journey anywhere else. The cause may be one of the protocol's own.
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

// BatchHearer is a protocol that is shown a packet once for all who hear it, in place of a call of Hear for each.
// Do not export one that others may embed, or their own Hear would never be called.
type BatchHearer interface {
	HearAll(p *packet.Journey, hearers []int32, from int32)
}

// Overhearer is a protocol that chooses whether Hear shows it packets that are addressed to others.
// Any other protocol is shown them, which takes time.
type Overhearer interface{ Overhears() bool }
