package dtn

import (
	"slices"
)

// link is one direction of a contact. It keeps what the sender could send over it, so that no transfer
// needs a search of a buffer. An offer is checked as it is taken, as its copy may since have gone.
type link struct {
	from, to     int32
	back         *link
	ticksPerByte float64
	bytes        int64 // that have been sent

	// deliveries has the messages for the receiver, and relays the others.
	deliveries, relays offers
	// stale is set if the offers must be made afresh, and refused once the router has turned one down.
	stale, refused bool
	room           int64 // its share of offerRoom
}

func (l *link) mayOffer() bool { return l.stale || l.deliveries.count()+l.relays.count() > 0 }

func (e *Engine) connect(a, b int32) {
	if len(e.freeLinks) == 0 {
		pair := new([2]link)
		pair[0].back, pair[1].back = &pair[1], &pair[0]
		e.freeLinks = append(e.freeLinks, &pair[0])
	}
	there := e.freeLinks[len(e.freeLinks)-1]
	e.freeLinks = e.freeLinks[:len(e.freeLinks)-1]
	there.from, there.to, there.back.from, there.back.to = a, b, b, a
	for _, l := range [...]*link{there, there.back} {
		l.ticksPerByte = 8e9 / min(e.config.Bitrates[a], e.config.Bitrates[b])
		l.bytes, l.stale = 0, true
		e.nodes[l.from].links = append(e.nodes[l.from].links, l)
	}
	e.wake(a)
	e.wake(b)
}

// disconnect ends a contact, and returns the bytes that were sent in it.
func (e *Engine) disconnect(there *link) int64 {
	for _, l := range [...]*link{there, there.back} {
		n := &e.nodes[l.from]
		if n.busy == l {
			e.abort(l)
		}
		i := slices.Index(n.links, l)
		n.links = slices.Delete(n.links, i, i+1)
	}
	e.freeLinks = append(e.freeLinks, there)
	return there.bytes + there.back.bytes
}

// reconsider forgets what the router has said of a node.
func (e *Engine) reconsider(node int32) {
	n := &e.nodes[node]
	if e.dropRanker != nil {
		n.victims = n.victims[:0]
	}
	for _, there := range n.links {
		for _, l := range [...]*link{there, there.back} {
			if l.refused || e.sendRanker != nil && l.relays.count() > 0 {
				l.stale = true
				e.wake(l.from)
			}
		}
	}
}

// reconsiderCopy forgets what the router has said of one copy. A rank cannot be changed alone.
func (e *Engine) reconsiderCopy(node, slot int32) {
	if e.sendRanker != nil || e.dropRanker != nil {
		e.reconsider(node)
		return
	}
	for _, l := range e.nodes[node].links {
		if l.refused && !e.nodes[l.to].holds(slot) {
			e.offer(l, slot)
		}
	}
}
