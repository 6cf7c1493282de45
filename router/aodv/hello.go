package aodv

import "manet/router"

// neighbour is a node whose hello has been heard (section 6.9).
type neighbour struct {
	id        int32
	lastHeard int64
}

// startHellos has a node say hello, and look for silent neighbours, once in each interval.
// The gaps vary by a quarter either way, so that two nodes do not collide time after time.
func (a *AODV) startHellos(at int32) {
	n, interval := &a.nodes[at], a.options.HelloInterval
	var beat func()
	beat = func() {
		if away := a.network.Away(at); away > 0 {
			a.network.After(away+n.random.Below(interval), beat)
			return
		}
		a.loseSilentNeighbours(at)
		// With an old number, the node's neighbours would answer a repair with routes that it must refuse.
		n.sequence++
		hello := Header{Kind: Hello, Destination: at, DestinationSequence: n.sequence, Lifetime: a.allowedSilence()}
		a.transmit(a.newControl(hello), at, router.Broadcast)
		a.network.After(interval*3/4+n.random.Below(interval/2), beat)
	}
	a.network.After(n.random.Below(interval), beat)
}

func (a *AODV) allowedSilence() int64 {
	return int64(a.options.AllowedHelloLoss) * a.options.HelloInterval
}

func (n *node) neighbour(id int32) *neighbour {
	for i := range n.neighbours {
		if n.neighbours[i].id == id {
			return &n.neighbours[i]
		}
	}
	return nil
}

// hearHello makes the sender a neighbour, with a route of one hop.
func (a *AODV) hearHello(h *Header, at, from int32) {
	n := &a.nodes[at]
	if n.neighbour(from) == nil {
		n.neighbours = append(n.neighbours, neighbour{from, a.network.Now()})
	}
	a.learn(at, advert{destination: from, nextHop: from, sequence: h.DestinationSequence, hops: 1, lifetime: h.Lifetime})
}

// noteAlive counts any packet from a neighbour as a sign that the link still works.
func (a *AODV) noteAlive(at, from int32) {
	if known := a.nodes[at].neighbour(from); known != nil {
		known.lastHeard = a.network.Now()
	}
}

func (a *AODV) loseSilentNeighbours(at int32) {
	n, since := &a.nodes[at], a.network.Now()-a.allowedSilence()
	kept := n.neighbours[:0]
	for _, known := range n.neighbours {
		if known.lastHeard < since {
			a.loseLink(at, known.id)
		} else {
			kept = append(kept, known)
		}
	}
	n.neighbours = kept
}
