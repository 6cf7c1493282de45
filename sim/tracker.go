package sim

import (
	"slices"

	"manet/figure"
	"manet/link"
	"manet/mac"
	"manet/packet"
	"manet/stats"
)

// tracker follows packets that can be lost, held up, copied or traced, and so keeps a journey for each.
type tracker struct {
	*Simulation
	journeys packet.Journeys
	links    *link.Table
	medium   mac.Medium
	ttl      int64
	expiries expiryList
	parts    partSums
	counters figure.Counters
	// countsOrder is false where only a trace has asked for journeys, which must not change the result.
	countsOrder bool
	// The messages made before the tick warmUp are in no figure. made counts them too.
	warmUp, made int64
	// settle, if set, is told of each message as it is delivered, with no cause, or dropped.
	settle func(p *packet.Journey, at int32, cause packet.Cause)

	// arrive, if set, is told of every packet of a flow that reaches its destination, be it a duplicate.
	arrive func(p *packet.Journey)

	// messages has what the copies of a packet share. It is not looked at until one has been copied.
	messages   packet.Column[*message]
	copying    bool
	duplicates int64
}

// message is what a user sent. It counts once, however many copies of it there are.
type message struct {
	copies  int
	settled bool
}

func newTracker(s *Simulation, special map[link.Pair]link.Settings) tracker {
	sc := &s.scenario
	links := link.NewTable(sc.Seed, sc.Link, special)
	return tracker{Simulation: s, ttl: sc.TTL, links: links, countsOrder: sc.Imperfect()}
}

func (t *tracker) world(space mac.Space, host mac.Host, ticksPerSize float64) mac.World {
	w := mac.World{
		Events: &t.events, Journeys: &t.journeys, Links: t.links, Counters: &t.counters,
		Space: space, Host: host, TicksPerSize: ticksPerSize,
	}
	if t.scenario.Observe.Trace != nil {
		w.Trace = t.emit
	}
	if t.scenario.Observe.Sight != nil {
		w.Sight = t.sight
	}
	return w
}

// create makes a message of a flow, and returns its first copy.
func (t *tracker) create(index uint32, size int64) *packet.Journey {
	f := &t.flows[index]
	p := t.journeys.New()
	p.Born, p.Size = t.events.Now(), size
	p.Flow, p.Serial = int32(index), uint32(t.made)
	p.Hop = uint32(f.source)
	if f.made == 0 {
		t.trace(packet.SenderInit, p, f.source)
	}
	t.trace(packet.Create, p, f.source)
	t.made++
	f.made++
	if t.counts(p) {
		t.countSent(f)
	}
	t.startTTL(p, t.expiries.newest)
	return p
}

func (t *tracker) counts(p *packet.Journey) bool { return p.Born >= t.warmUp }

// isMessage reports whether a packet is a user's, or a copy of one.
func (t *tracker) isMessage(p *packet.Journey) bool {
	return !p.IsControl() && (t.arrive == nil || !t.flows[p.Flow].acknowledges)
}

// copy makes one more copy of a packet.
func (t *tracker) copy(p *packet.Journey, at int32) *packet.Journey {
	c := t.journeys.Copy(p, at)
	if !t.isMessage(p) || p.Expired {
		return c
	}
	t.copying = true
	m := t.messages.Of(p)
	if *m == nil {
		*m = &message{copies: 1}
	}
	(*m).copies++
	*t.messages.Of(c) = *m
	t.startTTL(c, p)
	return c
}

// end takes a copy out of the count, and reports whether that settles its message: by being
// the first to be delivered, or the last to end with none delivered.
func (t *tracker) end(p *packet.Journey, delivered bool) (settles bool) {
	t.stopTTL(p)
	if !t.copying || *t.messages.Of(p) == nil {
		return true
	}
	m := *t.messages.Of(p)
	*t.messages.Of(p) = nil
	m.copies--
	settles = !m.settled && (delivered || m.copies == 0)
	m.settled = m.settled || settles
	return settles
}

// deliver ends a journey at its destination.
func (t *tracker) deliver(p *packet.Journey) {
	if t.arrive != nil && !p.IsControl() && !p.Expired {
		t.arrive(p)
	}
	switch {
	case !t.isMessage(p) || p.Expired:
	case t.end(p, true):
		t.settleDelivery(p)
	case t.counts(p):
		t.duplicates++
	}
	t.journeys.Free(p)
}

func (t *tracker) settleDelivery(p *packet.Journey) {
	f := &t.flows[p.Flow]
	at := f.destination
	if at == packet.Nobody { // a beacon
		at = int32(p.Hop)
	}
	t.trace(packet.Deliver, p, at)
	if t.counts(p) {
		t.countDelivery(p, f)
	}
	if t.settle != nil {
		t.settle(p, at, "")
	}
}

func (t *tracker) countDelivery(p *packet.Journey, f *flow) {
	t.countDelivered(f, t.events.Now()-p.Born)
	if p.Serial < f.newest && t.countsOrder {
		f.outOfOrder++
	}
	f.newest = max(f.newest, p.Serial)
	t.parts.carrying.Add(t.medium.Carried(p))
	t.parts.transmission.Add(p.Transmission)
	t.parts.propagation.Add(p.Propagation)
	t.parts.onLinks.Add(p.Propagation + p.LinkDelay)
}

// Drop implements mac.Host.
func (t *tracker) Drop(p *packet.Journey, at int32, cause packet.Cause) {
	if t.isMessage(p) && !p.Expired && t.end(p, false) {
		t.countDrop(p, at, cause)
	}
	t.journeys.Free(p)
}

func (t *tracker) countDrop(p *packet.Journey, at int32, cause packet.Cause) {
	now, observe := t.events.Now(), &t.scenario.Observe
	if observe.Trace != nil {
		t.emit(packet.Event{Step: packet.Drop, Cause: cause, Router: at, Peer: packet.Nobody, Journey: p})
	}
	if observe.Sight != nil {
		seen := p.Sighted(at, at, now, now)
		seen.Sight, seen.Cause, seen.Counted = packet.Dropped, cause, t.counts(p)
		t.sight(seen)
	}
	if t.counts(p) {
		t.countDropped(&t.flows[p.Flow], cause)
	}
	if t.settle != nil {
		t.settle(p, at, cause)
	}
}

func (t *tracker) progress() float64 { return float64(t.settled) / float64(t.workload.packets) }

func (t *tracker) addTotals(r *Result, delivered *stats.Delays) {
	r.Total.Parts = t.parts.means(delivered)
	for _, l := range t.links.Used() {
		if l.OverTarget() {
			r.Total.LinksOverTarget++
		}
	}
}

func (t *tracker) addLinks(r *Result) {
	links := t.links.Used()
	slices.SortFunc(links, func(a, b *link.Link) int { return a.Compare(b.Pair) })
	for _, l := range links {
		r.Links = append(r.Links, LinkResult{
			From: int(t.id(l.From)), To: int(t.id(l.To)), Sent: l.Sent, Lost: l.Lost,
			Jitter: l.Jitter(), MovementJitter: l.MovementJitter(), OverTarget: l.OverTarget(),
		})
	}
}
