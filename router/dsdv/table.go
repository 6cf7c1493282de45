package dsdv

import "math"

// infinity is the metric of a broken route.
const infinity = math.MaxUint16

// route is what a node forwards by. Its zero value is a destination that the node has never heard of.
// Nodes and metrics fit 16 bits because New refuses more.
type route struct {
	// sequence is even if the destination issued it, and odd if a node found the route broken.
	sequence uint32
	metric   uint16 // in hops
	nextHop  uint16
}

func (r route) known() bool  { return r.sequence != 0 }
func (r route) broken() bool { return r.metric == infinity }
func (r route) usable() bool { return r.known() && !r.broken() }

// betterThan is the rule that keeps tables free of loops: the newer route wins, and of two as new, the shorter.
func (r route) betterThan(other route) bool { return r.rank() > other.rank() }

// isDetourFrom reports whether a route is longer than one that works, and goes another way.
func (r route) isDetourFrom(other route) bool {
	return other.usable() && r.metric > other.metric && r.nextHop != other.nextHop
}

func (r route) rank() uint64 { return uint64(r.sequence)<<16 | uint64(infinity-r.metric) }

// history is what decides when a node advertises a route.
type history struct {
	// When the first route with the present sequence number arrived, and when the best did.
	firstAt, bestAt int64
	// settlingTime is the weighted average of the time from the first to the best.
	settlingTime int64
	// advertiseAt is when the route has settled. No update has it before then.
	advertiseAt int64
	// triggerAt is when a significant change to the route calls for an update, or 0.
	triggerAt int64

	advertisedMetric uint16
	// A new sequence number goes in one incremental update, and a new metric in each until the next full dump.
	newSequence, newMetric bool
}

func (h *history) settled(now int64) bool { return h.advertiseAt <= now }
func (h *history) changed() bool          { return h.newSequence || h.newMetric }

// settlingWeight is the inverse of the latest measurement's share of the average settling time.
const settlingWeight = 8

// startSequence takes the last sequence number's settling time into the average, and starts to measure the next.
func (h *history) startSequence(now int64) {
	measured := h.bestAt - h.firstAt
	h.settlingTime += (measured - h.settlingTime) / settlingWeight
	h.firstAt = now
	h.newSequence = true
}

// learn takes a neighbour's update into a node's table.
func (d *DSDV) learn(n *node, from int32, update []advertisement) {
	routes := n.routes
	for _, a := range update {
		offer := route{sequence: a.sequence, metric: a.metric, nextHop: uint16(from)}
		switch {
		case offer.broken():
			d.learnBreak(n, a.destination, offer)
		case !offer.betterThan(routes[a.destination]):
		case d.options.KeepShortest && offer.isDetourFrom(routes[a.destination]):
		default:
			d.install(n, a.destination, offer)
		}
	}
}

// learnBreak takes in that a neighbour has no route to a destination. A node that knows better says so.
func (d *DSDV) learnBreak(n *node, destination uint16, offer route) {
	switch own := n.routes[destination]; {
	case int32(destination) == n.id:
		// Only the destination can issue the sequence number that overrides the break.
		n.dumpTimer.set(d.network, d.network.Now()+n.random.Below(broadcastJitter))
	case offer.betterThan(own):
		d.install(n, destination, offer)
	case own.usable():
		d.advertiseAtOnce(n, int(destination))
	}
}

// install puts a better route in a node's table. The node uses it at once, and advertises it when it has settled.
func (d *DSDV) install(n *node, destination uint16, r route) {
	now := d.network.Now()
	old, h := n.routes[destination], &n.histories[destination]
	n.routes[destination] = r

	h.newMetric = r.metric != h.advertisedMetric
	significant := false
	switch {
	case !old.known():
		h.firstAt, h.settlingTime = now, d.options.SettlingTime
		significant = r.usable()
	case r.sequence == old.sequence:
		significant = h.newMetric
	default:
		h.startSequence(now)
	}
	h.bestAt = now

	// Neither a break nor its repair waits for a better route.
	h.advertiseAt = now
	if !r.broken() && !old.broken() {
		h.advertiseAt += 2 * h.settlingTime
	}
	if significant {
		d.trigger(n, h)
	}
}

// advertiseAtOnce triggers an update with a route, whether or not that has settled.
func (d *DSDV) advertiseAtOnce(n *node, destination int) {
	h := &n.histories[destination]
	h.advertiseAt = d.network.Now()
	h.newMetric = true
	d.trigger(n, h)
}
