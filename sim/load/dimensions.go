package load

import (
	"math"
)

// reading weighs one way to read a BonnMotion file that does not say whether it has heights.
type reading struct {
	group      int // the numbers of a waypoint
	impossible bool
	lines      int
	end        float64 // the first line's last time
	uneven     bool    // some node's steps in time differ
	endsDiffer bool
	repeats    int // coordinates that stay the same from one waypoint to the next, as in a pause or level flight
}

// weigh takes in the numbers of a line.
func (r *reading) weigh(numbers []float64) {
	if r.impossible || len(numbers)%r.group != 0 {
		r.impossible = true
		return
	}
	var before, now [4]float64 // t, x, y and z
	step := 0.0
	for i := 0; i < len(numbers) && !r.impossible; i += r.group {
		before = now
		copy(now[:], numbers[i:i+r.group])
		if i == 0 {
			continue
		}
		elapsed := now[0] - before[0]
		r.impossible = elapsed < 0
		r.uneven = r.uneven || elapsed == 0 || i > r.group && math.Abs(elapsed-step) > 1e-6
		step = elapsed
		for k := 1; k < r.group; k++ {
			if now[k] == before[k] {
				r.repeats++
			}
		}
	}
	if r.lines == 0 {
		r.end = now[0]
	}
	r.lines++
	r.endsDiffer = r.endsDiffer || now[0] != r.end
}

// order counts the regularities that numbers put in the wrong columns would have only by chance.
func (r *reading) order() int {
	count := r.repeats
	if !r.uneven {
		count += 2 * r.lines
	}
	if !r.endsDiffer {
		count += r.lines - 1
	}
	return count
}

// dimensions says how a file with no "#2D" or "#3D" can be read. INET's have heights, but do not say so.
// It reports both if the file reads as well with heights as without.
func dimensions(rows *numberRows) (flat, solid bool) {
	without, with := reading{group: 3}, reading{group: 4}
	for _, numbers := range rows.all() {
		if with.weigh(numbers); with.impossible { // most files rule it out on their first line
			return true, false
		}
		without.weigh(numbers)
	}
	return !without.impossible, without.impossible || with.order() >= without.order()
}
