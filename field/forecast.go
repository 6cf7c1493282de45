package field

import "slices"

// forecast moves mules on a field so empty that they seldom meet. It works out
// when each will find another in its way, and touches a mule only then.
//
// A mule never leaves its lane (its row or column), and left alone it runs to
// and fro with a period of twice the side. So its state is a phase that grows by
// 1 in each move, and being in another's way is an equation in two phases: see
// meetings.go. A meeting is only a hint. It is checked against the phases when
// its move comes, so one that no longer holds does no harm.
type forecast struct {
	// routers is by router ID, and tracks is the mules' part of it.
	routers, tracks []track
	firstMule       int32
	slots           []slots
	// jumpedAt has how many entries the calendar had when each mule last changed its phase. Its earlier ones are void.
	jumpedAt []int32
	side     int32
	period   int32

	turn int32 // the number of the move under way, or of the last, modulo the period

	// The calendar's window is no longer than the period. At its start all meetings are worked out afresh.
	calendar
	due []meeting // today's, in order

	lanes, diagonals [2]buckets // by axis
}

// track is a mule's lane and its phase at clock 0. Phases below the side head
// south or east, from coordinate 0; the others come back.
type track struct{ lane, phase int32 }

// axis is 0 for a mule that runs in a column and 1 for one in a row.
func axis(mule int32) int32 { return mule >> 1 & 1 }

func newForecast(g *Grid) *forecast {
	index, mules := g.index, g.shape.Mules
	side := int32(index.side)
	f := &forecast{side: side, period: 2 * side, firstMule: int32(g.shape.Senders) + 1}
	f.jumpedAt, f.slots = make([]int32, mules), make([]slots, mules)
	f.routers = make([]track, len(g.courses))
	f.tracks = f.routers[f.firstMule:][:mules]
	for id, c := range g.courses {
		p := index.place(c.cell())
		t := track{lane: p.X - 1, phase: p.Y}
		if c.heading() == east || c.heading() == west {
			t = track{lane: p.Y, phase: p.X - 1}
		}
		if c.heading() == north || c.heading() == west {
			t.phase = f.mirror(t.phase)
		}
		f.routers[id] = t
	}
	// In a longer window most meetings would be out of date before they came.
	window := min(2*index.side, 4*index.side*index.side/int64(mules), 1<<12)
	f.calendar = newCalendar(int32(window))
	f.fileTracks()
	return f
}

// minus and plus work modulo the period, on numbers from 0 to the period.
func (f *forecast) minus(a, b int32) int32 { return a - b + (a-b)>>31&f.period }
func (f *forecast) plus(a, b int32) int32  { return f.minus(a+b, f.period) }

// mirror returns the phase at the same coordinate with the other heading.
func (f *forecast) mirror(phase int32) int32 { return f.period - 1 - phase }

// coordinate returns how far along its lane a mule is, lag moves before this one.
func (f *forecast) coordinate(t track, lag int32) int32 {
	phase := f.minus(f.plus(t.phase, f.turn), lag)
	return min(phase, f.mirror(phase))
}

func (f *forecast) move() {
	f.turn = f.plus(f.turn, 1)
	if f.nextDay() {
		clear(f.jumpedAt)
		f.forecastAll()
	}
	f.due = f.due[:0]
	for i := f.takeToday(); i != 0; i = f.entries[i].before {
		e := &f.entries[i]
		holds := oneIf(i > max(f.jumpedAt[e.mule], f.jumpedAt[e.other]))
		f.due = append(f.due, newMeeting(e.mule, e.other))[:len(f.due)+int(holds)]
	}
	if len(f.due) > 1 {
		slices.Sort(f.due)
	}
	for next := 0; next < len(f.due); next++ {
		if mule, other := f.due[next].mules(); f.inTheWay(mule, other) {
			f.jump(mule, next+1)
		}
	}
}

// inTheWay reports whether other is on the cell to which this move would take
// mule. A later mule has not moved yet.
func (f *forecast) inTheWay(mule, other int32) bool {
	m, o := f.tracks[mule], f.tracks[other]
	ahead, at := f.coordinate(m, 0), f.coordinate(o, int32(uint32(mule-other)>>31))
	swap := (o.lane ^ at) & -axis(mule^other) // if their lanes cross
	return (m.lane^o.lane^swap)|(ahead^at^swap) == 0
}

// jump takes a blocked mule on to a free cell, or turns it round. Today's
// meetings from next on are still to come.
func (f *forecast) jump(mule int32, next int) {
	t := &f.tracks[mule]
	before := *t
	for blocked := true; blocked; {
		t.phase = f.plus(t.phase, 1)
		if ahead := f.plus(t.phase, f.turn); ahead == 0 || ahead == f.side {
			t.phase = f.minus(f.mirror(f.minus(f.plus(before.phase, f.turn), 1)), f.turn)
		}
		f.jumpedAt[mule] = f.used
		f.forecastOne(mule)
		blocked = f.takeNewMeetings(mule, next)
	}
	f.refile(mule)
}

// takeNewMeetings sorts those that a mule has just brought about today into those still
// to come. It reports whether the mule itself is blocked again.
func (f *forecast) takeNewMeetings(moving int32, next int) (blocked bool) {
	for i := f.takeToday(); i != 0; i = f.entries[i].before {
		switch e := &f.entries[i]; {
		case e.mule == moving:
			blocked = blocked || f.inTheWay(moving, e.other)
		case e.mule > moving:
			m := newMeeting(e.mule, e.other)
			at, _ := slices.BinarySearch(f.due[next:], m)
			f.due = slices.Insert(f.due, next+at, m)
		}
	}
	return blocked
}

// onLane returns where a router is now, with its lane for X. Only mules are off the walls, and move.
func (f *forecast) onLane(t track) Place {
	phase := t.phase + f.turn*oneIf(uint32(t.lane) < uint32(f.side)) - f.period
	phase ^= phase >> 31 // the phase modulo the period, or its mirror
	return Place{X: t.lane, Y: min(phase, f.period-1-phase)}
}

// place turns the result of onLane into a place on the field.
func (f *forecast) place(id int32, p Place) Place {
	swap := (p.X ^ p.Y) * (axis(id-f.firstMule) & oneIf(uint32(p.X) < uint32(f.side)))
	return Place{X: p.X ^ swap + 1, Y: p.Y ^ swap}
}

// measure is [Grid.Measure].
func (f *forecast) measure(spans []Span) {
	for i := range spans {
		from, to := spans[i].Ends[0], spans[i].Ends[1]
		a, b := f.routers[from], f.routers[to]
		spans[i].SquaredLength = f.place(from, f.onLane(a)).squaredDistance(f.place(to, f.onLane(b)))
	}
}
