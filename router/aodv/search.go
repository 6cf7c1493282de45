package aodv

import (
	"slices"

	"manet/packet"
	"manet/router"
)

// lookPeriod is how often a node looks for requests that are overdue. Its next packet has it look at once.
const lookPeriod = 500 * router.Millisecond

// search is a node's attempt to find a route: a route discovery (sections 6.3 and 6.4) or a local repair (6.12).
type search struct {
	destination int32
	ttl         int // of the latest request
	floods      int // so far
	isRepair    bool
	// overdue is when the latest request counts as unanswered, or 0 while the node rests.
	overdue int64
	timer   router.Timer
}

func (n *node) searchFor(destination int32) *search {
	for _, s := range n.searches {
		if s.destination == destination {
			return s
		}
	}
	return nil
}

func (n *node) endSearch(s *search) {
	s.timer.Cancel()
	n.searches = slices.DeleteFunc(n.searches, func(other *search) bool { return other == s })
}

// discover starts a route discovery, unless the node is already looking.
func (a *AODV) discover(at, destination int32) {
	n := &a.nodes[at]
	if s := n.searchFor(destination); s != nil {
		if s.overdue != 0 && s.overdue <= a.network.Now() && !s.isRepair {
			s.timer.Cancel()
			a.unanswered(at, s)
		}
		return
	}
	s := &search{destination: destination, ttl: a.options.TTLStart}
	if hops := n.routes.lastKnown(destination, a.network.Now()).hops; hops > 0 {
		s.ttl = a.ringAfter(int(hops))
	}
	n.searches = append(n.searches, s)
	a.discoveries.Add(1)
	a.ask(at, s)
}

// ringAfter returns the TTL to try when one of so many hops is not enough.
func (a *AODV) ringAfter(ttl int) int {
	if ttl >= a.options.TTLThreshold {
		return a.options.NetDiameter
	}
	return ttl + a.options.TTLIncrement
}

// ask sends the next request of a search, and waits for a reply.
func (a *AODV) ask(at int32, s *search) {
	s.ttl = min(s.ttl, a.options.NetDiameter)
	crossings := 2 * int64(s.ttl)
	if s.ttl == a.options.NetDiameter {
		s.floods++
		crossings *= int64(s.floods)
	}
	a.request(at, s.destination, s.ttl)
	now := a.network.Now()
	s.overdue = now + crossings*a.timePerHop(at, s.destination)
	nextLook := s.overdue - s.overdue%lookPeriod + lookPeriod
	longest := min(crossings*a.options.NodeTraversalTime, a.options.MaxRequestWait)
	s.timer = a.network.After(min(nextLook-now, longest), func() { a.unanswered(at, s) })
}

// latencies has the time for each hop of a node's last few answered requests for one destination.
type latencies struct {
	perHop [3]int64
	count  int64
}

// timePerHop returns how long a request and its reply are expected to take for each hop, going by the last ones.
func (a *AODV) timePerHop(at, destination int32) int64 {
	l := a.nodes[at].latencies[destination]
	if l.count == 0 {
		return a.options.NodeTraversalTime
	}
	return (l.perHop[0] + l.perHop[1] + l.perHop[2]) / min(l.count, int64(len(l.perHop)))
}

// noteLatency takes in how long a reply has taken to come.
func (n *node) noteLatency(reply *Header, now int64) {
	if n.latencies == nil {
		n.latencies = map[int32]latencies{}
	}
	l := n.latencies[reply.Destination]
	l.perHop[l.count%int64(len(l.perHop))] = (now - reply.asked) / int64(max(reply.HopCount, 1))
	l.count++
	n.latencies[reply.Destination] = l
}

// unanswered goes on with a search whose request has had no reply in time.
func (a *AODV) unanswered(at int32, s *search) {
	s.overdue = 0
	a.dropStale(at)
	isNeeded := a.isWaiting(at, s.destination)
	mayAskAgain := s.floods < a.options.Floods && (!s.isRepair || a.options.LocalRepair == RepairPersistently)
	switch {
	case isNeeded && mayAskAgain:
		s.ttl = a.ringAfter(s.ttl)
		a.ask(at, s)
	case s.isRepair:
		a.failRepair(at, s)
	case isNeeded:
		a.giveUp(at, s)
	default:
		a.nodes[at].endSearch(s)
	}
}

// giveUp drops the packets of a discovery. Newer ones wait while the node rests, and then start another.
func (a *AODV) giveUp(at int32, s *search) {
	for _, p := range a.takeBuffered(at, s.destination) {
		a.network.Drop(p, at, packet.NoRoute)
	}
	s.timer = a.network.After(a.options.MaxRequestWait, func() {
		a.nodes[at].endSearch(s)
		a.dropStale(at)
		if a.isWaiting(at, s.destination) {
			a.discover(at, s.destination)
		}
	})
}
