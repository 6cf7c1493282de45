package energy

import (
	"math"

	"manet/units"
)

// Charge returns the joules that a node has left. That is infinite with no battery, or if the meter is nil.
func (m *Meter) Charge(id int32) float64 {
	if m == nil || m.Battery == 0 {
		return math.Inf(1)
	}
	return max(m.Battery-m.used(&m.nodes[id], m.clock.Now()).Joules, 0)
}

// watch looks at a battery, and sets the time to look again. Until its last second that is
// the soonest that it could be spent, so frames cost it no work.
func (m *Meter) watch(id int32) {
	n, now := &m.nodes[id], m.clock.Now()
	n.alarm = never
	if n.left != never { // it is looked at again as it comes back
		return
	}
	soonest := after(now, m.Charge(id), max(m.TxWatts, m.RxWatts, m.IdleWatts))
	n.nearlySpent = soonest-now <= units.Second
	switch {
	case soonest <= now:
		n.death = now
		m.died(id)
	case n.nearlySpent:
		m.changed(id)
	default:
		m.setAlarm(id, soonest)
	}
}

// changed works out when a battery in its last second will be spent, if no more frames begin.
func (m *Meter) changed(id int32) {
	n := &m.nodes[id]
	if !n.nearlySpent {
		return
	}
	from := m.clock.Now()
	for _, stretch := range [...]struct {
		until int64
		watts float64
	}{{n.txUntil, m.TxWatts}, {n.busyUntil, m.RxWatts}, {never, m.IdleWatts}} {
		spent := after(from, m.Battery-m.used(n, from).Joules, stretch.watts)
		if spent <= stretch.until {
			m.setAlarm(id, max(spent, m.clock.Now()+1))
			return
		}
		from = max(from, stretch.until)
	}
}

// setAlarm has a battery looked at by a tick.
func (m *Meter) setAlarm(id int32, tick int64) {
	if n := &m.nodes[id]; tick < n.alarm {
		n.alarm = tick
		m.clock.At(tick, func() {
			if n.alarm == tick {
				m.watch(id)
			}
		})
	}
}

// after returns the tick at which so many watts, from one tick on, have used so many joules. It may be never.
func after(tick int64, joules, watts float64) int64 {
	ticks := math.Ceil(joules / watts * units.Second)
	switch {
	case joules <= 0:
		return tick
	case ticks > units.MaxTicks:
		return never
	}
	return tick + int64(ticks)
}
