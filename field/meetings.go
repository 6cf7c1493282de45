package field

import "slices"

// When do two mules meet? Write a and b for their phases at clock 0, and let
// lag be 1 if b's mule moves later than a's, else 0. All is modulo the period.
//
// In crossing lanes, a lane is met at two phases, its images: the lane and its
// mirror. With A and B an image of each mule's own lane, a finds b in its way in
// move t if a + t = B and b + t - lag = A, and so only if b + B = a + A + lag.
// A mule is filed under its two sums, its diagonals, and need look at no mule
// but those on the same or the next diagonal.
//
// In one lane, a meets b head-on if a + t = mirror(b + t - lag), and runs into
// its back if a = b - lag.

// forecastAll fills the calendar at the start of a window, taking each pair once.
func (f *forecast) forecastAll() {
	for ax := range f.lanes {
		for _, lane := range f.lanes[ax] {
			for i, m := range lane {
				f.inLane(m.mule, m.at, lane[:i], -1)
			}
		}
	}
	// Going by bucket, not by mule, reads the other axis's buckets in order.
	for _, diagonal := range f.diagonals[0] {
		for _, m := range diagonal {
			f.crossing(m.mule, f.tracks[m.mule].phase, m.at)
		}
	}
}

// forecastOne adds the meetings of a mule that is trying a new phase.
func (f *forecast) forecastOne(mule int32) {
	t := f.tracks[mule]
	f.inLane(mule, t.phase, *f.lanes[axis(mule)].of(t.lane), mule)
	for _, image := range f.images(t) {
		f.crossing(mule, t.phase, image)
	}
}

// inLane expects the meetings of a mule with those of its own lane.
func (f *forecast) inLane(mule, phase int32, lane []filed, moving int32) {
	// A mule whose phase is gap below headOn is met in gap/2 moves.
	headOn := f.plus(f.minus(f.mirror(f.plus(phase, f.turn)), f.turn), 1)
	behind := f.minus(phase, 1)
	f.reserve(2 * len(lane))
	for _, o := range lane {
		gap := f.minus(headOn, o.at)
		first, second := min(mule, o.mule), max(mule, o.mule)
		// If the gap is odd both aim at one cell, and the second loses. Or else they are face to face.
		swap := (first ^ second) & -(gap & 1)
		isOther := oneIf(o.mule != mule)
		// A meeting of today that is already past comes again after half a period.
		isPast := oneIf(gap < 2) & oneIf(first^swap < moving)
		f.expect(isOther, gap/2+isPast*f.side, first^swap, second^swap)
		if isOther&oneIf(f.minus(o.at, behind) <= 2) == 0 {
			continue
		}
		switch ahead := f.minus(o.at, phase); {
		case ahead == 0:
			f.expect(1, 0, second, first)
		case ahead == 1 && mule == first:
			f.expect(1, 0, first, second)
		case ahead == f.period-1 && mule == second:
			f.expect(1, oneIf(first < moving), first, second)
		}
	}
}

func oneIf(b bool) int32 {
	if b {
		return 1
	}
	return 0
}

// crossing expects the meetings on one of a mule's diagonals and the two beside it.
func (f *forecast) crossing(mule, phase, image int32) {
	diagonal := f.plus(phase, image)
	others := f.diagonals[1-axis(mule)]
	now := f.plus(phase, f.turn)
	// Three loops over a bucket that has 0, 1 or 2 would cost more than one over them all.
	found := gather(f.found[:0], *others.of(f.minus(diagonal, 1)))
	earlier := len(found)
	found = gather(found, *others.of(diagonal))
	level := len(found)
	f.found = gather(found, *others.of(f.plus(diagonal, 1)))
	f.reserve(len(f.found))
	for i, o := range f.found {
		first, second := min(mule, o.mule), max(mule, o.mule)
		isEarlier, isLater := oneIf(i < earlier), oneIf(i >= level)
		// On one diagonal both aim at one cell, and the second loses. On the next, one
		// of them got there a move earlier, and is in the way unless it moves first.
		isLevel := 1 - isEarlier - isLater
		swap := (first ^ second) & -isLevel
		wanted := isLevel | (isLater ^ oneIf(o.mule < mule))
		f.expect(wanted, f.minus(o.at, f.minus(now, isEarlier)), first^swap, second^swap)
	}
}

// gather is append, with no branch on the length of a small bucket.
func gather(found, bucket []filed) []filed {
	if len(bucket) > leastRoom || cap(found)-len(found) < leastRoom {
		return append(slices.Grow(found, leastRoom), bucket...)
	}
	all := [leastRoom]filed(bucket[:leastRoom])
	*(*[leastRoom]filed)(found[len(found):cap(found)]) = all
	return found[:len(found)+len(bucket)]
}
