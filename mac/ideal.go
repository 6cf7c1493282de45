package mac

import (
	"cmp"
	"math"
	"slices"

	"manet/eventlist"
	"manet/link"
	"manet/packet"
	"manet/queue"
)

// batch is how many packets are fetched together, and so stay in the cache until used.
const batch = 48

// sinks is the number of stations, after the routers' own, at which routes end.
// A flow's packets all end at one, which puts those that arrive together in order.
const sinks = 1 << 10

// IdealSettings describes the routers of an [Ideal] medium.
type IdealSettings struct {
	// StationOf numbers, from 0, the routers that packets may pass. Stations is how many they are.
	StationOf []int32
	Stations  int
	Radios    int64
	// Queue is the most packets that may wait at a station from FirstBounded on.
	Queue        int64
	FirstBounded int32
	// Queues, if set, has each station's own in its place.
	Queues []int64
	// Range is the longest hop, and SquaredRange the greatest squared length that is
	// within it. With Carry, a router keeps a packet until the next is in range.
	Range, SquaredRange float64
	Carry               bool
	// Expiring says that Withdraw may be called.
	Expiring bool
}

// Ideal is a medium on which a transmission disturbs no other. It takes a packet
// along a whole route, and between hops has no need of its journey.
type Ideal struct {
	World
	settings  IdealSettings
	routes    packet.Routes
	linkOf    []int32  // by hop
	firstHops []uint32 // by link, for Transmit
	stations  queue.Stations
	// loads has what the stations' own counts lack: see Load.
	loads  []Load
	buffer *carryBuffer // nil unless routers carry
	// peakTimes has when each bounded queue was longest. It is nil with no Sight.
	peakTimes []int64

	// The packets of this tick that have come to a router, and those to be transmitted again.
	fresh, retries []packet.Packet
	// Scratch for starting transmissions.
	starting, ended []packet.Packet
	passing         [batch]packet.Packet
	reaches         [batch]Reach
	timings         [batch]eventlist.Timing
}

// NewIdeal returns an idle medium.
func NewIdeal(w World, s IdealSettings) *Ideal {
	m := &Ideal{World: w, settings: s, loads: make([]Load, s.Stations)}
	m.stations = queue.NewStations(&m.routes, s.Stations+sinks, func(station int) int64 {
		if station >= s.Stations {
			return queue.Sink
		}
		return s.Radios
	})
	m.stations.RankBy(m.compare)
	if w.Sight != nil {
		m.stations.TimePeaks(w.Events.Now)
		m.peakTimes = make([]int64, s.Stations)
	}
	if s.Carry {
		m.buffer = newCarryBuffer(m)
	}
	return m
}

// compare orders packets that reach a router together.
func (m *Ideal) compare(a, b packet.Packet) int {
	if first, second := m.routes.Flows[a.Hop()], m.routes.Flows[b.Hop()]; first != second {
		return int(first - second)
	}
	return cmp.Compare(m.Journeys.Of(a).Rank(), m.Journeys.Of(b).Rank())
}

// AddRoute returns the first hop of a new route of a flow.
func (m *Ideal) AddRoute(flow int, route []int32) uint32 { return m.addRoute(flow, flow, route) }

func (m *Ideal) addRoute(flow, sink int, route []int32) uint32 {
	for i := range route[1:] {
		m.linkOf = append(m.linkOf, m.Links.Find(link.Pair{From: route[i], To: route[i+1]}))
	}
	first := m.routes.Add(flow, route, 0, m.settings.StationOf)
	m.linkOf = append(m.linkOf, -1)
	m.routes.Stations[len(m.linkOf)-1] = int32(m.settings.Stations + sink%sinks)
	return first
}

// Send queues a packet at the start of a route. The host gets it back at the end.
func (m *Ideal) Send(p *packet.Journey, firstHop uint32) {
	p.Hop, p.Stage = firstHop, queued
	m.fresh = append(m.fresh, p.Packet())
	if m.buffer != nil && p.Hops == 0 {
		*m.buffer.records.Of(p) = carryRecord{}
	}
}

// Transmit implements [Medium], with a route of one hop for each link.
func (m *Ideal) Transmit(p *packet.Journey, from, to int32) {
	if to == packet.Nobody {
		to = from // a link to itself stands for a broadcast
	}
	l := int(m.Links.Find(link.Pair{From: from, To: to}))
	for len(m.firstHops) <= l {
		pair := m.Links.At(int32(len(m.firstHops))).Pair
		m.firstHops = append(m.firstHops, m.addRoute(-1, int(pair.To), []int32{pair.From, pair.To}))
	}
	m.Send(p, m.firstHops[l])
}

// Load implements [Medium].
func (m *Ideal) Load(id int32) Load {
	station := m.settings.StationOf[id]
	if station < 0 {
		return Load{}
	}
	// Most transmissions are packets that left the queue; loads corrects for the rest.
	load := m.loads[station]
	load.Transmissions += m.stations.Started(station)
	if !m.bounded() {
		load.MaxQueue = m.stations.MaxQueue(station)
	}
	return load
}

// PeakTime returns a tick at which a router's queue grew to its MaxQueue. It needs a world with Sight.
func (m *Ideal) PeakTime(id int32) int64 {
	if m.bounded() {
		return m.peakTimes[m.settings.StationOf[id]]
	}
	return m.stations.PeakTime(m.settings.StationOf[id])
}

