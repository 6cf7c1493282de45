package mac

import (
	"cmp"
	"fmt"
	"slices"

	"manet/chance"
	"manet/eventlist"
	"manet/figure"
	"manet/link"
	"manet/packet"
	"manet/plane"
	"manet/radio"
)

// The constants of 802.11 that are the same for every radio.
const (
	rtsBytes      = 20
	responseBytes = 14 // CTS or ACK
	headerBytes   = 36 // of a data frame, with its LLC/SNAP header and checksum

	// The attempts at an RTS or a data frame with none, and at a data frame after one,
	// after which the link is taken for broken.
	shortRetryLimit, longRetryLimit = 7, 4
)

// CSMA is 802.11's distributed coordination function, at the level of whole
// frames: a unicast is an RTS, a CTS, the data and an ACK, or only the last two.
type CSMA struct {
	World
	DCF
	radio      *radio.Radio
	channel    channel
	stations   []station
	unresolved []unresolved
	// agenda has the ends of frames, by their senders, and the ends of waits for an answer, as timeOutOf gives them.
	agenda agenda
	// access is when a back-off ends, if that is the next thing to happen.
	access int64

	slot, sifs, difs, eifs int64
	// The air times of control frames.
	rts, response int64

	// Scratch for a tick.
	starting, responding []int32
}

// station is what a router is sending.
type station struct {
	queue      interfaceQueue
	queueLimit int64
	arp        arpTable
	recent     recentLinks
	// current is being sent, if busy. It has been passed up once the neighbour has it.
	current        outgoing
	busy, passedUp bool
	// off is why its radio is, or empty.
	off            packet.Cause
	bytes, airTime int64
	rate           *radio.Rate
	// since is the tick up to which its wait for the channel has been counted.
	since int64

	window, shortRetries, longRetries int64
	random                            chance.Draws
	awaiting                          frameKind // the frame that is still to be found unanswered

	frame frame // the last that it transmitted, or is about to
	Load
	peakTime int64
}

// recentLinks has some that a router has sent data over, which saves looking for them and for their addresses.
type recentLinks [8]recentLink

type recentLink struct{ to, index int32 }

func (r *recentLinks) of(to int32) *recentLink { return &r[uint(to)%uint(len(r))] }

// link returns that from a router to a neighbour whose address it knows.
func (m *CSMA) link(from, to int32) *link.Link {
	recent := m.stations[from].recent.of(to)
	if recent.to != to {
		*recent = recentLink{to, m.Links.Find(link.Pair{From: from, To: to})}
	}
	return m.Links.At(recent.index)
}

// DCF is the settings of a [CSMA] channel. The zero value has the defaults.
type DCF struct {
	// CarrierSense is how far, in metres, a transmission keeps the channel busy. 0 means 2.2 times
	// the range on a disk, and otherwise for as far as its power is above the sensitivity.
	CarrierSense float64
	// NoARP has routers know their neighbours' addresses without asking.
	NoARP bool
	// RTSThreshold is the most bytes of a frame, with its headers, that goes with no RTS and CTS before it.
	RTSThreshold int64
}

// Collisions is what a [CSMA] channel counts.
var Collisions = figure.Metric{
	Name: "collisions", Unit: figure.Frames, Always: true,
	Help: "frames that another destroyed at their addressee",
}

// Sensing implements [Model].
func (d DCF) Sensing(r *radio.Radio) (float64, error) {
	sensing := cmp.Or(d.CarrierSense, r.Range*22/10)
	if !(sensing >= r.Range && sensing <= 3*plane.MaxCoordinate) {
		return 0, fmt.Errorf("carrier-sense is %v m: it must be no less than the range, %.6g m", d.CarrierSense, r.Range)
	}
	if r.IsDisk() {
		return sensing, nil
	}
	return max(r.Farthest(d.SensedPower(r)), r.Range), nil
}

