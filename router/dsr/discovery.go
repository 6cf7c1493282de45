package dsr

import (
	"slices"

	"manet/packet"
	"manet/router"
)

// buffered is a packet in a send buffer.
type buffered struct {
	p           *packet.Journey
	destination int32
	since       int64
	// salvaged packets are worth asking the neighbours for, once, but no flood.
	salvaged bool
}

// discovery is a node's search for one target. It lasts until a route is found, so
// that an unreachable target is asked for ever more seldom.
type discovery struct {
	// wait is how long the last flood was given.
	wait    int64
	running bool
}

// flood is what all copies of one request share, and so stands for its initiator
// and ID together. seen is every node's request table, as far as this request goes.
type flood struct {
	target         int32
	neighboursOnly bool
	seen           []uint64
}

// first reports whether a node has not seen the request before, and notes that it has.
func (f *flood) first(node int32) bool {
	word, bit := &f.seen[node/64], uint64(1)<<(node%64)
	first := *word&bit == 0
	*word |= bit
	return first
}

// await keeps a packet that has no route, and looks for a route unless that is under way.
func (d *DSR) await(p *packet.Journey, source, target int32) {
	n, salvaged := &d.nodes[source], d.headers.Of(p).salvages > 0
	if d.purge(source); len(n.buffer) == sendBufferSize {
		d.network.Drop(n.buffer[0].p, source, packet.NoRoute)
		n.buffer = slices.Delete(n.buffer, 0, 1)
	}
	n.buffer = append(n.buffer, buffered{p, target, d.network.Now(), salvaged})
	if salvaged { // no flood's timer will come by for it
		d.network.After(sendBufferTimeout+1, func() { d.purge(source) })
	}
	search := n.discoveries[target]
	if search == nil {
		if search = new(discovery); n.discoveries == nil {
			n.discoveries = map[int32]*discovery{}
		}
		n.discoveries[target] = search
	}
	if !search.running {
		d.Discoveries++
		d.ask(source, target, search, salvaged || search.wait == 0 && d.does(NeighboursFirst))
	}
}

// purge drops the packets that have waited too long.
func (d *DSR) purge(at int32) {
	n := &d.nodes[at]
	n.buffer = slices.DeleteFunc(n.buffer, func(b buffered) bool {
		old := b.p.Expired || d.network.Now()-b.since > sendBufferTimeout
		if old {
			d.network.Drop(b.p, at, packet.NoRoute)
		}
		return old
	})
}

// ask sends a request, and another after twice the last wait if packets still need it.
func (d *DSR) ask(source, target int32, search *discovery, neighboursOnly bool) {
	n := &d.nodes[source]
	f := &flood{target: target, neighboursOnly: neighboursOnly}
	wait := int64(nonpropRequestTimeout)
	if search.running = true; !neighboursOnly {
		wait = min(max(2*search.wait, requestPeriod), maxRequestPeriod)
		search.wait = wait
		f.seen = make([]uint64, len(d.nodes)/64+1)
		f.first(source)
	}
	d.Requests++
	d.broadcast(header{kind: request, route: []int32{source}, flood: f, broken: n.lastError})
	if !f.neighboursOnly {
		n.lastError = nil
	}
	d.network.After(wait, func() {
		d.purge(source)
		search.running = false
		if n.discoveries[target] == search && slices.ContainsFunc(n.buffer, func(b buffered) bool { return b.destination == target && !b.salvaged }) {
			d.ask(source, target, search, false)
		}
	})
}

func (d *DSR) broadcast(h header) {
	d.network.Transmit(d.newControl(h), h.route[len(h.route)-1], router.Broadcast)
}

// release ends a node's searches for the nodes of a path that it has learnt, and sends their packets.
func (d *DSR) release(at int32, path []int32) {
	n := &d.nodes[at]
	for _, target := range path {
		// Sending to an earlier target may have pushed the path out of a full cache.
		if n.discoveries[target] == nil || n.cache.find(target) == nil {
			continue
		}
		delete(n.discoveries, target)
		d.purge(at)
		n.buffer = slices.DeleteFunc(n.buffer, func(b buffered) bool {
			if b.destination == target {
				d.launch(b.p, d.routeTo(at, target))
			}
			return b.destination == target
		})
	}
}

// hearRequest answers a request, or passes it on the first time that it comes.
func (d *DSR) hearRequest(h *header, at int32) {
	f, n := h.flood, &d.nodes[at]
	// The target answers every copy, and so gives the initiator several routes.
	if at != f.target && !f.neighboursOnly && !f.first(at) {
		return
	}
	if h.broken != nil {
		n.cache.cut(at, *h.broken)
	}
	var onward []int32
	if at != f.target && d.does(CacheReplies) {
		onward = n.cache.find(f.target)
	}
	loops := slices.ContainsFunc(onward, func(node int32) bool { return slices.Contains(h.route, node) })
	switch {
	case at == f.target || onward != nil && !loops && len(h.route)+len(onward) < maxRoute:
		found := slices.Concat(h.route, []int32{at}, onward)
		answer := header{kind: reply, route: reversed(found[:len(h.route)+1]), found: found}
		d.Replies++
		d.jitter(at, func() { d.sendControl(answer) })
	case !f.neighboursOnly && len(h.route)+1 < maxRoute:
		next := header{kind: request, route: append(slices.Clip(h.route), at), flood: f, broken: h.broken}
		d.jitter(at, func() { d.broadcast(next) })
	}
}
