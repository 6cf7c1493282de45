package aodv

import (
	"manet/router"
	"manet/router/internal/nodeset"
)

// request has a node originate a request (section 6.3).
func (a *AODV) request(at, destination int32, ttl int) {
	n := &a.nodes[at]
	n.sequence++
	n.requestID++
	h := Header{
		Kind: Request, asked: a.network.Now(), ID: n.requestID, TTL: ttl,
		Originator: at, OriginatorSequence: n.sequence,
		Destination: destination, DestinationSequence: n.routes.lastKnown(destination, a.network.Now()).sequence,
		seenBy: nodeset.New(len(a.nodes)),
	}
	h.seenBy.Add(at)
	a.requests.Add(1)
	a.transmit(a.newControl(h), at, router.Broadcast)
}

// hearRequest has a node answer or pass on a request that is new to it (sections 6.5 and 6.6).
func (a *AODV) hearRequest(h *Header, at, from int32) {
	n, now := &a.nodes[at], a.network.Now()
	h.seenBy.Add(at)
	a.learn(at, advert{
		destination: h.Originator, nextHop: from, sequence: h.OriginatorSequence,
		hops: h.HopCount + 1, lifetime: a.options.ReverseRouteTimeout,
	})
	reverse := n.routes.findValid(h.Originator, now)
	if reverse == nil { // a fresher one has broken since the request set out, so no reply could get back
		return
	}
	reverse.keepUntil(now + a.options.ReverseRouteTimeout)

	known := n.routes.find(h.Destination, now)
	switch {
	case at == h.Destination:
		a.replyAsDestination(h, at, reverse)
	case known != nil && known.valid && known.sequence >= h.DestinationSequence && !a.options.DestinationOnly:
		a.replyAsIntermediate(h, at, reverse, known)
	case h.TTL > 1:
		next := *h
		next.TTL--
		next.HopCount++
		if known != nil {
			next.DestinationSequence = max(h.DestinationSequence, known.sequence)
		}
		a.broadcastAfterJitter(a.newControl(next), at)
	}
}
