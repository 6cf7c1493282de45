package mac

import (
	"math/bits"
	"slices"

	"manet/eventlist"
	"manet/plane"
)

// contention is who waits for the channel, and until when it is held for each.
//
// A frame holds the channel for dozens of routers. None is told: one note stands for all of a group, and a router
// reads the notes when it needs to. A back-off that a note has stopped sleeps until the last of its notes runs out,
// so it costs nothing however many frames follow one another.
type contention struct {
	events     *eventlist.List
	slot, difs int64
	// perSlot is 2^slotShift over the slot, rounded up, as multiplying by it is quicker than dividing.
	perSlot int64
	seating *plane.Seating
	groups  []group
	// deadlines has groups, each no later than the first of its back-offs ends.
	deadlines agenda
}

// slotShift is exact for any back-off of under 2^25 ticks, in slots of 2^10 to 2^20.
const slotShift = 46

// group is the state of the routers of one group of the seating. A set of them has a bit for each.
type group struct {
	members                               *[plane.GroupSize]int32
	contending, transmitting, tuned, dead uint64
	// awake has those who contend and have read their notes. None of the others wakes before wakeAt.
	awake  uint64
	wakeAt int64
	// deadline is that of the group's latest entry in deadlines, or Never. Any other entry is void.
	deadline int64
	// due has the routers whose back-offs end just then, as far as is known. If it has none, they must be looked for.
	due uint64

	onAir    []*audience
	holds    []hold // the one that lasts longest is last
	backOffs [plane.GroupSize]backOff
}

// seatOf returns the place in its group of the first router of a set that is not empty.
func seatOf(set uint64) int { return bits.TrailingZeros64(set) % plane.GroupSize }

func (g *group) first(set uint64) int32 { return g.members[seatOf(set)] }

// hold is a note that the back-offs of a set of routers cannot count before a tick.
type hold struct {
	set   uint64
	until int64
}

// backOff has so many ticks of whole slots left, which count from that tick while the channel stays idle. The
// network allocation vector and EIFS both work by putting that off. It is up to date only while its router is awake.
type backOff struct{ countFrom, left int64 }

func (b *backOff) deadline() int64 { return b.countFrom + b.left }

// holdAll keeps the back-offs of a set of routers from counting until a tick.
func (c *contention) holdAll(g *group, set uint64, until int64) {
	if set == 0 {
		return
	}
	now := c.events.Now()
	if g.wakeAt < now {
		g.wake(now)
	}
	if set&g.awake != 0 {
		c.freeze(g, set&g.awake)
		g.awake &^= set
		g.wakeAt = min(g.wakeAt, until)
	}
	if len(g.holds) == cap(g.holds) {
		g.forgetHolds(now)
	}
	holds := append(g.holds, hold{}) //nolint:gocritic // it is stored back below
	i := len(holds) - 1
	for ; i > 0 && holds[i-1].until > until; i-- {
		holds[i] = holds[i-1]
	}
	holds[i] = hold{set, until}
	g.holds = holds
}

// forgetHolds throws away the notes that have run out, and leaves room for many more.
func (g *group) forgetHolds(now int64) {
	const room = 24
	first := len(g.holds)
	for first > 0 && g.holds[first-1].until >= now {
		first--
	}
	g.holds = slices.Grow(g.holds[:copy(g.holds, g.holds[first:])], room)
}

// freeze takes the slots that have gone by off the back-offs of a set of routers that are awake.
func (c *contention) freeze(g *group, set uint64) {
	now, slot, perSlot := c.events.Now(), c.slot, c.perSlot
	if g.due&set != 0 { // some of them may yet be due
		g.due = 0
	}
	for ; set != 0; set &= set - 1 {
		b := &g.backOffs[seatOf(set)]
		counted := min(max(now-b.countFrom, 0), b.left)
		b.left -= (counted * perSlot >> slotShift) * slot
	}
}

