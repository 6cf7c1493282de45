package sim

import (
	"manet/eventlist"
	"manet/packet"
)

// expiryList has the packets in flight, oldest first. All have the same time to live,
// so one event for the oldest stands for all, and a delivered packet leaves none behind.
type expiryList struct {
	oldest, newest *packet.Journey
	neighbours     packet.Column[struct{ older, newer *packet.Journey }]
	scheduled      bool
}

// join makes two packets neighbours in the list. nil stands for its end.
func (l *expiryList) join(older, newer *packet.Journey) {
	if older == nil {
		l.oldest = newer
	} else {
		l.neighbours.Of(older).newer = newer
	}
	if newer == nil {
		l.newest = older
	} else {
		l.neighbours.Of(newer).older = older
	}
}

// startTTL starts a packet's time to live, in the place after one that is no younger, or first after nil.
func (t *tracker) startTTL(p, after *packet.Journey) {
	if t.ttl == 0 {
		return
	}
	var next *packet.Journey
	if after != nil {
		next = t.expiries.neighbours.Of(after).newer
	}
	t.expiries.join(after, p)
	t.expiries.join(p, next)
	t.scheduleExpiry()
}

// stopTTL takes a packet that is no longer in flight off the list.
func (t *tracker) stopTTL(p *packet.Journey) {
	if t.ttl != 0 {
		n := t.expiries.neighbours.Of(p)
		t.expiries.join(n.older, n.newer)
	}
}

func (t *tracker) scheduleExpiry() {
	if l := &t.expiries; !l.scheduled && l.oldest != nil {
		l.scheduled = true
		t.events.Schedule(l.oldest.Born+t.ttl+1, eventlist.Expiry, 0)
	}
}

// expire drops the packets that are older than their time to live, wherever they are.
func (t *tracker) expire() {
	if t.expiries.scheduled && len(t.events.Take(eventlist.Expiry)) > 0 {
		t.dropExpired()
	}
}

func (t *tracker) dropExpired() {
	for p := t.expiries.oldest; p != nil && t.events.Now()-p.Born > t.ttl; p = t.expiries.oldest {
		t.withdraw(p, packet.Expired)
	}
	t.expiries.scheduled = false
	t.scheduleExpiry()
}

// withdraw counts a packet as dropped wherever it is. Whoever holds it lets it go on next coming across it.
func (t *tracker) withdraw(p *packet.Journey, cause packet.Cause) {
	settles := t.isMessage(p) && t.end(p, false)
	at := t.medium.Holder(p)
	p.Expired = true
	t.medium.Withdraw(p)
	if settles {
		t.countDrop(p, at, cause)
	}
}
