// Package queue keeps the packets that wait at routers, and the radios that they wait for.
package queue

import (
	"math"
	"math/bits"
	"slices"

	"manet/packet"
)

// Sink is the number of radios that makes a station the end of routes: its packets
// are delivered, not transmitted.
const Sink int64 = math.MaxInt64

// station is the queue and the radios of one router. It fills one cache line.
type station struct {
	queue
	// backlog is the packets that must wait or, below 0, the free radios.
	backlog  int64
	maxQueue int64
	// mark, less Stations.base, is the number of packets accepted in this batch.
	mark int64
}

// Stations is the queues and radios of all the routers that packets pass.
//
// A tick calls Release and Accept with what has happened, then Start. Each is a
// loop over a batch that seldom branches and makes no call, so the processor
// fetches many stations at once.
type Stations struct {
	routes *packet.Routes
	all    []station
	// turns has a station once for each packet that it will start in this tick.
	turns    []int32
	starting []packet.Packet
	tied     []int32 // its first ties are the stations that got two or more packets in this batch
	ties     int
	sorting  []packet.Packet
	rankBy   func(a, b packet.Packet) int // nil for the rank that routes give
	base     int64                        // no less than any mark of an earlier batch
	// room counts the slots of all queues. Past trimAt, drained queues shrink.
	room, trimAt int
	// now and peakTimes are nil until TimePeaks.
	now       func() int64
	peakTimes []int64
}

// NewStations returns n stations, with the given number of radios in each.
func NewStations(routes *packet.Routes, n int, radios func(station int) int64) Stations {
	s := Stations{routes: routes, all: make([]station, n)}
	// Most queues never outgrow their first ring, and those of a route lie together.
	rings := make([]packet.Packet, n*smallestRing)
	s.room = len(rings)
	for i := range s.all {
		s.all[i] = station{queue: queue{ring: rings[i*smallestRing:][:smallestRing]}, backlog: -radios(i)}
	}
	return s
}

// Started returns how many packets have left a station's queue.
func (s *Stations) Started(station int32) int64 { return int64(s.all[station].head) }

// MaxQueue returns the most packets that a station has left waiting at the end of a tick.
func (s *Stations) MaxQueue(station int32) int64 { return s.all[station].maxQueue }

// TimePeaks has the stations note, by a clock, when their queues are longest.
func (s *Stations) TimePeaks(now func() int64) { s.now, s.peakTimes = now, make([]int64, len(s.all)) }

// PeakTime returns a time at which a station's queue grew to its MaxQueue. It needs TimePeaks.
func (s *Stations) PeakTime(station int32) int64 { return s.peakTimes[station] }

func (s *Stations) notePeaks(arrived []packet.Packet) {
	now := s.now()
	for _, p := range arrived {
		if id := s.routes.Stations[p.Hop()]; s.all[id].backlog == s.all[id].maxQueue {
			s.peakTimes[id] = now
		}
	}
}

// ResetMaxQueues starts each station's MaxQueue afresh.
func (s *Stations) ResetMaxQueues() {
	for i := range s.all {
		s.all[i].maxQueue = max(s.all[i].backlog, 0)
	}
}

// Release frees the radio of each packet whose transmission has ended. It returns,
// in the memory of ended, those that were at one of the first sources stations.
func (s *Stations) Release(ended []packet.Packet, sources int32) []packet.Packet {
	s.turns = slices.Grow(s.turns, len(ended))
	all := s.all
	stations := s.routes.Stations
	turns := s.turns[:cap(s.turns)]
	n := len(s.turns)
	sent := 0
	for _, p := range ended {
		id := stations[p.Hop()]
		if id < sources {
			ended[sent] = p
			sent++
		}
		st := &all[id]
		turns[n] = id
		n += negative(-st.backlog)
		st.backlog--
	}
	s.turns = s.turns[:n]
	return ended[:sent]
}

// Accept queues packets at their stations. Those that reach one station
// together go in order of flow, then of number.
func (s *Stations) Accept(arrived []packet.Packet) {
	if cap(s.turns)-len(s.turns) < len(arrived) || len(s.tied) < len(arrived) {
		s.turns = slices.Grow(s.turns, len(arrived))
		s.tied = make([]int32, 2*len(arrived))
	}
	for n := s.push(arrived); n < len(arrived); n += s.push(arrived[n:]) {
		s.grow(&s.all[s.routes.Stations[arrived[n].Hop()]])
	}
	for _, id := range s.tied[:s.ties] {
		s.breakTies(&s.all[id])
	}
	s.ties = 0
	s.base += int64(len(arrived))
	if s.now != nil {
		s.notePeaks(arrived)
	}
}

// push queues packets until one finds its queue full, and returns how many.
func (s *Stations) push(arrived []packet.Packet) int {
	stations := s.routes.Stations
	all := s.all
	turns := s.turns[:cap(s.turns)]
	n := len(s.turns)
	i := 0
	for ; i < len(arrived); i++ {
		p := arrived[i]
		id := stations[p.Hop()]
		st := &all[id]
		if st.full() {
			break
		}
		st.push(p)
		turns[n] = id
		backlog := st.backlog
		n += negative(backlog)
		st.backlog = backlog + 1
		st.maxQueue = max(st.maxQueue, backlog+1)
		mark := max(st.mark, s.base)
		st.mark = mark + 1
		s.tied[s.ties] = id
		s.ties += oneIf(mark-1 == s.base)
	}
	s.turns = s.turns[:n]
	return i
}

// negative and oneIf give 1 or 0, with no branch.
func negative(n int64) int { return int(uint64(n) >> 63) }

func oneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}

// Start takes a packet from a queue for each radio that can have one, and all
// that reached a sink. The slices are valid until the next call.
func (s *Stations) Start() (starting, delivered []packet.Packet) {
	if len(s.turns) > len(s.starting) {
		s.starting = make([]packet.Packet, cap(s.turns))
	}
	// Each packet is written at both ends of the free part, and kept at one.
	taken := s.starting[:len(s.turns)]
	all := s.all
	front, back := 0, len(taken)-1
	for _, id := range s.turns {
		st := &all[id]
		p, sink := st.pop(), negative(st.backlog+Sink/2)
		taken[front], taken[back] = p, p
		front, back = front+1-sink, back-sink
	}
	s.turns = s.turns[:0]
	slices.Reverse(taken[front:])
	return taken[:front], taken[front:]
}

func (s *Stations) grow(st *station) {
	if s.room > s.trimAt {
		s.trim()
	}
	size := 2 * len(st.ring)
	s.room += size - len(st.ring)
	st.resize(size)
}

// trim shrinks the queues that have drained, so that memory follows what waits
// now and not the sum of every queue's peak.
func (s *Stations) trim() {
	for i := range s.all {
		st := &s.all[i]
		if size := max(2<<bits.Len(uint(st.len())), 16*smallestRing); size < len(st.ring)/2 {
			s.room -= len(st.ring) - size
			st.resize(size)
		}
	}
	s.trimAt = 2*s.room + len(s.all) + 1<<20
}
