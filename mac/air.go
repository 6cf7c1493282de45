package mac

import (
	"math/bits"
	"slices"

	"manet/eventlist"
	"manet/figure"
	"manet/packet"
	"manet/plane"
)

// channel is the air between the routers of a [CSMA]: what each senses and receives, and when its back-off ends.
type channel interface {
	// begin puts a router's frame on the air. finish takes it off, and reports whether its addressee received it.
	// The others that did keep quiet for the rest of its exchange.
	begin(from int32, f *frame)
	finish(from int32, f *frame) (received bool)
	// hearers appends all who received the frame that a router has just finished.
	hearers(from int32, to []int32) []int32
	// power returns that of the last frame that a router tuned to, in dBm.
	power(id int32) float64
	// switchOff makes a router deaf and mute, from the middle of any frame.
	switchOff(id int32)
	switchOn(id int32)

	// hold keeps a router's back-off from counting until a tick.
	hold(id int32, until int64)
	// clear reports whether nothing that a router has sensed, or heard announced, still holds the channel.
	clear(id int32) bool
	// backOff has a router wait for so many idle slots.
	backOff(id int32, slots int64)
	// nextAccess returns the tick at which the first back-off ends if that is by a tick, or else Never.
	nextAccess(by int64) int64
	// takeDue appends the routers whose back-offs end now.
	takeDue(due []int32) []int32
}

// air is what the two channels, disk and sinr, have in common. It deals with 64 routers at a time.
type air struct {
	contention
	*World
	eifs       int64
	collisions *figure.Counter
	audiences  [][]audience     // by sender, of its last frame
	places     []plane.Position // scratch
}

// audience is the routers of one group that a frame has reached.
type audience struct {
	group, sender int32
	end           int64
	// Those inRange would receive it if it were alone. The tuned ones can
	// receive no other until it ends, and may yet receive it if it is intact.
	inRange, tuned, intact uint64
}

func newAir(m *CSMA, routers int) air {
	a := air{
		contention: contention{events: m.Events, slot: m.slot, difs: m.difs, perSlot: 1<<slotShift/m.slot + 1},
		World:      &m.World, eifs: m.eifs, collisions: m.Counters.Of(Collisions), audiences: make([][]audience, routers),
	}
	_, seating := m.Space.Around(0)
	a.reseat(seating)
	return a
}

// open starts a router's frame, and returns who is round it. It has room for an audience in each of those groups.
func (a *air) open(from int32, f *frame) []plane.Nearby {
	nearby, seating := a.Space.Around(from)
	if seating != a.seating {
		a.reseat(seating)
	}
	g, bit := a.groupOf(from)
	a.holdOne(g, bit, f.end+a.difs)
	g.transmitting |= bit
	if g.tuned&bit != 0 {
		for _, other := range g.onAir {
			other.intact &^= bit
		}
	}
	a.audiences[from] = slices.Grow(a.audiences[from][:0], len(nearby))
	if g.dead&bit != 0 {
		return nil
	}
	if a.Meter != nil {
		a.Meter.Transmit(from, f.end-f.airTime, f.end)
	}
	return nearby
}

// admit gives a frame that has just begun an audience in a group. It is made where it stays, as a copy would be slow.
func (a *air) admit(from, index int32, end int64) *audience {
	own := a.audiences[from][:len(a.audiences[from])+1]
	a.audiences[from] = own
	added := &own[len(own)-1]
	added.group, added.sender, added.end = index, from, end
	added.inRange, added.tuned, added.intact = 0, 0, 0
	return added
}

// join puts an audience on the air.
func (g *group) join(added *audience) {
	g.tuned |= added.tuned
	g.onAir = append(g.onAir, added)
}

// charge has a set of routers pay for sensing a frame.
func (a *air) charge(g *group, sensed uint64, f *frame) {
	for ; a.Meter != nil && sensed != 0; sensed &= sensed - 1 {
		a.Meter.Receive(g.first(sensed), f.end-f.airTime, f.end)
	}
}

func (a *air) finish(from int32, f *frame) (received bool) {
	home, bit := a.groupOf(from)
	home.transmitting &^= bit
	addressed, addressee := int32(-1), uint64(0)
	if f.to != packet.Nobody {
		addressed, addressee = a.seating.Seat(f.to)
	}
	inRange := false
	for i := range a.audiences[from] {
		own := &a.audiences[from][i]
		g := &a.groups[own.group]
		g.leave(own)
		bystanders := own.intact
		if own.group == addressed {
			received = received || own.intact&addressee != 0
			inRange = inRange || own.inRange&addressee != 0
			bystanders &^= addressee
		}
		if f.reserve > 0 {
			a.holdAll(g, bystanders, f.end+f.reserve+a.difs)
		}
	}
	if inRange && !received {
		a.collisions.Add(1)
	}
	return received
}

func (g *group) leave(ended *audience) {
	g.tuned &^= ended.tuned
	last := len(g.onAir) - 1
	g.onAir[slices.Index(g.onAir, ended)] = g.onAir[last]
	g.onAir = g.onAir[:last]
}

func (a *air) hearers(from int32, to []int32) []int32 {
	for i := range a.audiences[from] {
		own := &a.audiences[from][i]
		to = a.seating.Append(to, own.group, own.intact)
	}
	return to
}

func (a *air) switchOff(id int32) {
	g, bit := a.groupOf(id)
	g.dead |= bit
	for _, other := range g.onAir {
		other.intact &^= bit
		other.inRange &^= bit
	}
	for i := range a.audiences[id] {
		a.audiences[id][i].intact, a.audiences[id][i].inRange = 0, 0
	}
}

func (a *air) switchOn(id int32) {
	g, bit := a.groupOf(id)
	g.dead &^= bit
}

// reseat carries all that is kept by group over to another seating.
func (a *air) reseat(seating *plane.Seating) {
	oldSeating, old := a.seating, a.groups
	a.seating, a.groups, a.deadlines = seating, make([]group, len(seating.Groups)), a.deadlines[:0]
	for i := range a.groups {
		a.groups[i] = group{members: &seating.Groups[i], wakeAt: eventlist.Never, deadline: eventlist.Never}
	}
	for id := 0; oldSeating != nil && id < len(seating.Seats); id++ {
		index, oldBit := oldSeating.Seat(int32(id))
		was := &old[index]
		g, bit := a.groupOf(int32(id))
		b := backOff{was.countFrom(oldBit, 0), was.backOffs[seatOf(oldBit)].left}
		g.backOffs[seatOf(bit)] = b
		if was.contending&oldBit != 0 {
			a.contend(int32(id), b)
		}
		if was.dead&oldBit != 0 {
			g.dead |= bit
		}
		if was.transmitting&oldBit != 0 {
			g.transmitting |= bit
			a.reseatFrame(int32(id), oldSeating)
		}
	}
}

// reseatFrame gives each router that a frame on the air has reached an audience of its own.
func (a *air) reseatFrame(from int32, old *plane.Seating) {
	before, reached := a.audiences[from], 0
	for _, was := range before {
		reached += bits.OnesCount64(was.inRange | was.tuned)
	}
	a.audiences[from] = make([]audience, 0, reached)
	for _, was := range before {
		for _, id := range old.Append(nil, was.group, was.inRange|was.tuned) {
			_, oldBit := old.Seat(id)
			index, bit := a.seating.Seat(id)
			move := func(set uint64) uint64 { return min(set&oldBit, 1) * bit }
			added := a.admit(from, index, was.end)
			added.inRange, added.tuned, added.intact = move(was.inRange), move(was.tuned), move(was.intact)
			a.groups[index].join(added)
		}
	}
}
