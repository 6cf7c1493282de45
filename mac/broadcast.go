package mac

import (
	"slices"

	"manet/eventlist"
	"manet/link"
	"manet/packet"
)

// broadcastState is a broadcast that ended at a tick, and that links are still bringing to some routers.
type broadcastState struct {
	ended   int64
	pending int32
}

// spread gives a broadcast that has just ended to those who heard it, through
// their links, and lets it go when the last has it.
func (w *World) spread(p *packet.Journey, from int32, hearers []int32) {
	p.Hop, p.Stage = uint32(from), outside
	if w.Trace == nil && !w.Links.Imperfect() && !p.Expired { // all have it now, and nobody needs to see each
		w.Host.Hear(p, hearers, from, 0)
		hearers = nil
	}
	pending := int32(0)
	for _, at := range hearers {
		added, lost := int64(0), false
		if w.Links.Imperfect() {
			added, lost = w.Links.At(w.Links.Find(link.Pair{From: from, To: at})).Send(0)
		}
		switch {
		case lost:
		case added == 0:
			w.hear(p, at, 0)
		default:
			pending++
			w.Events.Schedule(w.Events.Now()+added, eventlist.Hearing, packet.New(uint32(at), p.Packet().Tag()))
		}
	}
	if pending == 0 {
		w.Host.Drop(p, from, packet.NoRoute)
	} else {
		*w.broadcasts.Of(p) = broadcastState{w.Events.Now(), pending}
	}
}

func (w *World) hear(p *packet.Journey, at int32, added int64) {
	if !p.Expired {
		w.trace(packet.PropagationEnd, p, at, int32(p.Hop))
		w.hearer[0] = at
		w.Host.Hear(p, w.hearer[:], int32(p.Hop), added)
	}
}

// endHearings gives out the broadcasts that links have delayed.
func (w *World) endHearings() {
	for _, e := range w.Events.Take(eventlist.Hearing) {
		p := w.Journeys.Of(e)
		state := w.broadcasts.Of(p)
		w.hear(p, int32(e.Hop()), w.Events.Now()-state.ended)
		state.pending--
		if state.pending == 0 {
			w.Host.Drop(p, int32(p.Hop), packet.NoRoute)
		}
	}
}

// neighbours returns the routers in range of one. The slice is valid until the next call.
func (w *World) neighbours(of int32) []int32 {
	w.heard = w.heard[:0]
	if w.Absent != nil && w.Absent[of] {
		return w.heard
	}
	nearby, seating := w.Space.Around(of)
	for _, n := range nearby {
		w.heard = seating.Append(w.heard, n.Group, n.Near)
	}
	if w.Absent != nil {
		w.heard = slices.DeleteFunc(w.heard, func(id int32) bool { return w.Absent[id] })
	}
	return w.heard
}
