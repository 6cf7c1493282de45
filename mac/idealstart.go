package mac

import (
	"slices"

	"manet/eventlist"
	"manet/link"
	"manet/packet"
)

// StartTransmissions gives each free radio a packet, then drops what finds no
// room to wait. It returns how many packets it looked at.
func (m *Ideal) StartTransmissions() (work int) {
	m.stations.Accept(m.fresh)
	accepted := len(m.fresh)
	if len(m.retries) > 0 {
		slices.SortFunc(m.retries, m.compare)
		m.startAll(m.retries)
	}
	// A packet that is set aside passes its turn on, and one at the end of its route
	// may be given another, so there may be several rounds.
	for m.stations.HasTurns() {
		starting, ended := m.takeTurns()
		for _, e := range ended {
			p, at := m.Journeys.Of(e), m.routes.Hops[e.Hop()].From
			p.Hop, p.Stage = uint32(at), outside
			m.Host.Arrived(p, at)
		}
		work += len(starting)
		m.startAll(starting)
		if len(m.fresh) > accepted { // the host has sent them on
			m.stations.Accept(m.fresh[accepted:])
			accepted = len(m.fresh)
		}
	}
	if m.bounded() {
		for _, e := range append(m.fresh, m.retries...) {
			if station := m.routes.Stations[e.Hop()]; int(station) < m.settings.Stations {
				m.bound(station)
			}
		}
	}
	work += len(m.fresh) + len(m.retries)
	m.fresh, m.retries = m.fresh[:0], m.retries[:0]
	return work
}

// takeTurns returns the packets that have a radio, and those at the end of their route.
func (m *Ideal) takeTurns() (starting, ended []packet.Packet) {
	if m.buffer == nil && !m.settings.Expiring {
		m.Journeys.Fetch(m.stations.Upcoming())
		return m.stations.Start()
	}
	m.starting, m.ended = m.starting[:0], m.ended[:0]
	for _, station := range m.stations.Turns() {
		if int(station) < m.settings.Stations {
			m.starting = append(m.starting, m.take(station))
		} else {
			m.ended = append(m.ended, m.stations.Oldest(station))
		}
	}
	return m.starting, m.ended
}

// take returns the packet whose turn it is at a station.
func (m *Ideal) take(station int32) packet.Packet {
	if m.buffer != nil {
		if p := m.buffer.oldestInRange(station); p != nil {
			m.loads[station].Transmissions++
			return p.Packet()
		}
	}
	e := m.stations.Oldest(station)
	for ; m.Journeys.Of(e).Expired; e = m.stations.Oldest(station) {
		m.loads[station].Transmissions--
		m.Host.Drop(m.Journeys.Of(e), packet.Nobody, packet.Expired)
	}
	if m.buffer != nil {
		m.buffer.number(m.Journeys.Of(e))
	}
	return e
}

func (m *Ideal) startAll(packets []packet.Packet) {
	for len(packets) > batch {
		m.Journeys.Fetch(packets[:batch])
		m.Links.Fetch(packets[:batch], m.linkOf)
		m.start(packets[:batch])
		packets = packets[batch:]
	}
	m.start(packets)
}

// start transmits a batch of packets that have radios, or sets them aside.
func (m *Ideal) start(packets []packet.Packet) {
	reaches := m.reaches[:len(packets)]
	passing := 0
	for i, e := range packets {
		hop := &m.routes.Hops[e.Hop()]
		reaches[i].From, reaches[i].To = hop.From, hop.To
	}
	m.Space.Measure(reaches)
	quiet := m.Trace == nil && !m.promiscuous // nobody needs to see a transmission end
	for i, e := range packets {
		p := m.Journeys.Of(e)
		l := m.Links.At(m.linkOf[e.Hop()])
		p.Hop = e.Hop()
		inRange := m.inRange(&reaches[i])
		propagation := reaches[i].Propagation
		if !inRange && m.buffer != nil {
			m.setAside(p)
			continue
		}
		timing := eventlist.Timing{Sent: m.airTime(p.Size)}
		p.Transmission += timing.Sent
		if l.From == l.To {
			p.Stage = broadcast
		} else if !inRange {
			p.Stage = unheard
		} else if added, isLost := l.Send(propagation); isLost {
			p.Stage = lost
		} else {
			p.Stage, p.Retries = heard, 0
			p.Hops++
			p.Propagation += propagation
			p.LinkDelay += added
			timing.Arrived = timing.Sent + propagation + added
		}
		if m.Sight != nil {
			m.sight(p, l.Pair, timing)
		}
		if p.Stage == heard && p.Hops > 1 && quiet {
			m.passing[passing], m.timings[passing] = e, timing
			passing++
			continue
		}
		m.traceHop(packet.TransmissionStart, p)
		m.Events.Schedule(m.Events.Now()+timing.Sent, eventlist.Outcome, e)
		if p.Stage == heard {
			m.Events.Schedule(m.Events.Now()+timing.Arrived, eventlist.PropagationEnd, e.Forwarded())
		}
	}
	m.Events.ScheduleHops(m.passing[:passing], m.timings[:passing])
}

func (m *Ideal) sight(p *packet.Journey, hop link.Pair, timing eventlist.Timing) {
	if now := m.Events.Now(); p.Stage == heard || p.Stage == broadcast {
		m.Sight(p.Sighted(hop.From, hop.To, now, now+max(timing.Sent, timing.Arrived)))
	}
}

func (m *Ideal) setAside(p *packet.Journey) {
	station := m.routes.Stations[p.Hop]
	m.traceHop(packet.Carry, p)
	m.buffer.store(p)
	m.loads[station].Transmissions--
	m.stations.Pass(station)
}

func (m *Ideal) inRange(r *Reach) bool {
	return r.SquaredLength <= m.settings.SquaredRange
}

// bound drops a station's newest packets until no more wait than may.
func (m *Ideal) bound(station int32) {
	waiting, limit := m.waiting(station), queueOf(station, m.settings.Queue, m.settings.Queues)
	for ; waiting > limit && station >= m.settings.FirstBounded; waiting-- {
		m.discard(m.takeNewest(station), packet.QueueFull)
	}
	if m.peakTimes != nil && waiting > m.loads[station].MaxQueue {
		m.peakTimes[station] = m.Events.Now()
	}
	m.loads[station].MaxQueue = max(m.loads[station].MaxQueue, waiting)
}

func (m *Ideal) takeNewest(station int32) *packet.Journey {
	for e, ok := m.stations.Newest(station); ok; e, ok = m.stations.Newest(station) {
		p := m.Journeys.Of(e)
		if !p.Expired {
			p.Hop = e.Hop()
			m.stations.Adjust(station, -1)
			return p
		}
		m.Host.Drop(p, packet.Nobody, packet.Expired)
	}
	return m.buffer.newest(station)
}
