package dtn

import (
	"fmt"
	"math"

	"manet/packet"
)

// view returns a copy that a node holds, as a router sees it.
func (e *Engine) view(node, slot int32) Copy {
	n := &e.nodes[node]
	return Copy{e.messages[slot].Message, node, e.histories.all[n.at(slot).history].hops, n.note(slot)}
}

// store gives a node a copy, for which it makes room. The copy is not on offer until it is introduced.
func (e *Engine) store(node int32, m *message, history, note int32) Copy {
	n := &e.nodes[node]
	e.makeRoom(node, m.Bytes)
	if e.copies >= e.config.MaxCopies || n.arrivals == math.MaxUint32 {
		e.host.Fail(fmt.Errorf("%w: the limit is %d copies at once, and %d at one node in all; %s",
			ErrTooManyCopies, e.config.MaxCopies, uint32(math.MaxUint32), lessAdvice))
	}
	n.usage.reach(e.now, &n.buffer)
	n.add(m.Slot, m.Bytes, history, note)
	n.usage.notePeak(&n.buffer)
	e.copies++
	m.copies++
	c := Copy{m.Message, node, e.histories.all[history].hops, note}
	e.watch(c, true)
	return c
}

// introduce has the router told of a new copy, and then offers that to the holder's neighbours.
func (e *Engine) introduce(c Copy, tell func()) {
	e.fresh.node, e.fresh.slot = c.Holder, c.Slot
	e.tell(tell)
	e.fresh.node = packet.Nobody
	if n := &e.nodes[c.Holder]; n.holds(c.Slot) {
		e.offerAround(c.Holder, c.Slot)
		if len(n.victims) > 0 {
			e.addVictim(c.Holder, c.Slot)
		}
	}
}

// drop takes a copy from a node, which its neighbours may then offer it again.
func (e *Engine) drop(node, slot int32, cause packet.Cause) {
	n, m, c := &e.nodes[node], &e.messages[slot], e.view(node, slot)
	if e.isSending(node, slot) {
		e.abort(n.busy)
	}
	n.usage.reach(e.now, &n.buffer)
	n.remove(slot, m.Bytes)
	e.copies--
	m.copies--
	e.watch(c, false)
	e.countDrop(c, cause)
	for _, l := range n.links {
		if cause != packet.Expired && e.nodes[l.to].holds(slot) {
			e.offer(l.back, slot)
		}
	}
}

// countDrop counts a copy that is gone, and ends its message if it was the last.
func (e *Engine) countDrop(c Copy, cause packet.Cause) {
	e.tally.countDrop(c.Number, cause)
	if e.config.Trace != nil {
		e.config.Trace(Event{Tick: e.now, Step: CopyDropped, Copy: c, Peer: packet.Nobody, Cause: cause})
	}
	if m := &e.messages[c.Slot]; m.copies == 0 {
		e.freeSlots = append(e.freeSlots, c.Slot)
		if !m.delivered {
			e.host.Dropped(m.Message, e.now, c.Holder, cause)
		}
	}
}
