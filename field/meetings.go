package field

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
		lanes := &f.lanes[ax]
		for i, m := range lanes.filed {
			f.inLane(m.mule, m.at, lanes.filed[lanes.starts[lanes.of(m.key)]:i], -1)
		}
	}
	// Going by bucket, not by mule, reads the other axis's buckets in order.
	for _, m := range f.diagonals[0].filed {
		f.crossing(m.mule, m.key, m.at)
	}
}

// forecastOne adds the meetings of a mule that is trying a new phase.
func (f *forecast) forecastOne(mule int32) {
	t := f.tracks[mule]
	f.inLane(mule, t.phase, f.lanes[axis(mule)].between(t.lane, t.lane), mule)
	for _, image := range f.images(t) {
		f.crossing(mule, f.plus(t.phase, image), image)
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
func (f *forecast) crossing(mule, diagonal, image int32) {
	others := &f.diagonals[1-axis(mule)]
	before, after := f.minus(diagonal, 1), f.plus(diagonal, 1)
	now := f.plus(f.minus(diagonal, image), f.turn)
	if before < after {
		f.crossingAmong(others.between(before, after), mule, before, now)
		return
	}
	f.crossingAmong(others.between(before, f.period-1), mule, before, now)
	f.crossingAmong(others.between(0, after), mule, before, now)
}

// crossingAmong looks at those of some mules that are on three diagonals, from before on.
// now is the mule's phase today.
func (f *forecast) crossingAmong(others []filed, mule, before, now int32) {
	f.reserve(len(others))
	for _, o := range others {
		first, second := min(mule, o.mule), max(mule, o.mule)
		// On one diagonal both aim at one cell, and the second loses. On the next, one
		// of them got there a move earlier, and is in the way unless it moves first.
		which := f.minus(o.key, before)
		isEarlier, isLevel := oneIf(which == 0), oneIf(which == 1)
		swap := (first ^ second) & -isLevel
		wanted := isLevel | oneIf(which == 2*oneIf(o.mule > mule))
		f.expect(wanted, f.minus(o.at, f.minus(now, isEarlier)), first^swap, second^swap)
	}
}
