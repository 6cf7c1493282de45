package plane

import (
	"math"
	"math/bits"
	"slices"
)

// GroupSize is the nodes of a group, so that any set of them is one word.
const GroupSize = 64

// Seating puts the nodes in groups that lie close together, so a node's neighbours are in few of them.
// It never changes, but a [Vicinity] makes a new one now and then.
type Seating struct {
	Groups [][GroupSize]int32
	// Seats has, for each node, its group times GroupSize plus its place in that.
	Seats []int32
}

// NewSeating seats all the nodes of a network in the order given.
func NewSeating(order []int32) *Seating {
	s := &Seating{make([][GroupSize]int32, (len(order)+GroupSize-1)/GroupSize), make([]int32, len(order))}
	for seat, node := range order {
		s.Groups[seat/GroupSize][seat%GroupSize] = node
		s.Seats[node] = int32(seat)
	}
	return s
}

// Seat returns a node's group, and its bit in a set of that.
func (s *Seating) Seat(node int32) (group int32, bit uint64) {
	seat := uint32(s.Seats[node])
	return int32(seat / GroupSize), 1 << (seat % GroupSize)
}

// Append appends the nodes of a set of one group.
func (s *Seating) Append(nodes []int32, group int32, set uint64) []int32 {
	for members := &s.Groups[group]; set != 0; set &= set - 1 {
		nodes = append(nodes, members[bits.TrailingZeros64(set)%GroupSize])
	}
	return nodes
}

// Nearby is the nodes of one group that are within the near distance of a node, and the others within the far.
type Nearby struct {
	Group     int32
	Near, Far uint64
}

// Vicinity keeps, for each node that asks, the nodes within two distances of it.
// It works out when each pair next crosses either, and so measures a pair only then.
// It may have absent nodes, and must not be asked about one.
type Vicinity struct {
	index *Index
	near  float64
	// closing is the fastest that two nodes can near each other. It is infinite if that is not known.
	closing float64
	seating *Seating
	filings int64 // as the seating was made
	views   []view
	found   []int32
}

type view struct {
	until   float64
	filings int64
	nearby  []Nearby
	pairs   []watched
}

type watched struct {
	until float64
	node  int32
	// place is that of its sets in the view's nearby, times GroupSize, plus its bit in them.
	place int32
}

// smallNetwork is the most nodes for which following all pairs is less work than finding the near ones again and again.
const smallNetwork = 128

// NewVicinity returns a vicinity of two distances, of which near is no greater.
func NewVicinity(p *Plane, near, far float64) *Vicinity {
	v := &Vicinity{index: NewIndex(p, far), near: near, closing: math.Inf(1), views: make([]view, p.Len())}
	v.index.setSlack(far / 12) // the less there is, the fewer pairs are watched, but the more often they are sorted
	if p.Len() <= smallNetwork {
		v.index.setSlack(MaxCoordinate)
	}
	return v
}

// Foresee says for how many seconds the vicinity will be used. A pair that is far from crossing
// either distance is then left alone, however often its nodes turn.
func (v *Vicinity) Foresee(seconds float64) {
	if speed, jumps := v.index.movement.TopSpeed(seconds); !jumps {
		v.closing = 2 * speed
	}
}

// CheckCrowding is [Index.CheckCrowding] for the far distance.
func (v *Vicinity) CheckCrowding(t float64) error { return v.index.CheckCrowding(t) }

// Forget has every pair measured again when it is next asked about.
func (v *Vicinity) Forget() {
	v.index.Forget()
	v.closing = math.Inf(1) // nodes are being steered
	for i := range v.views {
		v.views[i].until = 0
	}
}

// Around returns the other nodes round a node, by the groups of a seating. They are valid until the node next asks.
func (v *Vicinity) Around(node int32, t float64) ([]Nearby, *Seating) {
	w := &v.views[node]
	if t >= w.until {
		v.refresh(node, w, t)
	}
	return w.nearby, v.seating
}

func (v *Vicinity) refresh(node int32, w *view, t float64) {
	until, filings := v.index.Refresh(t)
	if v.filings != filings {
		v.filings = filings
		v.reseat()
	}
	if w.filings != filings {
		w.filings = filings
		v.findPairs(node, w, t)
	}
	for i := range w.pairs {
		pair := &w.pairs[i]
		if t >= pair.until {
			v.measure(node, pair, &w.nearby[pair.place/GroupSize], t)
		}
		if pair.until < until {
			until = pair.until
		}
	}
	w.until = until
}

