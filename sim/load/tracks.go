package load

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"manet/plane"
	"manet/units"
)

type waypoint struct {
	time float64
	at   plane.Position
}

// track is where a file has a node, from time to time.
type track struct {
	id        string // empty if the file only lists its nodes
	waypoints []waypoint
	// absent is in order of time. A node does not travel to where it comes back.
	absent []plane.Span
}

// instant is the seconds below which a move is a jump. It keeps speeds finite.
const instant = 1e-9

// path joins the waypoints, which are in order of time, with straight lines or with jumps.
func (t *track) path(jumps bool) *plane.Path {
	path := plane.NewPath3D(t.waypoints[0].at, len(t.waypoints))
	path.Absent = t.absent
	absent := t.absent
	for i, w := range t.waypoints[1:] {
		last := t.waypoints[i].time
		for len(absent) > 0 && absent[0].To < w.time {
			absent = absent[1:]
		}
		if jumps || w.time-last < instant || len(absent) > 0 && absent[0].From > last && absent[0].To == w.time {
			path.Jump3D(w.time, w.at)
		} else {
			path.Reach3D(last, w.time, w.at)
		}
	}
	return path
}

// tracks is the nodes of a table or an FCD file, in the order that it first has them.
type tracks struct {
	all  []*track
	byID map[string]*track
	// jumps is set if a node waits at each place until the time of the next.
	jumps bool
	// dated is set if times are seconds since 1970, or since midnight.
	dated bool
	// named is set if IDs are names, even those that are numbers too.
	named    bool
	presence presence
}

// presence says whether the nodes of a table are there before their first rows and after their last.
type presence uint8

const (
	asGiven      presence = iota // by the tracks' own absences
	byRowsIfSeen                 // only while they have rows, if the table is a sample of nodes that come and go
	byRows
)

// newTracks starts the tracks of the file that is being read.
func (m *movementReader) newTracks() *tracks {
	ts := &tracks{byID: map[string]*track{}}
	m.set.newCast(m.name).tracks = ts
	return ts
}

// add puts a waypoint on the track with an ID.
func (ts *tracks) add(m *movementReader, id string, w waypoint) {
	t := ts.byID[id]
	if t == nil {
		t = ts.start(m, id)
		ts.byID[t.id] = t
	}
	if m.admit(1, 0) {
		t.waypoints = append(t.waypoints, w)
	}
}

// start adds a track. Its ID is copied, so as not to keep the line that it is part of.
func (ts *tracks) start(m *movementReader, id string) *track {
	t := &track{id: strings.Clone(id)}
	ts.all = append(ts.all, t)
	m.admit(0, 1)
	return t
}

// waypoints yields all, to be looked at or changed.
func (ts *tracks) waypoints(yield func(*waypoint) bool) {
	for _, t := range ts.all {
		for i := range t.waypoints {
			if !yield(&t.waypoints[i]) {
				return
			}
		}
	}
}

func (ts *tracks) degrees() degreeWatch {
	watch := newDegreeWatch()
	for w := range ts.waypoints {
		if watch.see(w.at.Point); watch.beyond {
			break
		}
	}
	return watch
}

// sort puts each track in order of time, and counts the waypoints that are at the time of another but not its place.
func (ts *tracks) sort() (clashes int) {
	for _, t := range ts.all {
		slices.SortStableFunc(t.waypoints, func(a, b waypoint) int { return cmp.Compare(a.time, b.time) })
		for i, w := range t.waypoints[1:] {
			if before := t.waypoints[i]; w.time == before.time && w.at != before.at {
				clashes++
			}
		}
	}
	return clashes
}

// finishTracks makes paths of all tracks. Those with dates share a time 0, which is the earliest of any.
func (s *movementSet) finishTracks() {
	origin := math.Inf(1)
	for _, c := range s.casts {
		if c.tracks != nil && c.tracks.dated {
			for _, t := range c.tracks.all {
				origin = min(origin, t.waypoints[0].time)
			}
		}
	}
	for _, c := range s.casts {
		ts := c.tracks
		if ts == nil {
			continue
		}
		if ts.dated {
			s.note("Time 0 is that of the earliest row, %s.", describeDate(origin))
			for w := range ts.waypoints {
				w.time = math.Round((w.time-origin)*1e6) / 1e6 // a date has no finer digits than that
			}
		}
		s.findPresence(ts)
		for i, number := range ts.numbers() {
			t := ts.all[i]
			path := t.path(ts.jumps)
			if number == noNumber || ts.named {
				path.Name = t.id
			}
			c.members = append(c.members, member{number, path})
			t.waypoints = nil
		}
	}
}

// findPresence takes a table's nodes to come and go, if it is a sample of such nodes.
func (s *movementSet) findPresence(ts *tracks) {
	if ts.presence == asGiven {
		return
	}
	s.mayBeAbsent = true
	var clock sampling
	for _, t := range ts.all {
		clock.see(len(t.waypoints), func(i int) float64 { return t.waypoints[i].time })
	}
	if ts.presence == byRowsIfSeen && !clock.showsComings() {
		if clock.spansDiffer() {
			s.note("A node waits at its first place before its first row, and at its last place afterwards.")
		}
		return
	}
	s.notePresence("Each node is there from its first row to its last.")
	for _, t := range ts.all {
		first, last := t.waypoints[0].time, t.waypoints[len(t.waypoints)-1].time
		if isFixed := ts.presence == byRowsIfSeen && last <= 0; !isFixed {
			t.absent = outside(first, clock.after(last))
		}
	}
}

// outside returns the absences of a node that is there from one time until another.
func outside(from, to float64) []plane.Span {
	return []plane.Span{{From: 0, To: from}, {From: to, To: math.Inf(1)}}
}

// numbers returns the number of each track. An ID such as 07 or 7.0 is one only
// if all are such, and no two alike: SUMO calls the vehicles of a flow 7.0, 7.1 and so on.
func (ts *tracks) numbers() []int32 {
	plain, loose := make([]int32, len(ts.all)), make([]int32, len(ts.all))
	taken := map[int64]bool{}
	for i, t := range ts.all {
		plain[i] = noNumber
		n, err := units.Whole(t.id)
		if err != nil || n < 0 || n > maxNodeNumber {
			continue
		}
		loose[i], taken[n] = int32(n), true
		if strconv.FormatInt(n, 10) == t.id {
			plain[i] = int32(n)
		}
	}
	if len(taken) == len(ts.all) && !ts.named {
		return loose
	}
	return plain
}
