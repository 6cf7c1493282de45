package aodv

import "manet/packet"

// replyAsDestination answers a request for the node itself (section 6.6.1). As in ns-2, every such reply has a new
// sequence number. With the old one, a node on the way that had as good a route would not pass it on.
func (a *AODV) replyAsDestination(request *Header, at int32, reverse *route) {
	n := &a.nodes[at]
	n.sequence = max(n.sequence, request.DestinationSequence) + 1
	a.reply(at, reverse.nextHop, Header{
		Originator: request.Originator, Destination: at, DestinationSequence: n.sequence,
		Lifetime: a.options.ActiveRouteTimeout, asked: request.asked,
	})
}

// replyAsIntermediate answers a request with the node's own route (section 6.6.2).
func (a *AODV) replyAsIntermediate(request *Header, at int32, reverse, forward *route) {
	forward.hasPrecursors = true
	reverse.hasPrecursors = true
	a.reply(at, reverse.nextHop, Header{
		Originator: request.Originator, Destination: request.Destination, DestinationSequence: forward.sequence,
		HopCount: int(forward.hops), Lifetime: forward.expires - a.network.Now(), asked: request.asked,
	})
}

func (a *AODV) reply(from, to int32, h Header) {
	h.Kind = Reply
	a.replies.Add(1)
	a.transmit(a.newControl(h), from, to)
}

// receiveReply has a node take the route of a reply, and pass it on if it was news (section 6.7).
func (a *AODV) receiveReply(p *packet.Journey, at int32) {
	h, n, now := a.headers.Of(p), &a.nodes[at], a.network.Now()
	isNews := a.learn(at, advert{
		destination: h.Destination, nextHop: h.sender, sequence: h.DestinationSequence,
		hops: h.HopCount, lifetime: h.Lifetime,
	})
	reverse := n.routes.findValid(h.Originator, now)
	switch {
	case at == h.Originator:
		if isNews && h.asked > 0 { // a forged reply answers no request
			n.noteLatency(h, now)
		}
		a.network.Deliver(p)
	case isNews && reverse != nil:
		n.routes.find(h.Destination, now).hasPrecursors = true
		a.sendBy(reverse, p, at)
	default:
		a.network.Drop(p, at, packet.NoRoute)
	}
}