// reseat seats the nodes in the order in which they are filed.
func (v *Vicinity) reseat() {
	order := v.found[:0]
	for _, f := range v.index.filed {
		order = append(order, f.node)
	}
	order = append(order, v.index.restless...)
	order = append(order, v.index.away...)
	v.found = order
	v.seating = NewSeating(order)
}

// findPairs sorts the nodes round one by where they were filed. Only those that may cross a distance need be watched.
func (v *Vicinity) findPairs(node int32, w *view, t float64) {
	x, home := v.index, v.index.homes[node]
	w.pairs, w.nearby = w.pairs[:0], w.nearby[:0]
	if slices.Contains(x.restless, node) {
		v.findRestlessPairs(node, w, t)
		return
	}
	// Each of a pair stays within the slack of its home.
	inner := func(distance float64) float64 { return Squared(max(distance-2*x.slack, 0)) * (1 - 1e-9) }
	outer := func(distance float64) float64 { return Squared(distance+2*x.slack) * (1 + 1e-9) }
	alwaysNear, neverNear, alwaysFar, neverFar := inner(v.near), outer(v.near), inner(x.reach), outer(x.reach)
	if x.heights { // homes are on the ground
		alwaysNear, alwaysFar = 0, 0
	}
	x.around(home, func(first int32, nodes []filedNode) {
		for i := range nodes {
			seat := first + int32(i)
			switch squared := nodes[i].home.SquaredDistance(home); {
			case squared > neverFar || nodes[i].node == node:
			case squared < alwaysNear:
				w.groupOf(seat).Near |= 1 << (seat % GroupSize)
			case squared > neverNear && squared < alwaysFar:
				w.groupOf(seat).Far |= 1 << (seat % GroupSize)
			default:
				w.watch(nodes[i].node, seat)
			}
		}
	})
	for _, other := range x.restless {
		w.watch(other, v.seating.Seats[other])
	}
}

// findRestlessPairs watches those that a restless node could get near before the next filing. Were it to watch all,
// the lists of a long run would grow to the square of the nodes, as each is restless at some time.
func (v *Vicinity) findRestlessPairs(node int32, w *view, t float64) {
	x, here := v.index, v.index.At(node, t)
	beyond := Squared(x.reach + 2*x.slack + float64(v.closing*(x.until-t)))
	group, started := int32(-1), false
	for _, other := range x.Candidates(node, v.found[:0]) {
		// Each run of one group has sets of its own, so that leaving a node out does not change the order of the rest.
		seat := v.seating.Seats[other]
		group, started = seat/GroupSize, started && group == seat/GroupSize
		if x.homes[other].SquaredDistance(here) > beyond && !slices.Contains(x.restless, other) {
			continue
		}
		if !started {
			w.nearby, started = append(w.nearby, Nearby{Group: group}), true
		}
		w.watch(other, seat)
	}
}

// groupOf returns the sets of a seat's group. Seats come mostly in order, and a group that comes again gets more sets.
func (w *view) groupOf(seat int32) *Nearby {
	if len(w.nearby) == 0 || w.nearby[len(w.nearby)-1].Group != seat/GroupSize {
		w.nearby = append(w.nearby, Nearby{Group: seat / GroupSize})
	}
	return &w.nearby[len(w.nearby)-1]
}

func (w *view) watch(node, seat int32) {
	w.groupOf(seat)
	w.pairs = append(w.pairs, watched{node: node, place: int32(len(w.nearby)-1)*GroupSize + seat%GroupSize})
}

func (v *Vicinity) measure(node int32, pair *watched, nearby *Nearby, t float64) {
	x := v.index
	a, b := x.State(node, t), x.State(pair.node, t)
	course := relativeCourse(a, b, t)
	bit := uint64(1) << (pair.place % GroupSize)
	nearby.Near &^= bit
	nearby.Far &^= bit
	switch {
	case course.squared <= Squared(v.near):
		nearby.Near |= bit
	case course.squared <= Squared(x.reach):
		nearby.Far |= bit
	}
	pair.until = min(a.End, b.End)
	if safe := t + v.leeway(course.squared); safe >= pair.until {
		pair.until = safe
		return
	}
	if nearby.Near&bit == 0 {
		pair.until = course.nextCrossing(x.reach, t, pair.until)
	}
	if (nearby.Near|nearby.Far)&bit != 0 {
		pair.until = course.nextCrossing(v.near, t, pair.until)
	}
}

// leeway returns a time within which a pair at a squared distance can cross neither distance. It allows for rounding.
func (v *Vicinity) leeway(squared float64) float64 {
	apart := math.Sqrt(squared)
	gap := math.Abs(apart - v.near)
	if far := math.Abs(apart - v.index.reach); far < gap {
		gap = far
	}
	return (float64(0.99*gap) - 1e-3) / v.closing
}
