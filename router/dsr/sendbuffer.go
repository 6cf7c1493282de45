package dsr

import (
	"slices"

	"manet/packet"
)

// The RFC leaves these open. They are ns-2's.
const (
	sendBufferSize = 64
	// The buffer is looked at every one to two checkPeriods.
	checkPeriod = 30 * millisecond
	// The packets that a reply sets free leave releaseGap apart, so that ARP has answered for the first.
	releaseGap = 30 * millisecond
)

// sendBuffer has the packets for which a node has no route, oldest first.
type sendBuffer struct {
	packets  []buffered
	checking bool // a look at it is scheduled
	// mixed is false only if all are the node's own and for one destination, so that the first stands for all.
	mixed bool
}

type buffered struct {
	p           *packet.Journey
	since       int64
	destination int32
	isOwn       bool
}

func (b buffered) isStale(now int64) bool { return b.p.Expired || now-b.since > sendBufferTimeout }

// buffer keeps a packet until there is a route for it.
func (d *DSR) buffer(p *packet.Journey, at int32) {
	b := &d.nodes[at].sendBuffer
	if len(b.packets) == sendBufferSize {
		d.network.Drop(b.packets[0].p, at, packet.NoRoute)
		b.packets = slices.Delete(b.packets, 0, 1)
	}
	h := d.headers.Of(p)
	b.packets = append(b.packets, buffered{p, d.network.Now(), h.Destination, h.Source == at})
	b.mixed = len(b.packets) > 1 && b.mixed || h.Source != at || h.Destination != b.packets[0].destination
	d.scheduleCheck(at)
}

func (d *DSR) scheduleCheck(at int32) {
	n := &d.nodes[at]
	if n.sendBuffer.checking || len(n.sendBuffer.packets) == 0 {
		return
	}
	n.sendBuffer.checking = true
	d.network.After(checkPeriod+n.random.Below(checkPeriod), func() {
		n.sendBuffer.checking = false
		d.checkBuffer(at)
		d.scheduleCheck(at)
	})
}

// checkBuffer sends the packets whose route the node has come by, and looks again for those of the rest.
func (d *DSR) checkBuffer(at int32) {
	b := &d.nodes[at].sendBuffer
	if !b.mixed && len(b.packets) > 0 {
		if first := b.packets[0]; !first.isStale(d.network.Now()) && d.find(at, first.destination) == nil {
			d.discover(at, first.destination)
			return
		}
	}
	d.release(at, 0)
	sought := packet.Nobody
	b.packets = slices.DeleteFunc(b.packets, func(waiting buffered) bool {
		if waiting.isOwn {
			if waiting.destination != sought { // most wait for the same
				d.discover(at, waiting.destination)
			}
			sought = waiting.destination
			return false
		}
		if d.discoverForSalvage(at, waiting.destination) {
			return false
		}
		d.network.Drop(waiting.p, at, packet.NoRoute)
		return true
	})
}

// release sends the packets that now have a route, a gap apart, and drops those that have waited too long.
func (d *DSR) release(at int32, gap int64) {
	n, now := &d.nodes[at], d.network.Now()
	delay, unreachable := int64(0), packet.Nobody
	n.sendBuffer.packets = slices.DeleteFunc(n.sendBuffer.packets, func(waiting buffered) bool {
		if waiting.isStale(now) {
			d.network.Drop(waiting.p, at, packet.NoRoute)
			return true
		}
		destination := waiting.destination
		if destination == unreachable { // most wait for the same
			return false
		}
		path := d.use(at, destination)
		if path == nil {
			unreachable = destination
			return false
		}
		d.setPath(waiting.p, at, path)
		d.forwardAfter(waiting.p, at, delay)
		delay += gap
		return true
	})
}

func (d *DSR) forwardAfter(p *packet.Journey, at int32, delay int64) {
	if delay == 0 {
		d.forward(p)
		return
	}
	d.network.After(delay, func() {
		if p.Expired {
			d.network.Drop(p, at, packet.Expired)
		} else {
			d.forward(p)
		}
	})
}
