package mac

import (
	"manet/eventlist"
	"manet/link"
	"manet/packet"
)

// capture is how many times as far, squared, a later sender must be for a frame to
// survive it: 10 dB, with power falling as the fourth power of distance.
const capture = 3.1622776601683795

// radio is what a router senses of the channel.
type radio struct {
	// A back-off has so many slots to go, which count from that tick while the channel
	// stays idle. The network allocation vector and EIFS both work by putting it off.
	countFrom, slots int64
	// It is tuned to the frame of one sender until the air clears, and may yet receive it if intact.
	tunedUntil int64
	tunedTo    int32
	intact     bool
}

func (r *radio) deadline() int64 { return r.countFrom + r.slots*slot }

// clear reports whether nothing that the router has sensed, or heard announced, still holds the channel.
func (r *radio) clear(now int64) bool { return r.countFrom <= now+difs }

// freeze stops a back-off now, and lets it go on from a later tick.
func (r *radio) freeze(now, resume int64) {
	if r.slots > 0 && now > r.countFrom {
		r.slots = max(r.slots-int64(uint64(now-r.countFrom)/slot), 0)
	}
	r.countFrom = max(r.countFrom, resume)
}

// beginFrame puts a router's frame on the air. The gap before a response counts as
// part of it, since no one who heard the last frame may use it.
func (m *CSMA) beginFrame(id int32, gap int64) {
	f, now := &m.stations[id].frame, m.Events.Now()
	end := now + gap + f.airTime
	m.Events.Schedule(end, eventlist.TransmissionEnd, packet.New(uint32(id), 0))
	self := &m.radios[id]
	self.freeze(now, end+difs)
	self.tunedUntil, self.tunedTo, self.intact = max(self.tunedUntil, end), id, false

	near, far := m.Space.Around(id)
	f.hearers = append(f.hearers[:0], near...)
	m.sense(near, id, end, end+difs, true)
	m.sense(far, id, end, end+eifs+difs, false)
}

// sense brings a frame to routers that can understand it, or only sense it.
func (m *CSMA) sense(routers []int32, from int32, end, resume int64, understood bool) {
	now, radios := m.Events.Now(), m.radios
	for _, id := range routers {
		r := &radios[id]
		r.freeze(now, resume)
		if r.tunedUntil <= now {
			r.tunedUntil, r.tunedTo, r.intact = end, from, understood
		} else {
			m.overlap(id, from, end)
		}
	}
}

// overlap brings a frame to a router that is busy with another. The new one is
// lost, and so is the old unless it is much the stronger.
func (m *CSMA) overlap(id, from int32, end int64) {
	r := &m.radios[id]
	if r.intact {
		m.reaches[0].Pair, m.reaches[1].Pair = link.Pair{From: r.tunedTo, To: id}, link.Pair{From: from, To: id}
		if m.Space.Measure(m.reaches[:]); m.reaches[1].SquaredLength > capture*m.reaches[0].SquaredLength {
			return
		}
	}
	r.intact, r.tunedUntil = false, max(r.tunedUntil, end)
	r.countFrom = max(r.countFrom, r.tunedUntil+eifs+difs)
}

// receive leaves in a frame that has just ended the routers that received it, and
// reports whether its addressee is one. The others keep quiet for its exchange.
func (m *CSMA) receive(from int32) bool {
	f, now := &m.stations[from].frame, m.Events.Now()
	hearers, received := f.hearers[:0], false
	for _, id := range f.hearers {
		r := &m.radios[id]
		switch {
		case !r.intact || r.tunedTo != from:
			if id == f.to {
				m.Collisions++
			}
			continue
		case id == f.to:
			received = true
		default:
			r.countFrom = max(r.countFrom, now+f.reserve+difs)
		}
		hearers = append(hearers, id)
	}
	f.hearers = hearers
	return received
}
