package aodv

import (
	"manet/router"
	"manet/router/internal/nodeset"
)

// Kind is what a packet is for.
type Kind uint8

// The kinds. The RFC calls the middle three RREQ, RREP and RERR.
const (
	Data Kind = iota
	Request
	Reply
	Error
	Hello
)

func (k Kind) String() string { return [...]string{"data", "request", "reply", "error", "hello"}[k] }

const (
	// maxTTL is the most hops that the one byte of an IP header allows.
	maxTTL = 255
)

// Header is the fields of a packet's AODV message (section 5), and those of its IP header that AODV reads.
type Header struct {
	Kind Kind
	// Originator is the node that wants the route, and Destination is where that leads.
	// So a reply travels towards its Originator. In a hello, Destination is the sender.
	Originator, Destination int32
	// A higher sequence number marks a fresher route. A request has 0 if its destination's is unknown.
	OriginatorSequence, DestinationSequence uint32
	// HopCount is how far the sender of this hop is from the originator or, in a reply, from the destination.
	HopCount int
	// TTL is how many hops a request may still go, this one included.
	TTL int
	// ID numbers the requests of one originator.
	ID uint32
	// Lifetime is how long the route of a reply or a hello lasts.
	Lifetime int64
	// Unreachable is what an error reports. It is shared, and never changes.
	Unreachable []Unreachable

	sender int32 // of this hop
	// seenBy is shared by all copies of a request. It stands for every node's list of the
	// originators and IDs that it has seen, and is much quicker to ask.
	seenBy nodeset.Set
	// asked is when a request, or the one that a reply answers, set out.
	asked int64
}

// Unreachable is a destination to which the sender of an error has no route.
type Unreachable struct {
	Destination int32
	Sequence    uint32
}

// controlBytes returns the size of a control packet. Requests and replies are 4 bytes larger
// than the RFC's and there is no UDP header, as in ns-2.
func (h *Header) controlBytes() int64 {
	const request, reply, errorFixed, errorEach = 28, 24, 4, 8
	switch h.Kind {
	case Request:
		return router.IPHeaderBytes + request
	case Error:
		return router.IPHeaderBytes + errorFixed + errorEach*int64(len(h.Unreachable))
	default:
		return router.IPHeaderBytes + reply
	}
}
