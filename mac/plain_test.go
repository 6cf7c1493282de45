package mac

import (
	"math"
	"slices"

	"manet/eventlist"
	"manet/figure"
	"manet/packet"
	"manet/plane"
	"manet/radio"
)

// plain is the naive channel that the quick ones must equal. It tells every router of every frame, measures every
// distance, draws every power, and keeps no sets, notes or heaps.
type plain struct {
	*CSMA
	powers     *radio.Powers // nil for a disk
	sensing    float64
	routers    []plainRouter
	frames     []*plainFrame // all that may still matter
	collisions *figure.Counter
}

type plainRouter struct {
	countFrom, slots         int64
	contending, dead, intact bool
	sending, last, tunedTo   *plainFrame
	framesSent               int64
	power                    float64
}

type plainFrame struct {
	radio.End
	begun, start, end, number int64
	mute                      bool
	inRange                   []bool
	places                    []plane.Position // of all routers, as it began
	hearers                   []int32
}

func newPlain(m *CSMA, s Setup) *plain {
	p := &plain{CSMA: m, routers: make([]plainRouter, s.Routers), collisions: m.Counters.Of(Collisions)}
	p.sensing, _ = m.Sensing(s.Radio)
	if !s.Radio.IsDisk() {
		p.powers = radio.NewPowers(s.Radio, s.Seed)
	}
	return p
}

func (p *plain) hold(id int32, until int64) {
	r := &p.routers[id]
	for r.slots > 0 && r.countFrom+p.slot <= p.Events.Now() {
		r.slots--
		r.countFrom += p.slot
	}
	r.countFrom = max(r.countFrom, until)
}

func (p *plain) clear(id int32) bool { return p.routers[id].countFrom <= p.Events.Now()+p.difs }

func (p *plain) backOff(id int32, slots int64) {
	r := &p.routers[id]
	r.countFrom, r.slots, r.contending = max(r.countFrom, p.Events.Now()+p.difs), slots, true
}

func (p *plain) nextAccess(by int64) int64 {
	first := eventlist.Never
	for _, r := range p.routers {
		if deadline := r.countFrom + r.slots*p.slot; r.contending && deadline <= by {
			first = min(first, deadline)
		}
	}
	return first
}

func (p *plain) takeDue(due []int32) []int32 {
	for id := range p.routers {
		if r := &p.routers[id]; r.contending && r.countFrom+r.slots*p.slot == p.Events.Now() {
			r.contending = false
			due = append(due, int32(id))
		}
	}
	return due
}

func (p *plain) begin(from int32, f *frame) {
	self := &p.routers[from]
	self.framesSent++
	sent := &plainFrame{
		End: radio.End{Node: from, Place: p.Space.Place(from)}, number: self.framesSent, mute: self.dead,
		begun: p.Events.Now(), start: f.end - f.airTime, end: f.end, inRange: make([]bool, len(p.routers)),
	}
	self.sending, self.last, self.intact = sent, sent, false
	p.hold(from, f.end+p.difs)
	if self.dead {
		return
	}
	if p.Meter != nil {
		p.Meter.Transmit(from, sent.start, sent.end)
	}
	const longestFrame = 50 * millisecond
	p.frames = append(slices.DeleteFunc(p.frames, func(old *plainFrame) bool { return old.end < sent.begun-longestFrame }), sent)
	for id := range int32(len(p.routers)) {
		sent.places = append(sent.places, p.Space.Place(id))
		if id == from || p.routers[id].dead || sent.Place.Distance(sent.places[id]) > p.sensing {
			continue
		}
		sensed := true
		if p.powers == nil {
			p.reachOnDisk(id, sent)
		} else {
			sensed = p.reachByPower(id, sent, f.rate)
		}
		if sensed && p.Meter != nil {
			p.Meter.Receive(id, sent.start, sent.end)
		}
	}
}

