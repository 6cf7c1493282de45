package gpsr

import (
	"manet/chance"
	"manet/router"
)

const beaconKind = "beacon"

// beaconTimer makes a node's next beacon due at since + wait.
type beaconTimer struct {
	// since is when the node last told its neighbours where it is.
	since, wait int64
	random      chance.Draws
	// wake is made once, so that a beacon allocates nothing.
	wake func()
}

// startBeacons spreads the nodes' first beacons over the first interval.
func (g *GPSR) startBeacons(at int32, random chance.Draws) {
	timer := &g.nodes[at].beacon
	timer.random = random
	timer.wake = func() { g.beaconIfDue(at) }
	timer.wait = timer.random.Below(g.options.BeaconInterval)
	g.network.After(timer.wait, timer.wake)
}

// beaconIfDue looks whether data has put the beacon off, which is quicker than resetting a timer for each packet.
func (g *GPSR) beaconIfDue(at int32) {
	timer := &g.nodes[at].beacon
	now := g.network.Now()
	if away := g.network.Away(at); away > 0 {
		g.network.After(away+timer.random.Below(g.options.BeaconInterval), timer.wake)
		return
	}
	if now >= timer.since+timer.wait {
		g.sendBeacon(at)
		interval := g.options.BeaconInterval
		timer.since = now
		timer.wait = interval/2 + timer.random.Below(interval) // jittered, so that neighbours do not fall into step
	}
	g.network.After(timer.since+timer.wait-now, timer.wake)
}

func (g *GPSR) sendBeacon(at int32) {
	g.expireNeighbours(at) // or the table of a node that forwards nothing would only grow
	p := g.network.NewControlOf(beaconKind, beaconBytes)
	g.headers.Of(p).sender = g.locate(at)
	g.network.Transmit(p, at, router.Broadcast)
}
