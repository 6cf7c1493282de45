// Package energy counts what the radios of a network use, and when their batteries are spent.
package energy

import (
	"fmt"
	"math"

	"manet/units"
)

// Settings are those of every node. The zero value asks for no count.
type Settings struct {
	// The watts that a radio draws while it transmits, while it senses any frame, and at all other times.
	TxWatts, RxWatts, IdleWatts float64
	// Battery is the joules that a node starts with. 0 means no limit.
	Battery float64
}

// Check reports why the settings cannot be.
func (s Settings) Check() error {
	for _, v := range []float64{s.TxWatts, s.RxWatts, s.IdleWatts, s.Battery} {
		if !(v >= 0 && v <= 1e12) {
			return fmt.Errorf("watts and joules must be from 0 to 10^12, not %v", v)
		}
	}
	return nil
}

// Clock is the run that a meter is part of. Times are in nanoseconds.
type Clock interface {
	Now() int64
	// At has do called at a later tick.
	At(tick int64, do func())
}

// Meter counts for all the nodes of a run.
type Meter struct {
	Settings
	clock Clock
	died  func(node int32)
	nodes []node
}

// node has the time of each frame from when that begins, so some of it may be still to come.
type node struct {
	// The radio transmits until txUntil, then receives until busyUntil, and then idles.
	txUntil, busyUntil int64
	tx, rx             int64
	// start is its use as the figures were last restarted.
	start Use
	// alarm is when its battery is next looked at, and death when that was spent. Either may be never.
	alarm, death int64
	nearlySpent  bool
	// away is the ticks of its absences that are over, and left when the present one began, or never.
	away, left int64
}

const never = math.MaxInt64

// Use is what a node has used.
type Use struct {
	Joules float64
	// The seconds for which it has transmitted and received.
	Tx, Rx float64
	// Death is the second at which its battery was spent, or NaN.
	Death float64
}

// NewMeter returns a meter that calls died as each battery is spent.
func NewMeter(s Settings, nodes int, clock Clock, died func(node int32)) *Meter {
	m := &Meter{Settings: s, clock: clock, died: died, nodes: make([]node, nodes)}
	for id := range int32(nodes) {
		m.nodes[id] = node{alarm: never, death: never, left: never}
		if s.Battery > 0 {
			m.watch(id)
		}
	}
	return m
}

// Alive reports whether a node has energy left. A nil meter says that all have.
func (m *Meter) Alive(id int32) bool { return m == nil || m.nodes[id].death == never }

// SetAbsent says that a node leaves or is back. In between it uses nothing. A nil meter takes no notice.
func (m *Meter) SetAbsent(id int32, absent bool) {
	if m == nil || !m.Alive(id) {
		return
	}
	n, now := &m.nodes[id], m.clock.Now()
	if absent {
		n.tx, n.rx = n.busy(now)
		n.txUntil, n.busyUntil, n.left = min(n.txUntil, now), min(n.busyUntil, now), now
		return
	}
	n.away += now - n.left
	n.left = never
	if m.Battery > 0 {
		m.watch(id)
	}
}

// Transmit counts a frame that a node sends. Whatever it was receiving meanwhile no longer counts.
func (m *Meter) Transmit(id int32, start, end int64) {
	n := &m.nodes[id]
	n.rx -= max(min(n.busyUntil, end)-max(n.txUntil, start), 0)
	n.tx += end - start
	n.txUntil, n.busyUntil = end, max(n.busyUntil, end)
	m.changed(id)
}

// Receive counts a frame that a node senses, for as long as its radio would otherwise idle.
func (m *Meter) Receive(id int32, start, end int64) {
	if n := &m.nodes[id]; end > n.busyUntil {
		n.rx += end - max(start, n.busyUntil)
		n.busyUntil = end
		m.changed(id)
	}
}

// busy returns the ticks for which a node has transmitted and received by a tick.
func (n *node) busy(tick int64) (tx, rx int64) {
	return max(n.tx-max(n.txUntil-tick, 0), 0), max(n.rx-max(n.busyUntil-max(n.txUntil, tick), 0), 0)
}

// used returns what a node has used by a tick that is not in the past, if no more frames begin.
func (m *Meter) used(n *node, tick int64) Use {
	tick = min(tick, n.death, n.left)
	tx, rx := n.busy(tick)
	u := Use{Tx: float64(tx) / units.Second, Rx: float64(rx) / units.Second, Death: math.NaN()}
	idle := float64(tick-n.away-tx-rx) / units.Second
	u.Joules = float64(u.Tx*m.TxWatts) + float64(u.Rx*m.RxWatts) + float64(idle*m.IdleWatts)
	if n.death != never {
		u.Death = float64(n.death) / units.Second
	}
	return u
}

// Used returns what a node has used by a tick that is not in the past, since the start or [Meter.Restart].
func (m *Meter) Used(id int32, tick int64) Use {
	n := &m.nodes[id]
	u := m.used(n, tick)
	return Use{u.Joules - n.start.Joules, u.Tx - n.start.Tx, u.Rx - n.start.Rx, u.Death}
}

// Restart starts the figures afresh. It leaves the batteries as they are.
func (m *Meter) Restart() {
	for i := range m.nodes {
		m.nodes[i].start = m.used(&m.nodes[i], m.clock.Now())
	}
}
