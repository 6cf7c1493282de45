package sim

import (
	"cmp"
	"math"
	"slices"

	"manet/eventlist"
	"manet/mac"
	"manet/packet"
	"manet/plane"
)

// presence follows the nodes of a network that come and go.
type presence struct {
	absences plane.Absences
	// absent is by node, and nil if all are always there.
	absent  []bool
	changes []plane.Change // those still to come
}

func newPresence(m plane.Movement) presence {
	p := presence{absences: plane.TraitsOf(m).Absences}
	if p.absences != nil {
		p.absent, p.changes = make([]bool, len(p.absences)), p.absences.Changes()
	}
	return p
}

func (p *presence) isAbsent(node int32) bool { return p.absent != nil && p.absent[node] }

// tickOf returns the first tick that is not before a time, or [eventlist.Never].
func tickOf(seconds float64) int64 {
	if seconds > Seconds(MaxNetworkTicks) {
		return eventlist.Never
	}
	tick := int64(math.Round(seconds*TicksPerSecond)) - 16 // past 2^53, ticks share their seconds
	for Seconds(tick) < seconds {
		tick++
	}
	return tick
}

// changePresence has those come and go who are due to, before anything else in the tick.
func (n *networkRun) changePresence() {
	if len(n.changes) == 0 || n.changes[0].Time > n.second {
		return
	}
	left := false
	for ; len(n.changes) > 0 && n.changes[0].Time <= n.second; n.changes = n.changes[1:] {
		c := n.changes[0]
		n.absent[c.Node] = c.Leaves
		left = left || c.Leaves
		n.meter.SetAbsent(c.Node, c.Leaves)
		switch radios, ok := n.medium.(mac.Radios); {
		case n.carrying != nil:
			n.carrying.setAbsent(c.Node, c.Leaves)
		case ok && c.Leaves:
			radios.SwitchOff(c.Node, packet.Absent)
		case ok && n.meter.Alive(c.Node):
			radios.SwitchOn(c.Node)
		}
	}
	if left && n.carrying == nil {
		n.dropAbandoned()
	}
	n.scheduleChange()
}

func (n *networkRun) scheduleChange() {
	if len(n.changes) > 0 && n.changes[0].Time <= Seconds(n.scenario.Duration) {
		n.events.Schedule(tickOf(n.changes[0].Time), eventlist.Tick, 0)
	}
}

// dropAbandoned drops the packets that absent nodes hold, whether in a queue or in their protocol.
func (n *networkRun) dropAbandoned() {
	var abandoned []*packet.Journey
	for p := range n.journeys.All {
		if at := n.medium.Holder(p); !p.Expired && at != packet.Nobody && n.absent[at] {
			abandoned = append(abandoned, p)
		}
	}
	slices.SortStableFunc(abandoned, func(a, b *packet.Journey) int { return cmp.Compare(a.Rank(), b.Rank()) })
	for _, p := range abandoned {
		n.withdraw(p, packet.Absent)
	}
}

// together returns the first tick, from one on, at which two nodes are both there, or [eventlist.Never].
func (p *presence) together(a, b int32, tick int64) int64 {
	for tick != eventlist.Never {
		present, until := p.absences.Both(a, b, Seconds(tick))
		if present {
			break
		}
		tick = tickOf(until)
	}
	return tick
}
