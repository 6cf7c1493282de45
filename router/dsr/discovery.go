package dsr

import (
	"slices"

	"manet/router"
)

// discovery is a node's search for one target. It lasts until a reply comes, so
// that an unreachable target is asked for ever more seldom.
type discovery struct {
	// period is the time from the start of the last attempt to the next.
	started, period int64
	// floodDue says that this attempt has so far asked only the neighbours.
	floodDue bool
}

// backOffFactor lengthens the period after each attempt. The RFC asks for 2 at least, and this is ns-2's.
const backOffFactor = 4

// flood is what all copies of one request share, and so stands for its initiator
// and ID together. seenBy is every node's request table, as far as this request goes.
type flood struct {
	neighboursOnly bool
	seenBy         nodeSet
}

// attempt starts another attempt to find a target if one is due. It returns the search, and whether it did.
func (d *DSR) attempt(at, target int32) (search *discovery, started bool) {
	n, now := &d.nodes[at], d.network.Now()
	search = n.discoveries[target]
	if search == nil {
		if n.discoveries == nil {
			n.discoveries = map[int32]*discovery{}
		}
		search = &discovery{period: requestPeriod}
		n.discoveries[target] = search
		d.discoveries.Add(1)
	} else if now < search.started+search.period {
		return search, false
	}
	search.started = now
	search.period = min(backOffFactor*search.period, maxRequestPeriod)
	return search, true
}

// discover sends the request, if any, that is due for a node's own packets.
func (d *DSR) discover(at, target int32) {
	search, started := d.attempt(at, target)
	switch {
	case started:
		search.floodDue = d.does(NeighboursFirst)
		d.request(at, target, search.floodDue)
	case search.floodDue && d.network.Now()-search.started > nonpropRequestTimeout:
		search.floodDue = false
		d.request(at, target, false)
	}
}

// discoverForSalvage asks the neighbours, once, for the route of another's packet. That is worth no flood.
// It reports whether the packet may wait on.
func (d *DSR) discoverForSalvage(at, target int32) bool {
	first := d.nodes[at].discoveries[target] == nil
	search, started := d.attempt(at, target)
	if first {
		search.floodDue = true // should the node get a packet of its own
		d.request(at, target, true)
	}
	return first || !started
}

func (d *DSR) request(at, target int32, neighboursOnly bool) {
	f := &flood{neighboursOnly: neighboursOnly}
	if !neighboursOnly {
		f.seenBy.add(at)
	}
	d.requests.Add(1)
	errors := d.nodes[at].heldError.take(d.network.Now(), neighboursOnly)
	d.broadcast(Header{Kind: Request, Source: at, Destination: target, Route: []int32{at}, flood: f, Errors: errors})
}

// broadcast sends a request after a random wait. Without it all who heard one copy would pass it on at once.
func (d *DSR) broadcast(h Header) {
	at := h.Route[len(h.Route)-1]
	d.network.After(d.nodes[at].random.Below(broadcastJitter), func() {
		d.network.Transmit(d.newControl(h), at, router.Broadcast)
	})
}

// hearRequest answers a request, or passes it on.
func (d *DSR) hearRequest(h *Header, at int32) {
	n := &d.nodes[at]
	n.forgetLinks(at, h.Errors)
	if at == h.Destination {
		answer := d.newReply(h.Route, at, nil)
		d.network.After(n.random.Below(broadcastJitter), func() { d.sendControl(answer) })
		return
	}
	if onward := d.cachedAnswer(h, at); onward != nil {
		d.sendControl(d.newReply(h.Route, at, onward))
		return
	}
	if !h.flood.neighboursOnly && len(h.Route)+1 < maxRoute {
		next := *h
		next.Route = append(slices.Clip(h.Route), at)
		d.broadcast(next)
	}
}

// cachedAnswer returns a path from a node that completes a request's route with no loop, or nil.
func (d *DSR) cachedAnswer(h *Header, at int32) []int32 {
	if !d.does(CacheReplies) {
		return nil
	}
	onward := d.find(at, h.Destination)
	passed := func(node int32) bool { return slices.Contains(h.Route, node) }
	if len(h.Route)+len(onward) >= maxRoute || slices.ContainsFunc(onward, passed) {
		return nil
	}
	return onward
}

// newReply returns a node's reply of the route that leads to it and then onward. It caches the way back.
func (d *DSR) newReply(before []int32, at int32, onward []int32) Header {
	found := slices.Concat(before, []int32{at}, onward)
	back := reversed(found[:len(before)+1])
	d.nodes[at].cache.add(back[1:])
	d.replies.Add(1)
	return Header{Kind: Reply, Route: back, Found: found}
}

// acceptReply ends a node's search, and sends what was waiting.
func (d *DSR) acceptReply(at int32, found []int32) {
	n := &d.nodes[at]
	n.cache.add(found[1:])
	delete(n.discoveries, found[len(found)-1])
	d.release(at, releaseGap)
}
