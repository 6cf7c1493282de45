// Package eventlist keeps the clock and the pending events of a simulation.
//
// Events happen in order of tick, then of [Kind]. Those of one tick and kind
// are handed over together, in an order that is repeatable but means nothing:
// a model that cares about it sorts them.
//
// The next 64 ticks are a timing wheel, so a near event costs one append
// however many share its tick. Later events wait in a radix heap, so empty
// ticks cost nothing.
package eventlist

import (
	"math"
	"math/bits"

	"manet/packet"
)

// Kind orders the events of one tick: lower kinds happen first.
type Kind uint8

// The kinds of event, in the order in which they happen. The classic model has
// TransmissionEnd, SenderInit, PropagationEnd and MuleMovement.
const (
	// Expiry is a packet outliving its time to live.
	Expiry Kind = iota
	// Contact is two routers coming within range or leaving it.
	Contact
	// Outcome is the end of a transmission at which there is more to do than free the radio.
	Outcome
	TransmissionEnd
	SenderInit
	// Hearing is a broadcast reaching one neighbour late.
	Hearing
	PropagationEnd
	// Timer is a call that a routing protocol asked for.
	Timer
	// Tick does nothing but make sure that there is one.
	Tick
	MuleMovement
	kinds
	// wholeHop is a TransmissionEnd and its PropagationEnd, while they are far ahead.
	wholeHop
)

// Never is later than any event.
const Never int64 = math.MaxInt64

// span is the number of ticks, from now on, that the wheel reaches.
const span = 64

// List holds pending events, each with the packet that it is about. The zero
// value is an empty list at tick 0.
type List struct {
	now      int64
	occupied uint64 // a bit for each slot of the wheel that holds events
	// seldom has, for each slot, a bit for each kind that Schedule has put there.
	// Most kinds have no event in most ticks, and Take then need not touch the wheel.
	seldom [span]uint16
	due    uint16
	// A kind gets its wheel when it is first used, as clearing them all would take longer than a small run.
	wheel [kinds]*[span][]packet.Packet
	far   radixHeap
	// wake is the tick of Wake, or 0.
	wake int64
}

// Now returns the current tick.
func (l *List) Now() int64 { return l.now }

// Schedule adds an event at a later tick or, before the first Advance, at tick 0.
func (l *List) Schedule(at int64, kind Kind, e packet.Packet) {
	if at-l.now >= span {
		l.far.push(entry{at: at, kind: kind, event: e})
		return
	}
	slot := at & (span - 1)
	l.occupied |= 1 << slot
	l.seldom[slot] |= 1 << kind
	if l.wheel[kind] == nil {
		l.wheel[kind] = new([span][]packet.Packet)
	}
	l.wheel[kind][slot] = append(l.wheel[kind][slot], e)
}

// Wake makes sure of a tick, which is later than now and earlier than Next. It is much quicker than an event.
// It is for a model that keeps its own events, and asks again in every tick.
func (l *List) Wake(tick int64) { l.wake = tick }

// SkipToWake sets the clock to the tick of Wake, if that has no events and is no later than a limit.
// It reports whether it did.
func (l *List) SkipToWake(limit int64) bool {
	if l.wake <= l.now || l.wake > limit || l.wake >= l.nextEvent() {
		return false
	}
	l.now, l.due = l.wake, 0
	return true
}

// Next returns the tick of the earliest event, or Never.
func (l *List) Next() int64 {
	if l.wake > l.now {
		return min(l.wake, l.nextEvent())
	}
	return l.nextEvent()
}

func (l *List) nextEvent() int64 {
	next := Never
	if l.far.levels != 0 {
		next = l.far.earliest
	}
	if l.occupied != 0 {
		ahead := bits.TrailingZeros64(bits.RotateLeft64(l.occupied, -int(l.now&(span-1))))
		next = min(next, l.now+int64(ahead))
	}
	return next
}

// Advance sets the clock to tick, which Next returned. The caller then takes
// the events of every kind that it schedules.
func (l *List) Advance(tick int64) {
	l.now = tick
	if l.far.earliest == tick && l.far.levels != 0 {
		l.cascade()
	}
	slot := tick & (span - 1)
	l.occupied &^= 1 << slot
	l.due = l.seldom[slot] | 1<<TransmissionEnd | 1<<PropagationEnd // ScheduleHops sets no bits
	l.seldom[slot] = 0
}

// cascade spreads the bucket of far events whose time has come over the wheel
// and the finer buckets.
func (l *List) cascade() {
	for _, e := range l.far.popBucket() {
		if sent := e.at - l.now; e.kind == wholeHop {
			l.scheduleHop(e.event, Timing{sent, sent + int64(e.lag)})
		} else {
			l.Schedule(e.at, e.kind, e.event)
		}
	}
}

// Take removes the current tick's events of one kind. The slice is the
// caller's to read or reorder until the clock advances.
func (l *List) Take(kind Kind) []packet.Packet {
	if l.due&(1<<kind) == 0 || l.wheel[kind] == nil {
		return nil
	}
	slot := &l.wheel[kind][l.now&(span-1)]
	due := *slot
	*slot = (*slot)[:0]
	return due
}
