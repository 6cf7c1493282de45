package mac

import (
	"manet/eventlist"
	"manet/packet"
	"manet/radio"
)

type frameKind uint8

const (
	rts frameKind = iota
	cts
	data
	ack
)

// frame is one transmission on the channel.
type frame struct {
	kind         frameKind
	to           int32
	rate         *radio.Rate
	airTime, end int64
	// reserve is how long after it the exchange goes on, for others to keep quiet.
	reserve int64
}

// prepareControl makes a router's next frame an RTS, a CTS or an ACK.
func (m *CSMA) prepareControl(id int32, kind frameKind, to int32, airTime, reserve int64) {
	m.stations[id].frame.set(kind, to, &m.radio.Basic, airTime, reserve)
}

func (f *frame) set(kind frameKind, to int32, rate *radio.Rate, airTime, reserve int64) {
	f.kind, f.to, f.rate = kind, to, rate
	f.airTime, f.reserve = airTime, reserve
}

// beginFrame puts a router's frame on the air. The gap before a response counts as
// part of it, since no one who heard the last frame may use it.
func (m *CSMA) beginFrame(id int32, gap int64) {
	f := &m.stations[id].frame
	f.end = m.Events.Now() + gap + f.airTime
	m.agenda.add(f.end, id)
	m.channel.begin(id, f)
}

// hearers returns all who received a frame that has just ended. The slice is valid until the next call.
func (m *CSMA) hearers(from int32) []int32 {
	m.heard = m.channel.hearers(from, m.heard[:0])
	return m.heard
}

// attempt sends the first frame for a router's current packet, as its back-off ends.
func (m *CSMA) attempt(id int32) {
	s := &m.stations[id]
	switch {
	case s.off != "":
		m.abandon(id)
		return
	case s.current.addressee() == packet.Nobody:
		m.prepareData(id, 0)
	case m.usesRTS(s):
		m.prepareControl(id, rts, s.current.to, m.rts, 3*m.sifs+2*m.response+s.airTime)
	default:
		m.prepareData(id, m.sifs+m.response)
	}
	m.beginFrame(id, 0)
}

func (m *CSMA) usesRTS(s *station) bool { return s.bytes > m.RTSThreshold }

// countWait tells the host how long a router's current packet has waited, of which so much was air time.
func (m *CSMA) countWait(s *station, airTime int64) {
	m.Host.Contended(s.current.p, m.Events.Now()-s.since-airTime)
	s.since = m.Events.Now()
}

func (m *CSMA) prepareData(id int32, reserve int64) {
	s := &m.stations[id]
	s.frame.set(data, s.current.addressee(), s.rate, s.airTime, reserve)
	if s.current.arp != notARP {
		return
	}
	s.Transmissions++
	if p := s.current.p; !s.passedUp {
		p.Transmission += s.airTime
		m.trace(packet.TransmissionStart, p, id, s.current.to)
	}
}

// endFrame takes an exchange on by one frame.
func (m *CSMA) endFrame(id int32) {
	s := &m.stations[id]
	f, to := &s.frame, s.frame.to
	received := m.channel.finish(id, f)
	switch {
	case f.kind == data && to == packet.Nobody:
		m.endBroadcast(id)
		m.takeNext(id)
	case f.kind == rts && received && m.channel.clear(to):
		m.prepareControl(to, cts, id, m.response, f.reserve-m.sifs-m.response)
		m.responding = append(m.responding, to)
		// It waits for the data, whether or not that comes.
		m.channel.hold(to, m.Events.Now()+f.reserve-m.sifs-m.response+m.difs)
	case f.kind == cts && received:
		m.stations[to].shortRetries = 0
		if !m.channel.clear(to) { // a frame that the CTS drowned out is still on the air
			m.backOffLonger(to)
			return
		}
		m.prepareData(to, m.sifs+m.response)
		m.responding = append(m.responding, to)
	case f.kind == data && m.endData(id, received):
		m.prepareControl(to, ack, id, m.response, 0)
		m.responding = append(m.responding, to)
	case f.kind == ack && received:
		m.takeNext(to)
	case f.kind == cts || f.kind == ack:
		m.retry(to, f.kind == ack)
	default: // no answer is coming, and the sender will find that out
		m.agenda.add(m.Events.Now()+m.sifs+m.response+m.slot, timeOutOf(id))
		s.awaiting = f.kind
	}
}