// ResetLoads implements [Medium].
func (m *Ideal) ResetLoads() {
	for i := range m.loads {
		m.loads[i] = Load{Transmissions: -m.stations.Started(int32(i)), MaxQueue: m.waiting(int32(i))}
	}
	m.stations.ResetMaxQueues()
}

// Waiting implements [Medium].
func (m *Ideal) Waiting(id int32) int64 {
	if station := m.settings.StationOf[id]; station >= 0 {
		return m.waiting(station)
	}
	return 0
}

func (m *Ideal) waiting(station int32) int64 {
	if m.buffer != nil {
		return m.stations.Waiting(station) + m.buffer.routers[station].outOfRange
	}
	return m.stations.Waiting(station)
}

// bounded reports whether the packets that wait are other than all that found no radio.
func (m *Ideal) bounded() bool {
	return m.buffer != nil || m.settings.Queue < math.MaxInt64 || m.settings.Queues != nil
}

// Carried implements [Medium].
func (m *Ideal) Carried(p *packet.Journey) int64 {
	if m.buffer == nil {
		return 0
	}
	return m.buffer.records.Of(p).carried
}

// Holder implements [Medium].
func (m *Ideal) Holder(p *packet.Journey) int32 {
	if p.Stage == outside {
		return int32(p.Hop)
	}
	return m.routes.Hops[p.Hop].From
}

// Withdraw implements [Medium].
func (m *Ideal) Withdraw(p *packet.Journey) {
	switch p.Stage {
	case queued:
		m.depart(p)
		m.stations.Adjust(m.routes.Stations[p.Hop], -1)
	case carried:
		m.depart(p)
		m.buffer.withdraw(p)
	}
}

// EndTransmissions frees the radios whose packets have left, and keeps those that must try again.
func (m *Ideal) EndTransmissions() {
	if m.buffer != nil {
		m.buffer.updateContacts(m.Events.Take(eventlist.Contact))
	}
	m.stations.Release(m.Events.Take(eventlist.TransmissionEnd), 0)
	if outcomes := m.Events.Take(eventlist.Outcome); len(outcomes) > 0 {
		if len(m.firstHops) > 0 { // a protocol may act on their order, which a trace must not change
			slices.SortFunc(outcomes, func(a, b packet.Packet) int {
				return cmp.Compare(m.routes.Hops[a.Hop()].From, m.routes.Hops[b.Hop()].From)
			})
		}
		m.stations.Release(slices.DeleteFunc(outcomes, func(e packet.Packet) bool { return !m.finish(m.Journeys.Of(e)) }), 0)
	}
}

// finish ends a transmission, and reports whether that frees the radio.
func (m *Ideal) finish(p *packet.Journey) bool {
	m.traceHop(packet.TransmissionEnd, p)
	hop := m.routes.Hops[p.Hop]
	switch p.Stage {
	case broadcast:
		m.spread(p, hop.From, m.neighbours(hop.From))
	case heard:
		if m.overhears(p) {
			m.overhear(p, hop.From, hop.To, m.neighbours(hop.From))
		}
		if p.Hops == 1 {
			m.Host.Departed(p)
		}
	case unheard:
		m.giveUp(p, packet.OutOfRange)
	case lost:
		m.traceHop(packet.Lose, p)
		if int(p.Retries) < m.Links.At(m.linkOf[p.Hop]).Retries() && !p.Expired {
			p.Retries++
			m.retries = append(m.retries, p.Packet())
			m.loads[m.routes.Stations[p.Hop]].Transmissions++
			return false
		}
		m.giveUp(p, packet.Loss)
	}
	return true
}

func (m *Ideal) giveUp(p *packet.Journey, cause packet.Cause) {
	hop := m.routes.Hops[p.Hop]
	m.depart(p)
	p.Hop = uint32(hop.From)
	p.Stage = outside
	p.Retries = 0
	m.Host.LinkBroke(p, hop.From, hop.To, cause)
}

func (m *Ideal) discard(p *packet.Journey, cause packet.Cause) {
	m.depart(p)
	m.Host.Drop(p, m.routes.Hops[p.Hop].From, cause)
}

func (m *Ideal) depart(p *packet.Journey) {
	if p.Hops == 0 {
		m.Host.Departed(p)
	}
}

func (m *Ideal) traceHop(step packet.Step, p *packet.Journey) {
	if m.Trace == nil {
		return
	}
	hop := m.routes.Hops[p.Hop]
	if hop.To == hop.From {
		hop.To = packet.Nobody
	}
	m.trace(step, p, hop.From, hop.To)
}

// EndPropagations takes in the packets that reach a router in this tick.
func (m *Ideal) EndPropagations() {
	m.endHearings()
	arrived := m.Events.Take(eventlist.PropagationEnd)
	if m.settings.Expiring || m.Trace != nil {
		arrived = slices.DeleteFunc(arrived, m.recordArrival)
	}
	m.fresh = append(m.fresh, arrived...)
}

// recordArrival brings the journey of an arriving packet up to date, and reports whether it has expired.
func (m *Ideal) recordArrival(e packet.Packet) (expired bool) {
	p := m.Journeys.Of(e)
	hop := m.routes.Hops[p.Hop]
	if p.Expired {
		m.Host.Drop(p, hop.From, packet.Expired)
		return true
	}
	m.trace(packet.PropagationEnd, p, hop.To, hop.From)
	p.Hop, p.Stage = e.Hop(), queued
	return false
}
