package mac

import (
	"cmp"
	"slices"

	"manet/eventlist"
	"manet/link"
	"manet/packet"
	"manet/router"
)

// The stages of a hop.
const (
	queued uint8 = iota
	carried
	heard   // transmitting or propagating, and it will arrive
	lost    // transmitting, and the link loses it
	unheard // transmitting to a router out of range
)

// IdealSettings describes the routers of an [Ideal] medium.
type IdealSettings struct {
	// StationOf numbers, from 0, the routers that may transmit. Stations is how many they are.
	StationOf []int32
	Stations  int
	Radios    int64
	// Queue is the most packets that may wait at a station from FirstBounded on.
	Queue        int64
	FirstBounded int32
	// Range is the longest hop. With Carry, a router keeps a packet until the next is within it.
	Range float64
	Carry bool
}

// Ideal is a medium on which a transmission disturbs no other.
type Ideal struct {
	World
	settings IdealSettings
	stations router.Stations
	loads    []Load
	cargo    *cargo // nil unless routers carry

	// The packets of this tick that have come to a router, and those to be transmitted again.
	fresh, retries []packet.Packet
	starting       []*packet.Journey
}

// NewIdeal returns an idle medium.
func NewIdeal(w World, s IdealSettings) *Ideal {
	m := &Ideal{World: w, settings: s, loads: make([]Load, s.Stations)}
	m.stations = router.NewStations(&packet.Routes{Stations: s.StationOf}, s.Stations, func(int) int64 { return s.Radios })
	m.stations.RankBy(func(p packet.Packet) uint64 { return w.Journeys.Of(p).Rank() })
	if s.Carry {
		m.cargo = newCargo(m)
	}
	return m
}

// Load returns how busy a router has been.
func (m *Ideal) Load(id int32) Load {
	if station := m.settings.StationOf[id]; station >= 0 {
		return m.loads[station]
	}
	return Load{}
}

// Carried returns the ticks for which a packet has been carried out of range.
func (m *Ideal) Carried(p *packet.Journey) int64 {
	if m.cargo == nil {
		return 0
	}
	return m.cargo.tickets.Of(p).carried
}

// Transmit queues a packet at a router, for a neighbour.
func (m *Ideal) Transmit(p *packet.Journey, from, to int32) {
	p.Link, p.Retries, p.Stage = m.Links.Find(link.Pair{From: from, To: to}), 0, queued
	m.fresh = append(m.fresh, p.At(from))
	if m.cargo != nil && p.Hops == 0 {
		*m.cargo.tickets.Of(p) = ticket{}
	}
}

// Withdraw stops counting a packet that has just expired, before any other step
// of the tick, and returns the router that had it last.
func (m *Ideal) Withdraw(p *packet.Journey) (at int32) {
	at = m.Links.At(p.Link).From
	switch p.Stage {
	case queued:
		m.stations.Adjust(m.settings.StationOf[at], -1)
		m.Host.Departed(p, at)
	case carried:
		m.Host.Departed(p, at)
		m.cargo.withdraw(p)
	}
	return at
}

// EndTransmissions frees the radios whose packets have left, and keeps those that must try again.
func (m *Ideal) EndTransmissions() {
	if m.cargo != nil {
		m.cargo.meet(m.Events.Take(eventlist.Contact))
	}
	ended := m.Events.Take(eventlist.TransmissionEnd)
	done := ended[:0]
	for _, e := range ended {
		p, at := m.Journeys.Of(e), int32(e.Hop())
		if m.Trace != nil {
			m.trace(packet.TransmissionEnd, p, at, m.Links.At(p.Link).To)
		}
		if p.Stage == heard {
			m.Host.Departed(p, at)
		} else if m.retry(p) {
			m.retries = append(m.retries, e)
			continue
		}
		done = append(done, e)
	}
	m.stations.Release(done, 0)
}

// retry reports whether a packet that nobody heard is to be transmitted again, and drops it if not.
func (m *Ideal) retry(p *packet.Journey) bool {
	l, cause := m.Links.At(p.Link), packet.OutOfRange
	if p.Stage == lost {
		m.trace(packet.Lose, p, l.From, l.To)
		if cause = packet.Loss; int(p.Retries) < l.Retries() && !p.Expired {
			p.Retries++
			return true
		}
	}
	m.discard(p, cause)
	return false
}

func (m *Ideal) discard(p *packet.Journey, cause packet.Cause) {
	at := m.Links.At(p.Link).From
	m.Host.Departed(p, at)
	m.Host.Drop(p, at, cause)
}

