package plane

import (
	"math/bits"
	"slices"
)

// findPairs sorts the nodes round one by where they were filed. Only those that may cross a distance need be watched.
func (v *Vicinity) findPairs(node int32, w *view, t float64) {
	x, home := v.index, v.index.homes[node]
	w.pairs, w.nearby = w.pairs[:0], w.nearby[:0]
	if slices.Contains(x.restless, node) {
		v.findRestlessPairs(node, w, t)
		return
	}
	rings := v.rings()
	x.around(home, func(first int32, nodes []filedNode) {
		for len(nodes) > 0 {
			ofGroup := nodes[:min(len(nodes), int(GroupSize-first%GroupSize))]
			near, far, unsure := rings.sort(ofGroup, home)
			if own := v.seating.Seats[node] - first; own >= 0 && int(own) < len(ofGroup) {
				near, unsure = near&^(1<<own), unsure&^(1<<own)
			}
			if near|far|unsure != 0 {
				sets := w.groupOf(first)
				sets.Near |= near << (first % GroupSize)
				sets.Far |= far << (first % GroupSize)
			}
			for ; unsure != 0; unsure &= unsure - 1 {
				i := bits.TrailingZeros64(unsure)
				w.watch(ofGroup[i].node, first+int32(i))
			}
			first, nodes = first+int32(len(ofGroup)), nodes[len(ofGroup):]
		}
	})
	for _, other := range x.restless {
		w.watch(other, v.seating.Seats[other])
	}
}

// rings has the squared distances between homes that settle a pair's fate for as long as the filing holds.
type rings struct{ alwaysNear, neverNear, alwaysFar, neverFar float64 }

func (v *Vicinity) rings() rings {
	x := v.index
	// Each of a pair stays within the slack of its home.
	inner := func(distance float64) float64 { return Squared(max(distance-2*x.slack, 0)) * (1 - 1e-9) }
	outer := func(distance float64) float64 { return Squared(distance+2*x.slack) * (1 + 1e-9) }
	if x.heights { // homes are on the ground
		return rings{0, outer(v.near), 0, outer(x.reach)}
	}
	return rings{inner(v.near), outer(v.near), inner(x.reach), outer(x.reach)}
}

// sort returns those of at most GroupSize nodes that stay near, that stay far, and that may cross a distance.
func (r *rings) sort(nodes []filedNode, home Point) (near, far, unsure uint64) {
	var beyond uint64
	for i := len(nodes) - 1; i >= 0; i-- {
		squared := nodes[i].home.SquaredDistance(home)
		near = near<<1 | IsLess(squared, r.alwaysNear)
		far = far<<1 | IsLess(r.neverNear, squared)&IsLess(squared, r.alwaysFar)
		beyond = beyond<<1 | IsLess(r.neverFar, squared)
	}
	return near, far, (1<<len(nodes) - 1) &^ (near | far | beyond)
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