// SensedPower returns the least that keeps the channel busy, in dBm, for a radio that is not a disk.
func (d DCF) SensedPower(r *radio.Radio) float64 {
	if d.CarrierSense == 0 {
		return r.Sensitivity
	}
	return r.MeanPower(d.CarrierSense)
}

// New implements [Model]. Control packets and data each get a queue of the full length.
func (d DCF) New(w World, s Setup) Medium {
	r := s.Radio
	m := &CSMA{World: w, DCF: d, radio: r, stations: make([]station, s.Routers)}
	m.slot, m.sifs, m.difs = r.Timing.Slot, r.Timing.SIFS, r.Timing.DIFS()
	// After a frame that was not understood, EIFS leaves time for its ACK at the lowest rate.
	m.eifs = m.sifs + r.Timing.Rates[0].AirTime(responseBytes) + m.difs
	m.rts = r.Basic.AirTime(rtsBytes)
	m.response = r.Basic.AirTime(responseBytes)
	if r.IsDisk() {
		m.channel = &disk{newAir(m, s.Routers)}
	} else {
		m.channel = newSINR(m, s)
	}
	for i := range m.stations {
		m.stations[i].queueLimit = queueOf(int32(i), s.Queue, s.Queues)
		m.stations[i].random = chance.NewKey(s.Seed, chance.BackOff, uint64(i)).Draws()
		for k := range m.stations[i].recent {
			m.stations[i].recent[k].to = packet.Nobody
		}
	}
	return m
}

// Transmit implements [Medium].
func (m *CSMA) Transmit(p *packet.Journey, from, to int32) {
	p.Hop, p.Stage = uint32(from), queued
	if s := &m.stations[from]; !m.NoARP && to != packet.Nobody && s.recent.of(to).to != to && !s.arp.knows(to) {
		m.resolve(p, from, to)
	} else {
		m.enqueue(from, outgoing{p: p, to: to})
	}
}

func (m *CSMA) enqueue(id int32, o outgoing) {
	s := &m.stations[id]
	switch queue := s.queue.of(o.p); {
	case !s.busy:
		m.take(id, o)
	case int64(len(*queue)) < s.queueLimit:
		*queue = append(*queue, o)
		if waiting := int64(s.queue.len()); waiting > s.MaxQueue {
			s.MaxQueue, s.peakTime = waiting, m.Events.Now()
		}
	case o.p != nil:
		m.Host.Drop(o.p, id, packet.QueueFull)
	}
}

// takeNext starts on a router's next packet, if it has one.
func (m *CSMA) takeNext(id int32) {
	s := &m.stations[id]
	s.busy = false
	if s.queue.len() > 0 {
		m.take(id, s.queue.pop())
	}
}

func (m *CSMA) take(id int32, o outgoing) {
	s := &m.stations[id]
	if o.p != nil {
		o.p.Stage = heard
	}
	s.current = o
	s.busy = true
	s.passedUp = false
	s.since = m.Events.Now()
	s.bytes = o.bytes() + headerBytes
	s.rate = &m.radio.Data
	if o.addressee() == packet.Nobody {
		s.rate = &m.radio.Basic
	}
	s.airTime = s.rate.AirTime(s.bytes)
	s.window, s.shortRetries, s.longRetries = m.radio.Timing.LeastWindow, 0, 0
	m.backOff(id)
}

// backOff has a router wait for a random number of idle slots.
func (m *CSMA) backOff(id int32) {
	s := &m.stations[id]
	if s.off != "" {
		m.abandon(id)
		return
	}
	m.channel.backOff(id, s.random.Below(s.window+1))
}

// Power implements [Radios].
func (m *CSMA) Power(id int32) float64 { return m.channel.power(id) }

// SwitchOff implements [Radios]. Any exchange of the router's comes to its end unanswered, and then it is abandoned.
func (m *CSMA) SwitchOff(id int32, cause packet.Cause) {
	m.stations[id].off = cause
	m.channel.switchOff(id)
	table := &m.stations[id].arp
	for _, e := range table.pending {
		m.Host.Drop(e.p, id, cause)
	}
	table.pending = nil
}

