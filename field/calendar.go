package field

// meeting says that a mule may find another in its way. Meetings sort in the order in which mules move.
type meeting uint64

func newMeeting(mule, other int32) meeting   { return meeting(mule)<<32 | meeting(other) }
func (m meeting) mules() (mule, other int32) { return int32(m >> 32), int32(m) }

// calendar has the meetings of each move of a window, as linked lists. Adding to one takes no branch.
type calendar struct {
	today, days int32
	// latest has each day's last entry, or 0. Its extra day takes the meetings that are not wanted.
	latest  []int32
	entries []entry
	used    int32
}

type entry struct {
	mule, other, before int32
}

// newCalendar returns one that is at its last day.
func newCalendar(days int32) calendar {
	return calendar{today: days - 1, days: days, latest: make([]int32, days+1)}
}

// nextDay reports whether a new window has begun, which has no meetings yet.
func (c *calendar) nextDay() bool {
	c.today++
	if c.today < c.days {
		return false
	}
	c.today, c.used = 0, 0
	return true
}

// reserve makes room for so many calls of expect.
func (c *calendar) reserve(calls int) {
	if needed := int(c.used) + 1 + calls; needed > len(c.entries) {
		c.entries = append(c.entries, make([]entry, needed)...)
	}
}

// expect notes a meeting some moves from now, if wanted is 1 and that is within the window.
func (c *calendar) expect(wanted, moves, mule, other int32) {
	early := c.today + moves - c.days
	wanted &= early >> 31
	latest := &c.latest[c.days+early*wanted]
	c.entries[c.used+1] = entry{mule, other, *latest}
	*latest = c.used + 1
	c.used += wanted
}

// takeToday returns the last of today's entries that has not been taken, or 0.
func (c *calendar) takeToday() (last int32) {
	last, c.latest[c.today] = c.latest[c.today], 0
	return last
}