func (p *plain) reachOnDisk(id int32, sent *plainFrame) {
	r, at := &p.routers[id], sent.places[id]
	sent.inRange[id] = sent.Place.Distance(at) <= p.radio.Range
	old := r.tunedTo
	if old == nil {
		r.tunedTo, r.intact = sent, sent.inRange[id] && r.sending == nil
	} else if pathLoss(sent.Place, at) <= 10*pathLoss(p.Space.Place(old.Node), at) {
		if r.intact {
			p.hold(id, old.end+p.eifs+p.difs)
		}
		r.intact = false
		if sent.end > old.end {
			r.tunedTo = sent
		}
	}
	p.hold(id, sent.end+p.difs)
	if old != nil || !r.intact {
		p.hold(id, sent.end+p.eifs+p.difs)
	}
}

func (p *plain) powerOf(f *plainFrame, id int32, at plane.Position) float64 {
	return p.powers.Of(p.powers.Frame(f.Node, f.number), f.End, radio.End{Node: id, Place: at})
}

func (p *plain) reachByPower(id int32, sent *plainFrame, rate *radio.Rate) (sensed bool) {
	r := &p.routers[id]
	power := p.powerOf(sent, id, sent.places[id])
	if radio.Decibels(power) < p.SensedPower(p.radio) {
		return false
	}
	p.hold(id, sent.end+p.difs)
	sent.inRange[id] = radio.Decibels(power) >= p.radio.Needed(rate)
	free := r.sending == nil && (r.tunedTo == nil || r.tunedTo.begun == sent.begun && r.power < power)
	if free && radio.Decibels(power) >= p.radio.Needed(&p.radio.Timing.Rates[0]) {
		r.tunedTo, r.intact, r.power = sent, true, power
	}
	return true
}

// worstSINR looks at every moment of a frame at which another began.
func (p *plain) worstSINR(id int32, sent *plainFrame) float64 {
	worst := math.Inf(1)
	for _, moment := range p.frames {
		tick, sum := moment.start, radio.Linear(p.radio.Noise)
		if tick < sent.start || tick >= sent.end {
			continue
		}
		for _, other := range p.frames {
			if other != sent && other.start <= tick && tick < other.end && other.Place.Distance(sent.places[id]) <= p.radio.InterferenceRange {
				sum += p.powerOf(other, id, sent.places[id])
			}
		}
		worst = min(worst, radio.Decibels(p.routers[id].power/sum))
	}
	return worst
}

func (p *plain) finish(from int32, f *frame) (received bool) {
	sent := p.routers[from].sending
	p.routers[from].sending = nil
	for id := range int32(len(p.routers)) {
		r := &p.routers[id]
		if r.tunedTo != sent {
			continue
		}
		r.tunedTo = nil
		switch {
		case !r.intact || r.dead:
		case p.powers != nil && (!sent.inRange[id] || p.worstSINR(id, sent) < f.rate.SINR):
			p.hold(id, f.end+p.eifs)
		default:
			sent.hearers = append(sent.hearers, id)
			if id != f.to && f.reserve > 0 {
				p.hold(id, f.end+f.reserve+p.difs)
			}
		}
	}
	received = slices.Contains(sent.hearers, f.to)
	if f.to != packet.Nobody && sent.inRange[f.to] && !received && !sent.mute && !p.routers[f.to].dead {
		p.collisions.Add(1)
	}
	return received
}

func (p *plain) hearers(from int32, to []int32) []int32 {
	return append(to, p.routers[from].last.hearers...)
}

func (p *plain) power(id int32) float64 {
	if p.powers == nil {
		return math.NaN()
	}
	return radio.Decibels(p.routers[id].power)
}

func (p *plain) switchOff(id int32) {
	r := &p.routers[id]
	r.dead = true
	if r.sending != nil {
		r.sending.mute = true
		for other := range p.routers {
			if p.routers[other].tunedTo == r.sending {
				p.routers[other].intact = false
			}
		}
	}
}

func (p *plain) switchOn(id int32) { p.routers[id].dead = false }
