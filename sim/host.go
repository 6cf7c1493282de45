package sim

import (
	"manet/eventlist"
	"manet/packet"
	"manet/router"
)

// This file is the tracker as a medium and a routing protocol see it.

// protocolOf returns who decides a packet's way.
func (t *tracker) protocolOf(p *packet.Journey) router.Protocol {
	if p == nil || p.IsControl() || t.flows[p.Flow].route == nil {
		return t.protocol
	}
	return t.given
}

// Arrived implements mac.Host.
func (t *tracker) Arrived(p *packet.Journey, at int32) { t.protocolOf(p).Receive(p, at) }

// Hear implements mac.Host.
func (t *tracker) Hear(p *packet.Journey, at, from int32) { t.protocolOf(p).Hear(p, at, from) }

// LinkBroke implements mac.Host.
func (t *tracker) LinkBroke(p *packet.Journey, at, to int32, cause packet.Cause) {
	t.protocolOf(p).LinkBroke(p, at, to, cause)
}

// Spent implements mac.Host.
func (t *tracker) Spent(p *packet.Journey) { t.journeys.Free(p) }

// Routers implements router.Network.
func (t *tracker) Routers() int { return len(t.nodes.ids) }

// Now implements router.Network.
func (t *tracker) Now() int64 { return t.events.Now() }

// NewControl implements router.Network.
func (t *tracker) NewControl(bytes int64) *packet.Journey {
	p := t.journeys.New()
	p.Born, p.Size, p.Flow, p.Serial = t.Now(), bytes, packet.Control, t.controls
	t.controls++
	return p
}

// Transmit implements router.Network.
func (t *tracker) Transmit(p *packet.Journey, from, to int32) {
	if p.IsControl() {
		t.overhead.Transmissions++
	}
	t.medium.Transmit(p, from, to)
}

// timers holds the calls that a protocol has asked for, by the tag of their events.
type timers struct {
	calls []func()
	free  []uint32
}

// After implements router.Network.
func (t *tracker) After(ticks int64, do func()) {
	tag := uint32(len(t.timers.calls))
	if last := len(t.timers.free) - 1; last >= 0 {
		tag, t.timers.free = t.timers.free[last], t.timers.free[:last]
		t.timers.calls[tag] = do
	} else {
		t.timers.calls = append(t.timers.calls, do)
	}
	t.events.Schedule(t.Now()+max(ticks, 1), eventlist.Timer, packet.New(0, tag))
}

func (t *tracker) fireTimers() {
	for _, e := range t.events.Take(eventlist.Timer) {
		do := t.timers.calls[e.Tag()]
		t.timers.calls[e.Tag()], t.timers.free = nil, append(t.timers.free, e.Tag())
		do()
	}
}

// fixed is the part of a protocol that neither listens nor repairs.
type fixed struct{ *tracker }

// Hear implements router.Protocol.
func (fixed) Hear(*packet.Journey, int32, int32) {}

// LinkBroke implements router.Protocol.
func (f fixed) LinkBroke(p *packet.Journey, at, _ int32, cause packet.Cause) {
	if p != nil {
		f.Drop(p, at, cause)
	}
}