// SwitchOn implements [Radios].
func (m *CSMA) SwitchOn(id int32) {
	m.stations[id].off = ""
	m.channel.switchOn(id)
}

// abandon drops all that a router which is off was to send.
func (m *CSMA) abandon(id int32) {
	s := &m.stations[id]
	left := slices.Concat(s.queue.control, s.queue.data)
	if !s.passedUp {
		left = append(left, s.current)
	}
	s.queue, s.busy = interfaceQueue{}, false
	for _, o := range left {
		if o.p != nil {
			m.Host.Drop(o.p, id, s.off)
		}
	}
}

// Holder implements [Medium].
func (m *CSMA) Holder(p *packet.Journey) int32 { return int32(p.Hop) }

// Withdraw implements [Medium].
func (m *CSMA) Withdraw(p *packet.Journey) {
	if at := m.Holder(p); p.Stage == queued {
		queue := m.stations[at].queue.of(p)
		*queue = slices.DeleteFunc(*queue, func(o outgoing) bool { return o.p == p })
		m.Host.Drop(p, at, packet.Expired)
	}
}

// Carried implements [Medium]. Nothing is.
func (m *CSMA) Carried(*packet.Journey) int64 { return 0 }

// Moved implements [Medium]. It foretells nothing.
func (m *CSMA) Moved(int64) {}

// Waiting implements [Medium].
func (m *CSMA) Waiting(id int32) int64 { return int64(m.stations[id].queue.len()) }

// Load implements [Medium]. Its transmissions are data frames, retries too, but not ARP's.
func (m *CSMA) Load(id int32) Load { return m.stations[id].Load }

// PeakTime returns the tick at which a router's queue grew to its MaxQueue.
func (m *CSMA) PeakTime(id int32) int64 { return m.stations[id].peakTime }

// ResetLoads implements [Medium].
func (m *CSMA) ResetLoads() {
	for i := range m.stations {
		m.stations[i].Load = Load{MaxQueue: m.Waiting(int32(i))}
	}
}

// EndTransmissions implements [Medium].
func (m *CSMA) EndTransmissions() {
	for m.agenda.dueBy(m.Events.Now()) {
		if subject := m.agenda.take(); subject < timeOutOf(0) {
			m.endFrame(subject)
		} else {
			m.timeOut(subject - timeOutOf(0))
		}
	}
}

// timeOutOf returns the subject of a router's waiting in vain, which comes after all the frames that end with it.
func timeOutOf(id int32) int32 { return plane.MaxNodes + id }

// EndPropagations implements [Medium]. Only what a link has delayed is left to arrive.
func (m *CSMA) EndPropagations() {
	m.endHearings()
	for _, e := range m.Events.Take(eventlist.PropagationEnd) {
		m.handOver(m.Journeys.Of(e), int32(e.Hop()))
	}
}

// StartTransmissions implements [Medium]. All whose back-off ends in this tick
// are found before any starts, so that those who chose the same slot collide.
func (m *CSMA) StartTransmissions() (work int) {
	if len(m.unresolved) > 0 {
		m.reportUnresolved()
	}
	if m.access == m.Events.Now() {
		m.starting = m.channel.takeDue(m.starting)
	}
	if len(m.starting) > 1 {
		slices.Sort(m.starting)
	}
	for _, id := range m.responding {
		m.beginFrame(id, m.sifs)
	}
	for _, id := range m.starting {
		m.attempt(id)
	}
	next := m.Events.Next()
	if m.agenda.dueBy(next) {
		next = m.agenda[0].tick
	}
	m.access = m.channel.nextAccess(next)
	m.Events.Wake(min(next, m.access))
	work = 4 * (len(m.starting) + len(m.responding))
	m.starting, m.responding = m.starting[:0], m.responding[:0]
	return work
}
