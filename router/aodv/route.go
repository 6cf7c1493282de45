package aodv

// route is an entry of a routing table (section 6.2).
//
// Loops cannot form because an entry only ever moves one way: to a higher sequence number, or to fewer hops with
// the same. A node takes its route from its next hop's, so that one is always further along this order.
type route struct {
	expires     int64
	destination int32
	nextHop     int32
	// sequence is 0 while the destination's is unknown.
	sequence uint32
	// hops outlasts the route, to size the next search.
	hops uint8
	// lostHops is what hops was when the route was last invalidated, or 0 if it never was.
	lostHops uint8
	valid    bool
	// suspended says that it is not valid, but keeps its place in that order while it is repaired.
	suspended bool
	// hasPrecursors says that neighbours may send by this route. Errors are broadcast, so it does not matter which.
	hasPrecursors bool
}

// advert is a route that a neighbour offers, in a request, a reply or a hello.
type advert struct {
	destination, nextHop int32
	sequence             uint32
	hops                 int
	lifetime             int64
}

// isImprovedBy reports whether an advert is fresher than the route, or as fresh and short enough.
func (r *route) isImprovedBy(offer advert) bool {
	if offer.sequence != r.sequence {
		return offer.sequence > r.sequence
	}
	switch {
	case r.valid:
		return offer.hops < int(r.hops)
	case r.suspended: // the very route that it had will do, as when congestion made the link seem broken
		return offer.hops <= int(r.hops)
	}
	return true
}

func (r *route) leadsThrough(neighbour int32) bool { return r.valid && r.nextHop == neighbour }

func (r *route) keepUntil(tick int64) { r.expires = max(r.expires, tick) }

// invalidate also raises the sequence number, so that the node refuses what others learnt from this very route.
func (r *route) invalidate() {
	r.valid, r.suspended = false, false
	r.sequence++
	r.lostHops = r.hops
	r.expires = 0
	r.hasPrecursors = false
}

// suspend takes a route out of use. Those who learnt it from this node have more hops, so they are still refused.
func (r *route) suspend() {
	r.valid, r.suspended = false, true
	r.expires = 0
}

// age invalidates a route whose time is up. Every look at a route begins with it, so no timer is needed.
func (r *route) age(now int64) {
	if r.valid && r.expires <= now {
		r.invalidate()
	}
}
