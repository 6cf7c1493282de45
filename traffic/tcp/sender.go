package tcp

import "manet/traffic"

const (
	initialWindow = 2
	// duplicateThreshold is the duplicate acknowledgements that mean a loss.
	duplicateThreshold = 3
	none               = -1
)

// sender has the congestion control. Windows are in segments.
type sender struct {
	flow    traffic.Connection
	options Options
	// All below unacknowledged have arrived, and all below opened have been sent. next is the next to send.
	unacknowledged, next, opened int64
	cwnd, ssthresh               float64
	duplicates                   int
	// recover is what had been sent at the last loss. hadPartial says that only some of that has arrived since.
	recover                int64
	recovering, hadPartial bool
	wentBack               bool // at the last loss

	estimator
	timer deadline
	// One segment at a time is timed, and never one that has been sent twice.
	timed, timedAt int64
	statistics     traffic.Statistics
}

func newSender(flow traffic.Connection, o Options) *sender {
	s := &sender{flow: flow, options: o, cwnd: initialWindow, ssthresh: float64(o.Window), recover: none, timed: none}
	s.estimator = estimator{least: o.MinRTO, rto: max(initialRTO, o.MinRTO)}
	s.timer.init(flow, s.timeOut)
	return s
}

// Wake implements [traffic.Source].
func (s *sender) Wake() int64 {
	s.fillWindow()
	return traffic.Never
}

func (s *sender) fillWindow() {
	window := int64(s.cwnd)
	if !s.recovering && s.duplicates < duplicateThreshold && s.next == s.opened {
		window += int64(s.duplicates) // limited transmit
	}
	for ; s.next < s.unacknowledged+min(window, int64(s.options.Window)); s.next++ {
		if s.next == s.opened && !s.flow.Open(s.flow.Bytes()) {
			return
		}
		s.transmit(s.next)
	}
}

func (s *sender) transmit(number int64) {
	switch {
	case number < s.opened:
		s.statistics.Retransmissions++
		s.timed = none
	case s.timed == none:
		s.timed, s.timedAt = number, s.flow.Now()
	}
	s.opened = max(s.opened, number+1)
	if !s.timer.isSet() {
		s.timer.set(s.rto)
	}
	s.flow.Transmit(number, headerBytes)
}

// Acknowledged implements [traffic.Transport].
func (s *sender) Acknowledged(number int64) {
	switch {
	case number > s.unacknowledged:
		s.advance(number)
	case number == s.unacknowledged && number < s.opened:
		s.duplicate()
	}
	s.fillWindow()
}

func (s *sender) advance(number int64) {
	arrived := number - s.unacknowledged
	s.unacknowledged, s.next = number, max(s.next, number)
	s.flow.Close(number)
	s.measure()
	if s.recovering && s.options.Variant == NewReno && number < s.recover {
		s.repairNext(arrived)
		return
	}
	switch {
	case s.recovering:
		s.cwnd = s.ssthresh
	case s.cwnd < s.ssthresh:
		s.cwnd++
	default:
		s.cwnd += 1 / s.cwnd
	}
	s.recovering, s.duplicates = false, 0
	s.timer.clear()
	if number < s.opened {
		s.timer.set(s.rto)
	}
}

func (s *sender) measure() {
	if s.timed != none && s.timed < s.unacknowledged {
		rtt := s.flow.Now() - s.timedAt
		s.sample(rtt)
		s.statistics.RoundTrips += rtt
		s.statistics.Samples++
		s.timed = none
	}
}

// repairNext answers a partial acknowledgement. Only the first restarts the timer, so many losses end in a time-out.
func (s *sender) repairNext(arrived int64) {
	s.cwnd = max(s.cwnd-float64(arrived), 0) + 1
	if !s.hadPartial {
		s.timer.set(s.rto)
	}
	s.hadPartial = true
	s.transmit(s.unacknowledged)
}

func (s *sender) duplicate() {
	s.duplicates++
	if s.recovering {
		s.cwnd++ // one more segment has left the network
		return
	}
	// After going back, segments that had arrived already cause duplicates that mean no new loss.
	if s.duplicates != duplicateThreshold || s.wentBack && s.unacknowledged <= s.recover {
		return
	}
	s.halve()
	s.timer.set(s.rto)
	if s.options.Variant == Tahoe {
		s.goBack()
		return
	}
	s.cwnd = s.ssthresh + duplicateThreshold
	s.recovering, s.hadPartial, s.wentBack = true, false, false
	s.transmit(s.unacknowledged)
}

func (s *sender) timeOut() {
	if s.next > s.unacknowledged+1 || s.unacknowledged >= s.recover { // not if this is the same loss again
		s.halve()
	}
	s.backOff()
	s.recovering, s.duplicates = false, 0
	s.goBack()
	s.fillWindow()
}

func (s *sender) halve() {
	s.ssthresh = max(float64(int64(min(s.cwnd, float64(s.opened-s.unacknowledged))/2)), 2)
	s.recover = s.opened
}

// goBack starts slowly again, from the first segment that is missing.
func (s *sender) goBack() {
	s.cwnd, s.next = 1, s.unacknowledged
	s.recover, s.wentBack = s.opened, true
}
