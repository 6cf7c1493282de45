// Package mac gets a packet from one router to its neighbour: it has the
// routers' queues and radios, and decides who transmits when.
package mac

import (
	"manet/eventlist"
	"manet/link"
	"manet/packet"
)

// Space is where the routers are now.
type Space interface {
	// Measure returns the square of a link's length, and the ticks that a signal takes over it.
	Measure(pair link.Pair) (squaredLength float64, propagation int64)
	// NextChange returns a later tick before which the pair does not come within
	// reach of each other or leave it. It may be eventlist.Never.
	NextChange(pair link.Pair, reach float64) int64
}

// Host is told what becomes of each packet that a medium was given.
type Host interface {
	// Departed says that a router is done with a packet, which may be on its way or lost.
	Departed(p *packet.Journey, from int32)
	// Arrived hands a packet over at the next router.
	Arrived(p *packet.Journey, at, from int32)
	// Drop hands over a packet that goes no further. It may have expired already.
	Drop(p *packet.Journey, at int32, cause packet.Cause)
}

// World is what a medium shares with the rest of a run.
type World struct {
	Events   *eventlist.List
	Journeys *packet.Journeys
	Links    *link.Table
	Space    Space
	Host     Host
	// AirTime returns the ticks, 1 or more, that a packet of that size takes to transmit.
	AirTime func(size int64) int64
	// Trace may be nil.
	Trace func(packet.Event)
}

func (w *World) trace(step packet.Step, p *packet.Journey, at, peer int32) {
	if w.Trace != nil {
		w.Trace(packet.Event{Tick: w.Events.Now(), Step: step, Router: at, Peer: peer, Journey: p})
	}
}

// Load is how busy a router was.
type Load struct {
	Transmissions int64
	// MaxQueue is the most packets that it left waiting at the end of a tick.
	MaxQueue int64
}
