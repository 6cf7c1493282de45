package tcp

import "manet/router"

// The constants of RFC 6298. The clock's granularity is ns-2's.
const (
	initialRTO  = router.Second
	maxRTO      = 60 * router.Second
	granularity = 10 * router.Millisecond
)

// estimator works out the retransmission time-out from round-trip times, as RFC 6298 does.
type estimator struct {
	smoothed, variation int64
	least, rto          int64
}

func (e *estimator) sample(rtt int64) {
	if e.smoothed == 0 {
		e.smoothed, e.variation = rtt, rtt/2
	} else {
		e.variation += (max(e.smoothed-rtt, rtt-e.smoothed) - e.variation) / 4
		e.smoothed += (rtt - e.smoothed) / 8
	}
	e.rto = max(min(e.smoothed+max(granularity, 4*e.variation), maxRTO), e.least)
}

func (e *estimator) backOff() { e.rto = max(min(2*e.rto, maxRTO), e.least) }

// deadline is a timer that is put off far more often than it runs out. Putting it off costs no event.
type deadline struct {
	world    router.World
	do, look func()
	// due is 0 while it is not set. alarm rings at ringsAt, which is no later.
	due, ringsAt int64
	alarm        router.Timer
}

func (d *deadline) init(world router.World, do func()) {
	d.world, d.do = world, do
	d.look = func() {
		switch left := d.due - world.Now(); {
		case d.due == 0:
		case left > 0:
			d.set(left)
		default:
			d.clear()
			d.do()
		}
	}
}

func (d *deadline) set(wait int64) {
	d.due = d.world.Now() + wait
	if !d.alarm.Pending() || d.due < d.ringsAt {
		d.alarm.Cancel()
		d.alarm, d.ringsAt = d.world.After(wait, d.look), d.due
	}
}

func (d *deadline) clear()      { d.due = 0 }
func (d *deadline) isSet() bool { return d.due != 0 }
