// Package mac gets a packet from one router to its neighbour: it has the
// routers' queues and radios, and decides who transmits when.
package mac

import (
	"slices"

	"manet/energy"
	"manet/eventlist"
	"manet/figure"
	"manet/link"
	"manet/packet"
	"manet/plane"
	"manet/radio"
)

// The stages of a hop.
const (
	outside uint8 = iota // not with the medium; the journey's Hop is then its router
	queued
	carried
	resolving // held by ARP
	heard     // transmitting or propagating, and it will arrive
	lost      // transmitting, and the link loses it
	unheard   // transmitting to a router out of range
	broadcast // transmitting to all
)

// Reach is a link as it is now.
type Reach struct {
	link.Pair
	SquaredLength float64
	// Propagation is the ticks that a signal takes.
	Propagation int64
}

// Space is where the routers are now.
type Space interface {
	// Measure fills in the rest of each reach from its pair.
	Measure(reaches []Reach)
	// Around returns the routers in range of one as near, and the others that can sense it as far.
	// They are valid until it is next asked about.
	Around(router int32) ([]plane.Nearby, *plane.Seating)
	Place(router int32) plane.Position
	// Places appends the Place of each router of a set of one group.
	Places(places []plane.Position, members *[plane.GroupSize]int32, set uint64) []plane.Position
	// NextChange returns a later tick before which the pair does not come within
	// reach of each other or leave it. It may be eventlist.Never.
	NextChange(pair link.Pair, reach float64) int64
}

// Host is told what becomes of each packet that a medium was given.
type Host interface {
	// Departed says that a packet's source is done with it. It may be on its way or lost.
	Departed(p *packet.Journey)
	// Contended says that a packet has waited so many more ticks for a shared channel.
	Contended(p *packet.Journey, ticks int64)
	// Arrived hands a packet over at the end of its route.
	Arrived(p *packet.Journey, at int32)
	// Hear shows some routers a broadcast, or a packet addressed to another. Their links added so many ticks.
	Hear(p *packet.Journey, hearers []int32, from int32, added int64)
	// LinkBroke hands back a packet that did not get to a neighbour, or nil if it
	// did but was never acknowledged. It may have expired.
	LinkBroke(p *packet.Journey, at, to int32, cause packet.Cause)
	// Drop hands over a packet that goes no further, such as a broadcast that all have heard who will.
	// It may have expired already.
	Drop(p *packet.Journey, at int32, cause packet.Cause)
}

// Medium is the queues and radios of all routers. A tick calls its last three
// methods, in their order here.
type Medium interface {
	// Transmit queues a packet at a router, for a neighbour or, with packet.Nobody, for all.
	Transmit(p *packet.Journey, from, to int32)
	// Holder returns the router that has a packet, or that is sending it on its way.
	Holder(p *packet.Journey) int32
	// Withdraw stops counting a packet that has just been marked as expired, before any other step of the tick.
	Withdraw(p *packet.Journey)
	// Carried returns the ticks for which a packet has been carried out of range.
	Carried(p *packet.Journey) int64
	// Load returns how busy a router has been.
	Load(router int32) Load
	// ResetLoads starts every router's load afresh.
	ResetLoads()
	// Waiting returns how many packets a router holds and is not transmitting.
	Waiting(router int32) int64
	// Overhear has routers hear packets addressed to others.
	Overhear()
	// Moved says that routers take other courses than Space foretold, from a tick that has not been run.
	Moved(tick int64)

	EndTransmissions()
	EndPropagations()
	// StartTransmissions returns about how many hops the tick dealt with.
	StartTransmissions() (work int)
}

// Radios is a medium that knows of power, and that tells its world's Meter of every frame.
type Radios interface {
	// Power returns that of the last frame that a router tuned to, in dBm, or NaN.
	Power(router int32) float64
	// SwitchOff makes a router deaf and mute, as its battery is spent or it leaves. What it has is dropped with the cause.
	SwitchOff(router int32, cause packet.Cause)
	SwitchOn(router int32)
}

// Model is a way to share the air, with its settings. Runs may share it.
type Model interface {
	// Sensing returns how far a transmission has an effect, or why the radio does not suit the model.
	Sensing(r *radio.Radio) (float64, error)
	New(w World, s Setup) Medium
}

// Setup is what a medium needs to know of its network.
type Setup struct {
	Routers int
	// Queue is the most packets that may wait at a router.
	Queue int64
	// Queues, if set, has each router's own in its place.
	Queues []int64
	Seed   uint64
	Radio  *radio.Radio
}

// queueOf returns the most packets that may wait at a router.
func queueOf(router int32, usual int64, own []int64) int64 {
	if own != nil {
		return own[router]
	}
	return usual
}

// World is what a medium shares with the rest of a run.
type World struct {
	Events   *eventlist.List
	Journeys *packet.Journeys
	Links    *link.Table
	Space    Space
	Host     Host
	Counters *figure.Counters
	// TicksPerSize is the air time of one unit of a packet's size.
	TicksPerSize float64
	// Absent says, by router, who is not there now. It is nil if all always are.
	Absent []bool
	// Meter, Trace and Sight may be nil.
	Meter *energy.Meter
	Trace func(packet.Event)
	Sight func(packet.Sighting)

	promiscuous bool
	broadcasts  packet.Column[broadcastState]
	// Scratch, for who hears a packet.
	heard  []int32
	hearer [1]int32
}

// Overhear implements [Medium].
func (w *World) Overhear() { w.promiscuous = true }

// overhears reports whether a packet is shown to those who hear it on its way to another.
func (w *World) overhears(p *packet.Journey) bool { return w.promiscuous && !p.Expired }

// overhear shows a packet to those who heard it, but for its addressee. It may change the slice.
func (w *World) overhear(p *packet.Journey, from, to int32, hearers []int32) {
	if i := slices.Index(hearers, to); i >= 0 {
		hearers[i] = hearers[len(hearers)-1]
		hearers = hearers[:len(hearers)-1]
	}
	w.Host.Hear(p, hearers, from, 0)
}

// airTime returns the ticks, 1 or more, that so much takes to transmit.
func (w *World) airTime(size int64) int64 {
	if w.TicksPerSize == 1 {
		return size // exact even past 2^53
	}
	return max(int64(float64(float64(size)*w.TicksPerSize)+0.5), 1)
}

func (w *World) trace(step packet.Step, p *packet.Journey, at, peer int32) {
	if w.Trace != nil {
		w.Trace(packet.Event{Step: step, Router: at, Peer: peer, Journey: p})
	}
}

// Load is how busy a router was.
type Load struct {
	Transmissions int64
	// MaxQueue is the most packets that it left waiting at the end of a tick.
	MaxQueue int64
}
