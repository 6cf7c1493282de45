package dtn

import (
	"fmt"
	"math/bits"
)

// offers is copies that wait to be sent. They are in just one of its lists.
type offers struct {
	// shuffled is for a random order. It has only slots, so it is quick to fill from the bits of two buffers.
	shuffled []int32
	ordered  heap
}

func (o *offers) count() int { return len(o.shuffled) + len(o.ordered) }

func (o *offers) clear() { o.shuffled, o.ordered = o.shuffled[:0], o.ordered[:0] }

// room returns the bytes that the lists take.
func (o *offers) room() int64 { return int64(4*cap(o.shuffled) + 24*cap(o.ordered)) }

// refresh makes the offers of a stale link: all that the sender has and the receiver lacks.
func (e *Engine) refresh(l *link) {
	l.stale, l.refused = false, false
	l.deliveries.clear()
	l.relays.clear()
	receiver := &e.nodes[l.to]
	shuffled := e.config.SendOrder != SendFIFO && e.sendRanker == nil
	for i, word := range e.nodes[l.from].held {
		for rest := word &^ receiver.word(i); rest != 0; rest &= rest - 1 {
			slot := int32(i<<6 + bits.TrailingZeros64(rest))
			if shuffled && e.destinations[slot] != l.to { // a short cut for the commonest case
				l.relays.shuffled = append(l.relays.shuffled, slot)
			} else {
				e.enlist(l, slot)
			}
		}
	}
	e.checkOfferRoom(l)
}

// offerAround offers a copy to the neighbours that lack it.
func (e *Engine) offerAround(node, slot int32) {
	for _, l := range e.nodes[node].links {
		if !e.nodes[l.to].holds(slot) {
			e.offer(l, slot)
		}
	}
}

func (e *Engine) offer(l *link, slot int32) {
	// A link that never gets its turn would gather offers without end.
	if int64(l.deliveries.count()+l.relays.count()) > 2*e.nodes[l.from].copies+8 {
		l.stale = true
	}
	if !l.stale {
		e.enlist(l, slot)
		e.checkOfferRoom(l)
	}
	e.wake(l.from)
}

func (e *Engine) enlist(l *link, slot int32) {
	list, rank := &l.relays, 0.0
	ranked := false
	if e.destinations[slot] == l.to {
		if e.messages[slot].delivered && !e.config.DeleteDelivered {
			return
		}
		list = &l.deliveries
	} else if e.sendRanker != nil {
		c := e.view(l.from, slot)
		if !e.forwards(l, c) {
			return
		}
		rank, ranked = e.checkRank("SendRank", e.sendRanker.SendRank(c, l.to)), true
	}
	if e.config.SendOrder != SendFIFO && !ranked {
		list.shuffled = append(list.shuffled, slot)
		return
	}
	arrival := e.nodes[l.from].at(slot).arrival
	tie := int64(arrival)
	if e.config.SendOrder != SendFIFO {
		tie = int64(e.random.Uint64())
	}
	list.ordered.push(entry{rank, tie, slot, arrival})
}

func (e *Engine) forwards(l *link, c Copy) bool {
	yes := e.router.Forwards(c, l.to)
	l.refused = l.refused || !yes
	return yes
}

func (e *Engine) checkOfferRoom(l *link) {
	room := l.deliveries.room() + l.relays.room()
	e.offerRoom += room - l.room
	l.room = room
	if e.offerRoom > maxOfferRoom {
		e.host.Fail(fmt.Errorf("%w: the lists of what neighbours could send each other pass the limit of %d GiB; "+
			"use a shorter range, or %s", ErrTooManyCopies, maxOfferRoom>>30, lessAdvice))
	}
}

// choose returns the slot of the next copy to send from one of a link's lists, and its entry if they are ordered.
// It lets go of the offers before it that no longer hold. The one chosen is first of the ordered, or last of the rest.
func (e *Engine) choose(l *link, list *offers) (choice entry, found bool) {
	for list.count() > 0 {
		if end := len(list.shuffled) - 1; end >= 0 {
			i := e.random.Below(int64(end + 1))
			list.shuffled[i], list.shuffled[end] = list.shuffled[end], list.shuffled[i]
			choice = entry{subject: list.shuffled[end]}
		} else {
			choice = list.ordered[0]
		}
		slot, sender := choice.subject, &e.nodes[l.from]
		held := sender.holds(slot) && (len(list.ordered) == 0 || sender.has(&choice))
		isDelivery := e.destinations[slot] == l.to
		switch m := &e.messages[slot]; {
		case !held || isDelivery != (list == &l.deliveries) || e.nodes[l.to].holds(slot):
		case isDelivery && m.delivered:
			if e.config.DeleteDelivered {
				e.drop(l.from, slot, Removed) // which adds only to the lists of other links
			}
		case m.Bytes > e.nodes[l.to].capacity:
		case isDelivery || e.forwards(l, e.view(l.from, slot)):
			return choice, true
		}
		list.take()
	}
	return entry{}, false
}

// take removes the offer that was last looked at.
func (o *offers) take() {
	if len(o.shuffled) > 0 {
		o.shuffled = o.shuffled[:len(o.shuffled)-1]
	} else {
		o.ordered.pop()
	}
}