// wake brings up to date the back-offs whose last note runs out by a tick.
func (g *group) wake(by int64) {
	asleep := g.contending &^ g.awake
	g.wakeAt = eventlist.Never
	for i := len(g.holds) - 1; asleep != 0; i-- {
		note := g.holds[i]
		set := note.set & asleep
		asleep &^= set
		switch {
		case set == 0:
		case note.until > by:
			g.wakeAt = note.until
		default:
			g.awake |= set
			for ; set != 0; set &= set - 1 {
				b := &g.backOffs[seatOf(set)]
				b.countFrom = max(b.countFrom, note.until)
			}
		}
	}
}

func (c *contention) groupOf(id int32) (g *group, bit uint64) {
	index, bit := c.seating.Seat(id)
	return &c.groups[index], bit
}

func (c *contention) hold(id int32, until int64) {
	g, bit := c.groupOf(id)
	c.holdOne(g, bit, until)
}

// holdOne is holdAll for one router. Unless it contends, it needs no note.
func (c *contention) holdOne(g *group, bit uint64, until int64) {
	if g.contending&bit != 0 {
		c.holdAll(g, bit, until)
		return
	}
	b := &g.backOffs[seatOf(bit)]
	b.countFrom = max(b.countFrom, until)
}

// countFrom returns the tick from which a router's back-off may count, or earliest if that is later.
func (g *group) countFrom(bit uint64, earliest int64) int64 {
	from := max(g.backOffs[seatOf(bit)].countFrom, earliest)
	for i := len(g.holds) - 1; i >= 0 && g.holds[i].until > from; i-- {
		if g.holds[i].set&bit != 0 {
			return g.holds[i].until
		}
	}
	return from
}

func (c *contention) clear(id int32) bool {
	g, bit := c.groupOf(id)
	soonest := c.events.Now() + c.difs
	return g.countFrom(bit, soonest) == soonest
}

func (c *contention) backOff(id int32, slots int64) {
	g, bit := c.groupOf(id)
	c.contend(id, backOff{g.countFrom(bit, c.events.Now()+c.difs), slots * c.slot})
}

func (c *contention) contend(id int32, b backOff) {
	index, bit := c.seating.Seat(id)
	g := &c.groups[index]
	g.backOffs[seatOf(bit)] = b
	g.contending |= bit
	g.awake |= bit
	switch {
	case b.deadline() < g.deadline:
		g.deadline, g.due = b.deadline(), bit
		c.deadlines.add(g.deadline, index)
	case b.deadline() == g.deadline:
		g.due = 0
	}
}

func (c *contention) nextAccess(by int64) int64 {
	for c.deadlines.dueBy(by) {
		first := c.deadlines[0]
		switch g := &c.groups[first.subject]; {
		case first.tick != g.deadline:
			c.deadlines.take()
		case g.due != 0:
			return first.tick
		case g.contending == 0:
			g.deadline = eventlist.Never
			c.deadlines.take()
		default:
			if g.wakeAt <= by {
				g.wake(max(g.wakeAt, first.tick))
			}
			g.findDue()
			c.deadlines.replaceFirst(appointment{g.deadline, first.subject})
		}
	}
	return eventlist.Never
}

// findDue finds the first back-offs to end. No branch depends on which those are.
func (g *group) findDue() {
	deadline, due := eventlist.Never, uint64(0)
	for set := g.awake; set != 0; set &= set - 1 {
		own := g.backOffs[seatOf(set)].deadline()
		isEarlier, isLater := uint64((own-deadline)>>63), uint64((deadline-own)>>63) // all ones if so
		due = due&^isEarlier | set&-set&^isLater
		deadline = min(deadline, own)
	}
	g.deadline, g.due = deadline, due
	if g.wakeAt <= deadline { // a sleeper may come first
		g.deadline, g.due = g.wakeAt, 0
	}
}

func (c *contention) takeDue(due []int32) []int32 {
	for now := c.events.Now(); c.nextAccess(now) == now; {
		index := c.deadlines[0].subject
		g := &c.groups[index]
		due = c.seating.Append(due, index, g.due)
		g.contending &^= g.due
		g.awake &^= g.due
		g.due = 0
		// The rest are looked at later, when the frames that now begin have held them back.
		g.deadline = now + 1
		c.deadlines.replaceFirst(appointment{g.deadline, index})
	}
	return due
}
