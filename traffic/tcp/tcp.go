// Package tcp is a one-way bulk transfer with TCP's congestion control. Segments are numbered from 0, and an
// acknowledgement has the number of the first that is missing. docs/traffic.md has its choices.
package tcp

import "manet/traffic"

// headerBytes is TCP's own. Routing adds IP's.
const headerBytes = 20

// connection is the two ends of a flow. It implements [traffic.Transport].
type connection struct {
	*sender
	*receiver
}

func (c connection) Statistics() traffic.Statistics {
	s := c.statistics
	s.InOrder = c.expected * c.sender.flow.Bytes()
	return s
}

// receiver acknowledges what has arrived in order.
type receiver struct {
	flow     traffic.Connection
	expected int64
	early    map[int64]bool // the segments that have come out of order
	delay    int64
	pending  deadline // of an acknowledgement that is held back
}

func newReceiver(flow traffic.Connection, delay int64) *receiver {
	r := &receiver{flow: flow, early: map[int64]bool{}, delay: delay}
	r.pending.init(flow, r.acknowledge)
	return r
}

// Received implements [traffic.Transport].
func (r *receiver) Received(number int64) {
	mayWait := r.delay > 0 && number == r.expected && len(r.early) == 0 && !r.pending.isSet()
	if number > r.expected {
		r.early[number] = true
	} else if number == r.expected {
		for r.expected++; r.early[r.expected]; r.expected++ {
			delete(r.early, r.expected)
		}
	}
	if mayWait {
		r.pending.set(r.delay)
	} else {
		r.acknowledge()
	}
}

func (r *receiver) acknowledge() {
	r.pending.clear()
	r.flow.Acknowledge(r.expected, headerBytes)
}