// EndPropagations hands over the packets that reach a router in this tick.
func (m *Ideal) EndPropagations() {
	for _, e := range m.Events.Take(eventlist.PropagationEnd) {
		p := m.Journeys.Of(e)
		pair := m.Links.At(p.Link).Pair
		if p.Expired {
			m.Host.Drop(p, pair.From, packet.Expired)
			continue
		}
		m.trace(packet.PropagationEnd, p, pair.To, pair.From)
		m.Host.Arrived(p, pair.To, pair.From)
	}
}

// StartTransmissions gives each free radio a packet, then drops what finds no
// room to wait. It returns how many packets it looked at.
func (m *Ideal) StartTransmissions() (work int) {
	m.stations.Accept(m.fresh)
	if len(m.retries) > 1 {
		slices.SortFunc(m.retries, func(a, b packet.Packet) int { return cmp.Compare(m.Journeys.Of(a).Rank(), m.Journeys.Of(b).Rank()) })
	}
	for _, e := range m.retries {
		m.start(m.Journeys.Of(e))
	}
	// Taking a round of packets before starting any lets the processor fetch their journeys together.
	for turns := m.stations.Turns(); len(turns) > 0; turns = m.stations.Turns() {
		m.starting = m.starting[:0]
		for _, station := range turns {
			m.starting = append(m.starting, m.take(station))
		}
		for _, p := range m.starting {
			m.start(p)
		}
		work += len(m.starting)
	}
	for _, touched := range [...][]packet.Packet{m.fresh, m.retries} {
		for _, e := range touched {
			m.bound(m.settings.StationOf[e.Hop()])
		}
	}
	work += len(m.fresh) + len(m.retries)
	m.fresh, m.retries = m.fresh[:0], m.retries[:0]
	return work
}

// take returns the packet whose turn it is at a station.
func (m *Ideal) take(station int32) *packet.Journey {
	if m.cargo != nil {
		if p := m.cargo.oldestInRange(station); p != nil {
			return p
		}
	}
	p := m.Journeys.Of(m.stations.Oldest(station))
	for p.Expired {
		m.Host.Drop(p, packet.Nobody, packet.Expired)
		p = m.Journeys.Of(m.stations.Oldest(station))
	}
	if m.cargo != nil {
		m.cargo.number(p)
	}
	return p
}

// start transmits a packet that has a radio, or sets it aside.
func (m *Ideal) start(p *packet.Journey) {
	l := m.Links.At(p.Link)
	station := m.settings.StationOf[l.From]
	squaredLength, propagation := m.Space.Measure(l.Pair)
	inRange := m.reaches(squaredLength)
	if !inRange && m.cargo != nil {
		m.trace(packet.Carry, p, l.From, l.To)
		m.cargo.stow(p)
		m.stations.Pass(station)
		return
	}
	m.trace(packet.TransmissionStart, p, l.From, l.To)
	m.loads[station].Transmissions++
	airTime := m.AirTime(p.Size)
	end := m.Events.Now() + airTime
	p.Transmission += airTime
	m.Events.Schedule(end, eventlist.TransmissionEnd, p.At(l.From))
	if !inRange {
		p.Stage = unheard
	} else if added, isLost := l.Send(propagation); isLost {
		p.Stage = lost
	} else {
		p.Stage = heard
		p.Propagation += propagation
		p.LinkDelay += added
		m.Events.Schedule(end+propagation+added, eventlist.PropagationEnd, p.At(l.To))
	}
}

func (m *Ideal) reaches(squaredLength float64) bool {
	return squaredLength <= m.settings.Range*m.settings.Range
}

// bound drops a station's newest packets until no more wait than may.
func (m *Ideal) bound(station int32) {
	waiting := m.stations.Waiting(station)
	if m.cargo != nil {
		waiting += m.cargo.holds[station].outOfRange
	}
	for ; waiting > m.settings.Queue && station >= m.settings.FirstBounded; waiting-- {
		m.discard(m.takeNewest(station), packet.QueueFull)
	}
	m.loads[station].MaxQueue = max(m.loads[station].MaxQueue, waiting)
}

func (m *Ideal) takeNewest(station int32) *packet.Journey {
	for e, ok := m.stations.Newest(station); ok; e, ok = m.stations.Newest(station) {
		p := m.Journeys.Of(e)
		if !p.Expired {
			m.stations.Adjust(station, -1)
			return p
		}
		m.Host.Drop(p, packet.Nobody, packet.Expired)
	}
	return m.cargo.newest(station)
}
