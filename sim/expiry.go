package sim

import (
	"manet/eventlist"
	"manet/packet"
)

// ages lists the packets in flight, oldest first. All have the same time to live,
// so one event for the oldest stands for all, and a delivered packet leaves none behind.
type ages struct {
	oldest, newest *packet.Journey
	neighbours     packet.Column[struct{ older, newer *packet.Journey }]
	scheduled      bool
}

// enrol starts a new packet's time to live.
func (t *tracker) enrol(p *packet.Journey) {
	if t.scenario.TTL == 0 {
		return
	}
	a := &t.ages
	n := a.neighbours.Of(p)
	if n.older, n.newer = a.newest, nil; a.newest == nil {
		a.oldest = p
	} else {
		a.neighbours.Of(a.newest).newer = p
	}
	a.newest = p
	t.scheduleExpiry()
}

// retire takes a packet that is no longer in flight off the list.
func (t *tracker) retire(p *packet.Journey) {
	if t.scenario.TTL == 0 {
		return
	}
	a := &t.ages
	n := a.neighbours.Of(p)
	if n.older == nil {
		a.oldest = n.newer
	} else {
		a.neighbours.Of(n.older).newer = n.newer
	}
	if n.newer == nil {
		a.newest = n.older
	} else {
		a.neighbours.Of(n.newer).older = n.older
	}
}

func (t *tracker) scheduleExpiry() {
	if a := &t.ages; !a.scheduled && a.oldest != nil {
		a.scheduled = true
		t.events.Schedule(a.oldest.Born+t.scenario.TTL+1, eventlist.Expiry, 0)
	}
}

// expire drops the packets that are older than their time to live, wherever they are.
func (t *tracker) expire() {
	for p := t.ages.oldest; p != nil && t.events.Now()-p.Born > t.scenario.TTL; p = t.ages.oldest {
		t.retire(p)
		p.Expired = true
		t.countDrop(p, t.medium.Withdraw(p), packet.Expired)
	}
	t.ages.scheduled = false
	t.scheduleExpiry()
}
