package aodv

import "manet/packet"

// Repair is a way of local repair (section 6.12).
type Repair string

// The ways of local repair.
const (
	// RepairPersistently is ns-2's. It searches for as long as a discovery would, for a fresher or shorter route.
	RepairPersistently Repair = "persistent"
	// RepairOnce is the RFC's. It sends one request, for a fresher route.
	RepairOnce Repair = "once"
	// NoRepair reports every broken route at once.
	NoRepair Repair = "off"
)

// localAddTTL is how much farther than the broken route the RFC's repair looks.
const localAddTTL = 2

// shouldRepair reports whether a packet has come so far that the node is better placed than its source to find a route.
func (a *AODV) shouldRepair(r *route, hopsTravelled int) bool {
	return a.options.LocalRepair != NoRepair && hopsTravelled > int(r.hops)
}

// repair has a node look for the rest of a broken route itself. The nodes behind it are not told, and go on sending.
func (a *AODV) repair(at int32, r *route, hopsTravelled int) {
	s := &search{destination: r.destination, isRepair: true}
	if a.options.LocalRepair == RepairOnce {
		r.invalidate()
		s.ttl = max(int(r.hops), hopsTravelled/2) + localAddTTL
	} else {
		r.suspend()
		s.ttl = a.firstRepairRing(r)
	}
	r.hasPrecursors = true // the packet came from one
	a.nodes[at].searches = append(a.nodes[at].searches, s)
	a.repairs.Add(1)
	a.ask(at, s)
}

// firstRepairRing returns the TTL with which a persistent repair starts. As in ns-2, it goes by
// the route that the node last lost too, and floods if there was none.
func (a *AODV) firstRepairRing(r *route) int {
	if r.lostHops == 0 {
		return a.options.NetDiameter
	}
	return a.ringAfter(int(max(r.hops, r.lostHops)))
}

func (n *node) isRepairing(destination int32) bool {
	s := n.searchFor(destination)
	return s != nil && s.isRepair
}

// failRepair reports the break after all. Only the node's own packets go on waiting, for a discovery.
func (a *AODV) failRepair(at int32, s *search) {
	n := &a.nodes[at]
	n.endSearch(s)
	if r := n.routes.find(s.destination, a.network.Now()); r.suspended {
		r.invalidate()
	}
	a.reportNoRoute(at, s.destination)
	for _, p := range a.takeBuffered(at, s.destination) {
		if a.headers.Of(p).Originator == at {
			a.forward(p, at)
		} else {
			a.network.Drop(p, at, packet.NoRoute)
		}
	}
}
