package mac

import (
	"slices"

	"manet/eventlist"
	"manet/link"
	"manet/packet"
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
	kind    frameKind
	to      int32
	airTime int64
	// reserve is how long after it the exchange goes on, for others to keep quiet.
	reserve int64
	// inRange has the routers in range as it began.
	inRange []int32
}

func (s *station) prepare(kind frameKind, to int32, airTime, reserve int64) {
	s.frame = frame{kind, to, airTime, reserve, nil}
}

// attempt sends the first frame for a router's current packet, as its back-off ends.
func (m *CSMA) attempt(id int32) {
	s := &m.stations[id]
	if s.current.to == packet.Nobody {
		m.prepareData(id, 0)
	} else {
		s.prepare(rts, s.current.to, m.rts, 3*sifs+2*m.response+s.airTime)
	}
	m.beginFrame(id, 0)
}

func (m *CSMA) prepareData(id int32, reserve int64) {
	s := &m.stations[id]
	s.prepare(data, s.current.to, s.airTime, reserve)
	s.Transmissions++
	if p := s.current.p; p != nil {
		p.Transmission += s.airTime
		m.trace(packet.TransmissionStart, p, id, s.current.to)
	}
}

// endFrame takes an exchange on by one frame.
func (m *CSMA) endFrame(id int32) {
	s := &m.stations[id]
	f, to := &s.frame, s.frame.to
	received := m.receive(id)
	switch {
	case f.kind == data && to == packet.Nobody:
		m.trace(packet.TransmissionEnd, s.current.p, id, to)
		m.sight(id, 0)
		m.spread(s.current.p, id, m.hearers(id))
		m.takeNext(id)
	case f.kind == rts && received && m.radios[to].clear(m.Events.Now()):
		m.stations[to].prepare(cts, id, m.response, f.reserve-sifs-m.response)
		m.responding = append(m.responding, to)
	case f.kind == cts && received:
		m.stations[to].shortRetries = 0
		m.prepareData(to, sifs+m.response)
		m.responding = append(m.responding, to)
	case f.kind == data && m.endData(id, received):
		m.stations[to].prepare(ack, id, m.response, 0)
		m.responding = append(m.responding, to)
	case f.kind == ack && received:
		m.takeNext(to)
	case f.kind == cts || f.kind == ack:
		m.retry(to, f.kind == ack)
	default: // no answer is coming, and the sender will find that out
		m.Events.Schedule(m.Events.Now()+sifs+m.response+slot, eventlist.Outcome, packet.New(uint32(id), 0))
		s.awaiting = f.kind
	}
}

// endData hands a data frame to those who received it, and reports whether its addressee did.
func (m *CSMA) endData(id int32, received bool) bool {
	s := &m.stations[id]
	p, to := s.current.p, s.current.to
	if p == nil { // a repeat, which the addressee acknowledges but does not pass up
		return received
	}
	m.trace(packet.TransmissionEnd, p, id, to)
	m.overhear(p, id, to, m.hearers(id))
	added, lost := int64(0), !received
	if received {
		added, lost = m.Links.At(m.Links.Find(link.Pair{From: id, To: to})).Send(0)
	}
	if lost {
		m.trace(packet.Lose, p, id, to)
		return false
	}
	m.sight(id, added)
	s.current.p = nil
	p.Hops++
	if p.LinkDelay += added; added == 0 {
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
func (m *CSMA) retry(id int32, long bool) {
	s := &m.stations[id]
	if long {
		s.longRetries++
	} else {
		s.shortRetries++
	}
	if s.shortRetries < shortRetryLimit && s.longRetries < longRetryLimit {
		s.window = min(2*s.window+1, mostWindow)
		m.backOff(id)
		return
	}
	// The packets that wait for the same neighbour would fail one by one, so all go back now.
	to, failed := s.current.to, []*packet.Journey{s.current.p}
	s.queue, s.controls = slices.DeleteFunc(s.queue, func(o outgoing) bool {
		if o.to == to {
			failed = append(failed, o.p)
		}
		return o.to == to
	}), 0
	for s.controls < len(s.queue) && s.queue[s.controls].p.IsControl() {
		s.controls++
	}
	m.takeNext(id)
	for _, p := range failed {
		if p != nil {
			p.Stage = outside
		}
		m.Host.LinkBroke(p, id, to, packet.RetryLimit)
	}
}
