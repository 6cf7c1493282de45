package sim

import (
	"slices"

	"manet/eventlist"
	"manet/link"
	"manet/mac"
	"manet/packet"
	"manet/router"
)

// tracker runs the packets of a scenario in which they can be lost, held up or
// traced, and so keeps a journey for each. It joins the traffic, the routing
// protocol and the medium.
type tracker struct {
	*Simulation
	journeys packet.Journeys
	links    *link.Table
	// given routes the flows that have a route, and protocol the rest.
	given, protocol router.Protocol
	medium          mac.Medium
	ages            ages

	outside *outside // nil until it is sent a message
	steered bool     // since the last tick

	due       []packet.Packet // flows that create a packet in this tick
	work      int             // beyond that of the medium, in hops
	timers    timers
	yardstick yardstick
	overhead  Overhead
	controls  uint32 // the control packets made
	parts     partSums
}

func (t *tracker) world(space mac.Space, ticksPerSize float64) mac.World {
	w := mac.World{Events: &t.events, Journeys: &t.journeys, Links: t.links, Space: space, Host: t, TicksPerSize: ticksPerSize}
	if n := t.scenario.Network; n != nil {
		w.Promiscuous = n.Routing == DSR || n.Protocol != nil
	}
	if t.scenario.Observe.Trace != nil {
		w.Trace = t.emit
	}
	if t.scenario.Observe.Sight != nil {
		w.Sight = t.sight
	}
	return w
}

func (t *tracker) tick() (int, error) {
	if len(t.events.Take(eventlist.Expiry)) > 0 {
		t.expire()
	}
	t.medium.EndTransmissions()
	t.createDue()
	t.medium.EndPropagations()
	t.fireTimers()
	work := t.medium.StartTransmissions() + t.work + 1
	t.work = 0
	return work, t.checkInFlight(t.journeys.Len())
}

func (t *tracker) createDue() {
	t.due = append(t.due, t.events.Take(eventlist.SenderInit)...)
	if len(t.due) > 1 {
		slices.Sort(t.due)
	}
	for _, e := range t.due {
		f, p := &t.flows[e.Hop()], t.journeys.New()
		p.Born, p.Size, p.Flow, p.Serial = t.events.Now(), f.size, int32(e.Hop()), uint32(t.sent)
		fromOutside := t.outside.claim(p, e.Tag())
		if f.sent == 0 {
			t.trace(packet.SenderInit, p, f.source)
		}
		t.trace(packet.Create, p, f.source)
		t.count(f)
		if f.schedule != nil && !fromOutside {
			t.scheduleCreation(e.Hop(), p.Born+f.gap())
		}
		t.enrol(p)
		p.Hop = uint32(f.source)
		t.protocolOf(p).Send(p, f.source, f.destination)
	}
	t.due = t.due[:0]
}

// Departed implements mac.Host. A classic sender creates a packet when it is done with the last.
func (t *tracker) Departed(p *packet.Journey) {
	if t.grid == nil {
		return
	}
	if f := &t.flows[p.Flow]; f.sent < f.packets {
		t.due = append(t.due, packet.New(uint32(p.Flow), 0))
	} else {
		t.grid.Leave(int(f.source))
	}
}

// Deliver implements router.Network.
func (t *tracker) Deliver(p *packet.Journey) {
	if p.IsControl() || p.Expired {
		t.journeys.Free(p)
		return
	}
	f := &t.flows[p.Flow]
	t.trace(packet.Deliver, p, f.destination)
	t.record(f, t.events.Now()-p.Born)
	if f.hops += int64(p.Hops); f.schedule != nil {
		f.schedule.delays.Record(t.events.Now() - p.Born)
		t.compareWithShortest(p)
		f.bytes += float64(t.messageOf(p).Bytes)
		t.tellFate(p, f.destination, true, 0)
	}
	if p.Serial < f.newest {
		f.outOfOrder++
	}
	f.newest = max(f.newest, p.Serial)
	t.parts.carrying.Add(t.medium.Carried(p))
	t.parts.transmission.Add(p.Transmission)
	t.parts.propagation.Add(p.Propagation)
	t.parts.onLinks.Add(p.Propagation + p.LinkDelay)
	t.retire(p)
	t.journeys.Free(p)
}

// Drop implements mac.Host and router.Network.
func (t *tracker) Drop(p *packet.Journey, at int32, cause packet.Cause) {
	if !p.Expired && !p.IsControl() {
		t.countDrop(p, at, cause)
		t.retire(p)
	}
	t.journeys.Free(p)
}

func (t *tracker) countDrop(p *packet.Journey, at int32, cause packet.Cause) {
	if t.scenario.Observe.Trace != nil {
		t.emit(packet.Event{Step: packet.Drop, Cause: cause, Router: at, Peer: packet.Nobody, Journey: p})
	}
	if now := t.events.Now(); t.scenario.Observe.Sight != nil {
		t.sight(packet.Sighting{Sight: packet.Dropped, Flow: p.Flow, Number: p.Serial, From: at, To: at, Start: now, End: now})
	}
	t.flows[p.Flow].dropped[cause]++
	t.dropped++
	if t.nodes != nil {
		t.tellFate(p, at, false, cause)
	}
	t.settled++
}

func (t *tracker) done() float64 { return float64(t.settled) / float64(t.workload.packets) }

func (t *tracker) load(id int32) mac.Load { return t.medium.Load(id) }

func (t *tracker) waiting(id int32) int64 { return t.medium.Waiting(id) }

func (t *tracker) split(delivered *router.Delays) Parts { return t.parts.means(delivered) }

func (t *tracker) usedLinks() []*link.Link { return t.links.Used() }
