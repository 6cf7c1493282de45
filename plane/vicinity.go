package plane

import (
	"math"
)

// Nearby is the nodes of one group that are within the near distance of a node, and the others within the far.
type Nearby struct {
	Group     int32
	Near, Far uint64
}

// Vicinity keeps, for each node that asks, the nodes within two distances of it.
// For a node that often asks, it works out when each pair next crosses either, and measures a pair only then.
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
	// refreshes counts those since the last filing. The view is busy if there were many between the two before.
	refreshes int
	busy      bool
	nearby    []Nearby
	pairs     []watched
}

type watched struct {
	until float64
	node  int32
	// place is that of its sets in the view's nearby, times GroupSize, plus its bit in them.
	place int32
}

// smallNetwork is the most nodes for which following all pairs is less work than finding the near ones again and again.
const smallNetwork = 128

// mostGlances is about how many glances at a pair cost as much as working out when it crosses.
const mostGlances = 12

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
		w.filings, w.busy, w.refreshes = filings, w.refreshes > mostGlances, 0
		v.findPairs(node, w, t)
	}
	w.refreshes++
	if w.refreshes <= mostGlances && !w.busy {
		w.until = min(until, t+v.glance(node, w, t))
		return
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

// glance sorts a node's pairs by where they are now, and returns a time within which none can cross either distance.
// That is the less work for a node that seldom asks. It uses signs and bits, as a branch could not be foreseen.
func (v *Vicinity) glance(node int32, w *view, t float64) float64 {
	const sign = 1 << 63
	x, here := v.index.Plane, v.index.Position(node, t)
	near, far := Squared(v.near), Squared(v.index.reach)
	leastFromNear, leastFromFar := math.Float64bits(near), math.Float64bits(far)
	for _, pair := range w.pairs {
		squared := x.State(pair.node, t).Position(t).SquaredDistance(here)
		fromNear, fromFar := math.Float64bits(near-squared), math.Float64bits(far-squared)
		bit, nearby := uint64(1)<<(uint32(pair.place)%GroupSize), &w.nearby[uint32(pair.place)/GroupSize]
		beyondNear, beyondFar := bit*(fromNear/sign), bit*(fromFar/sign)
		nearby.Near = (nearby.Near | bit) &^ beyondNear
		nearby.Far = (nearby.Far&^bit | beyondNear) &^ beyondFar
		leastFromNear, leastFromFar = min(leastFromNear, fromNear&^sign), min(leastFromFar, fromFar&^sign)
	}
	return min(v.leeway(near+math.Float64frombits(leastFromNear)), v.leeway(far+math.Float64frombits(leastFromFar)))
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