func (m *CSMA) endBroadcast(id int32) {
	o := m.stations[id].current
	if o.arp == arpRequest {
		for _, at := range m.hearers(id) {
			m.receiveARP(at, id, o)
		}
		return
	}
	m.countWait(&m.stations[id], m.stations[id].airTime)
	m.trace(packet.TransmissionEnd, o.p, id, packet.Nobody)
	m.sight(id, 0)
	m.spread(o.p, id, m.hearers(id))
}

// endData hands a data frame to those who received it, and reports whether its addressee did.
func (m *CSMA) endData(id int32, received bool) bool {
	s := &m.stations[id]
	p, to := s.current.p, s.current.to
	if s.passedUp { // a repeat, which the addressee only acknowledges
		return received
	}
	if s.current.arp == arpReply {
		if received {
			s.passedUp = true
			m.receiveARP(to, id, s.current)
		}
		return received
	}
	m.countWait(s, s.airTime)
	m.trace(packet.TransmissionEnd, p, id, to)
	if m.overhears(p) {
		m.overhear(p, id, to, m.hearers(id))
	}
	added, lost := int64(0), !received
	if received {
		added, lost = m.link(id, to).Send(0)
	}
	if lost {
		m.trace(packet.Lose, p, id, to)
		return false
	}
	m.sight(id, added)
	s.passedUp = true
	p.Hops++
	p.LinkDelay += added
	if added == 0 {
		m.handOver(p, to)
	} else {
		m.Events.Schedule(m.Events.Now()+added, eventlist.PropagationEnd, packet.New(uint32(to), p.Packet().Tag()))
	}
	return true
}

// sight shows the data frame that a router has just ended, and that its link delays by added.
func (m *CSMA) sight(id int32, added int64) {
	if s, now := &m.stations[id], m.Events.Now(); m.Sight != nil {
		m.Sight(s.current.p.Sighted(id, s.current.to, now-s.airTime, now+added))
	}
}

func (m *CSMA) handOver(p *packet.Journey, at int32) {
	if p.Expired {
		m.Host.Drop(p, at, packet.Expired)
		return
	}
	m.trace(packet.PropagationEnd, p, at, int32(p.Hop))
	p.Hop, p.Stage = uint32(at), outside
	m.Host.Arrived(p, at)
}

func (m *CSMA) timeOut(id int32) { m.retry(id, m.stations[id].awaiting == data) }

// retry backs off for longer after an RTS or a data frame that had no answer, or gives up.
func (m *CSMA) retry(id int32, wasData bool) {
	s := &m.stations[id]
	if wasData && m.usesRTS(s) {
		s.longRetries++
	} else {
		s.shortRetries++
	}
	if s.shortRetries < shortRetryLimit && s.longRetries < longRetryLimit {
		m.backOffLonger(id)
	} else {
		m.giveUp(id)
	}
}

func (m *CSMA) backOffLonger(id int32) {
	s := &m.stations[id]
	s.window = min(2*s.window+1, m.radio.Timing.MostWindow)
	m.backOff(id)
}

// giveUp tells routing that the link of a router's current packet has broken.
func (m *CSMA) giveUp(id int32) {
	s := &m.stations[id]
	if s.current.arp == arpReply { // whoever asked will ask again
		m.takeNext(id)
		return
	}
	to, first := s.current.to, s.current.p
	if s.passedUp {
		first = nil
	} else {
		m.countWait(s, 0)
	}
	// The packets that wait for the same neighbour would fail one by one, so all go back now.
	failed := s.queue.takeFor(to, []*packet.Journey{first})
	m.takeNext(id)
	for _, p := range failed {
		if p != nil {
			p.Stage = outside
		}
		m.Host.LinkBroke(p, id, to, packet.RetryLimit)
	}
}
