package mac

import (
	"manet/eventlist"
	"manet/link"
	"manet/packet"
)

// spread gives a broadcast that has just ended to those who heard it, through
// their links, and lets it go when the last has it.
func (w *World) spread(p *packet.Journey, from int32, hearers []int32) {
	p.Hop, p.Hops = uint32(from), 1 // Hops counts those who have yet to have it
	for _, at := range hearers {
		added, lost := int64(0), false
		if w.Links.Imperfect() {
			added, lost = w.Links.At(w.Links.Find(link.Pair{From: from, To: at})).Send(0)
		}
		switch {
		case lost:
		case added == 0:
			w.hear(p, at, from)
		default:
			p.Hops++
			w.Events.Schedule(w.Events.Now()+added, eventlist.Hearing, packet.New(uint32(at), p.Packet().Tag()))
		}
	}
	w.release(p)
}

func (w *World) hear(p *packet.Journey, at, from int32) {
	w.trace(packet.PropagationEnd, p, at, from)
	w.Host.Hear(p, at, from)
}

func (w *World) release(p *packet.Journey) {
	if p.Hops--; p.Hops == 0 {
		w.Host.Spent(p)
	}
}

// endHearings gives out the broadcasts that links have delayed.
func (w *World) endHearings() {
	for _, e := range w.Events.Take(eventlist.Hearing) {
		p := w.Journeys.Of(e)
		w.hear(p, int32(e.Hop()), int32(p.Hop))
		w.release(p)
	}
}
