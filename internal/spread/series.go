package spread

import (
	"math"
	"slices"
)

// Series is the counts of the field or of one area at each step from 0.
type Series []Counts

// Coverage returns the share of the mules that have been reached, or NaN if there are none.
func (c Counts) Coverage() float64 {
	return float64(c.reached()) / float64(c.reached()+int64(c[Unreached]))
}

func (c Counts) reached() int64 { return int64(c[Receiving]) + int64(c[Carrying]) + int64(c[Expired]) }

// StepTo returns the first step with a coverage of so many per cent, or -1. It looks from a step on.
func (s Series) StepTo(percent int64, from int) int {
	for step := from; step < len(s); step++ {
		if c := s[step]; c.reached() > 0 && 100*c.reached() >= percent*(c.reached()+int64(c[Unreached])) {
			return step
		}
	}
	return -1
}

// Opening returns the first step with a mule to reach, or the one after the last. Where mules come and go,
// the first carrier may be alone before that, and its coverage says nothing.
func (s Series) Opening() int {
	if step := slices.IndexFunc(s, func(c Counts) bool { return c[Unreached] > 0 }); step >= 0 {
		return step
	}
	return len(s)
}

// MeanStepsToReach returns the mean step at which a mule that began without the
// message was reached. Unless all were, it is NaN. It is for the field's series.
func (s Series) MeanStepsToReach() float64 {
	if len(s) == 0 || s[len(s)-1][Unreached] > 0 {
		return math.NaN()
	}
	waited := int64(0)
	for _, c := range s {
		waited += int64(c[Unreached])
	}
	return float64(waited) / float64(s[0][Unreached])
}

// Result is what a run counted.
type Result struct {
	*Plan
	// Series has that of the field, then that of each area.
	Series []Series
}

// Partial reports whether the run was stopped before its last step.
func (r *Result) Partial() bool { return len(r.Series[0]) <= r.Steps }

// Width returns how many counts a patch reports at each step: those of the field, then of each area.
func (p *Plan) Width() int { return States * (1 + len(p.Areas)) }

// Result sorts the sums of a ledger.
func (p *Plan) Result(sums []int32) Result {
	r := Result{p, make([]Series, 1+len(p.Areas))}
	for i := range r.Series {
		r.Series[i] = make(Series, len(sums)/p.Width())
		for step := range r.Series[i] {
			r.Series[i][step] = Counts(sums[step*p.Width()+i*States:])
		}
	}
	return r
}
